// The matcher, the difference and the rules about an edit. The input is the earlier version.
#include "harness/oracles/edit_promises.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/reader.hpp"

namespace neurosis::harness {
namespace {

void fuzzEdits(std::string_view input) {
  Choices choices = choicesFor(input);
  Document document = read(input, {.limitPerRule = 0});
  const Model model = document.errors.empty() ? std::move(document.model) : tangledMesh(choices);
  requireOrderIsNoChange(model, choices);
  requireFixedShiftDrawsTheSame(model, choices);
  const Model other = choices.oneIn(8) ? tangledMesh(choices) : edited(model, choices);
  requireSoundJudgement(model, other);
  requireSoundJudgement(other, model);
}

}  // namespace

constexpr Target editsTarget{"edits", fuzzEdits, varyModel};

}  // namespace neurosis::harness
