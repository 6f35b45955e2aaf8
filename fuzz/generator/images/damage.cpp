#include "generator/images/damage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "generator/images/encoders.hpp"
#include "generator/values.hpp"

namespace neurosis::generator {
namespace {

ImageType imageTypeOfFile(std::string_view file) {
  return imageTypeOfBytes(file).value_or(ImageType::Tga);
}

bool isBigEndian(std::string_view file) {
  return imageTypeOfFile(file) == ImageType::Png || imageTypeOfFile(file) == ImageType::Jpeg;
}

std::vector<HeaderField> allHeaderFields(std::string_view file) {
  switch (imageTypeOfFile(file)) {
    case ImageType::Bmp:
      return {{"width", 18, 4},        {"height", 22, 4},
              {"depth", 28, 2},        {"pixel offset", 10, 4},
              {"colour count", 46, 4}, {"compression", 30, 4},
              {"header size", 14, 4},  {"pixel size", 34, 4},
              {"file size", 2, 4},     {"first mask or colour", 54, 4},
              {"plane count", 26, 2}};
    case ImageType::Tga:
      return {{"width", 12, 2},         {"height", 14, 2},      {"depth", 16, 1},       {"type", 2, 1},
              {"comment length", 0, 1}, {"colour count", 5, 2}, {"first colour", 3, 2}, {"palette depth", 7, 1},
              {"descriptor", 17, 1},    {"palette flag", 1, 1}};
    case ImageType::Png:
      return {{"width", 16, 4},
              {"height", 20, 4},
              {"depth", 24, 1},
              {"colour type", 25, 1},
              {"second chunk's length", 33, 4},
              {"interlacing", 28, 1}};
    default: {
      const std::size_t frame = std::min({file.find("\xFF\xC0"), file.find("\xFF\xC2"), file.size()});
      return {{"width", frame + 7, 2},     {"height", frame + 5, 2},         {"component count", frame + 9, 1},
              {"sampling", frame + 11, 1}, {"first segment's length", 4, 2}, {"precision", frame + 4, 1}};
    }
  }
}

std::size_t pixelStart(std::string_view file) {
  const auto valueAt = [&](std::size_t offset, std::size_t size) {
    return offset + size <= file.size() ? static_cast<std::size_t>(headerValue(file, {"", offset, size})) : 0;
  };
  switch (imageTypeOfFile(file)) {
    case ImageType::Bmp:
      return valueAt(10, 4);
    case ImageType::Tga:
      return 18 + valueAt(0, 1) + valueAt(5, 2) * (valueAt(7, 1) / 8);
    case ImageType::Png:
      return std::min(file.find("IDAT"), file.size()) + 4;
    default:
      return std::min(file.find("\xFF\xDA"), file.size()) + 14;
  }
}

void resealImage(std::string& file) {
  if (imageTypeOfFile(file) == ImageType::Png) {
    sealPngChunks(file);
  }
}

}  // namespace

std::vector<HeaderField> headerFieldsOf(std::string_view file) {
  std::vector<HeaderField> fields = allHeaderFields(file);
  std::erase_if(fields, [&](const HeaderField& field) { return field.offset + field.size > file.size(); });
  return fields;
}

std::int64_t headerValue(std::string_view file, const HeaderField& field) {
  std::int64_t value = 0;
  for (std::size_t index = 0; index < field.size; ++index) {
    const std::size_t at = field.offset + (isBigEndian(file) ? index : field.size - 1 - index);
    value = value << 8 | static_cast<unsigned char>(file[at]);
  }
  return value;
}

void setHeaderValue(std::string& file, const HeaderField& field, std::int64_t value) {
  file.replace(field.offset, field.size, (isBigEndian(file) ? bigEndian : littleEndian)(field.size, {value}));
  resealImage(file);
}

std::vector<std::int64_t> wrongValuesFor(std::string_view file, const HeaderField& field) {
  const std::int64_t old = headerValue(file, field);
  const std::int64_t signBit = std::int64_t{1} << (8 * field.size - 1);
  std::vector<std::int64_t> values;
  for (const std::int64_t value :
       std::to_array<std::int64_t>({0, 300, -1, old + 1, signBit, signBit - 1, 1, std::ssize(file) - 1, 2 * old,
                                    signBit / 2 + 1, old - 1, 65536, 3, -old, 4096, 8, 32})) {
    const std::int64_t stored = value & (2 * signBit - 1);
    if (stored != old && std::ranges::count(values, stored) == 0) {
      values.push_back(stored);
    }
  }
  return values;
}

void overwritePixels(std::string& file, std::size_t skipped, std::string_view bytes) {
  const std::size_t start = pixelStart(file) + skipped;
  for (std::size_t at = start; at < file.size(); ++at) {
    file[at] = bytes[(at - start) % bytes.size()];
  }
}

std::string damageImage(std::string& file, Choices& choices) {
  const std::vector<HeaderField> fields = headerFieldsOf(file);
  const std::size_t how = choices.below(8);
  if (how < 4 && !fields.empty()) {
    const HeaderField& field = fields[choices.favouringFirst(fields.size())];
    setHeaderValue(file, field, how == 0 ? probingInteger(choices) : choices.pick(wrongValuesFor(file, field)));
    return fmt::format("an image's {} set to {}", field.name, headerValue(file, field));
  }
  if (how < 6) {
    file.resize(choices.position(file.size()));
    return fmt::format("an image cut to {} bytes", file.size());
  }
  if (how == 6) {
    const std::size_t skipped = 2 * choices.position(file.size() / 4);
    overwritePixels(file, skipped, choices.pick(harmfulPixels));
    return "an image's pixels overwritten";
  }
  for (int left = choices.between(1, 4); left > 0 && !file.empty(); --left) {
    const std::size_t at = choices.below(file.size());
    file[at] = static_cast<char>(choices.bits());
  }
  resealImage(file);
  return "bytes of an image changed";
}

}  // namespace neurosis::generator
