// Turns operations on records into changes of bytes.
#include <algorithm>
#include <array>

#include "fixing/fate.hpp"
#include "fixing/splice.hpp"
#include "neurosis/assemble.hpp"
#include "neurosis/fixes.hpp"
#include "neurosis/number.hpp"

namespace neurosis {
namespace {

/// The field that takes each field's place when a triangle is turned over.
constexpr std::size_t flippedField(std::size_t index) {
  if (index > field::firstCorner && index < field::firstUv) {
    return index == field::firstCorner + 1 ? index + 1 : index - 1;
  }
  if (index >= field::firstUv + 2) {
    return index < field::firstUv + 4 ? index + 2 : index - 2;
  }
  return index;
}

/// For each triangle, the redirection that applies to it or null. Empty if there is none at all.
std::vector<const Redirection*> redirectionsByTriangle(std::span<const Redirection> redirections, std::size_t count) {
  std::vector<const Redirection*> byTriangle(redirections.empty() ? 0 : count);
  for (const Redirection& redirection : redirections) {
    if (!redirection.triangles) {
      std::ranges::fill(byTriangle, &redirection);
      continue;
    }
    for (const Index triangle : *redirection.triangles) {
      byTriangle[triangle] = &redirection;
    }
  }
  return byTriangle;
}

/// A replacement that is worked out beforehand: any but that of a field in a row which stays where it is.
struct Replacement {
  Span span;
  std::string text;
};

class Rewriter {
 public:
  Rewriter(const Document& document, const Fixes& fixes)
      : document_(document), text_(document.text), fixes_(fixes), flipped_(document.model.triangles.size()) {
    for (const Section section : allSections) {
      fates_[section] = Fate(document, fixes, section);
      redirections_[section] = redirectionsByTriangle(fixes.redirections[section], document.model.triangles.size());
      for (const FieldEdit& edit : fixes.fieldEdits[section]) {
        fieldEdits_[section].push_back(&edit);
      }
      std::ranges::stable_sort(fieldEdits_[section], {}, &FieldEdit::record);
      planInsertions(section);
    }
    for (const Index triangle : fixes.flips) {
      flipped_.add(triangle);
    }
    planHeader();
    planTextures();
    planMovedPoints();
    for (const Offset line : fixes.strayLines) {
      planned_.push_back({wholeLine(line), ""});
    }
    std::ranges::stable_sort(planned_, {},
                             [](const Replacement& one) { return std::pair(one.span.begin, one.span.end); });
  }

  /// Edits the lines that start in `[begin, end)`. In a broken file they need not stand in the grammar's order.
  void editLines(std::size_t begin, std::size_t end, Splice& splice) const {
    auto planned = std::ranges::lower_bound(planned_, begin, {}, [](const Replacement& one) { return one.span.begin; });
    const auto replaceBefore = [&](std::size_t offset) {
      for (; planned != planned_.end() && planned->span.begin < offset; ++planned) {
        splice.startChange();
        splice.replace(planned->span.in(text_), planned->text);
      }
    };
    PerSection<std::span<const Offset>> lines;
    for (const Section section : {Section::Points, Section::Triangles}) {
      std::span<const Offset> all = document_.sections[section].lines;
      all = section == Section::Points ? all.first(pointsInPlace_) : all;
      lines[section] = {std::ranges::lower_bound(all, begin), std::ranges::lower_bound(all, end)};
    }
    const auto nextOffset = [&](Section section) { return lines[section].empty() ? end : lines[section].front(); };
    for (;;) {
      const Section section = std::ranges::min(Section::Points, Section::Triangles, {}, nextOffset);
      if (lines[section].empty()) {
        break;
      }
      replaceBefore(std::size_t{lines[section].front()} + 1);
      splice.startChange();
      editRow(section, static_cast<Index>(lines[section].data() - document_.sections[section].lines.data()), splice);
      lines[section] = lines[section].subspan(1);
    }
    replaceBefore(end == text_.size() ? end + 1 : end);
  }

 private:
  Span wholeLine(Offset line) const { return {line, static_cast<Offset>(nextLine(text_, line))}; }

  std::string_view lineEnding() const {
    return text_.substr(lineEnd(text_, 0), nextLine(text_, 0) - lineEnd(text_, 0));
  }

