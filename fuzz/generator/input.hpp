// What a loader is given: a model's text and the image files that it names.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/choices.hpp"

namespace neurosis::generator {

/// The name under which a model stands among its images.
inline constexpr std::string_view modelFileName = "model.dat";

struct Input {
  std::string text;
  /// What was done to get it.
  std::string what;
  /// Only the images that differ from `plainImageAt`, by their path from the model's folder. One without bytes is
  /// missing.
  std::map<std::string, std::optional<std::string>> images{};

  /// Of its text and its own images.
  std::size_t bytes() const;

  /// Records the image, unless it is the one that the path has anyway.
  void setImage(const std::string& path, std::optional<std::string> bytes);
  /// One of `images`, of which there must be some.
  std::optional<std::string>& anyOwnImage(Choices& choices);
  /// Where a texture has another name than it had in the old text, its own image goes with it.
  void followRenames(std::string_view oldText);
  /// Forgets the images that the text no longer names.
  void dropUnnamedImages();
  /// Gives each missing image its plain stand-in. False if none was missing.
  bool supplyMissingImages();
};

/// The file that a texture name stands for, with `/` between its parts and `..` only at its start. Nothing for an
/// absolute name, or one that no file can have.
std::optional<std::string> imagePathOf(std::string_view name);

/// Those of the first `most` texture names, sorted and each once. It takes any bytes.
std::vector<std::string> imagePathsIn(std::string_view text, std::size_t most = 100000);

/// A small image of the type that the extension names. Nothing for other extensions, for a path that leaves the
/// model's folder, and for one that some systems cannot store.
std::optional<std::string_view> plainImageAt(std::string_view path);

/// Every image file of the input, by path. The bytes belong to `input`, or are static.
std::map<std::string, std::string_view> imageFilesOf(const Input& input);

/// One string, for fuzzers that know only single files. Without images of its own, an input is just its text.
std::string pack(const Input& input);
/// Takes any bytes.
Input unpack(std::string_view bytes);

}  // namespace neurosis::generator
