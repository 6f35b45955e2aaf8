#pragma once

#include <map>
#include <string>

#include "generator/input.hpp"

namespace neurosis::generator {

/// A folder that holds one input at a time, as files. Only what differs from the last input is written.
class InputFolder {
 public:
  explicit InputFolder(std::string root) : root_(std::move(root)) {}

  /// Gives the model's path, which lies as deep in the folder as its images need. Throws if it cannot write.
  std::string place(const Input& input, std::string_view modelName = modelFileName);

 private:
  void removeFile(const std::string& path) const;

  std::string root_;
  /// Paths here are from the root.
  std::string model_;
  std::map<std::string, std::string> images_;
};

/// Where the model lies in a folder that was written so.
std::string modelPathIn(const std::string& root);

}  // namespace neurosis::generator
