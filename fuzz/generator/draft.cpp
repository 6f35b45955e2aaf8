#include "generator/draft.hpp"

#include <algorithm>
#include <iterator>

#include "neurosis/lines.hpp"
#include "neurosis/number.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::generator {
namespace {

/// The start of the first line from `from` on that is not blank, else the end of the text.
std::size_t skipBlankLines(std::string_view text, std::size_t from) {
  const std::size_t filled = text.find_first_not_of(" \t\r\n", from);
  if (filled == std::string_view::npos) {
    return text.size();
  }
  const std::size_t lastEnd = text.substr(from, filled - from).find_last_of("\r\n");
  return lastEnd == std::string_view::npos ? from : from + lastEnd + 1;
}

Line takeLine(std::string_view text, std::size_t& at) {
  const std::size_t begin = at;
  const std::size_t end = lineEnd(text, begin);
  at = skipBlankLines(text, end);
  return {std::string(text.substr(begin, end - begin)), std::string(text.substr(end, at - end))};
}

/// How many of `body` belong to each section.
PerSection<std::ptrdiff_t> sizesOfSections(const Line& counts, const std::vector<Line>& body) {
  PerSection<std::ptrdiff_t> declared;
  std::int64_t total = 0;
  for (const Section section : allSections) {
    declared[section] = counts.integer(countField(section)).value_or(-1);
    total += declared[section];
  }
  if (total == std::ssize(body) && std::ranges::min(declared.values) >= 0) {
    return declared;
  }
  const auto points = std::ranges::find_if(
      body, [](const Line& line) { return line.fieldCount() >= pointFields.size() - 1 && line.integer(0); });
  const auto triangles =
      std::find_if(points, body.end(), [](const Line& line) { return line.fieldCount() > 2 * pointFields.size(); });
  return {{points - body.begin(), triangles - points, body.end() - triangles}};
}

void repairRow(Line& line, const Record& record) {
  std::string text;
  std::string_view rest = line.text;
  for (const Field& field : record.fields) {
    const std::string_view value = takeField(rest);
    const bool isLegal = field.type == FieldType::Real ? parseReal(value).spelling == RealSpelling::Legal
                                                       : parseInteger(value).has_value();
    text.append(text.empty() ? "" : " ").append(isLegal ? value : "0");
  }
  line.text = text;
}

}  // namespace

std::size_t Line::fieldCount() const {
  std::size_t count = 0;
  for (std::string_view rest = text; !takeField(rest).empty();) {
    ++count;
  }
  return count;
}

std::string_view Line::field(std::size_t index) const {
  return fieldAt(text, 0, index);
}

std::optional<std::int32_t> Line::integer(std::size_t index) const {
  return parseInteger(field(index));
}

void Line::set(std::size_t index, std::string_view value) {
  if (const std::string_view old = field(index); !old.empty()) {
    text.replace(spanOf(text, old).begin, old.size(), value);
  }
}

void Line::set(std::size_t index, std::int64_t value) {
  set(index, std::to_string(value));
}

Draft Draft::of(std::string_view text) {
  Draft draft;
  std::size_t at = skipBlankLines(text, 0);
  draft.preface = text.substr(0, at);
  draft.version = takeLine(text, at);
  draft.counts = takeLine(text, at);
  // Under a sanitizer, growing in steps would cost more than all the rest.
  constexpr std::size_t usualLines = 24;
  std::vector<Line> body;
  body.reserve(usualLines);
  while (at < text.size()) {
    body.push_back(takeLine(text, at));
  }
  const PerSection<std::ptrdiff_t> sizes = sizesOfSections(draft.counts, body);
  auto next = std::make_move_iterator(body.begin());
  for (const Section section : allSections) {
    draft.lines[section].assign(next, next + sizes[section]);
    next += sizes[section];
  }
  return draft;
}

Draft Draft::of(const Model& model) {
  return of(write(model));
}

std::string Draft::text() const {
  std::size_t size = preface.size();
  forEachLine(*this,
              [&](const Line& line, const Record& /*record*/) { size += line.text.size() + line.ending.size(); });
  std::string text = preface;
  text.reserve(size);
  forEachLine(*this, [&](const Line& line, const Record& /*record*/) {
    text += line.text;
    text += line.ending;
  });
  return text;
}

