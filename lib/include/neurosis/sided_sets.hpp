#pragma once

#include <utility>
#include <vector>

#include "neurosis/model.hpp"

namespace neurosis {

/// Union-find in which each member is on the same side as its set's root or on the other. The root is the lowest
/// member.
class SidedSets {
 public:
  struct Member {
    Index root;
    bool isOpposite;
  };

  explicit SidedSets(std::size_t size) : links_(size) {
    for (std::size_t index = 0; index < size; ++index) {
      links_[index] = static_cast<Index>(index << 1);
    }
  }

  bool isRoot(Index index) const { return links_[index] >> 1 == index; }

  Member find(Index index) {
    Index side = 0;
    while (!isRoot(index)) {
      // Path halving: link to the grandparent, and go on from there.
      links_[index] = links_[links_[index] >> 1] ^ (links_[index] & 1);
      side ^= links_[index] & 1;
      index = links_[index] >> 1;
    }
    return {index, side != 0};
  }

  /// False if the two are in one set already, and not on the sides asked for.
  bool join(Index a, Index b, bool opposite = false) {
    const Member first = find(a);
    const Member second = find(b);
    const bool rootsOpposite = (first.isOpposite != second.isOpposite) != opposite;
    if (first.root == second.root) {
      return !rootsOpposite;
    }
    links_[std::max(first.root, second.root)] =
        std::min(first.root, second.root) << 1 | static_cast<Index>(rootsOpposite);
    return true;
  }

 private:
  /// The parent, shifted left by one, and below it whether this is opposite to the parent.
  Column<Index> links_;
};

}  // namespace neurosis
