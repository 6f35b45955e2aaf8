#include "reader/syntax.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "neurosis/number.hpp"
#include "neurosis/text.hpp"

namespace neurosis::reader {
namespace {

constexpr std::string_view noComments = "the format has no comments; remove it";

struct LookAlike {
  std::int32_t first;
  std::int32_t last;
  std::string_view name;
  /// Empty where the character should just go.
  std::string_view meant;
};

constexpr auto lookAlikes = std::to_array<LookAlike>({
    {0x00, 0x00, "a NUL byte", ""},
    {0x0B, 0x0B, "a vertical tab", "a space"},
    {0x0C, 0x0C, "a form feed", ""},
    {0x1A, 0x1A, "a DOS end-of-file mark", ""},
    {0xA0, 0xA0, "a no-break space", "a space"},
    {0xAD, 0xAD, "a soft hyphen", ""},
    {0xB7, 0xB7, "a middle dot", "'.'"},
    {0x200B, 0x200B, "a zero-width space", ""},
    {0x2010, 0x2011, "a typographic hyphen", "'-'"},
    {0x2013, 0x2013, "an en dash", "'-'"},
    {0x2014, 0x2014, "an em dash", "'-'"},
    {0x2028, 0x2029, "a Unicode line separator", "a line break"},
    {0x202F, 0x202F, "a narrow no-break space", "a space"},
    {0x2212, 0x2212, "a Unicode minus sign", "'-'"},
    {0xFEFF, 0xFEFF, "a byte order mark", ""},
    {0xFF0D, 0xFF0D, "a full-width minus sign", "'-'"},
    {0xFF0E, 0xFF0E, "a full-width full stop", "'.'"},
    {0xFF10, 0xFF19, "a full-width digit", "an ASCII digit"},
});

LookAlike identify(std::int32_t codePoint) {
  for (const LookAlike& known : lookAlikes) {
    if (codePoint >= known.first && codePoint <= known.last) {
      return known;
    }
  }
  switch (utf8proc_category(codePoint)) {
    case UTF8PROC_CATEGORY_ZS:
      return {0, 0, "a Unicode space", "a space"};
    case UTF8PROC_CATEGORY_PD:
      return {0, 0, "a Unicode dash", "'-'"};
    case UTF8PROC_CATEGORY_ND:
      return {0, 0, "a digit of another script", "an ASCII digit"};
    case UTF8PROC_CATEGORY_CC:
      return {0, 0, "a control character", ""};
    case UTF8PROC_CATEGORY_CF:
      return {0, 0, "an invisible character", ""};
    default:
      return {0, 0, "a character that is not ASCII", "the ASCII character meant"};
  }
}

struct Oddity {
  std::string what;
  std::string help;
};

/// The first character that is not printable ASCII, by name.
std::optional<Oddity> oddityIn(std::string_view bytes) {
  const auto* const at = std::ranges::find_if(bytes, [](char byte) {
    return !isBlank(byte) && (static_cast<unsigned char>(byte) < ' ' || static_cast<unsigned char>(byte) > '~');
  });
  if (at == bytes.end()) {
    return std::nullopt;
  }
  const Character character = firstCharacter({at, bytes.end()});
  if (character.codePoint == Character::notUtf8) {
    const auto byte = static_cast<unsigned char>(*at);
    if (byte == 0xA0) {
      return Oddity{"a Latin-1 no-break space (0xA0)", "replace it with a space"};
    }
    return Oddity{fmt::format("a byte that is not text (0x{:02X})", byte), "delete it, or type the value again"};
  }
  const LookAlike known = identify(character.codePoint);
  return Oddity{fmt::format("{} (U+{:04X})", known.name, character.codePoint),
                known.meant.empty() ? "delete that character" : fmt::format("replace it with {}", known.meant)};
}

std::string layoutOf(const Record& record) {
  if (&record == &triangleRecord) {
    return "a triangle is: number, texture, mesh, three points, then u and v for each point";
  }
  std::string names;
  for (const Field& field : record.fields) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", field.name);
  }
  return fmt::format("{} {} is: {}", &record == &pointRecord ? "a" : "the", record.name, names);
}

bool isRow(const Record& record) {
  return &record == &pointRecord || &record == &triangleRecord;
}

std::string subjectOf(const LineShape& line, const Record& record) {
  if (!isRow(record)) {
    return fmt::format("the {}", record.name);
  }
  return line.number ? fmt::format("{} {}", record.name, *line.number) : fmt::format("this {}", record.name);
}

std::string helpForValue(std::string_view value, const Field& field) {
  if (value.find_first_of("oOlI") != std::string_view::npos && std::ranges::any_of(value, isDigit) &&
      value.size() < 20) {
    return "a letter stands where a digit belongs: look for O in place of 0, or l in place of 1";
  }
  if (value.ends_with(',') || value.find(';') != std::string_view::npos || std::ranges::count(value, ',') > 1) {
    return "separate the fields with spaces or tabs only";
  }
  if (value.find('-', 1) != std::string_view::npos && isDigit(value[value.find('-', 1) - 1])) {
    return "if these are two numbers, put a space between them";
  }
  if (field.type == FieldType::Integer) {
    return "write a whole number, in digits only";
  }
  return "write a decimal number, such as 1.5, -0.25 or 2e-3";
}

Diagnostic describeValue(std::string_view text, const std::string& subject, std::string_view value,
                         const Field& field) {
  Diagnostic error{.span = spanOf(text, value), .label = std::string(field.name)};
  const std::string lead = fmt::format("{} has {} as its {}", subject, quote(value), field.name);
  const std::string_view digits = value.substr(value.starts_with('-') || value.starts_with('+') ? 1 : 0);
  if (const auto oddity = oddityIn(value)) {
    error.message = fmt::format("{}, which holds {}", lead, oddity->what);
    error.help = oddity->help;
  } else if (field.type == FieldType::Integer && !digits.empty() && std::ranges::all_of(digits, isDigit)) {
    error.message = fmt::format("{}, which does not fit 32 bits", lead);
    error.help = "whole numbers go from -2147483648 to 2147483647";
  } else {
    error.message = fmt::format("{}, which is not a {}number", lead, field.type == FieldType::Integer ? "whole " : "");
    error.help = helpForValue(value, field);
  }
  return error;
}

/// `wrong` is the first field that is not of its type, else the number of fields.
Diagnostic describeShortLine(std::string_view text, const LineShape& line, const Record& record, std::size_t wrong,
                             std::optional<std::int64_t> expected) {
  Diagnostic error{.span = spanOf(text, line.text), .help = layoutOf(record)};
  const std::string fields =
      fmt::format("{}, not {}", counted(static_cast<std::int64_t>(line.fields), "field"), record.fields.size());
  if (isRow(record) && line.fields + 1 == record.fields.size() &&
      (!line.number || (expected && line.number != expected))) {
    error.message = fmt::format("this {} has {}: its number seems to be missing", record.name, fields);
    if (expected) {
      error.help = fmt::format("start the line with {}; {}", *expected, error.help);
    }
  } else if (wrong < line.fields) {
    const std::string_view value = fieldAt(line.text, 0, wrong);
    error.span = spanOf(text, value);
    error.message = fmt::format("{} has {}: {} stands where its {} belongs", subjectOf(line, record), fields,
                                quote(value), record.fields[wrong].name);
    error.label = "a field is missing here or before";
  } else {
    error.message = fmt::format("{} has {}: it ends before its {}", subjectOf(line, record), fields,
                                record.fields[line.fields].name);
    if (lineEnd(text, error.span.end) == text.size()) {
      error.help = "the file ends here, so it may have been cut short; restore the rest from a whole copy";
    }
  }
  return error;
}

Diagnostic describeExtra(std::string_view text, const LineShape& line, const Record& record, std::string_view extra) {
  const std::string subject = subjectOf(line, record);
  Diagnostic error{.span = spanOf(text, extra)};
  const std::size_t surplus = line.fields - record.fields.size();
  if (startsComment(extra)) {
    error.message = fmt::format("{} is followed by a comment, {}", subject, quote(extra));
    error.help = noComments;
  } else if (line.isFileName || (line.numbers == line.fields && surplus >= countsFields.size() &&
                                 (surplus % pointFields.size() == 0 || !isRow(record)))) {
    error.span = spanOf(text, fieldAt(extra, 0, 0));
    error.message = fmt::format("{} is followed by another record on the same line", subject);
    error.label = "the next record starts here";
    error.help = "break the line here: each record has a line of its own";
  } else if (const auto oddity = oddityIn(fieldAt(extra, 0, 0))) {
    error.message = fmt::format("{} is followed by {}", subject, oddity->what);
    error.help = "delete that character";
  } else {
    error.message = fmt::format("{} has {} fields, not {}: {} follows its {}", subject, line.fields,
                                record.fields.size(), quote(extra), record.fields.back().name);
    error.help = layoutOf(record);
  }
  return error;
}

}  // namespace

