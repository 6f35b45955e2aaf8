#include "datfuzz/findings.hpp"

#include <algorithm>

namespace datfuzz {

bool Findings::hasEarlier(const Finding& finding) const {
  const std::scoped_lock lock(lock_);
  const auto found = byKey_.find(finding.failure.key());
  return found != byKey_.end() && found->second.run < finding.run;
}

bool Findings::hasHang(bool isLarge) const {
  const std::string start = LoaderFailure{Kind::Hang, isLarge ? "large" : "", "", ""}.key();
  const std::scoped_lock lock(lock_);
  const auto found = byKey_.lower_bound(start);
  return found != byKey_.end() && found->first.starts_with(start);
}

std::size_t Findings::unknownCount() const {
  const std::scoped_lock lock(lock_);
  return static_cast<std::size_t>(
      std::ranges::count_if(byKey_, [](const auto& entry) { return !entry.second.isKnown; }));
}

bool Findings::add(Finding finding) {
  const std::scoped_lock lock(lock_);
  const auto place = byKey_.find(finding.failure.key());
  if (place == byKey_.end()) {
    std::string key = finding.failure.key();
    byKey_.emplace(std::move(key), std::move(finding));
    return true;
  }
  Finding& kept = place->second;
  if (finding.run < kept.run) {
    std::swap(kept, finding);
  }
  kept.count += finding.count;
  kept.seconds = std::min(kept.seconds, finding.seconds);
  kept.isKnown = kept.isKnown || finding.isKnown;
  kept.stopped.insert(kept.stopped.end(), finding.stopped.begin(), finding.stopped.end());
  return false;
}

std::vector<Finding> Findings::all() const {
  const std::scoped_lock lock(lock_);
  std::vector<Finding> findings;
  findings.reserve(byKey_.size());
  for (const auto& [key, finding] : byKey_) {
    findings.push_back(finding);
  }
  return findings;
}

void Findings::replace(std::vector<Finding> findings) {
  {
    const std::scoped_lock lock(lock_);
    byKey_.clear();
  }
  for (Finding& finding : findings) {
    add(std::move(finding));
  }
}

}  // namespace datfuzz
