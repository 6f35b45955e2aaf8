#include "datfuzz/stored_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "datfuzz/files.hpp"
#include "generator/images/image.hpp"
#include "generator/input_folder.hpp"
#include "generator/label.hpp"
#include "generator/values.hpp"
#include "neurosis/text.hpp"

namespace datfuzz {
namespace {

using namespace neurosis::generator;

constexpr std::string_view beforeSuffix = ".before";

neurosis::system::Path realPathOf(const std::string& path) {
  return neurosis::system::Path(std::filesystem::weakly_canonical(absolute(path).text()).string());
}

/// By its extension once links are followed, or by its first bytes.
bool isImageFile(const std::string& path) {
  constexpr auto otherTypes =
      std::to_array<std::string_view>({".dds", ".pcx", ".gif", ".tif", ".tiff", ".webp", ".ktx"});
  const std::string name = neurosis::asciiLower(realPathOf(path).name());
  const std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
  return imageTypeOfName(extension) || std::ranges::count(otherTypes, extension) > 0 ||
         imageTypeOfBytes(readFile(path, 8));
}

/// The images that all flat inputs of a folder share.
bool isSharedImage(std::string_view path) {
  for (std::size_t index = 0; index < mostPlainTextures; ++index) {
    if (path == plainName(index)) {
      return true;
    }
  }
  return false;
}

/// Names without an image, and missing images other than the shared ones, need no folder of their own.
bool canBeFlat(const Input& input) {
  return std::ranges::all_of(imageFilesOf(input), [](const auto& file) { return isSharedImage(file.first); }) &&
         std::ranges::none_of(input.images, [](const auto& image) { return isSharedImage(image.first); });
}

std::string storeInput(const std::string& stem, const Input& input) {
  if (!canBeFlat(input)) {
    return InputFolder(stem).place(input);
  }
  for (const auto& [path, bytes] : imageFilesOf(input)) {
    addFile(folderOf(stem) + "/" + path, bytes);
  }
  makeFolder(folderOf(stem));
  saveFile(stem + ".dat", input.text);
  return stem + ".dat";
}

Input readWithImages(const std::string& path, const std::function<bool(const std::string&)>& isWanted) {
  Input input = unpack(readFile(path));
  input.what = path;
  for (const std::string& image : imagePathsIn(input.text)) {
    const std::string file = folderOf(path) + "/" + image;
    if (input.images.contains(image)) {
      continue;
    }
    const auto stamp = neurosis::system::stampOf(absolute(file));
    if (stamp && stamp->size <= largestInputBytes && isWanted(file)) {
      input.setImage(image, readFile(file));
    } else if (neurosis::asciiLower(path).ends_with(".dat")) {
      // In a fuzzer's files, which have other names, no image means a plain one.
      input.setImage(image, std::nullopt);
    }
  }
  return input;
}

Input readStoredInput(const std::string& stem) {
  if (!pathExists(stem + ".dat")) {
    // All in its own folder belongs to it, however odd the name and the bytes.
    return readWithImages(modelPathIn(stem),
                          [&](const std::string& file) { return realPathOf(file).isWithin(realPathOf(stem)); });
  }
  Input input{readFile(stem + ".dat"), ""};
  for (const std::string& path : imagePathsIn(input.text)) {
    if (!isSharedImage(path)) {
      input.setImage(path, std::nullopt);
    }
  }
  return input;
}

}  // namespace

Input readInput(const std::string& path) {
  return readWithImages(path, isImageFile);
}

std::vector<std::string> storeTest(const std::string& stem, const TestCase& test) {
  removeAll(stem);
  removeAll(stem + std::string(beforeSuffix));
  std::vector<std::string> paths;
  paths.reserve(test.before.size() + 1);
  for (const Input& input : test.before) {
    paths.push_back(storeInput(fmt::format("{}{}/{:04}", stem, beforeSuffix, paths.size() + 1), input));
  }
  paths.push_back(storeInput(stem, test.input));
  if (paths.back() != stem + ".dat") {
    removeAll(stem + ".dat");
  }
  return paths;
}

TestCase readTest(const std::string& stem) {
  TestCase test{readStoredInput(stem)};
  for (const std::string& earlier : testsIn(stem + std::string(beforeSuffix))) {
    test.before.push_back(readStoredInput(earlier));
  }
  return test;
}

void removeTest(const std::string& stem) {
  for (const std::string_view suffix : {std::string_view(), std::string_view(".dat"), beforeSuffix}) {
    removeAll(stem + std::string(suffix));
  }
}

std::vector<std::string> testsIn(const std::string& folder) {
  std::vector<std::string> stems;
  for (const auto& [name, kind] : pathExists(folder) ? entriesOf(folder) : std::vector<neurosis::system::Entry>()) {
    const std::string path = fmt::format("{}/{}", folder, name);
    if (kind == neurosis::system::EntryKind::File && name.ends_with(".dat")) {
      stems.push_back(path.substr(0, path.rfind('.')));
    } else if (kind == neurosis::system::EntryKind::Folder && pathExists(modelPathIn(path))) {
      stems.push_back(path);
    }
  }
  return stems;
}

}  // namespace datfuzz
