// What can be said of a mesh as a whole. Edges go by point number, and leave out duplicate triangles and those that
// repeat a point.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "neurosis/adjacency.hpp"
#include "neurosis/model.hpp"
#include "neurosis/parallel.hpp"

namespace neurosis {

/// An edge that only one triangle uses.
struct OpenEdge {
  Edge points;
  Index triangle;
  /// Shared by the edges of one connected set.
  Index hole;
};

/// An edge of more than two triangles, back-to-back pairs aside.
struct CrowdedEdge {
  Edge points;
  /// In the file's order.
  std::vector<Index> triangles;
};

struct Flip {
  Index triangle;
  /// The first triangle of the patch that faces the right way. The same as `triangle` if the patch has no right way.
  Index against;
  /// The whole patch, where the order of the file decides which of it is reported: it is twisted, or half of it faces
  /// each way. Otherwise null. The flips of one patch share the list.
  std::shared_ptr<const std::vector<Index>> undecidedPatch{};

  bool isOrientable() const { return triangle != against; }
};

/// A closed, consistently wound patch that faces inward, and is no cavity in another.
struct InvertedPatch {
  std::vector<Index> triangles;
  /// The triangles of the patches within it that face outward. They are its cavities, inverted with it.
  std::vector<Index> cavities;
};

struct InsideOut {
  std::vector<InvertedPatch> patches{};
  /// A triangle where too many patches are piled up to tell which lies in which. Then none is listed.
  std::optional<Index> stoppedAt{};
};

/// For each point, the first one in exactly its place. -0 equals 0.
Column<Index> placesOf(std::span<const Point> points, unsigned jobs);

class Patches;

/// Works each part out when first asked, in about linear time. Every list is in the file's order.
class MeshAnalysis {
 public:
  /// The model must be safe to index, and outlive this.
  MeshAnalysis(const Model& model, unsigned jobs);
  ~MeshAnalysis();
  MeshAnalysis(const MeshAnalysis&) = delete;
  MeshAnalysis& operator=(const MeshAnalysis&) = delete;

  const Adjacency& adjacency();
  /// Points in one place count as the first of them.
  const Adjacency& adjacencyByPlace();
  /// For each point, the first one in exactly its place.
  const Column<Index>& places();
  /// The distance up to which things count as touching: `toleranceFor` the box around the used points.
  double tolerance();

  const Selection& degenerateTriangles();
  /// Triangles of three different points that an earlier one lists in the same cyclic order.
  const std::vector<Repeat>& duplicateTriangles();
  std::vector<Repeat> duplicatePoints();
  const Selection& unusedPoints();
  Selection unusedTextures() const;

  /// The edges of each hole stand together, and each hole starts with its first triangle.
  std::vector<OpenEdge> openEdges();
  std::vector<CrowdedEdge> crowdedEdges();
  std::vector<Flip> flippedTriangles();
  InsideOut insideOut();

 private:
  const Patches& patches();

  const Model& model_;
  unsigned jobs_;
  std::optional<Selection> degenerate_;
  std::optional<Selection> unused_;
  std::optional<double> tolerance_;
  std::optional<Column<Index>> places_;
  bool sharesPlaces_ = false;
  std::optional<Adjacency> adjacency_;
  Column<Corners> cornersByPlace_;
  std::optional<Adjacency> adjacencyByPlace_;
  std::unique_ptr<Patches> patches_;
};

}  // namespace neurosis
