#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "generator/models.hpp"
#include "harness/oracles/edit_promises.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/writer.hpp"

namespace neurosis {
namespace {

/// A smaller seed is no simpler, so it is not shrunk.
generator::Choices anyChoices() {
  return generator::Choices::fromSeed(
      *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
}

Model logged(Model model) {
  RC_LOG() << write(model) << '\n';
  return model;
}

Model tangledOrOdd(generator::Choices& choices) {
  return logged(choices.oneIn(3) ? generator::anyModel(choices) : harness::tangledMesh(choices));
}

RC_GTEST_PROP(Edits, AnotherOrderIsNoChangeAndMakesNoFindingNew, ()) {
  generator::Choices choices = anyChoices();
  harness::requireOrderIsNoChange(tangledOrOdd(choices), choices);
}

RC_GTEST_PROP(Edits, AShiftIsFoundAndItsFixDrawsTheEarlierVersion, ()) {
  generator::Choices choices = anyChoices();
  RC_ASSERT(harness::requireFixedShiftDrawsTheSame(logged(generator::ordinaryModel(choices)), choices));
  // In a few points that are tangled already, a shift may pass for another edit. Its fix must still never be wrong.
  harness::requireFixedShiftDrawsTheSame(logged(harness::tangledMesh(choices)), choices);
}

RC_GTEST_PROP(Edits, AnyEditIsJudgedSoundly, ()) {
  generator::Choices choices = anyChoices();
  const Model before = tangledOrOdd(choices);
  harness::requireSoundJudgement(before, logged(harness::edited(before, choices)));
}

}  // namespace
}  // namespace neurosis