  void planHeader() {
    if (fixes_.removeByteOrderMark) {
      planned_.push_back({{0, static_cast<Offset>(byteOrderMark.size())}, ""});
    }
    if (document_.versionLine && fixes_.useDecimalPoints) {
      const std::string_view version = fieldAt(text_, *document_.versionLine, 0);
      if (parseReal(version).spelling == RealSpelling::DecimalComma) {
        planned_.push_back({spanOf(text_, version.substr(version.find(','), 1)), "."});
      }
    }
    for (const Section section : allSections) {
      const Fate& fate = fates_[section];
      if (document_.countsLine && fate.setsCount &&
          parseInteger(document_.countSpan(section).in(text_)) != std::int64_t{fate.count}) {
        planned_.push_back({document_.countSpan(section), std::to_string(fate.count)});
      }
    }
  }

  void planTextures() {
    const Selection& removed = fates_[Section::Textures].removed;
    removed.forEach([&](Index texture) {
      planned_.push_back({wholeLine(document_.sections[Section::Textures].lines[texture]), ""});
    });
    Selection done = removed;
    for (const auto& [texture, name] : fixes_.renames) {
      if (!done.contains(texture)) {
        done.add(texture);
        planned_.push_back({document_.recordSpan(Section::Textures, texture), name});
      }
    }
  }

  void planMovedPoints() {
    const Column<Offset>& points = document_.sections[Section::Points].lines;
    const Column<Offset>& triangles = document_.sections[Section::Triangles].lines;
    pointsInPlace_ = points.size();
    if (!fixes_.gathersPoints || points.empty() || triangles.empty() || triangles.front() < points.front()) {
      return;
    }
    pointsInPlace_ = static_cast<std::size_t>(std::ranges::lower_bound(points, triangles.front()) - points.begin());
    std::string moved;
    for (auto point = static_cast<Index>(pointsInPlace_); point < points.size(); ++point) {
      Splice splice(wholeLine(points[point]).in(text_), false);
      editRow(Section::Points, point, splice);
      moved += splice.finish();
      planned_.push_back({wholeLine(points[point]), ""});
    }
    if (!moved.empty()) {
      const Offset at = wholeLine(points[pointsInPlace_ - 1]).end;
      moved += isLineEnd(moved.back()) ? "" : lineEnding();
      planned_.push_back({{at, at}, std::move(moved)});
    }
  }

  /// The line that a record put last in this section follows.
  Offset lastLineUpTo(Section section) const {
    Offset last = document_.countsLine.value_or(0);
    for (const Section earlier : allSections) {
      const Column<Offset>& lines = document_.sections[earlier].lines;
      last = earlier <= section && !lines.empty() ? lines.back() : last;
    }
    return last;
  }

  void planInsertions(Section section) {
    const Column<Offset>& lines = document_.sections[section].lines;
    for (const auto& [insertion, number] : fates_[section].inserted) {
      const Offset at =
          insertion->before < lines.size() ? lines[insertion->before] : wholeLine(lastLineUpTo(section)).end;
      std::string line = (section == Section::Textures ? "" : std::to_string(number) + ' ') + insertion->text;
      // A text without a last line ending stays so.
      line.insert(at == text_.size() && !isLineEnd(text_.back()) ? 0 : line.size(), lineEnding());
      planned_.push_back({{at, at}, std::move(line)});
    }
  }

  bool changesReferences(Section section) const {
    return !fates_[section].numbers.empty() || !redirections_[section].empty();
  }

  /// How many fields of every row may change, so that the others need not be looked at.
  std::size_t fieldsToEdit(Section section) const {
    if (fixes_.useDecimalPoints) {
      return recordOf(section).fields.size();
    }
    if (section == Section::Triangles && changesReferences(Section::Points)) {
      return field::firstUv;
    }
    if (section == Section::Triangles && changesReferences(Section::Textures)) {
      return field::texture + 1;
    }
    return fates_[section].numbers.empty() ? 0 : field::number + 1;
  }

  void editRow(Section section, Index index, Splice& splice) const {
    const Offset line = document_.sections[section].lines[index];
    if (fates_[section].removed.contains(index)) {
      splice.replace(wholeLine(line).in(text_), "");
      return;
    }
    const bool isFlipped = section == Section::Triangles && flipped_.contains(index);
    const auto edits = std::ranges::equal_range(fieldEdits_[section], index, {}, &FieldEdit::record);
    const std::size_t count = isFlipped || !edits.empty() ? recordOf(section).fields.size() : fieldsToEdit(section);
    std::array<std::string_view, mostFields> places;
    std::string_view rest = text_.substr(line);
    for (std::size_t at = 0; at < count; ++at) {
      places[at] = takeField(rest);
    }
    for (std::size_t at = 0; at < count; ++at) {
      const std::size_t from = isFlipped ? flippedField(at) : at;
      std::string_view value = places[from];
      for (const FieldEdit* edit : edits) {
        value = edit->field == from ? edit->text : value;
      }
      if (recordOf(section).fields[at].type == FieldType::Real) {
        setReal(places[at], value, splice);
        continue;
      }
      const std::optional<std::int32_t> written = parseInteger(value);
      const std::optional<Index> wanted = written ? newInteger(section, index, from, *written) : std::nullopt;
      if (wanted && std::int64_t{*wanted} != *written) {
        splice.replace(places[at], *wanted);
      } else if (value != places[at]) {
        splice.replace(places[at], value);
      }
    }
  }

