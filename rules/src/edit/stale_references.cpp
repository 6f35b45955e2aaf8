#include "edit/stale_references.hpp"

#include <algorithm>

namespace neurosis::rules {
namespace {

/// Finds the line that a triangle had in the earlier version.
class EarlierLines {
 public:
  EarlierLines(Parent& parent, const Context& after, const Pairing& points)
      : parent_(parent), before_(parent.earlier().model), after_(after), points_(points) {}

  /// To be asked in rising order. The matching's partner comes last: on a regular grid, a shifted
  /// triangle draws its neighbour.
  Index lineOf(Index triangle) {
    const auto takes = [&](Index was) {
      if (!isSameLine(was, triangle)) {
        return false;
      }
      next_ = was;
      isTaken_.add(was);
      return true;
    };
    const bool isFound =
        takes(next_) || takes(byNumbers().earlier[triangle]) || takes(parent_.matching().triangles.earlier[triangle]);
    ++next_;
    return isFound ? next_ - 1 : unpaired;
  }

 private:
  const Pairing& byNumbers() {
    return byNumbers_ ? *byNumbers_ : byNumbers_.emplace(pairTriangleLines(before_, after_.model, after_.jobs));
  }

  /// Whether the line of `triangle` is that of `was`, with each corner either renumbered or left alone.
  bool isSameLine(Index was, Index triangle) const {
    if (was >= before_.triangles.size() || isTaken_.contains(was)) {
      return false;
    }
    const Corners& from = before_.triangles.corners[was];
    const Corners& to = after_.model.triangles.corners[triangle];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      if (to[corner] != from[corner] &&
          (to[corner] < 0 || static_cast<Index>(to[corner]) != points_.later[from[corner]])) {
        return false;
      }
    }
    return before_.triangles.uvs[was] == after_.model.triangles.uvs[triangle] ||
           !parent_.matching().overlays[triangle].isUnchanged;
  }

  Parent& parent_;
  const Model& before_;
  const Context& after_;
  const Pairing& points_;
  std::optional<Pairing> byNumbers_;
  Selection isTaken_{before_.triangles.size()};
  Index next_ = 0;
};

bool keepsEveryNumber(const Pairing& points) {
  Index point = 0;
  while (point < points.later.size() && points.later[point] == point) {
    ++point;
  }
  return point == points.later.size();
}

/// A bit for each corner that passes the test.
template <typename Test>
std::uint8_t cornersWhere(const Test& test) {
  return static_cast<std::uint8_t>((test(0) ? 1 : 0) | (test(1) ? 2 : 0) | (test(2) ? 4 : 0));
}

/// Points that follow the last old one were appended, and shifted with it.
void pairAppendedPoints(Pairing& points) {
  while (points.later.back() != unpaired && points.later.back() + 1 < points.earlier.size() &&
         points.earlier[points.later.back() + 1] == unpaired) {
    points.earlier[points.later.back() + 1] = static_cast<Index>(points.later.size());
    points.later.push_back(points.later.back() + 1);
  }
}

}  // namespace

double perimeterOf(const Model& model, const Corners& corners) {
  if (std::ranges::any_of(corners, [&](Index point) { return point >= model.points.size(); })) {
    return std::numeric_limits<double>::infinity();
  }
  const auto side = [&](std::size_t from, std::size_t to) {
    return lengthOf(between(model.points[corners[from]], model.points[corners[to]]));
  };
  return side(0, 1) + side(1, 2) + side(2, 0);
}

