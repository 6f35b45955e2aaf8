#pragma once

#include <compare>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace neurosis::system {

/// An absolute path in UTF-8, with `/` between its names and no `.` or `..`. Its root is `/`, a drive such as `C:/`, or
/// a share such as `//host/share/`. The root, and not the system that runs, decides whether Windows' rules apply.
class Path {
 public:
  Path() = default;
  /// Takes an absolute path as the operating system or git gives it.
  explicit Path(std::string_view absolute);

  const std::string& text() const { return text_; }
  /// Empty for a root.
  std::string_view name() const;
  /// Nothing for a root.
  std::optional<Path> parent() const;
  /// Where `..` leads: the parent, or a root itself.
  Path folder() const;

  /// `names` is one name, or several with `/` between them.
  Path operator/(std::string_view names) const;

  /// A path that someone wrote in this folder, taken apart: where it starts, and its names, `..` among them.
  struct Route;
  Route route(std::string_view written) const;
  /// Where that route ends, if there is no link on it.
  Path resolve(std::string_view written) const;

  /// Also true for the folder itself.
  bool isWithin(const Path& folder) const;
  /// The way here from a folder: "." from itself, and the whole path from another drive.
  std::string from(const Path& folder) const;

  bool operator==(const Path&) const = default;
  std::strong_ordering operator<=>(const Path&) const = default;

 private:
  Path(std::string text, std::size_t rootLength) : text_(std::move(text)), rootLength_(rootLength) {}

  Path root() const { return {text_.substr(0, rootLength_), rootLength_}; }

  std::string text_ = "/";
  std::size_t rootLength_ = 1;
};

struct Path::Route {
  Path start;
  std::vector<std::string_view> steps;
};

/// Whether the path is within any of the folders.
bool isAtOrBelow(const std::set<Path>& folders, const Path& path);

}  // namespace neurosis::system