  std::optional<Index> newInteger(Section section, Index index, std::size_t at, std::int32_t written) const {
    if (at == field::number) {
      return fates_[section].numbers.empty() ? std::nullopt : std::optional(fates_[section].numbers[index]);
    }
    if (at == field::mesh) {
      return std::nullopt;
    }
    return newReference(at == field::texture ? Section::Textures : Section::Points, index, written);
  }

  std::optional<Index> newReference(Section target, Index triangle, std::int32_t written) const {
    const Column<Index>& numbers = fates_[target].numbers;
    if (const Redirection* redirection = redirections_[target].empty() ? nullptr : redirections_[target][triangle]) {
      const std::int64_t at = std::int64_t{written} - redirection->first;
      if (at >= 0 && at < std::ssize(redirection->targets)) {
        const Index record = redirection->targets[static_cast<std::size_t>(at)];
        return record < numbers.size() ? numbers[record] : record;
      }
    }
    const SectionLayout& layout = document_.sections[target];
    const std::optional<Index> record =
        target == Section::Points ? layout.numbering.find(written) : std::optional(static_cast<Index>(written));
    return record && *record < numbers.size() ? std::optional(numbers[*record]) : std::nullopt;
  }

  void setReal(std::string_view place, std::string_view value, Splice& splice) const {
    const std::size_t comma = fixes_.useDecimalPoints ? value.find(',') : std::string_view::npos;
    if (comma != std::string_view::npos) {
      splice.replace(place, value.substr(0, comma));
      splice.replace(place.substr(place.size()), ".");
      splice.replace(place.substr(place.size()), value.substr(comma + 1));
    } else if (value != place) {
      splice.replace(place, value);
    }
  }

  const Document& document_;
  std::string_view text_;
  const Fixes& fixes_;
  PerSection<Fate> fates_;
  PerSection<std::vector<const Redirection*>> redirections_;
  /// By record.
  PerSection<std::vector<const FieldEdit*>> fieldEdits_;
  Selection flipped_;
  /// The points after these are moved.
  std::size_t pointsInPlace_ = 0;
  /// By position.
  std::vector<Replacement> planned_;
};

/// `starts` has where each splice's range starts in the old text, and `parts` their results.
std::vector<Change> joinChanges(std::span<const Splice> splices, std::span<const std::size_t> starts,
                                std::span<const std::string_view> parts) {
  std::size_t count = 0;
  for (const Splice& splice : splices) {
    count += splice.changes().size();
  }
  std::vector<Change> changes;
  changes.reserve(count);
  Offset newStart = 0;
  for (std::size_t chunk = 0; chunk < splices.size(); ++chunk) {
    const auto oldStart = static_cast<Offset>(starts[chunk]);
    for (const auto& [before, after] : splices[chunk].changes()) {
      changes.push_back(
          {{oldStart + before.begin, oldStart + before.end}, {newStart + after.begin, newStart + after.end}});
    }
    newStart += static_cast<Offset>(parts[chunk].size());
  }
  return changes;
}

}  // namespace

std::string rewrite(const Document& document, const Fixes& fixes, unsigned jobs, std::vector<Change>* changes) {
  const std::string_view text = document.text;
  constexpr std::size_t chunkBytes = std::size_t{1} << 20;
  std::vector<std::size_t> starts{0};
  while (starts.back() < text.size()) {
    starts.push_back(nextLine(text, std::min(text.size(), starts.back() + chunkBytes)));
  }
  const Rewriter rewriter(document, fixes);
  std::vector<Splice> splices(starts.size() - 1);
  std::vector<std::string_view> parts(splices.size());
  parallelFor(jobs, splices.size(), [&](std::size_t chunk, unsigned /*worker*/) {
    Splice splice(text.substr(starts[chunk], starts[chunk + 1] - starts[chunk]), changes != nullptr);
    rewriter.editLines(starts[chunk], starts[chunk + 1], splice);
    splices[chunk] = std::move(splice);
    parts[chunk] = splices[chunk].finish();
  });
  if (changes != nullptr) {
    *changes = joinChanges(splices, starts, parts);
  }
  return assemble(parts, jobs);
}

}  // namespace neurosis