std::optional<Shift> staleReferencesOf(Parent& parent, const Context& after, Pairing points) {
  if (keepsEveryNumber(points)) {
    return std::nullopt;
  }
  const Triangles& old = parent.earlier().model.triangles;
  const Triangles& triangles = after.model.triangles;
  Shift shift{Section::Points, std::move(points)};
  const std::vector<Index>& newNumber = shift.records.later;
  EarlierLines lines(parent, after, shift.records);
  Index updatedPoint = unpaired;
  bool updatesSeveral = false;
  for (Index triangle = 0; triangle < triangles.size(); ++triangle) {
    const Index was = lines.lineOf(triangle);
    if (was == unpaired) {
      shift.newTriangles.push_back(triangle);
      continue;
    }
    const std::uint8_t fields = cornersWhere([&](std::size_t corner) {
      const auto point = static_cast<Index>(triangles.corners[triangle][corner]);
      const bool isStale = point != newNumber[old.corners[was][corner]];
      shift.lost = isStale && !shift.lost && newNumber[point] == unpaired ? point : shift.lost;
      if (triangles.corners[triangle][corner] != old.corners[was][corner]) {
        updatesSeveral = updatesSeveral || (updatedPoint != unpaired && updatedPoint != point);
        updatedPoint = point;
      }
      return isStale;
    });
    if (fields != 0) {
      shift.stale.push_back({triangle, fields});
    }
  }
  // What seems updated may go by the old numbers too: one point's triangles may have been given to the next point, and
  // where lines were added or removed, they may be those of a part of the same build.
  shift.isFixInDoubt =
      after.parents.size() == 1 && updatedPoint != unpaired && (!updatesSeveral || old.size() != triangles.size());
  // In a model that replaced another, a few lines are the same by chance.
  const bool keepsMostLines =
      2 * (triangles.size() - shift.newTriangles.size()) > std::min(old.size(), triangles.size());
  return keepsMostLines && !shift.stale.empty() ? std::optional(std::move(shift)) : std::nullopt;
}

void settleNewTriangles(const Parent& parent, const Context& after, Shift& shift) {
  pairAppendedPoints(shift.records);
  const Pairing& points = shift.records;
  std::vector<StaleTriangle> shifted;
  double asWritten = 0;
  double renumbered = 0;
  for (const Index triangle : shift.newTriangles) {
    const Corners& corners = after.model.triangles.corners[triangle];
    Corners meant;
    std::ranges::transform(corners, meant.begin(), [&](Index point) {
      return static_cast<std::int32_t>(point < points.later.size() ? points.later[point] : unpaired);
    });
    const auto isFrom = [&](Parent* branch) {
      return branch != &parent && branch->matching().overlays[triangle].isUnchanged;
    };
    if (meant != corners && std::ranges::none_of(after.parents, isFrom)) {
      shifted.push_back({triangle, cornersWhere([&](std::size_t corner) { return meant[corner] != corners[corner]; })});
      asWritten += perimeterOf(after.model, corners);
      renumbered += perimeterOf(after.model, meant);
    }
  }
  if (shifted.empty()) {
    return;
  }
  shift.isFixInDoubt = true;
  Shift other = shift;
  const auto added = other.stale.insert(other.stale.end(), shifted.begin(), shifted.end());
  std::ranges::inplace_merge(other.stale, added, {}, &StaleTriangle::triangle);
  const auto costOf = [&](const Shift& reading, double perimeter) {
    if (!after.document.isWhole() || std::isinf(renumbered)) {
      return std::pair(std::size_t{0}, perimeter);
    }
    const Column<Corners> mended = mendedTriangles(after.model, reading);
    return std::pair(Adjacency(mended, after.model.points.size(), after.jobs).openSides().size(), perimeter);
  };
  if (costOf(other, renumbered) < costOf(shift, asWritten)) {
    shift = std::move(other);
  }
}

Corners mendedCorners(const Model& model, const Shift& shift, const StaleTriangle& stale) {
  Corners corners = model.triangles.corners[stale.triangle];
  for (std::size_t corner = 0; corner < 3; ++corner) {
    if ((stale.fields >> corner & 1) != 0 && shift.records.later[corners[corner]] != unpaired) {
      corners[corner] = static_cast<std::int32_t>(shift.records.later[corners[corner]]);
    }
  }
  return corners;
}

Column<Corners> mendedTriangles(const Model& model, const Shift& shift) {
  Column<Corners> mended = model.triangles.corners;
  for (const StaleTriangle& stale : shift.stale) {
    mended[stale.triangle] = mendedCorners(model, shift, stale);
  }
  return mended;
}

Model mendedModel(const Model& model, const Shift& shift) {
  Model mended = model;
  mended.triangles.corners = mendedTriangles(model, shift);
  return mended;
}

}  // namespace neurosis::rules
