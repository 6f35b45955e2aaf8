#include "generator/input_folder.hpp"

#include <fcntl.h>
#include <unistd.h>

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
  const std::map<std::string, std::string_view> files = imageFilesOf(input);
  std::size_t depth = 0;
  for (const auto& [path, bytes] : files) {
    depth = std::max(depth, levelsUp(path));
  }
  std::map<std::string, std::string_view> wanted;
  for (const auto& [path, bytes] : files) {
    const std::size_t up = levelsUp(path);
    wanted[repeated(levelDown, depth - up) + path.substr(up * levelUp.size())] = bytes;
  }

  std::erase_if(images_, [&](const auto& image) {
    const auto kept = wanted.find(image.first);
    const bool isStale = kept == wanted.end() || kept->second != image.second;
    if (isStale) {
      removeFile(image.first);
    }
    return isStale;
  });
  const std::string lastModel = std::exchange(model_, repeated(levelDown, depth).append(modelName));
  if (lastModel != model_) {
    removeFile(lastModel);
  }
  std::string model = root_ + "/" + model_;
  if (!createFile(model, input.text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write '" + model + "'");
  }
  for (const auto& [path, bytes] : wanted) {
    if (!images_.contains(path) && path != model_ && createFile(root_ + "/" + path, bytes)) {
      images_.emplace(path, bytes);
    }
  }
  return model;
}

void InputFolder::removeFile(const std::string& path) const {
  // Its folders go with it, as far as they are empty.
  std::error_code notEmpty;
  for (fs::path part = path; !part.empty() && fs::remove(root_ / part, notEmpty);) {
    part = part.parent_path();
  }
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
