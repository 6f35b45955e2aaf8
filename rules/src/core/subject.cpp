#include "core/subject.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <cmath>

namespace neurosis {
namespace {

/// A step of SplitMix64. It works on values, not bytes, so that byte order plays no part.
Identity mixIn(Identity hash, std::uint64_t value) {
  hash = (hash ^ value) + 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;
  hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
  return hash ^ hash >> 31;
}

/// The same for -0 and 0, and for every NaN.
std::uint64_t canonicalBits(float value) {
  return std::isnan(value) ? 0x7FC00000 : std::bit_cast<std::uint32_t>(value + 0.0F);
}

Identity mixInPair(Identity hash, float first, float second) {
  return mixIn(hash, canonicalBits(first) << 32 | canonicalBits(second));
}

/// Hashes records by what they draw. The parts of a set are summed, so that their order does not matter.
struct RecordHasher {
  const Subject& subject;
  const Document& document;
  std::span<const Point> places;
  bool goesByNumber = false;

  Identity ofPoint(Index point) const {
    if (goesByNumber) {
      return mixIn(0, point);
    }
    const Point& place = places[point];
    return mixIn(mixInPair(0, place[0], place[1]), canonicalBits(place[2]));
  }

  /// In a broken file, a number need not be its point's position, or any point's.
  Identity ofReference(std::int32_t number) const {
    const SectionLayout& layout = document.sections[Section::Points];
    if (layout.inOrder && number >= 0 && number < std::ssize(places) && layout.numbering.end() == std::ssize(places)) {
      return ofPoint(number);
    }
    const std::optional<Index> point = layout.numbering.find(number);
    return point && *point < places.size() ? ofPoint(*point) : mixIn(0, static_cast<std::uint32_t>(number));
  }

  Identity ofTexture(std::int64_t texture) const {
    const std::vector<std::string>& names = document.model.textures;
    return texture >= 0 && texture < std::ssize(names) ? identityOfName(names[texture]) : 0;
  }

  /// The winding plays no part, since mirroring a model reverses it.
  Identity ofTriangle(Index triangle) const {
    const Triangles& triangles = document.model.triangles;
    Identity sum = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Identity place = ofReference(triangles.corners[triangle][corner]);
      const Uvs& uvs = triangles.uvs[triangle];
      sum += subject.usesUvs ? mixInPair(place, uvs[2 * corner], uvs[2 * corner + 1]) : place;
    }
    return mixIn(sum, subject.usesTexture ? ofTexture(triangles.texture[triangle]) : 0);
  }

  Identity ofRecord(Index record) const {
    if (subject.section == Section::Textures) {
      return ofTexture(record);
    }
    return subject.section == Section::Points ? ofPoint(record) : ofTriangle(record);
  }

  Identity ofSubject() const {
    if (subject.usesOnlyTag) {
      return mixIn(0, subject.tag);
    }
    Identity sum = subject.section ? ofRecord(subject.record) : 0;
    sum += subject.partner ? ofRecord(*subject.partner) : 0;
    for (const Index point : subject.points) {
      sum += ofPoint(point);
    }
    for (const Index triangle : subject.triangles) {
      sum += ofTriangle(triangle);
    }
    for (const Edge& edge : subject.edges) {
      sum += mixIn(ofPoint(edge[0]) + ofPoint(edge[1]), 1);
    }
    return mixIn(mixIn(0, sum), subject.tag);
  }
};

}  // namespace

Subject Subject::file(std::string_view aspect, std::optional<double> amount) {
  return {.tag = identityOfName(aspect), .amount = amount};
}

void Subject::addElementsTo(Elements& elements) const {
  if (section) {
    const PerSection<std::vector<Index>*> lists{{&elements.textures, &elements.points, &elements.triangles}};
    lists[*section]->push_back(record);
  }
  elements.points.insert(elements.points.end(), points.begin(), points.end());
  elements.triangles.insert(elements.triangles.end(), triangles.begin(), triangles.end());
  elements.triangles.insert(elements.triangles.end(), alsoMarked.begin(), alsoMarked.end());
  elements.edges.insert(elements.edges.end(), edges.begin(), edges.end());
}

Identity identityOfName(std::string_view name) {
  return XXH3_64bits(name.data(), name.size());
}

Identity identityOfText(std::string_view text) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = lineEnd(text, start);
    XXH3_64bits_update(&state, text.data() + start, end - start);
    XXH3_64bits_update(&state, "\n", 1);
    start = nextLine(text, end);
  }
  return XXH3_64bits_digest(&state);
}

Identity identityOf(const Subject& subject, const Document& document, std::span<const Point> places) {
  return RecordHasher{subject, document, places}.ofSubject();
}

Alias aliasOf(const Subject& subject, const Document& document) {
  return static_cast<Alias>(RecordHasher{subject, document, document.model.points, true}.ofSubject());
}

}  // namespace neurosis
