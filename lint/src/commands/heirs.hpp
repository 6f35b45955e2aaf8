// The baseline entries of a model that is gone pass to its new name, but not to further copies of it.
#pragma once

#include <map>
#include <mutex>

#include "project/analysis.hpp"

namespace neurosis::cli {

class Heirs {
 public:
  struct Claimant {
    std::size_t model;
    bool inherits;
  };

  /// False if the analysis has used no other model's entries. Any thread may call this.
  bool claim(std::size_t model, const Target& target, const Analysis& analysis);
  /// The entries go where they fit best: to the model with the fewest findings left, of those that they excuse any in.
  /// Among equals they go to the first. If several gone models look alike, that many may inherit.
  std::vector<Claimant> decide() const;

 private:
  struct Claim {
    bool excusesNone;
    std::size_t findingsLeft;
    std::size_t model;

    std::strong_ordering operator<=>(const Claim&) const = default;
  };

  std::mutex lock_;
  std::map<std::pair<BaselineFile*, const FileBaseline*>, std::set<Claim>> claims_;
};

}  // namespace neurosis::cli
