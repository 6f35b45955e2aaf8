#pragma once

#include <optional>
#include <span>

#include "neurosis/lint.hpp"

namespace neurosis {

/// What a finding is about. Its elements and its identity come from this, so that neither needs a message. The
/// default is the whole file. Spans need only last until the finding has been reported.
struct Subject {
  std::optional<Section> section{};
  Index record = 0;
  /// A second record of the section. It is part of the identity, in either order, but is no element.
  std::optional<Index> partner{};
  std::span<const Index> triangles{};
  std::span<const Edge> edges{};
  std::span<const Index> points{};
  /// Other records of the section, each with an identity of its own. The finding is known only if they all are.
  std::span<const Index> companions{};
  /// Triangles that are elements too, but no part of the identity.
  std::span<const Index> alsoMarked{};
  /// The places of its corners identify a triangle. These add to that.
  bool usesUvs = false;
  bool usesTexture = false;
  /// Whatever else tells this finding from another about the same records.
  Identity tag = 0;
  /// The record is an element, but only the tag identifies the finding.
  bool usesOnlyTag = false;
  /// A measure where more is worse. The finding is the same one for as long as this does not grow.
  std::optional<double> amount{};

  static Subject texture(Index texture) { return {Section::Textures, texture}; }
  static Subject point(Index point) { return {Section::Points, point}; }
  static Subject triangle(Index triangle) { return {Section::Triangles, triangle}; }
  static Subject trianglePair(Index triangle, Index other) { return {Section::Triangles, triangle, other}; }
  /// Sets, whose order does not matter.
  static Subject surface(std::span<const Index> triangles, std::span<const Edge> edges = {}) {
    return {.triangles = triangles, .edges = edges};
  }
  static Subject pointSet(std::span<const Index> points) { return {.points = points}; }
  static Subject file(std::string_view aspect, std::optional<double> amount = std::nullopt);

  Subject withUvs() const { return with(&Subject::usesUvs, true); }
  Subject withTexture() const { return with(&Subject::usesTexture, true); }
  Subject tagged(Identity value) const { return with(&Subject::tag, value); }
  /// For a finding that lands on one of several records, depending on their order.
  Subject knownOnlyBy(Identity value) const { return tagged(value).with(&Subject::usesOnlyTag, true); }

  bool hasElements() const { return section || !triangles.empty() || !edges.empty() || !points.empty(); }
  void addElementsTo(Elements& elements) const;

 private:
  template <typename T>
  Subject with(T Subject::* member, T value) const {
    Subject changed = *this;
    changed.*member = value;
    return changed;
  }
};

/// Baselines store identities, so what these return must never change.
Identity identityOfName(std::string_view name);
/// `places` stands in for the model's points. The document need not be whole.
Identity identityOf(const Subject& subject, const Document& document, std::span<const Point> places);
Alias aliasOf(const Subject& subject, const Document& document);

}  // namespace neurosis
