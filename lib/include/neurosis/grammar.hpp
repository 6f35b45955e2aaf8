// The format's records and fields. The reader, the writer, the messages and the generator all follow these tables.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace neurosis {

inline constexpr float formatVersion = 0.5F;
inline constexpr std::string_view formatVersionText = "0.5";
inline constexpr std::int32_t noTexture = -1;

/// A model is smaller than this, so that an offset into it fits 32 bits.
inline constexpr std::uint64_t fileSizeLimit = std::uint64_t{1} << 32;

enum class FieldType : std::uint8_t { Integer, Real };

struct Field {
  std::string_view name;
  FieldType type;
};

/// One line of numbers. A texture's line is a name, and has no fields.
struct Record {
  std::string_view name;
  std::span<const Field> fields;

  constexpr std::size_t indexOf(std::string_view field) const {
    return static_cast<std::size_t>(std::ranges::find(fields, field, &Field::name) - fields.begin());
  }
};

inline constexpr std::array versionFields{Field{"version", FieldType::Real}};

inline constexpr std::array countsFields{
    Field{"texture count", FieldType::Integer},
    Field{"point count", FieldType::Integer},
    Field{"triangle count", FieldType::Integer},
};

inline constexpr std::array pointFields{
    Field{"number", FieldType::Integer},
    Field{"x", FieldType::Real},
    Field{"y", FieldType::Real},
    Field{"z", FieldType::Real},
};

inline constexpr std::array triangleFields{
    Field{"number", FieldType::Integer},       Field{"texture", FieldType::Integer},
    Field{"mesh", FieldType::Integer},         Field{"first point", FieldType::Integer},
    Field{"second point", FieldType::Integer}, Field{"third point", FieldType::Integer},
    Field{"first u", FieldType::Real},         Field{"first v", FieldType::Real},
    Field{"second u", FieldType::Real},        Field{"second v", FieldType::Real},
    Field{"third u", FieldType::Real},         Field{"third v", FieldType::Real},
};

inline constexpr Record versionRecord{"version line", versionFields};
inline constexpr Record countsRecord{"counts line", countsFields};
inline constexpr Record textureRecord{"texture", {}};
inline constexpr Record pointRecord{"point", pointFields};
inline constexpr Record triangleRecord{"triangle", triangleFields};

inline constexpr std::size_t mostFields = triangleFields.size();

/// Where the fields stand in their records.
namespace field {
inline constexpr std::size_t number = pointRecord.indexOf("number");
inline constexpr std::size_t firstCoordinate = pointRecord.indexOf("x");
inline constexpr std::size_t texture = triangleRecord.indexOf("texture");
inline constexpr std::size_t mesh = triangleRecord.indexOf("mesh");
inline constexpr std::size_t firstCorner = triangleRecord.indexOf("first point");
inline constexpr std::size_t firstUv = triangleRecord.indexOf("first u");
static_assert(number == triangleRecord.indexOf("number"));
}  // namespace field

/// The lists of a file, in the order in which they and their counts stand.
enum class Section : std::uint8_t { Textures, Points, Triangles };

inline constexpr std::array allSections{Section::Textures, Section::Points, Section::Triangles};

/// The section's field in the counts line.
constexpr std::size_t countField(Section section) {
  return static_cast<std::size_t>(section);
}

constexpr const Record& recordOf(Section section) {
  constexpr std::array records{&textureRecord, &pointRecord, &triangleRecord};
  return *records[countField(section)];
}

/// One value for each section.
template <typename T>
struct PerSection {
  std::array<T, allSections.size()> values{};

  constexpr T& operator[](Section section) { return values[countField(section)]; }
  constexpr const T& operator[](Section section) const { return values[countField(section)]; }
};

constexpr bool isBlank(char byte) {
  return byte == ' ' || byte == '\t';
}
constexpr bool isLineEnd(char byte) {
  return byte == '\n' || byte == '\r';
}
constexpr bool isDigit(char byte) {
  return byte >= '0' && byte <= '9';
}
/// ASCII letters only, whatever the locale.
constexpr bool isLetter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

}  // namespace neurosis
