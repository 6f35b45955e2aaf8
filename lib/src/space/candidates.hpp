#pragma once

#include <bit>
#include <span>

#include "neurosis/model.hpp"

namespace neurosis {

/// The pairs of a leaf's members that are still worth a test. Members go by their position in the leaf.
class Candidates {
 public:
  /// A member, and a bit for each of the 64 from `first` on that it may pair with. They are all before it.
  struct Row {
    std::uint64_t bits;
    Index later;
    Index first;
  };

  /// None is empty. They are in rising order of `later`, then in falling order of `first`.
  std::span<const Row> rows() const { return rows_; }

  /// `fill(add)` calls `add(row)` up to `most` times, in the order of `rows`.
  template <typename Fill>
  void assign(std::size_t most, const Fill& fill) {
    rows_.resize(most + 1);
    Row* next = rows_.data();
    fill([&](const Row& row) {
      *next = row;
      next += static_cast<std::size_t>(row.bits != 0);
    });
    rows_.resize(static_cast<std::size_t>(next - rows_.data()));
  }

  /// Takes one pair of every row in each round. A loop over each row's bits would mispredict its end, which costs more
  /// than the test.
  template <typename RulesOut>
  void removeIf(RulesOut rulesOut) {
    untested_.resize(rows_.size());
    Row* const rows = rows_.data();
    Untested* const untested = untested_.data();
    std::size_t left = rows_.size();
    for (std::size_t row = 0; row < left; ++row) {
      untested[row] = {rows[row].bits, rows + row};
    }
    while (left > 0) {
      std::size_t kept = 0;
      for (std::size_t index = 0; index < left; ++index) {
        const auto [bits, row] = untested[index];
        const auto bit = static_cast<Index>(std::countr_zero(bits));
        row->bits ^= static_cast<std::uint64_t>(rulesOut(row->later, row->first + bit)) << bit;
        untested[kept] = {bits & (bits - 1), row};
        kept += static_cast<std::size_t>((bits & (bits - 1)) != 0);
      }
      left = kept;
    }
    const std::size_t count = rows_.size();
    std::size_t kept = 0;
    for (std::size_t row = 0; row < count; ++row) {
      const Row tested = rows[row];
      rows[kept] = tested;
      kept += static_cast<std::size_t>(tested.bits != 0);
    }
    rows_.resize(kept);
  }

  /// Going by a sample.
  double estimateCount() const {
    // Odd, so that it does not keep step with the rows of a grid.
    const std::size_t stride = rows_.size() / 32 | 1;
    std::size_t sum = 0;
    for (std::size_t row = stride / 2; row < rows_.size(); row += stride) {
      sum += static_cast<std::size_t>(std::popcount(rows_[row].bits));
    }
    return static_cast<double>(sum * stride);
  }

 private:
  struct Untested {
    std::uint64_t bits;
    Row* row;
  };

  Column<Row> rows_;
  Column<Untested> untested_;
};

}  // namespace neurosis