std::uint32_t Draft::numberOf(const Line& line) const {
  std::size_t size = preface.size();
  std::array<Offset, 1> start{};
  forEachLine(*this, [&](const Line& other, const Record& /*record*/) {
    start[0] = &other == &line ? static_cast<Offset>(size) : start[0];
    size += other.text.size() + other.ending.size();
  });
  return locate(text(), start).front().line;
}

void Draft::shiftCount(Section section, std::int64_t change) {
  if (const auto declared = counts.integer(countField(section)); declared && *declared >= 0) {
    counts.set(countField(section), std::max<std::int64_t>(0, *declared + change));
  }
}

void Draft::remove(Section section, std::size_t first, std::size_t last) {
  std::vector<Line>& records = lines[section];
  const auto begin = static_cast<std::ptrdiff_t>(first);
  const auto end = static_cast<std::ptrdiff_t>(last);
  if (first > 0 && last == records.size()) {
    records[first - 1].ending = records.back().ending;
  }
  records.erase(records.begin() + begin, records.begin() + end);
  shiftCount(section, begin - end);

  const auto moveDown = [&](Line& line, std::size_t index) {
    const std::int64_t value = line.integer(index).value_or(-1);
    if (value >= end) {
      line.set(index, value - (end - begin));
    } else if (value >= begin) {
      line.set(index, records.empty() ? -1 : value % std::ssize(records));
    }
  };
  for (std::size_t index = first; section != Section::Textures && index < records.size(); ++index) {
    moveDown(records[index], field::number);
  }
  for (const std::size_t reference : referencesTo(section)) {
    for (Line& triangle : lines[Section::Triangles]) {
      moveDown(triangle, reference);
    }
  }
}

void Draft::append(const Draft& other) {
  const auto moveUp = [](Line& line, std::size_t index, std::size_t by) {
    if (const std::int64_t value = line.integer(index).value_or(-1); value >= 0) {
      line.set(index, value + static_cast<std::int64_t>(by));
    }
  };
  PerSection<std::vector<Line>> added = other.lines;
  for (const Section section : allSections) {
    for (const std::size_t reference : referencesTo(section)) {
      for (Line& triangle : added[Section::Triangles]) {
        moveUp(triangle, reference, lines[section].size());
      }
    }
    for (Line& line : added[section]) {
      if (section != Section::Textures) {
        moveUp(line, field::number, lines[section].size());
      }
    }
    if (!lines[section].empty() && !added[section].empty()) {
      lines[section].back().ending = added[section].front().ending;
    }
    lines[section].insert(lines[section].end(), added[section].begin(), added[section].end());
    shiftCount(section, std::ssize(added[section]));
  }
  forEachLine(*this, [](Line& line, const Record& /*record*/) { line.ending += line.ending.empty() ? "\n" : ""; });
}

void Draft::renumber() {
  for (const Section section : {Section::Points, Section::Triangles}) {
    std::int64_t position = 0;
    for (Line& line : lines[section]) {
      line.set(field::number, position++);
    }
  }
}

void Draft::repair() {
  if (lines[Section::Points].empty() && !lines[Section::Triangles].empty()) {
    lines[Section::Points].emplace_back();
  }
  version.text = formatVersionText;
  forEachLine(*this, [](Line& line, const Record& record) {
    line.ending += line.ending.empty() ? "\n" : "";
    if (!record.fields.empty()) {
      repairRow(line, record);
    }
  });
  renumber();
  for (const Section section : allSections) {
    const std::int64_t count = std::ssize(lines[section]);
    counts.set(countField(section), count);
    const std::int64_t lowest = section == Section::Textures ? noTexture : 0;
    for (const std::size_t reference : referencesTo(section)) {
      for (Line& triangle : lines[Section::Triangles]) {
        triangle.set(reference, std::clamp<std::int64_t>(*triangle.integer(reference), lowest, count - 1));
      }
    }
  }
}

std::vector<std::size_t> referencesTo(Section section) {
  if (section == Section::Points) {
    return {field::firstCorner, field::firstCorner + 1, field::firstCorner + 2};
  }
  return section == Section::Textures ? std::vector{field::texture} : std::vector<std::size_t>{};
}

}  // namespace neurosis::generator
