// Points that are inserted push the last ones out of use, and crumple a surface that was smooth.
#include <utility>

#include "edit/outliers.hpp"
#include "edit/roughness.hpp"
#include "edit/shift.hpp"

namespace neurosis::rules {
namespace {

/// What updating the references would do, for each place at which `count` points may have been inserted.
///
/// The mesh has a cost, which is a sum over its edges and the hinges between its triangles. Each term changes only
/// where the place passes one of its few points, so one pass over them and running sums give the saving at every place.
class InsertionCosts {
 public:
  /// Only the terms that have a point from `lowest` up are counted.
  InsertionCosts(Context& context, Index used, Index count, Index lowest)
      : points_(context.model.points),
        count_(count),
        lowest_(lowest),
        size_(outliersOf(points_, 2, context.jobs).rest.longestSide()),
        savings_(used + 1),
        terms_(used + 1) {
    const Adjacency& adjacency = context.mesh().adjacency();
    adjacency.forEachEdge([&](const Edge& edge, std::span<const Side> sides) {
      addTerm(edge, [&](const auto& at) { return costOfEdge(at[0], at[1], size_); });
      if (const auto hinge = hingeAt(adjacency, edge, sides)) {
        addTerm(*hinge, costOfHinge);
      }
    });
    for (Index at = used; at-- > 0;) {
      savings_[at] += savings_[at + 1];
      terms_[at] += terms_[at + 1];
    }
  }

  Index bestPlace() const {
    return static_cast<Index>(std::max_element(savings_.begin() + lowest_, savings_.end()) - savings_.begin());
  }
  double savingAt(Index place) const { return savings_[place]; }
  /// How many terms it concerns.
  double termsAt(Index place) const { return terms_[place]; }

  /// By how much it beats every place that would draw something else.
  double leadOf(Index place) const {
    double next = 0;
    for (Index other = 0; other < savings_.size(); ++other) {
      const Index between = std::min(other, place);
      const bool drawsTheSame =
          other == place || (std::max(other, place) == between + 1 && points_[between] == points_[between + count_]);
      next = drawsTheSame ? next : std::max(next, savings_[other]);
    }
    return savings_[place] - next;
  }

 private:
  template <std::size_t Size, typename Cost>
  void addTerm(const std::array<Index, Size>& numbers, const Cost& costOf) {
    std::array<Index, Size> falling = numbers;
    std::ranges::sort(falling, std::greater{});
    if (falling[0] < lowest_) {
      return;
    }
    ++terms_[falling[0]];
    const auto costFrom = [&](Index place) {
      std::array<Point, Size> at;
      std::ranges::transform(numbers, at.begin(),
                             [&](Index point) { return points_[point < place ? point : point + count_]; });
      return costOf(at);
    };
    double cost = costFrom(unpaired);
    for (const Index place : falling) {
      const double next = costFrom(place);
      savings_[place] += std::exchange(cost, next) - next;
    }
  }

  std::span<const Point> points_;
  Index count_;
  Index lowest_;
  double size_;
  std::vector<double> savings_;
  std::vector<Index> terms_;
};

/// A reading of the file: `count` points were inserted at `at`.
struct InsertedPoints {
  Index at = 0;
  Index count = 0;
  double saving = 0;
  double terms = 0;
  double lead = 0;
};

InsertedPoints bestInsertion(Context& context, Index used, Index lowest) {
  const auto unused = static_cast<Index>(context.model.points.size() - used);
  InsertedPoints best;
  for (Index count = 1; count <= unused; ++count) {
    // Some of the last points may have been unused before.
    constexpr Index fewInserted = 3;
    if (count <= fewInserted || count == unused) {
      const InsertionCosts costs(context, used, count, lowest);
      if (const Index at = costs.bestPlace(); costs.savingAt(at) > best.saving) {
        best = {at, count, costs.savingAt(at), costs.termsAt(at), costs.leadOf(at)};
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Shift> guessPointShift(Context& context) {
  const Model& model = context.model;
  if (model.triangles.empty()) {
    return std::nullopt;
  }
  const Selection& unused = context.mesh().unusedPoints();
  const auto points = static_cast<Index>(model.points.size());
  Index used = points;
  while (unused.contains(used - 1)) {
    --used;
  }
  if (used == points) {
    return std::nullopt;
  }
  // Any insertion shifts the last points, so a large mesh is first tried on those alone.
  constexpr Index lastPoints = 4096;
  if (used > lastPoints && bestInsertion(context, used, used - lastPoints).saving == 0) {
    return std::nullopt;
  }
  // What a wrong reading saves by chance grows with the root of the number of terms.
  const InsertedPoints best = bestInsertion(context, used, 0);
  if (best.saving <= 0.8 * std::sqrt(best.terms + 1) || used - best.at < 3) {
    return std::nullopt;
  }

  Shift shift = shiftOfInsertion(model, best.at, best.count);
  shift.isPlaceInDoubt = best.lead < 0.5;
  return shift;
}

Shift shiftOfInsertion(const Model& model, Index at, Index count) {
  const std::size_t points = model.points.size();
  Shift shift{
      .section = Section::Points, .records = Pairing(points - count, points), .evidence = Shift::Evidence::FileAlone};
  for (Index point = 0; point + count < points; ++point) {
    shift.records.join(point, point < at ? point : point + count);
  }
  for (Index triangle = 0; triangle < model.triangles.size(); ++triangle) {
    std::uint8_t fields = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      if (static_cast<Index>(model.triangles.corners[triangle][corner]) >= at) {
        fields |= static_cast<std::uint8_t>(1U << corner);
      }
    }
    if (fields != 0) {
      shift.stale.push_back({triangle, fields});
    }
  }
  return shift;
}

}  // namespace neurosis::rules
