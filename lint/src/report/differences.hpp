// What `datlint diff` prints.
#pragma once

#include <span>

#include "failure.hpp"
#include "neurosis/difference.hpp"

namespace neurosis::cli {

inline constexpr const char* changedFromUnknown = "changed, from a version that is broken or not fetched";

struct ComparedModel {
  /// From the current folder. One of them is empty for a model that was added or removed.
  std::string oldPath{};
  std::string path{};
  /// Nothing unless both versions are there and could be read.
  std::optional<Difference> difference{};

  bool drawsTheSame() const { return difference && difference->drawsTheSame(); }
};

std::string differencesAsText(std::span<const ComparedModel> models, bool withPaths);
std::string differencesAsJson(std::span<const ComparedModel> models, std::span<const Trouble> troubles);

}  // namespace neurosis::cli
