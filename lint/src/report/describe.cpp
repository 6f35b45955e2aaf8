#include "report/describe.hpp"

#include <xxhash.h>

#include <algorithm>
#include <unordered_map>

#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

/// How much of a long line is shown, in bytes. A triangle's line fits whole.
constexpr std::size_t mostBefore = 120;
constexpr std::size_t mostMarked = 140;
constexpr std::size_t mostAfter = 100;

/// Moves a cut back to the start of the character that it would split.
std::size_t cutAt(std::string_view bytes, std::size_t at) {
  for (int step = 0; step < 3 && at > 0 && (static_cast<unsigned char>(bytes[at]) & 0xC0) == 0x80; ++step) {
    --at;
  }
  return at;
}

std::string shownAs(std::string_view bytes) {
  std::string spaced(bytes);
  std::ranges::replace(spaced, '\t', ' ');
  return printable(spaced);
}

Snippet snippetOf(std::string_view text, Span span, Offset lineStart) {
  if (span.begin == span.end) {
    return {};
  }
  const std::string_view before = Span{std::min(lineStart, span.begin), span.begin}.in(text);
  const std::string_view after = text.substr(span.end, mostAfter + 1);
  return {before.size() <= mostBefore ? shownAs(before)
                                      : "..." + shownAs(before.substr(cutAt(before, before.size() - mostBefore / 2))),
          shownStart(span.in(text), mostMarked),
          span.in(text).size() > mostMarked ? "" : shownStart(after.substr(0, lineEnd(after, 0)), mostAfter)};
}

/// Hashes what a finding's line says, less its blanks and its record's number, which lines added above would change.
std::uint64_t hashOfLine(std::string_view text, const Finding& finding, Offset lineStart, std::uint64_t seed) {
  const Span span = finding.diagnostic.span;
  const Elements& elements = finding.diagnostic.elements;
  const bool isAboutRecord =
      !elements.textures.empty() || !elements.points.empty() || !elements.triangles.empty() || !elements.edges.empty();
  std::string_view rest = isAboutRecord ? text.substr(lineStart, 1024) : "";
  if (isAboutRecord && elements.textures.empty() && span.end > span.begin) {
    takeField(rest);
  }
  for (std::string_view field = takeField(rest); !field.empty(); field = takeField(rest)) {
    seed = XXH3_64bits_withSeed(field.data(), field.size(), seed);
  }
  return seed;
}

}  // namespace

std::string shownStart(std::string_view bytes, std::size_t most) {
  return bytes.size() <= most ? shownAs(bytes) : shownAs(bytes.substr(0, cutAt(bytes, most))) + "...";
}

Report newReport() {
  Report report;
  report.toolVersion = DATLINT_VERSION;
  for (const Rule* rule : allRules()) {
    report.rules.push_back({rule->name, rule->level, rule->summary, rule->explanation, rule->fix});
  }
  report.fixed.resize(report.rules.size());
  return report;
}

void describeFile(FileReport& file, LintResult& result, bool withShape) {
  const Document& document = result.document;
  for (const Section section : allSections) {
    file.stats.records[section] = document.model.count(section);
  }
  if (withShape) {
    file.stats.meshes = countMeshes(document.model);
    file.stats.bounds = boundsOf(document.model);
  }
  file.tallies = result.tallies;
  file.excused = result.excused;
  file.old = result.old;
  if (result.findings.empty()) {
    return;
  }

  std::vector<Offset> offsets;
  for (const Finding& finding : result.findings) {
    offsets.insert(offsets.end(), {finding.diagnostic.span.begin, finding.diagnostic.span.end});
    for (const Related& related : finding.diagnostic.related) {
      offsets.insert(offsets.end(), {related.span.begin, related.span.end});
    }
  }
  const std::vector<Position> positions = locate(document.text, offsets);
  auto position = positions.begin();
  const auto nextPlace = [&](Span span) {
    const Position begin = *position++;
    const Position end = *position++;
    return Place{begin.line, begin.column, end.line, end.column, snippetOf(document.text, span, begin.lineStart)};
  };

  const std::uint64_t pathHash = XXH3_64bits(file.rootPath.data(), file.rootPath.size());
  std::unordered_map<std::uint64_t, std::uint64_t> occurrences;
  file.findings.reserve(result.findings.size());
  for (Finding& finding : result.findings) {
    const std::string_view rule = allRules()[finding.rule]->name;
    const std::uint64_t hash = hashOfLine(document.text, finding, position->lineStart,
                                          XXH3_64bits_withSeed(rule.data(), rule.size(), pathHash));
    Diagnostic& diagnostic = finding.diagnostic;
    ReportedFinding& reported = file.findings.emplace_back(ReportedFinding{finding.rule,
                                                                           finding.level,
                                                                           finding.fix,
                                                                           nextPlace(diagnostic.span),
                                                                           std::move(diagnostic.message),
                                                                           std::move(diagnostic.label),
                                                                           std::move(diagnostic.help),
                                                                           {},
                                                                           std::move(diagnostic.elements),
                                                                           hash + occurrences[hash]++,
                                                                           finding.isTransient,
                                                                           finding.isOld,
                                                                           finding.standsFor});
    for (Related& related : diagnostic.related) {
      reported.related.push_back({nextPlace(related.span), std::move(related.message)});
    }
  }
}

}  // namespace neurosis::cli
