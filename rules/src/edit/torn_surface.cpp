#include <bit>
#include <set>

#include "edit/edit.hpp"

namespace neurosis::rules {
namespace {

/// A triangle that has other old points for one or two of its corners.
struct Rewiring {
  Index triangle;
  /// The points that it had, by their present numbers, each at the corner that it stood at.
  Corners was;
};

/// Pairs the triangles that the matching left over, where one can be the other with a corner changed.
class RewiringFinder {
 public:
  RewiringFinder(Parent& parent, Context& context)
      : before_(parent.earlier().model), context_(context), matching_(parent.matching()) {}

  std::vector<Rewiring> find() {
    std::vector<Index> added;
    for (Index triangle = 0; triangle < context_.model.triangles.size(); ++triangle) {
      if (matching_.triangles.earlier[triangle] == unpaired) {
        added.push_back(triangle);
      }
    }
    if (!added.empty()) {
      listRemovedSides();
    }
    std::vector<Rewiring> found;
    for (const Index triangle : removedSides_.empty() ? std::vector<Index>{} : added) {
      std::optional<Corners> was = onSameLine(triangle);
      was = was ? was : withSameSide(triangle);
      if (was && hasOnlyOldPoints(triangle)) {
        found.push_back({triangle, *was});
      }
    }
    return found;
  }

 private:
  /// Two places in the order of the winding, and the UVs from the first on.
  using SideKey = std::pair<Edge, Uvs>;

  Index placeOf(std::int32_t point) const { return context_.mesh().places()[point]; }

  SideKey keyOf(const Corners& corners, Uvs uvs, std::size_t corner) const {
    std::ranges::rotate(uvs, uvs.begin() + 2 * static_cast<std::ptrdiff_t>(corner));
    return {{placeOf(corners[corner]), placeOf(corners[(corner + 1) % 3])}, uvs};
  }

  /// Where triangles share no points, only its line tells where a moved point of a changed triangle went.
  Index partnerOf(Index point, std::vector<Index> Pairing::* direction) const {
    if ((matching_.points.*direction)[point] != unpaired || before_.points.size() != context_.model.points.size()) {
      return (matching_.points.*direction)[point];
    }
    return matching_.points.later[point] == matching_.points.earlier[point] ? point : unpaired;
  }

  /// Nothing unless it is a removed triangle whose points are all still there.
  std::optional<Corners> presentCornersOf(Index was) const {
    if (was >= before_.triangles.size() || matching_.triangles.later[was] != unpaired) {
      return std::nullopt;
    }
    Corners corners = before_.triangles.corners[was];
    for (std::int32_t& point : corners) {
      const Index partner = partnerOf(point, &Pairing::later);
      if (partner == unpaired) {
        return std::nullopt;
      }
      point = static_cast<std::int32_t>(partner);
    }
    return corners;
  }

  void listRemovedSides() {
    for (Index was = 0; was < before_.triangles.size(); ++was) {
      std::optional<Corners> corners = presentCornersOf(was);
      Uvs uvs = corners ? before_.triangles.uvs[was] : Uvs{};
      if (corners && matching_.motion.mirrors()) {
        std::swap((*corners)[1], (*corners)[2]);
        uvs = {uvs[0], uvs[1], uvs[4], uvs[5], uvs[2], uvs[3]};
      }
      for (std::size_t corner = 0; corners && corner < 3; ++corner) {
        removedSides_.emplace_back(keyOf(*corners, uvs, corner), (*corners)[(corner + 2) % 3]);
      }
    }
    std::ranges::sort(removedSides_);
  }

  bool hasOnlyOldPoints(Index triangle) const {
    return std::ranges::none_of(context_.model.triangles.corners[triangle],
                                [&](std::int32_t point) { return partnerOf(point, &Pairing::earlier) == unpaired; });
  }

  /// Its line stands between the same two as a removed triangle's did. Then its UVs or two corners may differ.
  std::optional<Corners> onSameLine(Index triangle) const {
    const std::vector<Index>& partners = matching_.triangles.earlier;
    if (triangle > 0 && partners[triangle - 1] == unpaired) {
      return std::nullopt;
    }
    const Index was = triangle == 0 ? 0 : partners[triangle - 1] + 1;
    const std::optional<Corners> corners = presentCornersOf(was);
    if (!corners || (triangle + 1 < partners.size() && partners[triangle + 1] != was + 1)) {
      return std::nullopt;
    }
    std::size_t kept = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      kept += placeOf((*corners)[corner]) == placeOf(context_.model.triangles.corners[triangle][corner]) ? 1 : 0;
    }
    const bool keepsUvs = before_.triangles.uvs[was] == context_.model.triangles.uvs[triangle];
    return kept == 2 || (kept == 1 && keepsUvs) ? corners : std::nullopt;
  }