Diagnostic describeDamage(std::string_view text, const LineShape& line, const Record& record,
                          std::optional<std::int64_t> expected) {
  std::string_view rest = line.text;
  std::size_t index = 0;
  for (; index < std::min(line.fields, record.fields.size()); ++index) {
    const std::string_view value = takeField(rest);
    if (fitsField(value, record.fields[index])) {
      continue;
    }
    // On a short line, a good number of the wrong type has only slipped into the place of one that is missing.
    if (line.fields < record.fields.size() && parseReal(value).spelling == RealSpelling::Legal) {
      break;
    }
    return describeValue(text, subjectOf(line, record), value, record.fields[index]);
  }
  if (line.fields < record.fields.size()) {
    return describeShortLine(text, line, record, index, expected);
  }
  return describeExtra(text, line, record, lineAt(rest, 0));
}

Diagnostic describeStray(std::string_view text, const LineShape& line, std::string_view place, std::size_t following) {
  Diagnostic error{.span = spanOf(text, line.text),
                   .message = fmt::format("a stray line {}: {}", place, quote(line.text)),
                   .help = "remove it: a model holds only its version, counts, textures, points and triangles"};
  const auto oddity = oddityIn(line.text);
  if (line.isComment) {
    error.message = fmt::format("a comment {}: {}", place, quote(line.text));
    error.help = noComments;
  } else if (line.isFileName) {
    error.help = "if it names a texture, move it to the list between the counts and the points; otherwise remove it";
  } else if (oddity && printable(line.text.substr(0, 1024)) != line.text.substr(0, 1024)) {
    error.message = fmt::format("a stray line {} holds {}: {}", place, oddity->what, quote(line.text, 20));
  }
  if (following > 0) {
    error.label = fmt::format("and {} after it", counted(static_cast<std::int64_t>(following), "more line"));
  }
  return error;
}

