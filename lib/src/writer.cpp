#include "neurosis/writer.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "pages.hpp"

namespace neurosis {
namespace {

/// A sign, the 39 digits of the largest float, and six decimals.
constexpr std::size_t longestField = 47;
constexpr std::size_t longestRow = mostFields * (longestField + 1);

/// "0000" to "9999".
constexpr auto fourDigits = [] {
  std::array<std::array<char, 4>, 10000> table{};
  for (std::size_t value = 0; value < table.size(); ++value) {
    const auto digit = [&](std::size_t unit) { return static_cast<char>('0' + value / unit % 10); };
    table[value] = {digit(1000), digit(100), digit(10), digit(1)};
  }
  return table;
}();

// Each `put` function returns the end of what it wrote, and may overwrite a few bytes beyond that.

/// For a value under 10000, without leading zeros.
char* putLeadingDigits(char* out, std::uint32_t value) {
  const int zeros = static_cast<int>(value < 1000) + static_cast<int>(value < 100) + static_cast<int>(value < 10);
  std::memcpy(out, reinterpret_cast<const char*>(&fourDigits) + std::size_t{4} * value + zeros, 4);
  return out + 4 - zeros;
}

/// Four digits at a time, for the sizes that models hold.
[[gnu::always_inline]] inline char* putWhole(char* out, bool negative, std::uint32_t magnitude) {
  *out = '-';
  out += negative ? 1 : 0;
  if (magnitude < 10000) {
    return putLeadingDigits(out, magnitude);
  }
  if (magnitude >= 10000 * 10000) {
    return std::to_chars(out, out + longestField - 1, magnitude).ptr;
  }
  out = putLeadingDigits(out, magnitude / 10000);
  std::memcpy(out, &fourDigits[magnitude % 10000], 4);
  return out + 4;
}

[[gnu::always_inline]] inline char* putInteger(char* out, std::int32_t value) {
  return putWhole(out, value < 0, static_cast<std::uint32_t>(std::abs(std::int64_t{value})));
}

[[gnu::always_inline]] inline char* putReal(char* out, float value) {
  const float magnitude = std::abs(value);
  // From here on a float is a whole number, which any decimals spell exactly.
  if (!(magnitude < 0x1p24F)) {
    return std::to_chars(out, out + longestField, value, std::chars_format::fixed, 6).ptr;
  }
  // A float's 24 bits times a million fit a double, and adding 2^52 rounds off the fraction as printf would.
  const double shifted = static_cast<double>(magnitude) * 1e6 + 0x1p52;
  if (static_cast<float>((shifted - 0x1p52) / 1e6) != magnitude) {
    return std::to_chars(out, out + longestField, value).ptr;
  }
  const std::uint64_t millionths = std::bit_cast<std::uint64_t>(shifted) - std::bit_cast<std::uint64_t>(0x1p52);
  const auto fraction = static_cast<std::uint32_t>(millionths % 1000000);
  out = putWhole(out, std::signbit(value), static_cast<std::uint32_t>(millionths / 1000000));
  *out = '.';
  std::memcpy(out + 1, &fourDigits[fraction / 100], 4);
  std::memcpy(out + 5, &fourDigits[fraction % 100][2], 2);
  return out + 7;
}

/// With a blank after each field.
[[gnu::always_inline]] inline char* putRow(char* out, const Record& record, const Row& row) {
#pragma GCC unroll 12
  for (std::size_t index = 0; index < record.fields.size(); ++index) {
    out = record.fields[index].type == FieldType::Integer ? putInteger(out, row.integers[index])
                                                          : putReal(out, row.reals[index]);
    *out++ = ' ';
  }
  return out;
}

template <const Record& Shape, typename Records>
char* putLine(char* out, const Records& records, std::size_t index) {
  out = putRow(out, Shape, rowOf(static_cast<std::int32_t>(index), records[index]));
  out[-1] = '\n';
  return out;
}

/// From a sample of the rows, with a little to spare.
template <const Record& Shape, typename Records>
std::size_t likelySize(const Records& records) {
  constexpr std::size_t stride = 61;
  std::array<char, longestRow> line;
  std::size_t size = 0;
  for (std::size_t index = 0; index < records.size(); index += stride) {
    size += static_cast<std::size_t>(putLine<Shape>(line.data(), records, index) - line.data()) *
            std::min(stride, records.size() - index);
  }
  return size + size / 16;
}

template <const Record& Shape, typename Records>
void appendSection(std::string& text, FreshArrays& pages, const Records& records) {
  text += records.empty() ? "" : "\n";
  std::array<char, std::size_t{64} << 10> lines;
  for (std::size_t index = 0; index < records.size();) {
    char* out = lines.data();
    for (; index < records.size() && out <= lines.data() + lines.size() - longestRow; ++index) {
      out = putLine<Shape>(out, records, index);
    }
    const auto size = static_cast<std::size_t>(out - lines.data());
    if (text.size() + size <= text.capacity()) {
      pages.prepare(std::array{std::as_writable_bytes(std::span(text.data() + text.size(), size))});
    }
    text.append(lines.data(), size);
  }
}

}  // namespace

void appendReal(std::string& text, float value) {
  std::array<char, longestField> digits;
  text.append(digits.data(), putReal(digits.data(), value));
}

void appendRow(std::string& text, const Record& record, const Row& row) {
  std::array<char, longestRow> line;
  if (!record.fields.empty()) {
    text.append(line.data(), putRow(line.data(), record, row) - 1);
  }
}

std::string write(const Model& model) {
  Row counts{};
  for (const Section section : allSections) {
    counts.integers[countField(section)] = static_cast<std::int32_t>(model.count(section));
  }
  std::string text(formatVersionText);
  text += "\n\n";
  appendRow(text, countsRecord, counts);
  text += model.textures.empty() ? "\n" : "\n\n";
  for (const std::string& name : model.textures) {
    text += name;
    text += '\n';
  }
  text.reserve(text.size() + likelySize<pointRecord>(model.points) + likelySize<triangleRecord>(model.triangles));
  const std::array room{std::as_writable_bytes(std::span(text.data(), text.capacity()))};
  FreshArrays pages(room);
  appendSection<pointRecord>(text, pages, model.points);
  appendSection<triangleRecord>(text, pages, model.triangles);
  return text;
}

}  // namespace neurosis
