#include <map>

#include "edit/edit.hpp"
#include "edit/shift.hpp"
#include "edit/specks.hpp"
#include "neurosis/sided_sets.hpp"

namespace neurosis::rules {
namespace {

struct Fold {
  /// Of the points that moved together, the one that went farthest.
  Index point;
  Index pointBefore;
  double distance;
  Parent* parent;
  std::vector<Index> triangles{};
};

/// A triangle's corners, and where they would be if only the whole model had moved.
struct MovedTriangle {
  std::array<Index, 3> pointsBefore;
  std::array<Vector, 3> from;
  std::array<Vector, 3> to;
  std::array<double, 3> distances;

  static Vector normalOf(const std::array<Vector, 3>& at) { return cross(at[1] - at[0], at[2] - at[0]); }

  /// The face of a sliver turns at a touch, and shows nothing.
  static bool hasFace(const std::array<Vector, 3>& at) {
    const double longest = std::max({lengthOf(at[1] - at[0]), lengthOf(at[2] - at[1]), lengthOf(at[0] - at[2])});
    return lengthOf(normalOf(at)) > 1e-4 * longest * longest;
  }

  /// By more than about 110 degrees, around a corner that all but stayed. Pushing a bump in turns triangles less.
  bool isTurnedOver() const {
    return std::ranges::min(distances) < 0.1 * std::ranges::max(distances) &&
           dot(normalized(normalOf(from)), normalized(normalOf(to))) < -0.35 && hasFace(from) && hasFace(to);
  }

  bool keepsShape() const {
    for (std::size_t corner = 0, next = 2; corner < 3; next = corner++) {
      const double old = lengthOf(from[corner] - from[next]);
      if (std::abs(lengthOf(to[corner] - to[next]) - old) > 0.01 * old) {
        return false;
      }
    }
    return true;
  }
};

class FoldFinder {
 public:
  FoldFinder(Parent& parent, Context& context)
      : parent_(parent), before_(parent.earlier().model), context_(context), matching_(parent.matching()) {}

  /// By point.
  std::vector<Fold> find() {
    std::vector<Index> turned;
    Selection::where(context_.jobs, matching_.overlays.size(), [&](std::size_t triangle) {
      const std::optional<MovedTriangle> moved = ifMoved(static_cast<Index>(triangle));
      return moved && moved->isTurnedOver();
    }).forEach([&](Index triangle) { turned.push_back(triangle); });
    // Nothing is folded by the mending of a shift.
    if (turned.empty() || !areAkin(matching_) || guessPointShift(parent_.earlier())) {
      return {};
    }
    const Column<Index>& places = context_.mesh().places();
    const Selection strays = specksOf(context_).points(places.size());
    const Selection straysBefore = specksOf(parent_.earlier()).points(before_.points.size());
    SidedSets groups(places.size());
    const Selection hasCompany = groupMovedPlaces(groups);
    std::map<Index, Fold> byGroup;
    for (const Index triangle : turned) {
      const MovedTriangle moved = movedTriangle(triangle);
      const auto corner = static_cast<std::size_t>(std::ranges::max_element(moved.distances) - moved.distances.begin());
      const Index point = context_.model.triangles.corners[triangle][corner];
      // A lid that was swung open on its hinge keeps its shape.
      if (strays.contains(point) || straysBefore.contains(moved.pointsBefore[corner]) ||
          (hasCompany.contains(places[point]) && moved.keepsShape())) {
        continue;
      }
      const Fold own{point, moved.pointsBefore[corner], moved.distances[corner], &parent_};
      Fold& fold = byGroup.try_emplace(groups.find(places[point]).root, own).first->second;
      if (own.distance > fold.distance) {
        fold = {own.point, own.pointBefore, own.distance, own.parent, std::move(fold.triangles)};
      }
      fold.triangles.push_back(triangle);
    }
    std::vector<Fold> folds;
    folds.reserve(byGroup.size());
    for (auto& [group, fold] : byGroup) {
      folds.push_back(std::move(fold));
    }
    std::ranges::sort(folds, {}, &Fold::point);
    return folds;
  }

 private:
  MovedTriangle movedTriangle(Index triangle) const {
    MovedTriangle moved{};
    const Corners& was = before_.triangles.corners[matching_.triangles.earlier[triangle]];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      moved.pointsBefore[corner] = was[matching_.overlays[triangle].cornerBefore[corner]];
      moved.from[corner] = matching_.motion.of(before_.points[moved.pointsBefore[corner]]);
      moved.to[corner] = vectorOf(context_.model.points[context_.model.triangles.corners[triangle][corner]]);
      moved.distances[corner] = lengthOf(moved.to[corner] - moved.from[corner]);
    }
    return moved;
  }

