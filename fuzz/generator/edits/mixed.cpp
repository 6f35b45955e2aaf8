// Two or more oddities at once, for faults on a path that only one oddity opens.
#include <algorithm>

#include "generator/edits/edit.hpp"
#include "generator/values.hpp"

namespace neurosis::generator {
namespace {

Edit setEveryTriangle(std::string what, std::size_t field, std::string_view value) {
  return editEveryLine(std::move(what), Section::Triangles,
                       [=](Line& line, std::int64_t /*position*/) { line.set(field, value); });
}

/// Oddities that most loaders put up with, each of which may send a record down another path. They cover every record,
/// so that they meet whatever they are paired with.
Edits legalOddities() {
  return {
      setEveryTriangle("no triangle textured", field::texture, "-1"),
      setEveryTriangle("all in mesh 3", field::mesh, "3"),
      editEveryLine("each triangle repeats a point", Section::Triangles,
                    [](Line& line, std::int64_t /*position*/) {
                      line.set(field::firstCorner + 1, std::string(line.field(field::firstCorner)));
                    }),
      changeLineEnds("CRLF line ends", "\r\n"),
      setEveryTriangle("each first u negative", field::firstUv, "-2.500000"),
      editEveryLine("long names with a folder", Section::Textures,
                    [](Line& line, std::int64_t /*position*/) { line.text.insert(0, repeated("art\\", 12)); }),
      dropLastLineEnd(),
      editEveryLine("all textures the same", Section::Textures,
                    [](Line& line, std::int64_t /*position*/) { line.text = "oak"; }),
      clearSection(Section::Textures),
      clearSection(Section::Triangles),
      setEveryTriangle("all in mesh -1", field::mesh, "-1"),
  };
}

Edits firstOf(Edits edits, std::size_t count) {
  edits.resize(std::min(count, edits.size()));
  return edits;
}

}  // namespace

Edits lateEdits() {
  const auto editLast = [](std::string what, std::function<void(Line&, const Draft&)> change) {
    return editDraft(std::move(what), [change = std::move(change)](Draft& draft, Choices& /*choices*/) {
      change(draft.lines[Section::Triangles].back(), draft);
    });
  };
  Edits endings{
      editLast("a word in the last line", [](Line& line, const Draft& /*draft*/) { line.set(field::firstUv, "abc"); }),
      editLast("the last triangle one point too far",
               [](Line& line, const Draft& draft) {
                 line.set(field::firstCorner + 2, std::ssize(draft.lines[Section::Points]));
               }),
      editLast("the last line cut", [](Line& line, const Draft& /*draft*/) { line = {line.text.substr(0, 6), ""}; }),
  };
  std::ranges::copy(legalOddities(), std::back_inserter(endings));
  Edits edits;
  for (const std::int32_t size : {1200, 6000}) {
    for (const Edit& ending : endings) {
      edits.push_back(both(replaceByShape(Shape::Strip, size), ending));
    }
  }
  edits.push_back(both(replaceByShape(Shape::Strip, 66000), endings[0]));
  edits.push_back(both(replaceByShape(Shape::Strip, 66000), endings[1]));
  return edits;
}

Edits mixedEdits() {
  const Edits oddities = legalOddities();
  Edits others{replaceByShape(Shape::Fan, 300), replaceByShape(Shape::Everything, 12),
               replaceByShape(Shape::Meshes, 40)};
  // One of each kind, then a second of each, and so on.
  for (const Edit& edit :
       inTurns({firstOf(referenceEdits(), 5), oddities, firstOf(valueEdits(), 6), firstOf(nameLengthEdits(), 1),
                firstOf(cutEdits(), 5), firstOf(meshEdits(), 2), firstOf(geometryEdits(), 2),
                firstOf(numberingEdits(), 2), firstOf(lengthEdits(), 1)})) {
    if (!edit.replaces) {
      others.push_back(edit);
    }
  }

  // Several oddities at once cover many pairs in few runs. Single pairs follow, for loaders that refuse one of them.
  const Edit allLegal = both(both(oddities[0], oddities[1]), both(oddities[3], oddities[4]));
  const Edit allOdd = both(both(oddities[2], oddities[5]), oddities[6]);
  Edits edits;
  const auto addPairs = [&](const Edit& oddity) {
    for (const Edit& other : others) {
      if (other.what != oddity.what) {
        edits.push_back(other.replaces ? both(other, oddity) : both(oddity, other));
      }
    }
  };
  addPairs(allLegal);
  addPairs(allOdd);
  std::ranges::for_each(oddities, addPairs);
  return edits;
}

}  // namespace neurosis::generator
