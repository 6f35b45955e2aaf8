// Writing a model, and tidying its text.
#include "harness/oracles/apply_patch.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/tidy.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::harness {
namespace {

Document requireReadsAs(const ExactText& text, const Model& model, std::string_view source) {
  Document document = read(text.view(), {.limitPerRule = 0});
  require(document.errors.empty() && identical(document.model, model), "the text reads back bit for bit", source);
  return document;
}

void fuzzRoundTrip(std::string_view input) {
  const Document document = read(input, {.limitPerRule = 0});
  if (!document.isWhole()) {
    return;
  }
  const ExactText written(write(document.model));
  require(!tidy(requireReadsAs(written, document.model, "write")), "a written model is tidy");
  if (!document.errors.empty()) {
    return;
  }
  std::vector<Change> changes;
  if (const std::optional<std::string> text = tidy(document, 1, &changes)) {
    requireChangesLead(input, *text, changes);
    require(*text != input, "tidying gives a text only if it differs");
    const ExactText tidied(*text);
    require(!tidy(requireReadsAs(tidied, document.model, "tidy")), "tidying twice changes nothing");
    require(text->at(lineEnd(*text, 0)) == input[lineEnd(input, 0)], "tidying keeps the line ending");
  }
}

}  // namespace

constexpr Target roundTripTarget{"round_trip", fuzzRoundTrip, varyModel};

}  // namespace neurosis::harness
