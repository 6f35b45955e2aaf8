#include "commands/heirs.hpp"

#include "report/report.hpp"

namespace neurosis::cli {

bool Heirs::claim(std::size_t model, const Target& target, const Analysis& analysis) {
  if (!analysis.entries || analysis.baseline->entriesOf(target.path)) {
    return false;
  }
  const std::scoped_lock lock(lock_);
  claims_[{analysis.baseline, &analysis.entries->second}].insert(
      {analysis.result.excused.empty(), sumOf(analysis.result.tallies).total(), model});
  return true;
}

std::vector<Heirs::Claimant> Heirs::decide() const {
  std::vector<Claimant> claimants;
  for (const auto& [gone, claims] : claims_) {
    const std::size_t places = gone.first->countGoneLike(*gone.second);
    for (std::size_t rank = 0; const Claim& claim : claims) {
      claimants.push_back({claim.model, rank++ < places});
    }
  }
  return claimants;
}

}  // namespace neurosis::cli
