#pragma once

#include <optional>
#include <vector>

#include "neurosis/lint.hpp"

namespace neurosis {

/// Findings of one rule that a baseline or an earlier version has. Each answers for one present finding.
class KnownFindings {
 public:
  KnownFindings() = default;
  explicit KnownFindings(Excuse excuse);

  /// Whether such a finding is left, or a ceiling that its amount is within.
  bool take(Identity identity, std::optional<double> amount);

 private:
  struct Slot {
    Identity identity = 0;
    std::uint32_t total = 0;
    std::uint32_t taken = 0;
  };

  Slot& slotOf(Identity identity);
  void buildTable();

  Excuse known_;
  /// Findings mostly come in the order in which they are known. There is no table until one does not.
  std::size_t takenInOrder_ = 0;
  std::vector<Slot> table_;
};

}  // namespace neurosis
