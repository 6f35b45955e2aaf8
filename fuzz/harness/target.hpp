// A fuzz target is a plain function of bytes, so that libFuzzer, a replay and a property can all call it.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "generator/choices.hpp"

namespace neurosis::harness {

using generator::Choices;

struct Target {
  /// Also the name of its file in targets/.
  std::string_view name;
  /// Throws if a promise is broken. It is deterministic, and does no I/O.
  void (*run)(std::string_view input);
  /// A new input that makes sense as a whole, from an old one or from nothing. Byte changes alone seldom find one.
  std::string (*vary)(std::string_view input, Choices& choices);
};

extern const Target configTarget, editsTarget, fixesTarget, imagesTarget, plainTarget, readerTarget, reportsTarget,
    roundTripTarget, rulesTarget, serverTarget, spaceTarget;

inline const Target& targetNamed(std::string_view name) {
  for (const Target* target : {&configTarget, &editsTarget, &fixesTarget, &imagesTarget, &plainTarget, &readerTarget,
                               &reportsTarget, &roundTripTarget, &rulesTarget, &serverTarget, &spaceTarget}) {
    if (target->name == name) {
      return *target;
    }
  }
  throw std::invalid_argument("there is no fuzz target " + std::string(name));
}

}  // namespace neurosis::harness
