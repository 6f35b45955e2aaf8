#pragma once

#include "core/context.hpp"
#include "edit/outliers.hpp"

namespace neurosis::rules {

struct Specks {
  /// The box around the other points.
  Bounds rest = Bounds::none();
  /// Each has the points that are joined by edges or share a place, in rising order.
  std::vector<std::vector<Index>> groups{};

  /// All their points.
  Selection points(std::size_t count) const;
};

/// The outliers that `stray-point` is about, by that rule's settings. Those that make up something large, such as the
/// ground under a prop, are part of the model. It must be whole.
Specks specksOf(Context& context);

}  // namespace neurosis::rules
