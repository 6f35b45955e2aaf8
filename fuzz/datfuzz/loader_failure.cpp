#include "datfuzz/loader_failure.hpp"

#include <fmt/format.h>

#include "generator/values.hpp"
#include "neurosis/grammar.hpp"
#include "neurosis/text.hpp"

namespace datfuzz {

std::string idOf(const LoaderFailure& failure) {
  return fmt::format("{}-{}", nameOf(failure.kind), neurosis::generator::fingerprint(failure.group + failure.trigger));
}

std::string signatureOf(const LoaderFailure& failure) {
  std::string signature = fmt::format("{} {} {}", nameOf(failure.kind), failure.group, failure.trigger);
  std::erase_if(signature, neurosis::isDigit);
  return neurosis::printable(signature.substr(0, signature.find_last_not_of(' ') + 1));
}

bool failsAlike(const LoaderFailure& now, const LoaderFailure& before) {
  // A hang's group only describes its input. An overflow that wrecked the stack shows its place once it is smaller.
  const bool groupSaysNothing = before.kind == Kind::Hang || before.group == before.symptom;
  // A helper that fails for another of its callers shows another fault.
  const bool sameCaller = now.stack.size() < 2 || before.stack.size() < 2 || now.stack[1] == before.stack[1];
  return now.kind == before.kind && now.symptom == before.symptom &&
         (groupSaysNothing || (now.group == before.group && sameCaller));
}

}  // namespace datfuzz
