#include "generator/input_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "generator/values.hpp"

namespace neurosis::generator {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view levelDown = "models/";
constexpr std::string_view levelUp = "../";

std::size_t levelsUp(std::string_view path) {
  std::size_t levels = 0;
  for (; path.starts_with(levelUp); path.remove_prefix(levelUp.size())) {
    ++levels;
  }
  return levels;
}

/// Turns paths from the model's folder into paths from a root that holds them all, and gives that folder.
std::string moveBelowRoot(InputFolder::Files& files) {
  std::size_t depth = 0;
  for (const auto& [path, bytes] : files) {
    depth = std::max(depth, levelsUp(path));
  }
  if (depth > 0) {
    for (const auto& [path, bytes] : std::exchange(files, {})) {
      const std::size_t up = levelsUp(path);
      files[repeated(levelDown, depth - up) + path.substr(up * levelUp.size())] = bytes;
    }
  }
  return repeated(levelDown, depth);
}

/// False if another of the input's names is in the way, as the file `a.bmp` is of `a.bmp/b.bmp`.
bool createFile(const std::string& path, std::string_view bytes) {
  // Not emptied first: some file systems flush a file that is.
  const auto openFile = [&] { return open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666); };
  int file = openFile();
  if (std::error_code ignored; file < 0 && errno == ENOENT) {
    fs::create_directories(fs::path(path).parent_path(), ignored);
    file = openFile();
  }
  if (file < 0 && (errno == ENOTDIR || errno == EISDIR)) {
    return false;
  }
  bool isWritten = file >= 0;
  for (std::string_view rest = bytes; isWritten && !rest.empty();) {
    const ssize_t count = ::write(file, rest.data(), rest.size());
    isWritten = count > 0;
    rest.remove_prefix(isWritten ? count : 0);
  }
  isWritten = isWritten && ftruncate(file, std::ssize(bytes)) == 0;
  if (file < 0 || close(file) != 0 || !isWritten) {
    throw std::system_error(errno, std::generic_category(), "cannot write '" + path + "'");
  }
  return true;
}

}  // namespace

std::string InputFolder::place(const Input& input, std::string_view modelName) {
  Files wanted = imageFilesOf(input);
  const std::string folder = moveBelowRoot(wanted);
  const std::string lastModel = std::exchange(model_, folder + std::string(modelName));
  // No image may stand where the model or one of its folders does.
  std::erase_if(wanted, [&](const auto& file) {
    const std::size_t size = file.first.size();
    return model_.starts_with(file.first) && (size == model_.size() || model_[size] == '/');
  });
  if (!lastModel.empty() && lastModel != model_) {
    images_.erase(model_);
    giveUp(lastModel, &model_);
  }
  giveUpImages(wanted);

  std::string model = pathOf(model_);
  if (!createFile(model, input.text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write '" + model + "'");
  }
  for (const auto& [path, bytes] : wanted) {
    const auto present = images_.find(path);
    if ((present == images_.end() || present->second != bytes) && createFile(pathOf(path), bytes)) {
      images_[path] = bytes;
    }
  }
  return model;
}

std::string InputFolder::pathOf(std::string_view file) const {
  return fmt::format("{}/{}", root_, file);
}

void InputFolder::giveUpImages(const Files& wanted) {
  auto lacking = wanted.begin();
  for (auto image = images_.begin(); image != images_.end();) {
    if (wanted.contains(image->first)) {
      ++image;
      continue;
    }
    auto stale = images_.extract(image++);
    lacking = std::find_if(lacking, wanted.end(), [&](const auto& file) { return !images_.contains(file.first); });
    if (giveUp(stale.key(), lacking == wanted.end() ? nullptr : &lacking->first)) {
      stale.key() = lacking->first;
      images_.insert(std::move(stale));
    }
  }
}

bool InputFolder::giveUp(std::string_view file, const std::string* newName) const {
  const std::string path = pathOf(file);
  const bool isRenamed = newName != nullptr && rename(path.c_str(), pathOf(*newName).c_str()) == 0;
  if (!isRenamed) {
    unlink(path.c_str());
  }
  // Its folders go with it, as far as they are empty.
  std::size_t slash = file.rfind('/');
  while (slash != std::string_view::npos && rmdir(pathOf(file.substr(0, slash)).c_str()) == 0) {
    slash = file.rfind('/', slash - 1);
  }
  return isRenamed;
}

std::string modelPathIn(const std::string& root) {
  std::string folder = root + "/";
  std::error_code ignored;
  while (!fs::exists(folder + std::string(modelFileName), ignored) &&
         fs::exists(folder + std::string(levelDown), ignored)) {
    folder += levelDown;
  }
  return folder.append(modelFileName);
}

}  // namespace neurosis::generator
