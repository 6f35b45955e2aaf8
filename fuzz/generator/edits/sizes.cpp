// Whole models: the plain ones, odd shapes, sizes around the usual limits, and very large ones.
#include "generator/edits/edit.hpp"
#include "generator/models.hpp"
#include "generator/values.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::generator {

Edits basicEdits() {
  const Edit example = replaceText("the example of the format's description",
                                   [](Choices& /*choices*/) { return write(exampleModel()); });
  const Edit noBlankLines = editDraft("no blank lines", [](Draft& draft, Choices& /*choices*/) {
    Draft::forEachLine(draft, [](Line& line, const Record& /*record*/) { line.ending = "\n"; });
  });
  const Edit crlf = changeLineEnds("CRLF line ends", "\r\n");
  const Edit noTriangles = clearSection(Section::Triangles);
  const Edit noPoints = both(noTriangles, clearSection(Section::Points));
  const Edit noTextures = clearSection(Section::Textures);
  return {
      example,
      noTextures,
      setFields(Section::Triangles, {field::texture}, "-1"),
      both(noPoints, noTextures),
      crlf,
      dropLastLineEnd(),
      noTriangles,
      noBlankLines,
      replaceByShape(Shape::Strip, 1),
      replaceByShape(Shape::Cloud, 1),
      noPoints,
      editEveryLine("textures that no triangle uses", Section::Triangles,
                    [](Line& line, std::int64_t /*position*/) { line.set(field::texture, noTexture); }),
      replaceByShape(Shape::Cloud, 9),
      replaceByShape(Shape::Textures, 4),
      replaceByShape(Shape::Stack, 9),
      replaceByShape(Shape::SameTextures, 2),
      both(noTextures, noBlankLines),
      both(crlf, dropLastLineEnd()),
      both(noTriangles, noTextures),
      both(noTriangles, dropLastLineEnd()),
      both(replaceByShape(Shape::Cloud, 1), noTriangles),
      replaceByShape(Shape::Cloud, 2),
      replaceByShape(Shape::Everything, 4),
      replaceByShape(Shape::Book, 3),
      replaceByShape(Shape::Closed, 3),
      both(noPoints, dropLastLineEnd()),
  };
}

Edits shapeEdits() {
  // These sizes are whole multiples of nearly any block or batch.
  Edits edits{replaceByShape(Shape::Everything, 1920), replaceByShape(Shape::Stack, 3072),
              replaceByShape(Shape::Strip, 1000)};
  for (const std::int32_t size : {300, 40, 1100, 10, 90, 2}) {
    for (std::size_t shape = 1; shape < shapeCount; ++shape) {
      edits.push_back(replaceByShape(static_cast<Shape>(shape), size));
    }
  }
  return edits;
}

Edits limitEdits() {
  Edits edits;
  // All at once finds an error of one at a limit soonest, unless the loader refuses so many of something else.
  for (const std::int32_t size : sizesAroundLimits()) {
    edits.push_back(replaceByShape(Shape::Everything, size));
    for (const Shape shape : {Shape::Textures, Shape::Cloud, Shape::Stack}) {
      if (shape == Shape::Textures ? size <= 257 : size >= 255) {
        edits.push_back(replaceByShape(shape, size));
      }
    }
  }
  for (const std::int32_t size : sizesAroundLimits()) {
    for (const Shape shape : {Shape::Fan, Shape::Meshes, Shape::Book}) {
      if (size <= 257) {
        edits.push_back(replaceByShape(shape, size));
      }
    }
  }
  return edits;
}

Edits largeEdits() {
  // Each limit is passed before the next, since a loader may refuse at 16 bits and yet keep its indices in 15.
  // The long strips overflow a stack of 8 MiB with frames of 64 and of 32 bytes.
  constexpr auto models = std::to_array<std::pair<Shape, std::int32_t>>({
      {Shape::Strip, 5000},        {Shape::Cloud, 33000},         {Shape::Cloud, 66000},
      {Shape::Stack, 22000},       {Shape::Strip, 140000},        {Shape::Strip, 66000},
      {Shape::Textures, 5000},     {Shape::Strip, 33000},         {Shape::Fan, 5000},
      {Shape::Meshes, 5000},       {Shape::Soup, 11000},          {Shape::Cloud, 65536},
      {Shape::Stack, 65536},       {Shape::Cloud, 32768},         {Shape::Textures, 66000},
      {Shape::Coincident, 5000},   {Shape::Cloud, 65537},         {Shape::Cloud, 32769},
      {Shape::Grid, 12000},        {Shape::Dense, 12000},         {Shape::Fan, 66000},
      {Shape::Soup, 22000},        {Shape::Cloud, 10001},         {Shape::Stack, 10001},
      {Shape::Alternating, 33000}, {Shape::Strip, 280000},        {Shape::Stack, 32768},
      {Shape::Stack, 65537},       {Shape::Cloud, 65535},         {Shape::Cloud, 32767},
      {Shape::Stack, 65535},       {Shape::Stack, 32767},         {Shape::Textures, 33000},
      {Shape::Coincident, 40000},  {Shape::BackwardStrip, 66000}, {Shape::Book, 33000},
      {Shape::Meshes, 66000},      {Shape::Grid, 131000},         {Shape::Collinear, 40000},
      {Shape::Closed, 16384},      {Shape::Everything, 8193},     {Shape::Everything, 16385},
      {Shape::Cloud, 100001},      {Shape::SameTextures, 33000},  {Shape::Cloud, 1048577},
  });
  Edits edits;
  for (const auto& [shape, size] : models) {
    edits.push_back(replaceByShape(shape, size));
  }
  return edits;
}

}  // namespace neurosis::generator
