#include "neurosis/tidy.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "decimal.hpp"
#include "neurosis/assemble.hpp"
#include "neurosis/parallel.hpp"
#include "pages.hpp"

namespace neurosis {
namespace {

constexpr std::int64_t engineDecimals = 6;

/// For a sign and digits: no plus, no leading zero, and no integer -0.
bool isWholePartTidy(std::string_view whole, FieldType type) {
  const std::string_view digits = whole.substr(whole.starts_with('-') ? 1 : 0);
  if (digits.empty() || !isDigit(digits[0])) {
    return false;
  }
  return digits[0] != '0' || (digits.size() == 1 && (type == FieldType::Real || whole.size() == 1));
}

/// The length of the field at `at` if the engine would spell it so, else 0. A byte that is no digit must follow.
std::size_t tidyLength(const char* at, FieldType type) {
  const char* end = at + (*at == '-' ? 1 : 0);
  while (isDigit(*end)) {
    ++end;
  }
  if (!isWholePartTidy({at, end}, type)) {
    return 0;
  }
  if (type == FieldType::Real) {
    if (*end != '.' || !std::all_of(end + 1, end + 1 + engineDecimals, isDigit)) {
      return 0;
    }
    end += 1 + engineDecimals;
  }
  return static_cast<std::size_t>(end - at);
}

/// Where the next line starts if the row at `at` is tidy, with its ending; else 0. The text must not end in a digit.
std::size_t skipTidyRow(std::string_view text, std::size_t at, const Record& record, std::string_view ending) {
  for (const Field& field : record.fields) {
    const std::size_t length = tidyLength(text.data() + at, field.type);
    const bool isLast = &field == &record.fields.back();
    at += length;
    if (length == 0 || (isLast ? !text.substr(at).starts_with(ending) : text[at] != ' ')) {
      return 0;
    }
    at += isLast ? ending.size() : 1;
  }
  return at;
}

/// Most rows only need single spaces, and zeros at the ends of their reals. False for any other. The row is a legal
/// one, and a line end follows it.
bool appendPaddedRow(std::string& out, const char* at, const Record& record, std::string_view ending) {
  constexpr std::string_view padding = ".000000";
  constexpr std::ptrdiff_t longestWhole = 16;
  std::array<char, mostFields*(longestWhole + padding.size() + 2)> row;
  char* end = row.data();
  for (const Field& field : record.fields) {
    while (isBlank(*at)) {
      ++at;
    }
    const char* const whole = at;
    while (at - whole < longestWhole && (isDigit(*at) || *at == '-')) {
      *end++ = *at++;
    }
    if (!isWholePartTidy({whole, at}, field.type)) {
      return false;
    }
    if (field.type == FieldType::Real) {
      std::ranges::copy(padding, end);
      at += *at == '.' ? 1 : 0;
      for (std::size_t place = 1; place < padding.size() && isDigit(*at) && at - whole < longestWhole; ++place) {
        end[place] = *at++;
      }
      end += padding.size();
    }
    if (!isBlank(*at) && !isLineEnd(*at)) {
      return false;
    }
    *end++ = ' ';
  }
  end = std::ranges::copy(ending, end - 1).out;
  out.append(row.data(), static_cast<std::size_t>(end - row.data()));
  return true;
}

void appendTidyField(std::string& out, std::string_view text, FieldType type) {
  const Decimal decimal = *Decimal::parse(text);
  if (decimal.trailingPower().value_or(0) < -engineDecimals) {
    out += text;
    return;
  }
  const std::optional<std::int64_t> leading = decimal.leadingPower();
  if (decimal.negative && (leading || type == FieldType::Real)) {
    out += '-';
  }
  for (std::int64_t power = std::max<std::int64_t>(leading.value_or(0), 0); power >= 0; --power) {
    out += decimal.digitAt(power);
  }
  if (type == FieldType::Real) {
    out += '.';
    for (std::int64_t power = -1; power >= -engineDecimals; --power) {
      out += decimal.digitAt(power);
    }
  }
}

void appendTidyRow(std::string& out, std::string_view rest, const Record& record, std::string_view ending) {
  for (const Field& field : record.fields) {
    appendTidyField(out, takeField(rest), field.type);
    out += ' ';
  }
  out.pop_back();
  out += ending;
}

/// The tidy form of a block of rows: a part of the text where that is tidy already, else a view of `storage`.
/// The quick paths read up to a line end without looking for the text's end, so they are kept from `lastLine`.
std::string_view tidyRows(std::string_view text, std::size_t lastLine, std::span<const Offset> lines,
                          const Record& record, std::string_view ending, std::string& storage) {
  std::size_t begin = lines.front();
  std::size_t end = begin;
  for (const Offset line : lines) {
    const std::size_t next = line < lastLine ? skipTidyRow(text, line, record, ending) : 0;
    if (next == 0 || line != end) {
      if (storage.empty()) {
        const std::size_t size = lines.back() - lines.front();
        storage.reserve(2 * size);
        preparePages(std::as_writable_bytes(std::span(storage.data(), size)));
      }
      storage += text.substr(begin, end - begin);
      begin = line;
    }
    if (next == 0 && (line >= lastLine || !appendPaddedRow(storage, text.data() + line, record, ending))) {
      appendTidyRow(storage, text.substr(line), record, ending);
    }
    end = next == 0 ? begin : next;
  }
  if (storage.empty()) {
    return text.substr(begin, end - begin);
  }
  return storage += text.substr(begin, end - begin);
}

std::string tidyHead(const Document& document, std::string_view ending) {
  std::string head(formatVersionText);
  head.append(ending).append(ending);
  appendTidyRow(head, document.text.substr(*document.countsLine), countsRecord, ending);
  head += document.model.textures.empty() ? "" : ending;
  for (const std::string& name : document.model.textures) {
    head.append(name).append(ending);
  }
  return head;
}

bool spells(std::span<const std::string_view> parts, std::string_view text) {
  for (const std::string_view part : parts) {
    if (part.size() > text.size() || (part.data() != text.data() && !text.starts_with(part))) {
      return false;
    }
    text.remove_prefix(part.size());
  }
  return text.empty();
}

/// The start of the line after the next one that is not blank, else the end of the text.
Offset afterNextRecord(std::string_view text, std::size_t at) {
  while (at < text.size() && (isBlank(text[at]) || isLineEnd(text[at]))) {
    ++at;
  }
  return static_cast<Offset>(nextLine(text, at));
}

/// Tidying keeps the lines that are not blank, in their order, so the texts can be compared line by line.
std::vector<Change> changesByLine(std::string_view before, std::string_view after) {
  std::vector<Change> changes;
  Change lines{};
  while (lines.before.end < before.size() || lines.after.end < after.size()) {
    lines = {{lines.before.end, afterNextRecord(before, lines.before.end)},
             {lines.after.end, afterNextRecord(after, lines.after.end)}};
    std::string_view from = lines.before.in(before);
    std::string_view to = lines.after.in(after);
    if (from == to) {
      continue;
    }
    // A CR is never kept at the front, nor the LF of a CRLF at the back, so that the two stay together.
    while (!from.empty() && from[0] != '\r' && to.starts_with(from[0])) {
      from.remove_prefix(1);
      to.remove_prefix(1);
    }
    while (!from.empty() && to.ends_with(from.back()) && from.ends_with("\r\n") == to.ends_with("\r\n")) {
      from.remove_suffix(1);
      to.remove_suffix(1);
    }
    changes.push_back({spanOf(before, from), spanOf(after, to)});
  }
  return changes;
}

}  // namespace

std::optional<std::string> tidy(const Document& document, unsigned jobs, std::vector<Change>* changes) {
  const std::string_view text = document.text;
  const std::size_t firstEnd = lineEnd(text, 0);
  const std::string_view ending = text.substr(firstEnd, nextLine(text, 0) - firstEnd);
  const std::string head = tidyHead(document, ending);
  const std::size_t lastLine = text.find_last_of("\r\n") + 1;

  std::vector<std::string_view> parts{head};
  PerSection<std::vector<std::string>> storage;
  for (const Section section : {Section::Points, Section::Triangles}) {
    const std::span<const Offset> lines = document.sections[section].lines;
    if (lines.empty()) {
      continue;
    }
    parts.push_back(ending);
    const std::size_t firstPart = parts.size();
    storage[section].resize(blocksIn(lines.size()));
    parts.resize(firstPart + storage[section].size());
    parallelBlocks(jobs, lines.size(), [&](Index begin, Index end) {
      const std::size_t block = begin / blockSize;
      parts[firstPart + block] = tidyRows(text, lastLine, lines.subspan(begin, end - begin), recordOf(section), ending,
                                          storage[section][block]);
    });
  }
  std::optional<std::string> tidied = spells(parts, text) ? std::nullopt : std::optional(assemble(parts, jobs));
  if (changes != nullptr) {
    *changes = tidied ? changesByLine(text, *tidied) : std::vector<Change>();
  }
  return tidied;
}

}  // namespace neurosis
