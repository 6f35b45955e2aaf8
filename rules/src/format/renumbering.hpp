// The one repair of a file's numbering. The findings of several rules share it, so that it is never half made.
#pragma once

#include <optional>
#include <vector>

#include "neurosis/fixes.hpp"
#include "neurosis/rule.hpp"

namespace neurosis::rules {

struct Renumbering {
  enum class Cause : std::uint8_t { Unknown, MistypedNumbers, CopiedLines, PastedModel, KeptConflict };

  Cause cause = Cause::Unknown;
  /// It is clear which point each triangle means, and no line is damaged.
  bool isPossible = false;
  /// The sections whose numbers and count it sets.
  PerSection<bool> covers{};
  PerSection<std::vector<Redirection>> redirections{};
  /// Textures that go, because both sides list them.
  std::vector<Index> repeatedNames{};
  std::vector<Offset> strayLines{};

  bool joinsParts() const { return cause == Cause::PastedModel || cause == Cause::KeptConflict; }
  std::optional<Safety> fix() const { return isPossible ? std::optional(Safety::Unsafe) : std::nullopt; }
  void addTo(Fixes& fixes) const;
};

/// One that covers nothing and is not possible, if the numbers are in order and there is one counts line.
Renumbering planRenumbering(const Document& document);

}  // namespace neurosis::rules
