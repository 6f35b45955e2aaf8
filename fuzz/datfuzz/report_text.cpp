#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "datfuzz/report.hpp"
#include "datfuzz/text.hpp"
#include "generator/draft.hpp"

namespace datfuzz {
namespace {

/// An input this small is the best account of its failure.
std::string listingOf(std::string_view input) {
  constexpr std::size_t mostLines = 10;
  constexpr std::size_t mostBytes = 300;
  const std::vector<std::string_view> lines = filledLines(input);
  if (lines.empty() || lines.size() > mostLines || input.size() > mostBytes) {
    return "";
  }
  return "    " + printableLines(fmt::format("| {}", fmt::join(lines, "\n| ")), "    ");
}

std::string describeModel(const Input& input, Soundness soundness) {
  if (soundness == Soundness::Broken) {
    const neurosis::Document document = neurosis::read(input.text, {.limitPerRule = 1});
    return fmt::format("a broken model ({})", document.errors.sorted().front().diagnostic.message);
  }
  const bool lacksImages =
      std::ranges::none_of(input.images, [](const auto& image) { return image.second.has_value(); });
  if (soundness == Soundness::OwnImages) {
    return lacksImages ? "a valid model whose image is missing" : "a valid model with an unusual or damaged image";
  }
  return "a valid model";
}

}  // namespace

std::string sizeOfInput(const Input& input) {
  const auto draft = neurosis::generator::Draft::of(input.text);
  const auto count = [&](neurosis::Section section) {
    return countOf(draft.lines[section].size(), recordOf(section).name);
  };
  const std::size_t imageBytes = input.bytes() - input.text.size();
  return fmt::format("{}, {} and {} in {}{}", count(neurosis::Section::Textures), count(neurosis::Section::Points),
                     count(neurosis::Section::Triangles), countOf(input.text.size(), "byte"),
                     imageBytes == 0 ? "" : fmt::format(", and {} of images", countOf(imageBytes, "byte")));
}

std::string circumstancesOf(const ReportedFinding& reported) {
  const TestCase& test = reported.finding.test;
  std::string text = describeModel(test.input, reported.soundness);
  if (!test.before.empty()) {
    text += fmt::format(", but only after {} before it in the same process", countOf(test.before.size(), "input"));
  } else if (reported.finding.failure.trigger == notRepeated) {
    text += ", but not again in a fresh process, even after the last inputs before it";
  }
  return text;
}

std::string textOf(const Report& report) {
  std::string text;
  for (const ReportedFinding& reported : report.findings) {
    const Finding& finding = reported.finding;
    text += printableLines(fmt::format("{}: {}\non: {}\nfirst seen on: {}\n{}: {}", nameOf(finding.failure.kind),
                                       finding.failure.cause, circumstancesOf(reported), finding.test.input.what,
                                       finding.isReduced ? "reduced to" : "smallest so far",
                                       sizeOfInput(finding.test.input)));
    text += listingOf(finding.test.input.text);
    text += fmt::format("  reproduce: {}\n\n", reported.command);
  }
  return text;
}

}  // namespace datfuzz
