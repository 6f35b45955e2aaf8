#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "neurosis/change.hpp"
#include "neurosis/mesh.hpp"
#include "neurosis/reader.hpp"

namespace neurosis {

/// New text for one field of a point or triangle.
struct FieldEdit {
  Index record;
  std::size_t field;
  std::string text;
};

/// Turns references to other points or textures: the number `first + i` to the record at position `targets[i]`.
struct Redirection {
  /// Nothing for all triangles.
  std::optional<std::vector<Index>> triangles{};
  std::int32_t first = 0;
  std::vector<Index> targets{};
};

/// A new record.
struct Insertion {
  /// The position of the record that it stands before, or the number of records to put it last.
  Index before;
  /// A texture's name, or the fields that follow a row's number. It is written as it is.
  std::string text;
};

/// Operations on the records of one document, by their positions in its model.
struct Fixes {
  bool removeByteOrderMark = false;
  bool useDecimalPoints = false;
  /// Sets the count to the number of records.
  PerSection<bool> recount{};
  /// Numbers the records by position. References follow the points' old numbers.
  PerSection<bool> renumber{};
  /// Removing a record also renumbers the rest, and updates references and the count.
  PerSection<std::vector<Index>> removals{};
  /// So does inserting one.
  PerSection<std::vector<Insertion>> insertions{};
  /// Removes each copy, and turns references to it to its original, an earlier record, which then stays.
  PerSection<std::vector<Repeat>> merges{};
  /// These come first: the other operations act on a row as if it had been written so.
  PerSection<std::vector<FieldEdit>> fieldEdits{};
  /// Of references to points and to textures. If several of one section name a triangle, the last applies.
  PerSection<std::vector<Redirection>> redirections{};
  /// Triangles whose second and third corners change places.
  std::vector<Index> flips{};
  /// New names for textures.
  std::vector<std::pair<Index, std::string>> renames{};
  /// Where lines start that hold no record, and are to go.
  std::vector<Offset> strayLines{};
  /// Moves the points that stand below a triangle up to the other points.
  bool gathersPoints = false;
  /// So that a repair which several triangles share is added once: the first triangle of each.
  std::set<Index> sharedRepairs{};
};

/// Removes these records of a whole model. The triangles that use such a point go too, and those that use such a
/// texture are left without one.
Fixes deletionOf(const Model& model, Section section, std::span<const Index> records);

/// The document's text with the operations done. Every other byte stays. `changes` is set to the edits, each of which
/// runs from the first to the last changed field of a line.
std::string rewrite(const Document& document, const Fixes& fixes, unsigned jobs = 1,
                    std::vector<Change>* changes = nullptr);

}  // namespace neurosis
