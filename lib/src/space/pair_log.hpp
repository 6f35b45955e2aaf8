#pragma once

#include <atomic>
#include <mutex>

#include "neurosis/spatial_index.hpp"

namespace neurosis {

/// What the threads of a search have found. The outcome does not depend on the order of the calls.
class PairLog {
 public:
  explicit PairLog(std::size_t shapes) : shapes_(static_cast<Index>(shapes)) {}

  void add(Index later, Index earlier) {
    std::call_once(allocated_, [&] { partners_ = std::vector<Partners>(shapes_); });
    raise(partners_[later].lastEarlier, earlier + 1);
    raise(partners_[earlier].firstLater, shapes_ - later);
  }

  void stopAt(Index shape) {
    const std::scoped_lock lock(stopLock_);
    stoppedAt_ = std::min(stoppedAt_.value_or(shape), shape);
  }

  Pairs finish() const {
    Pairs pairs{.stoppedAt = stoppedAt_};
    for (Index shape = 0; shape < partners_.size(); ++shape) {
      if (const Index earlier = partners_[shape].lastEarlier; earlier != 0) {
        pairs.found.push_back({shape, earlier - 1});
      } else if (const Index later = partners_[shape].firstLater; later != 0) {
        pairs.leading.push_back({shapes_ - later, shape});
      }
    }
    std::ranges::stable_sort(pairs.leading, {}, &Pair::later);
    return pairs;
  }

 private:
  /// Counted from 1, the first from the start and the second from the end. 0 is none.
  struct Partners {
    std::atomic<Index> lastEarlier;
    std::atomic<Index> firstLater;
  };

  static void raise(std::atomic<Index>& highest, Index value) {
    for (Index held = highest; held < value && !highest.compare_exchange_weak(held, value);) {
    }
  }

  Index shapes_;
  std::once_flag allocated_;
  /// Most searches find nothing, and leave this empty.
  std::vector<Partners> partners_;
  std::mutex stopLock_;
  std::optional<Index> stoppedAt_;
};

}  // namespace neurosis
