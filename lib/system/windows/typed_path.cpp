#include "system/typed_path.hpp"

#include <algorithm>
#include <system_error>

#include "neurosis/text.hpp"
#include "system/glob.hpp"
#include "system/windows/win32.hpp"

namespace neurosis::system {
namespace {

/// A path as it is shown, and where that is.
struct Spelled {
  std::string text;
  Path place;

  Spelled then(std::string_view name) const {
    return {text + (text.empty() || text.ends_with('/') ? "" : "/") + std::string(name), place.resolve(name)};
  }
};

bool hasWildcard(std::string_view name) {
  return name.find_first_of("*?") != std::string_view::npos;
}

/// Turns a short name such as `MYMODE~1` into the long one too.
std::string storedName(const Path& folder, std::string_view name) {
  // To the search, `<`, `>` and `"` are wildcards as well.
  if (name == ".." || name.find_first_of("*?<>\"") != std::string_view::npos) {
    return std::string(name);
  }
  WIN32_FIND_DATAW found{};
  HANDLE search =
      FindFirstFileExW(nativePath(folder / name).c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
  if (search == INVALID_HANDLE_VALUE) {
    return std::string(name);
  }
  FindClose(search);
  return toUtf8(found.cFileName);
}

/// Where a typed path starts, and the names that follow.
std::pair<Spelled, std::vector<std::string_view>> takeApart(std::string_view typed) {
  // Windows PowerShell passes '.\my models\' so that the last backslash turns into a quote, which no name can hold.
  typed.remove_suffix(typed.ends_with('"') ? 1 : 0);
  const Path here(toUtf8(filledBy([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); })));
  // From a folder that is no root, so that only a relative path starts at it.
  const Path marker = here / "marker";
  auto [start, names] = marker.route(typed);
  if (start == marker) {
    return {{"", realPath(here)}, names};
  }
  // A drive letter may stand for a share or a folder, and the current folder is known by that.
  const Path real = realPath(start);
  return {{real.text(), real}, names};
}

/// Empty if the folder cannot be listed. As in a Unix shell, a wildcard does not match a dot at the start of a name.
std::vector<Entry> entriesMatching(const Path& folder, std::string_view typed) {
  std::string pattern;
  for (const char byte : foldCase(typed)) {
    pattern += byte == '[' ? std::string("[[]") : std::string{byte};
  }
  std::vector<Entry> entries;
  try {
    entries = listFolder(folder);
  } catch (const std::system_error&) {
    return {};
  }
  std::erase_if(entries, [&](const Entry& entry) {
    return (entry.name.starts_with('.') && !typed.starts_with('.')) || !matchesName(pattern, foldCase(entry.name));
  });
  return entries;
}

void addMatches(const Spelled& folder, std::string_view name, std::vector<Spelled>& matches) {
  if (name == "**") {
    // The folder itself, and all below it.
    matches.push_back(folder);
    for (std::size_t next = matches.size() - 1; next < matches.size(); ++next) {
      for (const Entry& entry : entriesMatching(matches[next].place, "*")) {
        if (entry.kind == EntryKind::Folder) {
          matches.push_back(matches[next].then(entry.name));
        }
      }
    }
  } else if (hasWildcard(name)) {
    for (const Entry& entry : entriesMatching(folder.place, name)) {
      matches.push_back(folder.then(entry.name));
    }
  } else if (kindOf(folder.place.resolve(name))) {
    matches.push_back(folder.then(storedName(folder.place, name)));
  }
}

}  // namespace

std::string storedSpelling(std::string_view typed) {
  auto [path, names] = takeApart(typed);
  for (const std::string_view name : names) {
    path = path.then(storedName(path.place, name));
  }
  if (path.text.empty()) {
    return typed.empty() ? "" : ".";
  }
  // `./-` is a file, and `-` standard input.
  return path.text == "-" && typed != "-" ? "./-" : path.text;
}

std::vector<std::string> expandWildcards(std::string_view typed) {
  const auto [start, names] = takeApart(typed);
  std::vector<Spelled> matches(std::ranges::any_of(names, hasWildcard) ? 1 : 0, start);
  for (const std::string_view name : names) {
    for (const Spelled& folder : std::exchange(matches, {})) {
      addMatches(folder, name, matches);
    }
  }
  if (matches.empty()) {
    return {storedSpelling(typed)};
  }
  std::vector<std::string> paths;
  paths.reserve(matches.size());
  for (const Spelled& match : matches) {
    paths.push_back(match.text.empty() ? "." : match.text);
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace neurosis::system
