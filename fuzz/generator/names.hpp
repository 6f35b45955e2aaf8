// Texture names that mean something to an engine: `oak_n.bmp`, `fire#8.bmp`, `*water`, `$(ART)/oak.bmp`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "generator/choices.hpp"

namespace neurosis::generator {

/// The marks and words by which engines and tools give a name a meaning. `%d` stands for a number, `%s` for a word.
std::span<const std::string_view> conventionalWords();

/// In how many ways a word can be put into a name.
inline constexpr std::size_t wordPlacements = 8;

/// `name` with the word before it, after its stem, as its extension, and so on. The commonest placements come first.
std::string nameWithWord(std::string_view name, std::string_view word, std::size_t placement, Choices& choices);

/// `name` with one or two conventional words, each anywhere.
std::string conventionalName(std::string_view name, Choices& choices);

/// Another of the name's series, such as a frame or a level of detail: its last number moved a little, or one added.
std::string siblingName(std::string_view name, Choices& choices);

}  // namespace neurosis::generator