  /// A triangle that was wound anew was seen to by whoever moved it.
  std::optional<MovedTriangle> ifMoved(Index triangle) const {
    if (matching_.overlays[triangle].isUnchanged || matching_.triangles.earlier[triangle] == unpaired ||
        matching_.isFlipped(triangle)) {
      return std::nullopt;
    }
    const MovedTriangle moved = movedTriangle(triangle);
    return std::ranges::max(moved.distances) > matching_.tolerance ? std::optional(moved) : std::nullopt;
  }

  template <typename Visit>
  void forEachMoved(const Visit& visit) const {
    for (Index triangle = 0; triangle < matching_.overlays.size(); ++triangle) {
      if (const std::optional<MovedTriangle> moved = ifMoved(triangle)) {
        visit(triangle, *moved);
      }
    }
  }

  /// Joins the places at the ends of each edge that moved as a whole, and returns those places.
  Selection groupMovedPlaces(SidedSets& groups) const {
    const Column<Index>& places = context_.mesh().places();
    Selection joined(places.size());
    forEachMoved([&](Index triangle, const MovedTriangle& moved) {
      const Corners& corners = context_.model.triangles.corners[triangle];
      const double least = 0.1 * std::ranges::max(moved.distances);
      for (std::size_t corner = 0, next = 2; corner < 3; next = corner++) {
        if (moved.distances[corner] >= least && moved.distances[next] >= least) {
          groups.join(places[corners[corner]], places[corners[next]]);
          joined.add(places[corners[corner]]);
          joined.add(places[corners[next]]);
        }
      }
    });
    return joined;
  }

  Parent& parent_;
  const Model& before_;
  Context& context_;
  const Matching& matching_;
};

Diagnostic describeFold(const Context& context, const Fold& fold) {
  const Context& earlier = fold.parent->earlier();
  const Point& from = earlier.model.points[fold.pointBefore];
  const Point& to = context.model.points[fold.point];
  std::vector<std::size_t> changed;
  for (std::size_t axis = 0; axis < from.size(); ++axis) {
    if (from[axis] != to[axis]) {
      changed.push_back(axis);
    }
  }
  const std::string outcome = fold.triangles.size() == 1
                                  ? fmt::format("which turned triangle {} over", fold.triangles.front())
                                  : fmt::format("which turned {} triangles over", fold.triangles.size());
  constexpr std::string_view ifMeant = R"(if the fold is meant, set "folded-surface" to "off")";
  Diagnostic finding;
  if (changed.size() == 1) {
    const std::size_t at = field::firstCoordinate + changed.front();
    const std::string old = quote(earlier.fieldText(Section::Points, fold.pointBefore, at));
    finding = context.about(Section::Points, fold.point, at);
    std::string change = "was changed";
    if (from[changed.front()] == -to[changed.front()]) {
      change = to[changed.front()] > 0 ? "lost its minus sign" : "gained a minus sign";
    }
    finding.message = fmt::format("the {} of point {} {}, {}", finding.label, fold.point, change, outcome);
    finding.label = "this was " + old;
    finding.help = fmt::format("write {} again, or a value nearer to it; {}", old, ifMeant);
  } else {
    finding = context.about(Section::Points, fold.point);
    finding.message = fmt::format("point {} was moved by {}, {}", fold.point, aboutAsMuchAs(fold.distance), outcome);
    finding.help = fmt::format("move it less far, or move the points around it too; {}", ifMeant);
  }
  finding.related = {context.pointTo(Section::Triangles, fold.triangles.front())};
  return finding;
}

void checkFoldedSurface(Context& context, Findings& findings) {
  const auto find = [&](Parent& parent) { return FoldFinder(parent, context).find(); };
  for (const Fold& fold : newAgainstEveryParent(context, find, &Fold::point)) {
    Subject subject = Subject::point(fold.point);
    subject.triangles = fold.triangles;
    findings.report(subject, [&] { return describeFold(context, fold); });
  }
}

}  // namespace

extern constexpr Rule foldedSurface{
    .name = "folded-surface",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .history = Rule::History::Needed,
    .summary = "A moved point turned its triangles over",
    .explanation =
        "The point went past the far edge of a triangle, which now shows its back and lies over its neighbours. A "
        "lost minus sign does this. Points that moved together are one finding, and a part that was turned as a "
        "whole is none.",
    .bad = {.model = R"(0.5
0 5 3
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
4 -2 0 0
0 -1 0 0 1 2 0 0 0 0 0 0
1 -1 0 1 3 2 0 0 0 0 0 0
2 -1 0 1 4 3 0 0 0 0 0 0
)",
            .earlier = examples::strip},
    .good = {.model = R"(0.5
0 5 3
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
4 3 0 0
0 -1 0 0 1 2 0 0 0 0 0 0
1 -1 0 1 3 2 0 0 0 0 0 0
2 -1 0 1 4 3 0 0 0 0 0 0
)",
             .earlier = examples::strip},
    .check = checkFoldedSurface,
};

}  // namespace neurosis::rules
