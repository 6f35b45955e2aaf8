// A model as text that can be edited by record and field, whether or not it is valid.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "neurosis/model.hpp"

namespace neurosis::generator {

struct Line {
  std::string text;
  /// The line's end, and the blank lines that follow it.
  std::string ending = "\n";

  std::size_t fieldCount() const;
  /// Empty if the line is shorter.
  std::string_view field(std::size_t index) const;
  std::optional<std::int32_t> integer(std::size_t index) const;

  /// Leaves the blanks as they are. Does nothing if the line is shorter.
  void set(std::size_t index, std::string_view value);
  void set(std::size_t index, std::int64_t value);
};

struct Draft {
  /// What stands before the first line.
  std::string preface;
  Line version{"", ""};
  Line counts{"", ""};
  PerSection<std::vector<Line>> lines;

  /// Takes any bytes, and `text` gives the same ones back. Lines go to sections by the counts, or else by their shape.
  static Draft of(std::string_view text);
  static Draft of(const Model& model);

  std::string text() const;

  /// The line, from 1, on which `line` stands in `text()`. It must be one of this draft's.
  std::uint32_t numberOf(const Line& line) const;

  /// Moves the section's count by `change`, so that a right count stays right and a wrong one as wrong as it was.
  void shiftCount(Section section, std::int64_t change);

  /// Removes the records from `first` up to `last`. Counts, later numbers and references move down with them, and a
  /// reference to a removed record goes to one that remains.
  void remove(Section section, std::size_t first, std::size_t last);

  /// Adds the other's records after these, and moves their numbers and references up to match.
  void append(const Draft& other);

  /// Numbers the points and the triangles from 0.
  void renumber();

  /// Makes the model valid with few changes: counts and numbers follow the lines, references come into range, and a
  /// field that is missing or no number becomes 0.
  void repair();

  /// Calls `visit(line, record)` for each line, in the file's order.
  template <typename Self, typename Visit>
  static void forEachLine(Self& draft, Visit&& visit) {
    visit(draft.version, versionRecord);
    visit(draft.counts, countsRecord);
    for (const Section section : allSections) {
      for (auto& line : draft.lines[section]) {
        visit(line, recordOf(section));
      }
    }
  }
};

/// The fields of a triangle that refer to records of this section.
std::vector<std::size_t> referencesTo(Section section);

}  // namespace neurosis::generator
