#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "neurosis/image.hpp"

namespace neurosis {

/// Where a model or an image lies. Paths start at the top of the project, and have `/` between folders.
struct ProjectFile {
  /// Empty if it is not known. Two names with the same path are one file.
  std::string path{};
  /// An entry that differs from the file, or from a folder above it, only in letter case or Unicode form.
  std::string twin{};
};

struct TextureFile {
  enum class Status : std::uint8_t {
    Found,
    /// Found only in another letter case or Unicode form.
    OtherCase,
    Missing,
    /// Missing because the commit removes it.
    Removed,
    /// On disk, but missing from the commit.
    NotAdded,
    /// The name leads out of the project, or is absolute. Nothing was opened.
    Outside,
  };

  Status status = Status::Missing;
  /// For `OtherCase`: the name with the files' own letters, and whether another file matches as well.
  std::string actualName{};
  bool isAmbiguous = false;
  Image image{};
  ProjectFile place{};

  bool exists() const { return status == Status::Found || status == Status::OtherCase; }
};

/// The files that one model's texture names stand for.
class Textures {
 public:
  virtual ~Textures() = default;

  /// Never asked for an absolute name.
  virtual TextureFile find(std::string_view name) = 0;

  /// For a missing name: that of a file which may have been meant, or nothing.
  virtual std::string suggest(std::string_view name) = 0;

  /// The file of the model itself.
  virtual ProjectFile modelFile() { return {}; }
};

/// `/x`, `C:\x` or `\\host\x`.
bool isAbsoluteName(std::string_view name);

}  // namespace neurosis
