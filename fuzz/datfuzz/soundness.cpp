#include "datfuzz/soundness.hpp"

#include <fmt/format.h>

#include "neurosis/number.hpp"

namespace datfuzz {

Soundness soundnessOf(const Input& input) {
  if (!neurosis::read(input.text, {.limitPerRule = 0}).errors.empty()) {
    return Soundness::Broken;
  }
  return input.images.empty() ? Soundness::Valid : Soundness::OwnImages;
}

std::string flawOf(const neurosis::Document& document) {
  if (document.errors.empty()) {
    return "";
  }
  const neurosis::FormatError error = document.errors.sorted().front();
  const std::optional<std::int32_t> number = neurosis::parseInteger(error.diagnostic.span.in(document.text));
  if (number && *number < 0) {
    return fmt::format("negative {}", nameOf(error.rule));
  }
  const bool isAboutValue =
      error.rule == neurosis::FormatRule::NonFinite || (number && error.rule != neurosis::FormatRule::Syntax);
  return isAboutValue ? std::string(nameOf(error.rule)) : "broken text";
}

std::string triggerOf(const Input& input) {
  const std::string flaw = flawOf(neurosis::read(input.text, {.limitPerRule = 1}));
  return flaw.empty() && !input.images.empty() ? "images" : flaw;
}

}  // namespace datfuzz