  std::optional<Corners> withSameSide(Index triangle) const {
    Corners corners = context_.model.triangles.corners[triangle];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const SideKey key = keyOf(corners, context_.model.triangles.uvs[triangle], corner);
      const auto removed = std::ranges::lower_bound(removedSides_, key, {}, &std::pair<SideKey, std::int32_t>::first);
      if (removed != removedSides_.end() && removed->first == key) {
        corners[(corner + 2) % 3] = removed->second;
        return corners;
      }
    }
    return std::nullopt;
  }

  const Model& before_;
  Context& context_;
  const Matching& matching_;
  /// With the third point of each.
  std::vector<std::pair<SideKey, std::int32_t>> removedSides_;
};

/// Counts the faces at edges, by place. A triangle's duplicates and its back are the same face.
class FaceCounter {
 public:
  FaceCounter(Context& context, const Matching& matching, std::span<const Rewiring> rewirings)
      : places_(context.mesh().places()), edges_(context.mesh().adjacencyByPlace()) {
    const Column<Corners>& corners = context.model.triangles.corners;
    Selection isLowest(places_.size());
    for (const Rewiring& rewiring : rewirings) {
      isLowest.add(newFaces_.insert(placesOf(corners[rewiring.triangle])).first->front());
    }
    for (Index triangle = 0; triangle < corners.size(); ++triangle) {
      const auto [a, b, c] = corners[triangle];
      if (isLowest.contains(std::min({places_[a], places_[b], places_[c]})) &&
          matching.triangles.earlier[triangle] != unpaired) {
        newFaces_.erase(placesOf(corners[triangle]));
      }
    }
  }

  Corners placesOf(Corners corners) const {
    std::ranges::transform(corners, corners.begin(),
                           [&](auto point) { return static_cast<std::int32_t>(places_[point]); });
    std::ranges::sort(corners);
    return corners;
  }

  /// How many edges of the two are open now, less how many would be if `now` were `was` again.
  int openedBy(const Corners& was, const Corners& now) const {
    std::vector<Edge> edges;
    for (const Corners& face : {was, now}) {
      for (const Edge edge : edgesOf(face)) {
        if (edge[0] != edge[1] && std::ranges::find(edges, edge) == edges.end()) {
          edges.push_back(edge);
        }
      }
    }
    int opened = 0;
    for (const Edge& edge : edges) {
      std::vector<Corners> faces = facesAt(edge);
      opened += faces.size() == 1 ? 1 : 0;
      std::erase_if(faces,
                    [&](const Corners& face) { return face == was || (face == now && newFaces_.contains(now)); });
      const std::array own = edgesOf(was);
      opened -= faces.size() + (std::ranges::find(own, edge) == own.end() ? 0 : 1) == 1 ? 1 : 0;
    }
    return opened;
  }

  /// An edge that `was` has and `now` has not, and that another face is at. One that is open now comes first.
  std::optional<Edge> partedEdge(const Corners& was, const Corners& now) const {
    std::optional<Edge> parted;
    const std::array kept = edgesOf(now);
    for (const Edge& edge : edgesOf(was)) {
      if (edge[0] != edge[1] && std::ranges::find(kept, edge) == kept.end()) {
        const std::vector<Corners> faces = facesAt(edge);
        const bool hasOther = std::ranges::any_of(faces, [&](const Corners& face) { return face != was; });
        parted = hasOther && (!parted || faces.size() == 1) ? edge : parted;
      }
    }
    return parted;
  }

 private:
  static std::array<Edge, 3> edgesOf(const Corners& sorted) {
    const auto [a, b, c] = std::bit_cast<std::array<Index, 3>>(sorted);
    return {{{a, b}, {b, c}, {a, c}}};
  }

  /// A few are enough to tell that an edge is not open.
  std::vector<Corners> facesAt(const Edge& edge) const {
    constexpr std::size_t enough = 5;
    std::vector<Corners> faces;
    for (const Side side : edges_.sidesOf(edge[0], edge[1])) {
      const Corners face =
          placesOf(std::bit_cast<Corners>(std::array{edge[0], edge[1], edges_.thirdPoint(edge, side)}));
      if (std::ranges::find(faces, face) == faces.end()) {
        faces.push_back(face);
      }
      if (faces.size() == enough) {
        break;
      }
    }
    return faces;
  }

