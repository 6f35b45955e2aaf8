#include "datfuzz/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace datfuzz {
namespace {

namespace fs = std::filesystem;
namespace system = neurosis::system;

/// Calls `work(absolute path)`, and names the action and the path if that fails.
template <typename Work>
auto tryTo(std::string_view action, const std::string& path, const Work& work) {
  try {
    return work(absolute(path));
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("cannot {} '{}': {}", action, path, error.code().message()));
  }
}

}  // namespace

system::Path absolute(const std::string& path) {
  static const system::Path start = system::currentFolder();
  return start.resolve(path);
}

std::string folderOf(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<std::size_t>(slash, 1));
}

bool pathExists(const std::string& path) {
  return system::kindOf(absolute(path)).has_value();
}

std::string readFile(const std::string& path, std::optional<std::size_t> first) {
  const system::Bytes bytes = tryTo("read", path, [](const system::Path& file) { return system::Bytes::ofFile(file); });
  if (!first && bytes.stamp().size > largestInputBytes) {
    throw std::runtime_error(fmt::format("'{}' is larger than the limit of {} MiB", path, largestInputBytes >> 20));
  }
  return std::string(bytes.view().substr(0, first.value_or(std::string::npos)));
}

void saveFile(const std::string& path, std::string_view bytes) {
  tryTo("write", path, [&](const system::Path& file) {
    if (system::kindOf(file) && !system::stampOf(file)) {
      system::writeFile(file, bytes);  // Such as /dev/stdout.
    } else if (system::replaceFile(file, bytes) != system::Replaced::Done) {
      throw std::system_error(std::make_error_code(std::errc::permission_denied));
    }
  });
}

void refuseToReplace(const std::string& output, const std::vector<std::string>& inputs) {
  const std::optional<system::Stamp> target = system::stampOf(absolute(output));
  for (const std::string& input : inputs) {
    if (const auto stamp = system::stampOf(absolute(input)); target && stamp && stamp->identity == target->identity) {
      throw std::runtime_error(
          fmt::format("writing '{}' would replace the input '{}'; choose another name", output, input));
    }
  }
}

bool addFile(const std::string& path, std::string_view bytes) {
  return tryTo("write", path, [&](const system::Path& file) {
    try {
      system::createFolders(file.folder());
      return system::createFile(file, bytes);
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::not_a_directory) {
        throw;
      }
      return false;
    }
  });
}

void makeFolder(const std::string& path) {
  tryTo("make the folder", path, [](const system::Path& folder) {
    system::createFolders(folder);
    if (system::stampOf(folder)) {
      throw std::system_error(std::make_error_code(std::errc::not_a_directory));
    }
  });
}

void removeAll(const std::string& path) {
  tryTo("remove", path, [](const system::Path& entry) { fs::remove_all(entry.text()); });
}

std::vector<system::Entry> entriesOf(const std::string& folder) {
  std::vector<system::Entry> entries = tryTo("read the folder", folder, system::listFolder);
  std::erase_if(entries, [](const system::Entry& entry) { return entry.name.starts_with('.'); });
  std::ranges::sort(entries, {}, &system::Entry::name);
  return entries;
}

std::vector<std::string> filesUnder(const std::string& folder) {
  std::vector<std::string> files;
  for (std::vector<std::string> folders{folder}; !folders.empty();) {
    const std::string current = folders.back() + (folders.back().ends_with('/') ? "" : "/");
    folders.pop_back();
    for (const auto& [name, kind] : entriesOf(current)) {
      if (kind == system::EntryKind::Folder) {
        folders.push_back(current + name);
      } else if (system::stampOf(absolute(current + name))) {
        files.push_back(current + name);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace datfuzz
