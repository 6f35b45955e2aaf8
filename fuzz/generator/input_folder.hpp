#pragma once

#include <map>
#include <string>

#include "generator/input.hpp"

namespace neurosis::generator {

/// A folder that holds one input at a time, as files. Only what differs from the last input is written.
class InputFolder {
 public:
  using Files = std::map<std::string, std::string_view>;

  explicit InputFolder(std::string root) : root_(std::move(root)) {}

  /// Gives the model's path, which lies as deep in the folder as its images need. Throws if it cannot write.
  std::string place(const Input& input, std::string_view modelName = modelFileName);

 private:
  std::string pathOf(std::string_view file) const;
  /// Of those that are not wanted, as many as can be become those that are.
  void giveUpImages(const Files& wanted);
  /// Renames the file, which costs far less than making another, or else removes it. True if it was renamed.
  bool giveUp(std::string_view file, const std::string* newName) const;

  std::string root_;
  /// Paths here are from the root.
  std::string model_;
  std::map<std::string, std::string> images_;
};

/// Where the model lies in a folder that was written so.
std::string modelPathIn(const std::string& root);

}  // namespace neurosis::generator
