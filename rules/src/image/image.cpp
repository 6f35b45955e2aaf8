#include "neurosis/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "image/line_ends.hpp"
#include "neurosis/reader.hpp"
#include "neurosis/text.hpp"

namespace neurosis {
namespace {

struct ImageFormat {
  std::string_view name;
  /// What each such file starts with. TGA has nothing of the kind.
  std::string_view signature;
  std::array<std::string_view, 2> extensions;
  ImageType type = ImageType::Other;
  image::Examiner examine = nullptr;
  /// For a type without an examiner.
  std::uint64_t (*leastLength)(std::string_view bytes) = nullptr;
};

constexpr auto imageFormats = std::to_array<ImageFormat>({
    {"BMP", "BM", {"bmp", "dib"}, ImageType::Bmp, image::examineBmp},
    {"PNG", "\x89PNG\r\n\x1A\n", {"png"}, ImageType::Png, image::examinePng},
    {"JPEG", "\xFF\xD8\xFF", {"jpg", "jpeg"}, ImageType::Jpeg, image::examineJpeg},
    {"TGA", "", {"tga"}, ImageType::Tga, image::examineTga},
    {"DDS", "DDS ", {"dds"}, ImageType::Other, nullptr, image::leastDdsLength},
    {"GIF", "GIF8", {"gif"}},
    {"KTX", "\xABKTX", {"ktx", "ktx2"}},
    {"Photoshop", "8BPS", {"psd"}},
    {"TIFF", "II*", {"tif", "tiff"}},
    {"TIFF", "II+", {}},
    {"TIFF", {"MM\0", 3}, {}},
    {"WebP", "RIFF", {"webp"}, ImageType::Other, nullptr, image::leastWebpLength},
});

const ImageFormat* formatNamedBy(std::string_view fileName) {
  const std::size_t dot = fileName.rfind('.');
  if (dot == std::string_view::npos || dot + 1 == fileName.size()) {
    return nullptr;
  }
  const std::string extension = asciiLower(fileName.substr(dot + 1));
  const auto* const format = std::ranges::find_if(imageFormats, [&](const ImageFormat& candidate) {
    return std::ranges::find(candidate.extensions, extension) != candidate.extensions.end();
  });
  return format == imageFormats.end() ? nullptr : format;
}

const ImageFormat* formatSignedIn(std::string_view bytes) {
  const auto* const format = std::ranges::find_if(imageFormats, [&](const ImageFormat& candidate) {
    return !candidate.signature.empty() && bytes.starts_with(candidate.signature);
  });
  return format == imageFormats.end() ? nullptr : format;
}

std::string lacksSignature(const ImageFormat& format) {
  return fmt::format("does not start as a {} image does", format.name);
}

/// For a name that promises no type. Two letters may start any file, so a broken BMP is not told from other data.
Image examineUnnamed(const ImageFormat* found, std::string_view bytes) {
  Image image = found && found->examine ? found->examine(bytes).image : Image{};
  if (image.problem.empty()) {
    return image;
  }
  return found->type == ImageType::Bmp ? Image{} : Image{.problem = image.problem, .help = image.help};
}

/// `format` is the one that the file's name promises.
Image examineAs(const ImageFormat& format, std::string_view fileName, std::string_view bytes) {
  image::Examination found;
  if (bytes.starts_with(format.signature)) {
    found = format.examine(bytes);
  } else if (format.signature.starts_with(bytes)) {
    return {.problem = image::cutShort};
  } else {
    found = image::failed(lacksSignature(format));
    // The signatures of the other types hold no line end, so no conversion explains their loss.
    if (format.type != ImageType::Png) {
      return found.image;
    }
  }
  const image::Conversion conversion = image::findConversion(format.type, bytes, found, format.examine);
  if (conversion == image::Conversion::None) {
    return found.image.problem.empty() ? found.image : Image{.problem = found.image.problem, .help = found.image.help};
  }
  const std::string attribute = fmt::format("add `*{} binary` to .gitattributes", fileName.substr(fileName.rfind('.')));
  if (conversion == image::Conversion::ToCrLf) {
    return {.problem = "is corrupt: its line ends were converted from LF to CRLF, as if it were text",
            .help = fmt::format("{}, so that git leaves it alone, then restore the image", attribute)};
  }
  if (conversion == image::Conversion::ToLf) {
    // A BMP or TGA that lost its last few bytes looks just the same.
    found.image.problem = fmt::format("{}, as when line ends are converted from CRLF to LF",
                                      found.image.problem == image::cutShort ? image::cutShort : "lacks some bytes");
  }
  return {.problem = found.image.problem,
          .help = fmt::format("restore the image; if git took it for text and converted its line ends, first {}",
                              attribute)};
}

}  // namespace

ImageType imageTypeOf(std::string_view fileName) {
  const ImageFormat* format = formatNamedBy(fileName);
  return format ? format->type : ImageType::Other;
}

bool hasImageExtension(std::string_view fileName) {
  return formatNamedBy(fileName) != nullptr;
}

Image examineImage(std::string_view fileName, std::string_view bytes) {
  if (bytes.empty()) {
    return {.problem = "is empty"};
  }
  if (isLfsPointer(bytes)) {
    return {.isLfsPointer = true,
            .problem = "is a Git LFS pointer, not the image that it stands for",
            .help = "fetch it with `git lfs pull`, so that it can be checked"};
  }
  const ImageFormat* named = formatNamedBy(fileName);
  const ImageFormat* found = formatSignedIn(bytes);
  if (named && found && named->name != found->name) {
    return {.problem = fmt::format("is a {} image, but its extension says {}", found->name, named->name)};
  }
  // A .dib may be a BMP without its file header.
  if (named == nullptr || (found == nullptr && asciiLower(fileName).ends_with(".dib"))) {
    return examineUnnamed(found, bytes);
  }
  if (named->examine) {
    return examineAs(*named, fileName, bytes);
  }
  if (!found) {
    return {.problem = lacksSignature(*named)};
  }
  return {.problem = found->leastLength && bytes.size() < found->leastLength(bytes) ? image::cutShort : ""};
}

}  // namespace neurosis
