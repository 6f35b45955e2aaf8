#include "generator/input.hpp"

#include <algorithm>

#include "generator/images/image.hpp"
#include "neurosis/lines.hpp"
#include "neurosis/number.hpp"

namespace neurosis::generator {
namespace {

/// In a packed input this is followed by `+` or, for a missing image, `-`, then the path, a line end and the bytes.
constexpr std::string_view imageMark = "\n--neurosis-image";

/// Writing a file for each of thousands of names would take far longer than the run.
constexpr std::size_t mostPlainImages = 300;

bool isPortableInPath(char byte) {
  return byte >= ' ' && byte <= '~' && std::string_view("\"*:<>?|").find(byte) == std::string_view::npos;
}

std::vector<std::string_view> textureNamesIn(std::string_view text, std::size_t most) {
  std::size_t at = 0;
  const auto takeFilledLine = [&] {
    std::string_view line;
    for (; line.empty() && at < text.size(); at = nextLine(text, at)) {
      line = lineAt(text, at);
    }
    return line;
  };
  takeFilledLine();
  const std::int32_t declared = parseInteger(fieldAt(takeFilledLine(), 0, countField(Section::Textures))).value_or(0);
  std::vector<std::string_view> names;
  while (names.size() < std::min<std::size_t>(std::max(0, declared), most) && at < text.size()) {
    names.push_back(takeFilledLine());
  }
  return names;
}

}  // namespace

std::size_t Input::bytes() const {
  std::size_t sum = text.size();
  for (const auto& [path, image] : images) {
    sum += image ? image->size() : 0;
  }
  return sum;
}

void Input::setImage(const std::string& path, std::optional<std::string> bytes) {
  if (bytes == plainImageAt(path)) {
    images.erase(path);
  } else {
    images[path] = std::move(bytes);
  }
}

std::optional<std::string>& Input::anyOwnImage(Choices& choices) {
  return std::next(images.begin(), static_cast<std::ptrdiff_t>(choices.below(images.size())))->second;
}

void Input::followRenames(std::string_view oldText) {
  if (images.empty()) {
    return;
  }
  const std::vector<std::string_view> before = textureNamesIn(oldText, mostPlainImages);
  const std::vector<std::string_view> now = textureNamesIn(text, before.size());
  for (std::size_t index = 0; index < now.size(); ++index) {
    const auto image = images.find(imagePathOf(before[index]).value_or(""));
    if (const auto path = imagePathOf(now[index]); path && image != images.end() && !images.contains(*path)) {
      setImage(*path, image->second);
    }
  }
}

void Input::dropUnnamedImages() {
  if (!images.empty()) {
    const std::vector<std::string> named = imagePathsIn(text);
    std::erase_if(images, [&](const auto& image) { return !std::ranges::binary_search(named, image.first); });
  }
}

bool Input::supplyMissingImages() {
  return std::erase_if(images, [](const auto& image) { return !image.second; }) > 0;
}

std::optional<std::string> imagePathOf(std::string_view name) {
  constexpr std::size_t longestPath = 1024;
  constexpr std::size_t longestPart = 255;
  constexpr std::string_view furthestUp = "../../../../";
  if (name.size() > longestPath || name.find_first_of("/\\") == 0 || name.find('\0') != std::string_view::npos) {
    return std::nullopt;
  }
  std::string path;
  for (std::size_t at = 0; at < name.size();) {
    const std::string_view part = name.substr(at, name.find_first_of("/\\", at) - at);
    at += part.size() + 1;
    if (!part.empty() && part != ".") {
      path.append(part).append("/");
    }
    if (part.size() > longestPart || (part == ".." && !furthestUp.starts_with(path))) {
      return std::nullopt;
    }
  }
  if (furthestUp.starts_with(path)) {
    return std::nullopt;
  }
  path.pop_back();
  return path == modelFileName ? std::nullopt : std::optional(path);
}

std::vector<std::string> imagePathsIn(std::string_view text, std::size_t most) {
  std::vector<std::string> paths;
  for (const std::string_view name : textureNamesIn(text, most)) {
    if (std::optional<std::string> path = imagePathOf(name)) {
      paths.push_back(std::move(*path));
    }
  }
  std::ranges::sort(paths);
  paths.erase(std::ranges::unique(paths).begin(), paths.end());
  return paths;
}

std::optional<std::string_view> plainImageAt(std::string_view path) {
  const std::optional<ImageType> type = imageTypeOfName(path);
  if (!type || path.starts_with("../") || !std::ranges::all_of(path, isPortableInPath)) {
    return std::nullopt;
  }
  return plainImage(*type);
}

std::map<std::string, std::string_view> imageFilesOf(const Input& input) {
  std::map<std::string, std::string_view> files;
  for (const std::string& path : imagePathsIn(input.text, mostPlainImages)) {
    if (const auto plain = plainImageAt(path); plain && !input.images.contains(path)) {
      files[path] = *plain;
    }
  }
  for (const auto& [path, bytes] : input.images) {
    if (bytes) {
      files[path] = *bytes;
    }
  }
  return files;
}

std::string pack(const Input& input) {
  std::string packed = input.text;
  for (const auto& [path, bytes] : input.images) {
    packed.append(imageMark).append(bytes ? "+" : "-").append(path).append("\n").append(bytes.value_or(""));
  }
  return packed;
}

Input unpack(std::string_view bytes) {
  const auto takePart = [&] {
    const std::string_view part = bytes.substr(0, bytes.find(imageMark));
    bytes.remove_prefix(std::min(bytes.size(), part.size() + imageMark.size()));
    return part;
  };
  Input input{std::string(takePart()), ""};
  while (!bytes.empty()) {
    const std::string_view part = takePart();
    const std::size_t end = part.find('\n');
    if (const auto path = end > 0 && end < part.size() ? imagePathOf(part.substr(1, end - 1)) : std::nullopt) {
      input.setImage(*path, part[0] == '-' ? std::nullopt : std::optional(std::string(part.substr(end + 1))));
    }
  }
  input.dropUnnamedImages();
  return input;
}

}  // namespace neurosis::generator
