// Edits to counts, record numbers, references and mesh indices.
#include <fmt/format.h>

#include <algorithm>

#include "generator/edits/edit.hpp"
#include "generator/values.hpp"

namespace neurosis::generator {
namespace {

constexpr std::array rowSections{Section::Points, Section::Triangles};
constexpr std::int64_t wrap32 = std::int64_t{1} << 32;

/// Integers that only a wider type holds, or that wrap to a small value.
constexpr std::array oversizedIntegers{"4294967296", "2147483648", "4294967295", "99999999999999999999",
                                       "-9223372036854775808"};

/// Sets a field to the number of records in `counted`, plus `offset`.
Edit setToCount(Section section, std::size_t field, Section counted, std::int64_t offset) {
  const std::string what = fmt::format("the {} count {:+} as a {}'s {}", recordOf(counted).name, offset,
                                       recordOf(section).name, recordOf(section).fields[field].name);
  return editLine(what, section,
                  [=](Line& line, const Draft& draft) { line.set(field, std::ssize(draft.lines[counted]) + offset); });
}

Edit setCount(Section section, const std::string& value) {
  return editDraft(fmt::format("a {} count of {}", recordOf(section).name, value),
                   [=](Draft& draft, Choices& /*choices*/) { draft.counts.set(countField(section), value); });
}

Edit offsetCount(Section section, std::int64_t offset) {
  return editDraft(fmt::format("a {} count that is off by {:+}", recordOf(section).name, offset),
                   [=](Draft& draft, Choices& /*choices*/) { draft.shiftCount(section, offset); });
}

Edit renumber(std::string_view how, Section section, std::int64_t first, std::int64_t step) {
  return editDraft(fmt::format("{}s numbered {}", recordOf(section).name, how),
                   [=](Draft& draft, Choices& /*choices*/) {
                     const auto move = [=](Line& line, std::size_t field) {
                       line.set(field, first + step * line.integer(field).value_or(0));
                     };
                     for (Line& line : draft.lines[section]) {
                       move(line, field::number);
                     }
                     for (const std::size_t reference : referencesTo(section)) {
                       for (Line& triangle : draft.lines[Section::Triangles]) {
                         move(triangle, reference);
                       }
                     }
                   });
}

Edit setMeshes(std::string what, std::int64_t first, std::int64_t step) {
  return editEveryLine(std::move(what), Section::Triangles,
                       [=](Line& line, std::int64_t position) { line.set(field::mesh, first + step * position); });
}

}  // namespace

Edits referenceEdits() {
  Edits edits;
  const auto forEachReference = [&](const auto& make) {
    for (const Section section : {Section::Points, Section::Textures}) {
      for (const std::size_t field : referencesTo(section)) {
        edits.push_back(make(field, section));
      }
    }
  };
  const auto addOffset = [&](std::int64_t offset) {
    forEachReference([=](std::size_t field, Section to) { return setToCount(Section::Triangles, field, to, offset); });
  };
  const auto addValue = [&](const std::string& value) {
    forEachReference([&](std::size_t field, Section /*to*/) { return setFields(Section::Triangles, {field}, value); });
  };
  addOffset(0);
  addValue("-1");
  edits.push_back(setFields(Section::Triangles, {field::texture}, "-2"));
  edits.push_back(both(clearSection(Section::Textures), setFields(Section::Triangles, {field::texture}, "0")));
  edits.push_back(both(clearSection(Section::Points),
                       editEveryLine("point 0 used", Section::Triangles, [](Line& line, std::int64_t /*position*/) {
                         for (const std::size_t field : referencesTo(Section::Points)) {
                           line.set(field, 0);
                         }
                       })));
  addValue("1000000");
  addValue("-1000000");
  // These pass a check that is made after narrowing, or against the wrong count.
  addValue("65536");
  edits.push_back(both(replaceByShape(Shape::Stack, 20), setFields(Section::Triangles, {field::firstCorner}, "10")));
  addOffset(1);
  for (const char* value : {"2147483647", "-2147483648", "256", "65535", "255", "-2", "-65536", "1073741824"}) {
    addValue(value);
  }
  for (const char* value : oversizedIntegers) {
    addValue(value);
  }
  return edits;
}

Edits numberingEdits() {
  Edits edits;
  for (const Section section : rowSections) {
    edits.push_back(setToCount(section, field::number, section, 0));
  }
  for (const char* value : {"-1", "1000000", "-1000000"}) {
    for (const Section section : rowSections) {
      edits.push_back(setFields(section, {field::number}, value));
    }
  }
  for (const Section section : rowSections) {
    edits.push_back(editEveryLine(fmt::format("every {} numbered 0", recordOf(section).name), section,
                                  [](Line& line, std::int64_t /*position*/) { line.set(field::number, 0); }));
    edits.push_back(
        editDraft(fmt::format("{}s in reverse order", recordOf(section).name),
                  [section](Draft& draft, Choices& /*choices*/) { std::ranges::reverse(draft.lines[section]); }));
  }
  for (const Section section : rowSections) {
    edits.push_back(renumber("from 1", section, 1, 1));
    edits.push_back(renumber("with gaps", section, 0, 2));
    edits.push_back(renumber("in steps of 65536", section, 0, 65536));
    edits.push_back(renumber("down from 0", section, 0, -1));
    edits.push_back(setToCount(section, field::number, section, 1));
  }
  for (const char* value : {"2147483647", "-2147483648", "65536", "256", "4294967296", "99999999999999999999"}) {
    for (const Section section : rowSections) {
      edits.push_back(setFields(section, {field::number}, value));
    }
  }
  return edits;
}

Edits countEdits() {
  Edits edits;
  const auto addValue = [&](const std::string& value, std::size_t lines = 0) {
    for (const Section section : {Section::Points, Section::Triangles, Section::Textures}) {
      edits.push_back(setCount(section, value));
      edits.back().lines = lines;
    }
  };
  const auto addOffset = [&](std::int64_t offset) {
    for (const Section section : allSections) {
      edits.push_back(offsetCount(section, offset));
    }
  };
  addValue("-1");
  // Times any record size that is a multiple of four, this wraps 32 bits to 0.
  addValue(std::to_string(wrap32 / 4));
  addOffset(1);
  addValue("2147483647");
  addOffset(-1);
  addValue("0");
  addOffset(65536);
  addValue("-2147483648");
  addOffset(256);
  addValue("1000000", 500);
  for (const char* counts : {"2147483647 2147483647 2147483647", "-1 -1 -1", "1 65536 65536", "1 -4 4"}) {
    edits.push_back(editDraft(fmt::format("counts of {}", counts),
                              [counts](Draft& draft, Choices& /*choices*/) { draft.counts.text = counts; }));
  }
  // The least counts that wrap, for loaders whose limit is high but not high enough. Setting memory aside takes time.
  for (const std::int64_t size : {12, 3, 48, 16, 256, 64, 44, 24, 32, 36, 20, 40, 52, 8, 128, 260, 96, 60, 72, 1024}) {
    addValue(std::to_string((wrap32 + size - 1) / size), 1000);
  }
  for (const char* value : oversizedIntegers) {
    addValue(value);
  }
  addOffset(wrap32);
  addValue("32768");
  addValue("-1073741823");
  return edits;
}

Edits meshEdits() {
  Edits edits;
  const auto addValue = [&](std::int64_t value) {
    edits.push_back(setFields(Section::Triangles, {field::mesh}, std::to_string(value)));
  };
  for (const std::int32_t value : {-1, 1000000, extremeIntegers[0]}) {
    addValue(value);
  }
  edits.push_back(setMeshes("meshes 0, 2, 4 and so on", 0, 2));
  edits.push_back(setMeshes("only mesh 1", 1, 0));
  edits.push_back(setMeshes("meshes in falling order", 5, -1));
  edits.push_back(setToCount(Section::Triangles, field::mesh, Section::Triangles, 0));
  edits.push_back(setMeshes("meshes 1024 apart", 0, 1024));
  addValue(extremeIntegers[2]);
  for (const std::int32_t value : sizesAroundLimits()) {
    addValue(value);
  }
  for (const std::int32_t value : std::span(extremeIntegers).subspan(4)) {
    addValue(value);
  }
  edits.push_back(setMeshes("meshes at both ends of the range", extremeIntegers[2], wrap32 / 6));
  for (const char* value : oversizedIntegers) {
    edits.push_back(setFields(Section::Triangles, {field::mesh}, value));
  }
  return edits;
}

}  // namespace neurosis::generator
