// Models to edit, and their earlier versions.
#pragma once

#include <cmath>
#include <list>
#include <utility>

#include "neurosis/writer.hpp"
#include "support.hpp"

namespace neurosis::unit {

inline Model paddleModel() {
  return read(paddle()).model;
}

/// The paddle with its open side closed.
inline Model boxModel() {
  Model box = paddleModel();
  box.triangles.add({0, 0, {0, 2, 3}, {0, 0, 1, 0, 1, 1}});
  box.triangles.add({0, 0, {3, 1, 0}, {1, 1, 0, 1, 0, 0}});
  return box;
}

/// A flat, regular sheet of 5 by 5 points without UVs, where much looks the same after a shift or a turn.
inline Model sheetModel() {
  Model sheet;
  for (std::int32_t point = 0; point < 25; ++point) {
    const std::int32_t row = point / 5;
    sheet.points.push_back({static_cast<float>(point % 5 - 2), static_cast<float>(row - 2), 0});
    if (point % 5 < 4 && row < 4) {
      sheet.triangles.add({.corners = {point, point + 1, point + 5}});
      sheet.triangles.add({.corners = {point + 1, point + 6, point + 5}});
    }
  }
  return sheet;
}

inline Model with(Model model, const std::function<void(Model&)>& edit) {
  edit(model);
  return model;
}

inline Model mapped(Model model, const std::function<Point(Point)>& map) {
  std::ranges::transform(model.points, model.points.begin(), map);
  return model;
}

inline Model withPointAt(Model model, std::int32_t at, std::size_t trianglesUpdated = 0) {
  model.points.insert(model.points.begin() + at, {0.5F, 1.5F, 3});
  for (Corners& corners : std::span(model.triangles.corners).first(trianglesUpdated)) {
    std::ranges::transform(corners, corners.begin(),
                           [&](std::int32_t point) { return point < at ? point : point + 1; });
  }
  return model;
}

/// Each point goes its own way, so that no motion of the whole model explains it.
inline Model warped(Model model) {
  return mapped(std::move(model), [](Point at) {
    return Point{at[0] * (1.1F + 0.02F * std::abs(at[1])) + 0.25F, at[1] + 0.2F * std::cos(at[0]),
                 at[2] + 0.25F * std::sin(at[0] + at[1])};
  });
}

/// Each triangle has three points of its own, as some exporters write.
inline Model unwelded(const Model& model) {
  Model soup = model;
  soup.points.clear();
  for (Corners& corners : soup.triangles.corners) {
    for (std::int32_t& point : corners) {
      soup.points.push_back(model.points[std::exchange(point, static_cast<std::int32_t>(soup.points.size()))]);
    }
  }
  return soup;
}

/// The earlier versions of a model, one for each parent.
class Past {
 public:
  explicit Past(std::initializer_list<Model> parents = {}) {
    for (const Model& model : parents) {
      versions_.push_back({documents_.emplace_back(read(texts_.emplace_back(write(model)))), settings, folder_});
    }
  }

  /// "line:column level rule: message" for each new finding but those of references out of range, with their help.
  std::string judge(const std::string& text, bool withHelp = false) {
    std::string report;
    for (const Finding& finding : lint(text, settings, folder_, {.earlier = versions_}).findings) {
      const Rule& rule = *allRules()[finding.rule];
      const Position at = positionOf(text, finding.diagnostic.span.begin);
      if (rule.scope != Rule::Scope::Format) {
        report += (report.empty() ? "" : "\n") + std::to_string(at.line) + ":" + std::to_string(at.column) + " " +
                  std::string(nameOf(finding.level)) + " " + std::string(rule.name) + ": " +
                  finding.diagnostic.message + (withHelp ? " | " + finding.diagnostic.help : "");
      }
    }
    return report;
  }
  std::string judge(const Model& model, bool withHelp = false) { return judge(write(model), withHelp); }

  std::string fixed(const std::string& text, Safety safety) {
    const FixResult result = fix(text, settings, folder_, {.gather = safety, .earlier = versions_});
    return result.text ? *result.text : text;
  }

  std::vector<Sighting> sightings(const Model& model) {
    return lint(write(model), settings, folder_, {.earlier = versions_, .recordsSightings = true}).sightings;
  }

  Settings settings;

 private:
  ExampleFolder folder_;
  std::list<std::string> texts_;
  std::list<Document> documents_;
  std::vector<EarlierVersion> versions_;
};

}  // namespace neurosis::unit
