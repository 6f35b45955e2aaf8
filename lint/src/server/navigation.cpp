#include "server/navigation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "neurosis/number.hpp"
#include "neurosis/text.hpp"
#include "server/records.hpp"

namespace neurosis::server {
namespace {

/// A texture may be used by a million triangles, and no editor can list those.
constexpr std::size_t mostReferences = 10'000;
constexpr std::size_t longestShownName = 200;

struct FieldAt {
  LineRecord line;
  std::size_t field;
  Span span;
};

/// A point or a texture.
struct Referent {
  Section section;
  Index index;
};

/// A cursor just after a field is still at that field.
std::optional<FieldAt> fieldAtCursor(OpenModel& model, const Json& params) {
  const LineIndex& lines = model.lines();
  const Offset cursor = lines.offsetOf(positionAt(params, "position"));
  const Offset start = lines.startOf(lines.lineOf(cursor));
  const std::optional<LineRecord> line = recordOn(model.document(), start);
  const std::vector<Span> fields = line ? fieldsOn(model.document(), start, *line) : std::vector<Span>();
  const auto field =
      std::ranges::find_if(fields, [&](Span span) { return span.begin <= cursor && cursor <= span.end; });
  if (field == fields.end()) {
    return std::nullopt;
  }
  return FieldAt{*line, static_cast<std::size_t>(field - fields.begin()), *field};
}

/// Points go by the numbers on their lines, and textures by position.
std::optional<Index> resolve(const Document& document, Section section, std::int32_t number) {
  if (section == Section::Points) {
    return document.sections[section].numbering.find(number);
  }
  const bool exists = number >= 0 && static_cast<std::size_t>(number) < document.model.count(section);
  return exists ? std::optional(static_cast<Index>(number)) : std::nullopt;
}

/// What the field refers to, or else the point or texture whose line it is on.
std::optional<Referent> referentOf(const Document& document, const FieldAt& at) {
  if (const std::optional<Section> section = sectionNamedBy(*at.line.record, at.field)) {
    const std::optional<std::int32_t> number = parseInteger(at.span.in(document.text));
    const std::optional<Index> index = number ? resolve(document, *section, *number) : std::nullopt;
    return index ? std::optional(Referent{*section, *index}) : std::nullopt;
  }
  if (at.line.index && at.line.section != Section::Triangles) {
    return Referent{*at.line.section, *at.line.index};
  }
  return std::nullopt;
}

/// Calls `visit(triangle, field)` for each field that refers to it.
template <typename Visit>
void forEachUse(const Document& document, Referent referent, const Visit& visit) {
  const Triangles& triangles = document.model.triangles;
  const bool isTexture = referent.section == Section::Textures;
  const std::optional<std::int32_t> number =
      isTexture ? static_cast<std::int32_t>(referent.index)
                : parseInteger(document.fieldSpan(Section::Points, referent.index, field::number).in(document.text));
  for (Index triangle = 0; triangle < triangles.size(); ++triangle) {
    const std::span<const std::int32_t> references = isTexture
                                                         ? std::span(&triangles.texture[triangle], 1)
                                                         : std::span<const std::int32_t>(triangles.corners[triangle]);
    for (std::size_t at = 0; at < references.size(); ++at) {
      if (references[at] == number) {
        visit(triangle, (isTexture ? field::texture : field::firstCorner) + at);
      }
    }
  }
}

std::string describeUse(const Document& document, Referent referent) {
  std::int64_t users = 0;
  std::optional<Index> last;
  forEachUse(document, referent, [&](Index triangle, std::size_t /*field*/) {
    users += std::exchange(last, triangle) == triangle ? 0 : 1;
  });
  return users == 0 ? "used by no triangle" : "used by " + counted(users, "triangle");
}

std::string describeTexture(Check& check, const std::string& name) {
  std::string text = quote(name, longestShownName);
  const Image image = check.textures && !isAbsoluteName(name) ? check.textures->find(name).image : Image();
  return image.width > 0 ? fmt::format("{}, {} \u00D7 {} pixels", text, image.width, image.height) : text;
}

std::string describeReferent(Check& check, Referent referent) {
  const Document& document = check.result.document;
  const std::string what = referent.section == Section::Points
                               ? fmt::format("at ({})", fmt::join(document.model.points[referent.index], ", "))
                               : describeTexture(check, document.model.textures[referent.index]);
  return fmt::format("{} is {}, {}", document.nameOf(referent.section, referent.index), what,
                     describeUse(document, referent));
}

/// "second point of triangle 2". Empty for a texture, which has no fields.
std::string nameOfField(const Document& document, const FieldAt& at) {
  const Record& record = *at.line.record;
  if (record.fields.empty()) {
    return {};
  }
  const std::string_view name = record.fields[at.field].name;
  if (!at.line.section) {
    return std::string(name);
  }
  return at.line.index ? fmt::format("{} of {}", name, document.nameOf(*at.line.section, *at.line.index))
                       : fmt::format("{} of a {}", name, record.name);
}

/// What there is to say of a field that refers to nothing.
std::string remarkOn(const Document& document, const FieldAt& at) {
  if (at.line.record == &countsRecord) {
    const Section section = allSections[at.field];
    return "the file has " + counted(static_cast<std::int64_t>(document.model.count(section)), recordOf(section).name);
  }
  const bool isUntextured = sectionNamedBy(*at.line.record, at.field) == Section::Textures &&
                            parseInteger(at.span.in(document.text)) == noTexture;
  return isUntextured ? "no texture" : "";
}

Span definingSpan(const Document& document, Referent referent) {
  return referent.section == Section::Textures ? document.recordSpan(referent.section, referent.index)
                                               : document.fieldSpan(referent.section, referent.index, field::number);
}

Json symbolJson(const LineIndex& lines, std::string_view name, std::string_view detail, int kind, Span first,
                Span last) {
  return {{"name", name},
          {"detail", detail},
          {"kind", kind},
          {"range", rangeJson(lines, {first.begin, last.end})},
          {"selectionRange", rangeJson(lines, first)}};
}

}  // namespace

Json hoverAt(OpenModel& model, const Json& params) {
  const std::optional<FieldAt> at = fieldAtCursor(model, params);
  if (!at) {
    return nullptr;
  }
  const Document& document = model.document();
  const std::optional<Referent> referent = referentOf(document, *at);
  std::vector<std::string> parts{nameOfField(document, *at),
                                 referent ? describeReferent(model.check(), *referent) : remarkOn(document, *at)};
  std::erase(parts, "");
  // Plain, so that a texture's name cannot become a link or a picture.
  return {{"contents", {{"kind", "plaintext"}, {"value", fmt::format("{}", fmt::join(parts, "\n\n"))}}},
          {"range", rangeJson(model.lines(), at->span)}};
}

Json definitionAt(OpenModel& model, const Json& params) {
  const std::optional<FieldAt> at = fieldAtCursor(model, params);
  const std::optional<Referent> referent = at ? referentOf(model.document(), *at) : std::nullopt;
  return referent ? locationJson(model.uri(), model.lines(), definingSpan(model.document(), *referent)) : Json();
}

Json referencesAt(OpenModel& model, const Json& params) {
  const std::optional<FieldAt> at = fieldAtCursor(model, params);
  const Document& document = model.document();
  const std::optional<Referent> referent = at ? referentOf(document, *at) : std::nullopt;
  Json locations = Json::array();
  if (!referent) {
    return locations;
  }
  const auto add = [&](Span span) { locations.push_back(locationJson(model.uri(), model.lines(), span)); };
  if (member(params, {"context", "includeDeclaration"}) == true) {
    add(definingSpan(document, *referent));
  }
  forEachUse(document, *referent, [&](Index triangle, std::size_t field) {
    if (locations.size() < mostReferences) {
      add(document.fieldSpan(Section::Triangles, triangle, field));
    }
  });
  return locations;
}

Json symbolsOf(OpenModel& model, const Json& /*params*/) {
  constexpr int fileKind = 1;
  constexpr int arrayKind = 18;
  constexpr PerSection<std::string_view> names{{"Textures", "Points", "Triangles"}};
  const Document& document = model.document();
  Json symbols = Json::array();
  for (const Section section : allSections) {
    const auto count = static_cast<Index>(document.model.count(section));
    if (count == 0) {
      continue;
    }
    Json& symbol =
        symbols.emplace_back(symbolJson(model.lines(), names[section], std::to_string(count), arrayKind,
                                        document.recordSpan(section, 0), document.recordSpan(section, count - 1)));
    for (Index texture = 0; section == Section::Textures && texture < std::min<std::size_t>(count, mostReferences);
         ++texture) {
      const Span span = document.recordSpan(section, texture);
      symbol["children"].push_back(symbolJson(model.lines(), quote(span.in(document.text), longestShownName),
                                              document.nameOf(section, texture), fileKind, span, span));
    }
  }
  return symbols;
}

}  // namespace neurosis::server
