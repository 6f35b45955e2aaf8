#include "harness/oracles/fix_promises.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "harness/oracles/apply_patch.hpp"
#include "harness/oracles/project.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/oracles/results.hpp"
#include "neurosis/preview.hpp"
#include "neurosis/text.hpp"

namespace neurosis::harness {
namespace {

std::string layoutOf(std::string_view text) {
  std::string layout(text);
  std::erase_if(layout, [](char byte) { return !isBlank(byte) && !isLineEnd(byte); });
  return layout;
}

bool isLeftOf(std::string_view part, std::string_view whole) {
  for (const char byte : whole) {
    part.remove_prefix(part.starts_with(byte) ? 1 : 0);
  }
  return part.empty();
}

/// The text less all that a safe fix may change: the mark, commas, letter case, counts and the triangles' numbers.
std::string beyondSafeFixes(std::string_view text, const Document& lines) {
  std::string kept;
  std::size_t at = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  const Column<Offset>& triangles = lines.sections[Section::Triangles].lines;
  for (; at < text.size(); at = nextLine(text, at)) {
    std::string_view line = text.substr(at, nextLine(text, at) - at);
    const auto startsHere = [&](Offset offset) { return offset >= at && offset < at + line.size(); };
    if (lines.countsLine && startsHere(*lines.countsLine)) {
      continue;
    }
    if (std::ranges::any_of(triangles, startsHere)) {
      takeField(line);
    }
    kept += line;
  }
  std::ranges::replace(kept, ',', '.');
  return asciiLower(kept);
}

/// What a triangle draws, whatever its records' numbers and its winding.
auto lookOf(const Model& model, std::size_t index) {
  const Triangle triangle = model.triangles[index];
  std::string texture = triangle.texture == noTexture ? "" : asciiLower(model.textures[triangle.texture]);
  std::ranges::replace(texture, '\\', '/');
  std::array<std::tuple<Point, float, float>, 3> corners;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    corners[corner] = {model.points[triangle.corners[corner]], triangle.uvs[2 * corner], triangle.uvs[2 * corner + 1]};
  }
  std::ranges::sort(corners);
  return std::tuple(texture, triangle.mesh, corners);
}

void requireSameLook(const Model& before, const Model& after) {
  using Looks = std::set<decltype(lookOf(before, 0))>;
  Looks old;
  Looks visible;
  Looks left;
  MeshAnalysis analysis(before, 1);
  for (std::size_t index = 0; index < before.triangles.size(); ++index) {
    old.insert(lookOf(before, index));
    if (!analysis.degenerateTriangles().contains(index)) {
      visible.insert(lookOf(before, index));
    }
  }
  for (std::size_t index = 0; index < after.triangles.size(); ++index) {
    left.insert(lookOf(after, index));
  }
  require(std::ranges::includes(old, left), "fixing leaves each triangle its places, texture and UVs");
  require(std::ranges::includes(left, visible), "fixing removes nothing that shows");
}

void requireKept(const Document& before, const Document& after, Safety safety) {
  const bool keepsRecords = std::ranges::all_of(
      allSections, [&](Section section) { return after.model.count(section) >= before.model.count(section); });
  require(isLeftOf(layoutOf(after.text), layoutOf(before.text)), "fixing changes no blank or line ending");
  require(!keepsRecords || layoutOf(after.text) == layoutOf(before.text), "only a record's removal takes a line");
  if (safety == Safety::Safe) {
    require(keepsRecords, "safe fixes remove no record");
    require(beyondSafeFixes(before.text, before) == beyondSafeFixes(after.text, after), "safe fixes keep other bytes");
  }
  if (before.isWhole()) {
    requireSameLook(before.model, after.model);
  }
}

}  // namespace

std::string requireFixPromises(std::string_view text, const Settings& settings, Safety safety) {
  MadeUpTextures textures;
  const LintOptions options{.limitPerRule = 0, .gather = safety};
  const FixResult fixed = fix(text, settings, textures, options);
  const LintResult before = lint(text, settings, textures, {.limitPerRule = 0});
  const bool countsFixes = std::ranges::any_of(fixed.fixed, [](std::size_t count) { return count > 0; });
  require(countsFixes == (fixed.text != nullptr), "fixes are counted if they are made");
  if (!fixed.text) {
    require(same(fixed.remaining.tallies, before.tallies), "without a fix all findings remain");
    return std::string(text);
  }
  require(*fixed.text != text, "a fix changes something");
  const ExactText fixedText(*fixed.text);
  const FixResult again = fix(fixedText.view(), settings, textures, options);
  require(!again.text, "a second run changes nothing");
  const LintResult& after = again.remaining;
  require(same(fixed.remaining.tallies, after.tallies), "what remains is what a new check finds");
  for (const RuleTally& tally : after.tallies) {
    const Rule& rule = *allRules()[tally.rule];
    require(!rule.runsOn(before.document) || tally.errors <= tallyOf(before, tally.rule).errors, "fixing adds no error",
            rule.name);
  }
  requireKept(before.document, after.document, safety);
  const FixPreview preview = previewFixes(text, settings, textures, options);
  require(preview.text && *preview.text == *fixed.text && preview.fixed == fixed.fixed, "a preview shows what is done");
  require(same(preview.original.tallies, before.tallies), "a preview reports the text as it is");
  requireChangesLead(text, *fixed.text, preview.changes);
  return *fixed.text;
}

void requireLossStaysSeen(std::string_view text, const Settings& settings, std::size_t line) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < text.size(); at = nextLine(text, at)) {
    if (!lineAt(text, at).empty()) {
      starts.push_back(at);
    }
  }
  const std::size_t lost = starts[line % starts.size()];
  const ExactText shorter(std::string(text).erase(lost, lineEnd(text, lost) - lost));
  MadeUpTextures textures;
  const FixResult fixed = fix(shorter.view(), settings, textures, {.limitPerRule = 0, .gather = Safety::Safe});
  require(!fixed.remaining.document.errors.empty(), "safe fixes hide no lost line", lineAt(text, lost));
}

}  // namespace neurosis::harness
