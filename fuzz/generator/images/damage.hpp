// Damage to any image file, aimed at what a decoder trusts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generator/choices.hpp"

namespace neurosis::generator {

struct HeaderField {
  std::string_view name;
  std::size_t offset;
  std::size_t size;
};

/// Those that lie within the file, with the width and the height first. A file without a signature is taken as TGA.
std::vector<HeaderField> headerFieldsOf(std::string_view file);

std::int64_t headerValue(std::string_view file, const HeaderField& field);
/// Keeps the bytes of `value` that fit, and a PNG's checksums right.
void setHeaderValue(std::string& file, const HeaderField& field, std::int64_t value);

/// Values to try in place of the field's own, the most telling first.
std::vector<std::int64_t> wrongValuesFor(std::string_view file, const HeaderField& field);

/// Fills the pixels with repeats of `bytes`, from `skipped` bytes after their start.
void overwritePixels(std::string& file, std::size_t skipped, std::string_view bytes);

/// In pixel data these are high palette indices, and run-length codes that are too long, jump, or never end a row.
inline constexpr auto harmfulPixels = std::to_array<std::string_view>({
    "\xFF",
    {"\0\2\xFF\xFF", 4},
    {"\0\xFF", 2},
    {"\0\0", 2},
    "\x7F",
    "\1",
    {"\0\2\xFF\0\1\1", 6},
    {"\0\2\0\xFF\1\1", 6},
    {"\0\0\1\1", 4},
    {"\0\3\1\1\1\0", 6},
    "\x82",
    "\x10",
});

/// Does one kind of damage, and says which.
std::string damageImage(std::string& file, Choices& choices);

}  // namespace neurosis::generator
