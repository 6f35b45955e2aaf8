#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace neurosis::cli {

/// File names, among which to find the one that a mistyped name stands for.
class NearNames {
 public:
  /// The names must outlive this.
  explicit NearNames(std::vector<std::string_view> names);

  /// The same name as another type of image, else one that is an edit or two away. Empty if there is none.
  std::string_view nearestTo(std::string_view name) const;

 private:
  std::vector<std::string_view> byStart_;
  std::vector<std::string_view> byEnd_;
};

/// "unknown rule 'uv-rnge'; did you mean 'uv-range'?", or the list of known names if none is near.
std::string describeUnknown(std::string_view kind, std::string_view name, std::span<const std::string_view> known);

}  // namespace neurosis::cli
