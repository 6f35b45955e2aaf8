#include "fixing/census.hpp"

#include <algorithm>
#include <bit>

namespace neurosis {
namespace {

std::uint64_t censusKeyOf(const Point& place) {
  std::uint64_t key = 0;
  for (const float value : place) {
    // Adding zero turns -0 into 0.
    key = (key ^ std::bit_cast<std::uint32_t>(value + 0.0F)) * 0x9E3779B97F4A7C15;
    key ^= key >> 29;
  }
  return key;
}

template <typename Visit>
void forEachPlaceOf(const Document& document, std::optional<Section> section, Index record, std::span<const Edge> edges,
                    const Visit& visit) {
  if (!document.isWhole()) {
    return;
  }
  const Model& model = document.model;
  if (section == Section::Points) {
    visit(model.points[record]);
  } else if (section == Section::Triangles) {
    for (const std::int32_t point : model.triangles.corners[record]) {
      visit(model.points[point]);
    }
  }
  for (const Edge& edge : edges) {
    visit(model.points[edge[0]]);
    visit(model.points[edge[1]]);
  }
}

std::uint64_t censusKeyOf(const Observation& finding) {
  if (finding.section == Section::Textures) {
    return std::hash<std::string>()(finding.document.model.textures[finding.record]);
  }
  std::uint64_t key = 0;
  forEachPlaceOf(finding.document, finding.section, finding.record, finding.edges,
                 [&](const Point& place) { key += censusKeyOf(place); });
  return key;
}

}  // namespace

bool isGuarded(std::size_t rule) {
  const Rule& described = *allRules()[rule];
  return described.level != Level::Off || described.name == "hole" || described.name == "non-manifold-edge";
}

PlaceOverlap overlapOf(const Observation& finding, const std::set<Point>& places) {
  bool hasInside = false;
  bool hasOutside = false;
  forEachPlaceOf(finding.document, finding.section, finding.record, finding.edges,
                 [&](const Point& place) { (places.contains(place) ? hasInside : hasOutside) = true; });
  if (!hasInside) {
    return PlaceOverlap::None;
  }
  return hasOutside ? PlaceOverlap::Some : PlaceOverlap::All;
}

void Census::add(const Observation& finding) {
  OfRule& rule = rules_[finding.rule];
  ++rule.total;
  rule.shownErrors += finding.isShown && finding.level == Level::Error ? 1 : 0;
  if (finding.section || !finding.edges.empty()) {
    rule.entries.push_back({censusKeyOf(finding), finding.section, finding.record, static_cast<Index>(edges_.size()),
                            static_cast<Index>(finding.edges.size())});
    edges_.insert(edges_.end(), finding.edges.begin(), finding.edges.end());
  }
}

bool Census::showsMoreErrors(const Census& before, std::size_t rule) const {
  return rules_[rule].shownErrors > before.rules_[rule].shownErrors;
}

bool Census::exceeds(const Census& before, std::size_t rule) const {
  return showsMoreErrors(before, rule) || (isGuarded(rule) && total(rule) > before.total(rule));
}

std::set<Point> Census::placesOfExcess(Census& before, const Document& document) const {
  std::set<Point> places;
  Matcher earlier(before);
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    if (!exceeds(before, rule)) {
      continue;
    }
    for (const Entry& entry : rules_[rule].entries) {
      if (!earlier.take(rule, entry.key)) {
        forEachPlaceOf(document, entry.section, entry.record, std::span(edges_).subspan(entry.firstEdge, entry.edges),
                       [&](const Point& place) { places.insert(place); });
      }
    }
  }
  return places;
}

bool Census::Matcher::take(const Observation& finding) {
  return take(finding.rule, censusKeyOf(finding));
}

bool Census::Matcher::take(std::size_t rule, std::uint64_t key) {
  std::vector<Entry>& entries = census_.rules_[rule].entries;
  // Most rules are never looked into, so each is sorted when it first is.
  if (taken_[rule].size() != entries.size()) {
    std::ranges::sort(entries, {}, &Entry::key);
    taken_[rule].resize(entries.size());
  }
  const auto alike = std::ranges::equal_range(entries, key, {}, &Entry::key);
  return !alike.empty() && taken_[rule][static_cast<std::size_t>(alike.begin() - entries.begin())]++ < alike.size();
}

}  // namespace neurosis
