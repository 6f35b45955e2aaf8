// Whether the points and textures that triangles use exist.
#include <fmt/format.h>

#include <algorithm>

#include "neurosis/parallel.hpp"
#include "neurosis/text.hpp"
#include "reader/reading.hpp"

namespace neurosis::reader {
namespace {

/// The larger of the declared and the present records. A wrong count is one error, not one for each reference.
std::uint32_t reachOf(const Reading& reading, Section section) {
  const SectionLayout& layout = reading.document.sections[section];
  const RecordCount& present = reading.present[section];
  // With neither a count nor a line to go by, the error is the missing counts.
  if (!layout.declared && present.most == 0) {
    return std::numeric_limits<std::int32_t>::max();
  }
  const std::int64_t lines = layout.declared && !layout.countDiffers ? present.least : present.most;
  const std::int64_t reach = std::max<std::int64_t>(lines, layout.declared.value_or(0));
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(reach, 0, std::numeric_limits<std::int32_t>::max()));
}

Diagnostic describeReference(const Document& document, Index triangle, std::size_t field, Section section,
                             std::int32_t value, std::uint32_t reach) {
  const std::string_view name = recordOf(section).name;
  std::string range = fmt::format("the {}s are 0 to {}", name, reach - 1);
  if (reach <= 1) {
    range = reach == 0 ? fmt::format("the model has no {}s", name) : fmt::format("the only {} is 0", name);
  }
  Diagnostic error{.span = document.fieldSpan(Section::Triangles, triangle, field),
                   .message = fmt::format("{} uses {} {}, but {}", document.nameOf(Section::Triangles, triangle), name,
                                          value, range),
                   .label = std::string(triangleFields[field].name),
                   .help = reach == 0 ? fmt::format("add the {} and raise its count", name)
                                      : fmt::format("{}s are numbered from 0; the last is {}", name, reach - 1),
                   .elements = {.triangles = {triangle}}};
  if (section == Section::Textures) {
    error.help += "; write -1 for no texture";
  }
  if (const auto declared = document.sections[section].declared) {
    error.related = {{document.countSpan(section), fmt::format("{} declared here", counted(*declared, name))}};
  }
  return error;
}

}  // namespace

void checkReferences(Reading& reading, unsigned jobs) {
  const Document& document = reading.document;
  const Triangles& triangles = document.model.triangles;

  // As unsigned, a negative value is beyond any reach.
  const std::uint32_t points = reachOf(reading, Section::Points);
  const auto isBeyond = [points](std::int32_t point) { return static_cast<std::uint32_t>(point) >= points; };
  Selection::where(jobs, triangles.size(), [&isBeyond, corners = triangles.corners.data()](std::size_t index) {
    return (static_cast<int>(isBeyond(corners[index][0])) | static_cast<int>(isBeyond(corners[index][1])) |
            static_cast<int>(isBeyond(corners[index][2]))) != 0;
  }).forEach([&](Index index) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::int32_t point = triangles.corners[index][corner];
      if (isBeyond(point) && !document.sections[Section::Points].numbering.find(point)) {
        reading.report(FormatRule::PointReference, [&] {
          return describeReference(document, index, field::firstCorner + corner, Section::Points, point, points);
        });
      }
    }
  });

  const std::uint32_t textures = reachOf(reading, Section::Textures);
  Selection::where(jobs, triangles.size(), [textures, texture = triangles.texture.data()](std::size_t index) {
    return static_cast<std::uint32_t>(texture[index]) + 1 > textures;
  }).forEach([&](Index index) {
    reading.report(FormatRule::TextureIndex, [&] {
      return describeReference(document, index, field::texture, Section::Textures, triangles.texture[index], textures);
    });
  });
}

}  // namespace neurosis::reader