Diagnostic describeWrapped(std::string_view text, const Piece& piece, const Record& record) {
  const LineShape first = lineShapeOf(text, piece);
  const std::size_t second = nextFilledLine(text, piece.offset);
  return {.span = spanOf(text, first.text),
          .message = fmt::format("{} is wrapped over {} lines", subjectOf(first, record), piece.count),
          .help = "join the lines: each record stands on one line",
          .related = {{spanOf(text, lineAt(text, second)), "it goes on here"}}};
}

Diagnostic describeLoneDigits(std::string_view text, const LineShape& line, const Piece& rowsAbove) {
  return {.span = spanOf(text, line.text),
          .message = fmt::format("{} stands alone, and seems to be the end of the last number of {} {}",
                                 quote(line.text), recordOf(rowsAbove.section()).name, rowsAbove.nextNumber() - 1),
          .help = "join this line to the one above; if it does not belong there, remove it"};
}

Diagnostic describeMisplaced(std::string_view text, const Piece& run, std::size_t rows) {
  const std::string_view name = recordOf(run.section()).name;
  const bool isPoint = run.holds(Section::Points);
  return {
      .span = spanOf(text, lineAt(text, run.offset)),
      .message = fmt::format("{} {} stands {}", name, run.number,
                             isPoint ? "after the triangles have begun" : "before the points have ended"),
      .label = rows > 1 ? fmt::format("and {} more after it", rows - 1) : "",
      .help = fmt::format("move {} to the {}s: all points come before all triangles", rows > 1 ? "them" : "it", name)};
}

}  // namespace neurosis::reader
