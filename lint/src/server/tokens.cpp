#include "server/tokens.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "server/records.hpp"

namespace neurosis::server {
namespace {

/// The lines of one answer. An editor that shows others asks for them by range.
constexpr std::size_t mostColouredLines = 50'000;

/// The protocol's own types, which every theme colours. A reference has the type of what it refers to.
constexpr std::array tokenTypeNames{"string", "function", "keyword", "variable", "number", "type"};
enum class TokenType : std::uint8_t { Texture, Point, Triangle, FirstAxis, SecondAxis, Other };

constexpr PerSection<TokenType> sectionTokens{{TokenType::Texture, TokenType::Point, TokenType::Triangle}};
constexpr std::array axisTokens{TokenType::FirstAxis, TokenType::SecondAxis, TokenType::Other};

TokenType tokenTypeOf(const LineRecord& line, std::size_t field) {
  if (!line.section) {
    return line.record == &countsRecord ? sectionTokens[allSections[field]] : TokenType::FirstAxis;
  }
  if (field == field::number) {
    return sectionTokens[*line.section];
  }
  if (line.section == Section::Points) {
    return axisTokens[field - field::firstCoordinate];
  }
  if (const std::optional<Section> named = sectionNamedBy(*line.record, field)) {
    return sectionTokens[*named];
  }
  return field == field::mesh ? TokenType::Other : axisTokens[(field - field::firstUv) % 2];
}

}  // namespace

Json tokenLegend() {
  return {{"tokenTypes", tokenTypeNames}, {"tokenModifiers", Json::array()}};
}

std::string tokensOf(OpenModel& model, const Json& params) {
  const LineIndex& lines = model.lines();
  const Document& document = model.document();
  const Span span = params.contains("range") ? lines.spanOf(rangeAt(params, "range"))
                                             : Span{0, static_cast<Offset>(lines.text().size())};
  const std::size_t first = lines.lineOf(span.begin);
  const std::size_t end = std::min(lines.lineOf(span.end) + 1, first + mostColouredLines);

  // Five numbers for each field: as a JSON tree they would take many times as long as the check itself.
  fmt::memory_buffer numbers;
  std::size_t lastLine = 0;
  for (std::size_t line = first; line < end; ++line) {
    Offset from = lines.startOf(line);
    const std::optional<LineRecord> record = recordOn(document, from);
    if (!record) {
      continue;
    }
    for (std::size_t index = 0; const Span field : fieldsOn(document, from, *record)) {
      fmt::format_to(fmt::appender(numbers), FMT_COMPILE("{},{},{},{},0,"), line - lastLine,
                     lines.widthOf({from, field.begin}), lines.widthOf(field),
                     static_cast<unsigned>(tokenTypeOf(*record, index++)));
      lastLine = line;
      from = field.begin;
    }
  }
  const std::string_view list(numbers.data(), numbers.size());
  return fmt::format(R"({{"data":[{}]}})", list.substr(0, list.rfind(',')));
}

}  // namespace neurosis::server
