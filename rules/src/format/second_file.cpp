#include "format/second_file.hpp"

#include "fixing/splice.hpp"
#include "neurosis/number.hpp"

namespace neurosis::rules {
namespace {

bool isVersionLine(std::string_view text, std::size_t line) {
  const std::string_view field = lineAt(text, line);
  return field.find_first_of(" \t") == std::string_view::npos && parseReal(field).value == formatVersion;
}

/// The fields after the row's number, with references raised by the records that stand before its model.
std::string movedRow(const Document& file, Section section, Index index, const PerSection<Index>& before) {
  std::string_view rest = file.recordSpan(section, index).in(file.text);
  takeField(rest);
  rest.remove_prefix(rest.find_first_not_of(" \t"));
  Splice splice(rest, false);
  if (section == Section::Triangles) {
    const Triangle triangle = file.model.triangles[index];
    const std::string_view texture = takeField(rest);
    if (triangle.texture != noTexture) {
      splice.replace(texture, before[Section::Textures] + static_cast<Index>(triangle.texture));
    }
    takeField(rest);
    for (const std::int32_t point : triangle.corners) {
      splice.replace(takeField(rest), before[Section::Points] + static_cast<Index>(point));
    }
  }
  return std::string(splice.finish());
}

}  // namespace

std::vector<std::string_view> pastedFiles(const Document& document) {
  const Column<Offset>& triangles = document.sections[Section::Triangles].lines;
  // Decimal commas can be mended once the files are one.
  const std::size_t commas = document.errors[FormatRule::DecimalComma].count;
  if (triangles.empty() || document.errors.count() != 1 + commas + document.errors[FormatRule::Encoding].count) {
    return {};
  }
  const std::string_view text = document.text;
  std::vector<std::string_view> files;
  std::size_t begin = nextLine(text, triangles.back());
  while (begin < text.size() && lineAt(text, begin).empty()) {
    begin = nextLine(text, begin);
  }
  while (begin < text.size()) {
    if (!isVersionLine(text, begin)) {
      return {};
    }
    std::size_t end = nextLine(text, begin);
    while (end < text.size() && !isVersionLine(text, end)) {
      end = nextLine(text, end);
    }
    files.push_back(text.substr(begin, end - begin));
    const Document file = read(files.back(), {.limitPerRule = 0});
    if (file.errors.count() > (commas > 0 ? file.errors[FormatRule::DecimalComma].count : 0)) {
      return {};
    }
    begin = end;
  }
  return files;
}

void joinFiles(const Document& first, const std::vector<std::string_view>& files, Fixes& fixes) {
  PerSection<Index> before;
  for (const Section section : allSections) {
    before[section] = static_cast<Index>(first.model.count(section));
  }
  for (const std::string_view pasted : files) {
    const Document file = read(pasted);
    for (const Section section : allSections) {
      for (Index index = 0; index < file.model.count(section); ++index) {
        fixes.insertions[section].push_back(
            {static_cast<Index>(first.model.count(section)),
             section == Section::Textures ? file.model.textures[index] : movedRow(file, section, index, before)});
      }
    }
    for (const Section section : allSections) {
      before[section] += static_cast<Index>(file.model.count(section));
    }
  }
  const std::string_view text = first.text;
  const Offset lastRow = first.sections[Section::Triangles].lines.back();
  for (std::size_t line = nextLine(text, lastRow); line < text.size(); line = nextLine(text, line)) {
    fixes.strayLines.push_back(static_cast<Offset>(line));
  }
}

}  // namespace neurosis::rules