  const Column<Index>& places_;
  const Adjacency& edges_;
  /// Those of the rewired triangles that lie on no old one.
  std::set<Corners> newFaces_;
};

struct Tear {
  Index triangle;
  std::size_t corner;
  Index pointBefore;
  Edge edge;
};

std::vector<Tear> tearsSince(Parent& parent, Context& context) {
  std::vector<Tear> tears;
  const std::vector<Rewiring> rewirings = RewiringFinder(parent, context).find();
  // In a tiny model, one triangle may be half of it.
  if (rewirings.empty() || (!areAkin(parent.matching()) && context.model.triangles.size() > 2)) {
    return tears;
  }
  const FaceCounter counter(context, parent.matching(), rewirings);
  for (const Rewiring& rewiring : rewirings) {
    const Corners& corners = context.model.triangles.corners[rewiring.triangle];
    const Corners was = counter.placesOf(rewiring.was);
    const Corners now = counter.placesOf(corners);
    // Turning a diagonal or welding points changes corners too, but undoing one of those would close nothing.
    const std::optional<Edge> edge = repeatsPoint(was) ? std::nullopt : counter.partedEdge(was, now);
    if (edge && counter.openedBy(was, now) > 0) {
      std::size_t corner = 0;
      while (context.model.points[corners[corner]] == context.model.points[rewiring.was[corner]]) {
        ++corner;
      }
      tears.push_back({rewiring.triangle, corner, static_cast<Index>(rewiring.was[corner]), *edge});
    }
  }
  return tears;
}

Diagnostic describeEmptied(const Context& context) {
  const auto had = std::ssize(context.parents.front()->earlier().model.triangles);
  return {
      .span = context.document.countSpan(Section::Triangles),
      .message =
          fmt::format("the model has lost its whole surface: it had {}, and now has none", counted(had, "triangle")),
      .help =
          R"(export it again with its faces selected; if it is meant to be empty, set "torn-surface" to "warning")"};
}

void checkTornSurface(Context& context, Findings& findings) {
  const auto wasEmpty = [](Parent* parent) { return parent->earlier().model.triangles.empty(); };
  if (context.model.triangles.empty() && std::ranges::none_of(context.parents, wasEmpty)) {
    findings.report([&] { return describeEmptied(context); });
  }
  const auto find = [&](Parent& parent) { return tearsSince(parent, context); };
  for (const Tear& tear : newAgainstEveryParent(context, find, &Tear::triangle)) {
    findings.report(Subject::triangle(tear.triangle), [&] {
      Diagnostic finding = context.about(Section::Triangles, tear.triangle, field::firstCorner + tear.corner);
      finding.message = fmt::format(
          "the {} of triangle {} was changed from {} to {}, which tears it off the edge between points {} and {}",
          finding.label, tear.triangle, tear.pointBefore, context.model.triangles.corners[tear.triangle][tear.corner],
          tear.edge[0], tear.edge[1]);
      finding.label = fmt::format("this was {}", tear.pointBefore);
      finding.help = fmt::format(
          R"(write {} again, or change its neighbours to match; if the gap is meant, set "torn-surface" to "warning")",
          tear.pointBefore);
      return finding;
    });
  }
}

}  // namespace

extern constexpr Rule tornSurface{
    .name = "torn-surface",
    .scope = Rule::Scope::WholeMesh,
    .history = Rule::History::Needed,
    .findsWreckage = true,
    .summary = "A corner was changed to another point, and the surface tore open",
    .explanation =
        "A mistyped point number is still a valid one, but the triangle leaves a gap and cuts across the model. It is "
        "reported where the new corner is an old point, and changing it back would leave fewer edges open. Turning a "
        "diagonal and welding points open none. Edges go by position here. A model that has lost every triangle is "
        "reported too.",
    .bad = {.model = R"(0.5
0 5 3
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
4 2 0 0
0 -1 0 0 4 2 0 0 0 0 0 0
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
4 2 0 0
0 -1 0 0 1 3 0 0 0 0 0 0
1 -1 0 0 3 2 0 0 0 0 0 0
2 -1 0 1 4 3 0 0 0 0 0 0
)",
             .note = "A diagonal was turned.",
             .earlier = examples::strip},
    .check = checkTornSurface,
};

}  // namespace neurosis::rules
