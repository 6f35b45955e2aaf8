#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "datfuzz/finding.hpp"

namespace datfuzz {

/// One finding for each key. Safe to use from several threads.
class Findings {
 public:
  /// Whether an earlier run has shown the same failure.
  bool hasEarlier(const Finding& finding) const;
  /// Of that size, which is the group of a hang.
  bool hasHang(bool isLarge) const;
  /// Those that the user has not accepted.
  std::size_t unknownCount() const;

  /// Of two with one key, the earlier stays with its own input, and counts the other. True if the key is new.
  bool add(Finding finding);

  std::vector<Finding> all() const;
  /// For findings whose keys may have changed.
  void replace(std::vector<Finding> findings);

 private:
  mutable std::mutex lock_;
  std::map<std::string, Finding> byKey_;
};

}  // namespace datfuzz
