#include "neurosis/adjacency.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "mesh/deal.hpp"
#include "neurosis/geometry.hpp"

namespace neurosis {
namespace {

/// A bucket of 2,048 points has about 100 KB of sides.
constexpr unsigned mostBucketBits = 11;

}  // namespace

Adjacency::Adjacency(std::span<const Corners> corners, std::size_t points, unsigned jobs)
    : corners_(corners),
      jobs_(jobsFor(corners.size(), jobs)),
      pointBits_(static_cast<unsigned>(std::bit_width(points))),
      bucketBits_(std::min({mostBucketBits, pointBits_, 64 - Side::edgeShift - pointBits_})) {
  if (corners.size() >> Side::triangleBits != 0) {
    throw std::length_error("the model has more triangles than a file can hold");
  }
  buckets_.resize((points >> bucketBits_) + 1);
  const std::vector<Index> starts =
      dealToBuckets(corners.size(), buckets_.size(), jobs_, sides_,
                    [this](std::size_t begin, std::size_t end, const auto& visit) { forEachSide(begin, end, visit); });

  std::vector<Column<Side>> scratch(jobs_);
  std::vector<std::vector<Repeat>> found(buckets_.size());
  parallelFor(jobs_, buckets_.size(), [&](std::size_t bucket, unsigned worker) {
    const std::span<Side> sides = std::span(sides_).subspan(starts[bucket], starts[bucket + 1] - starts[bucket]);
    sortBucket(sides, scratch[worker]);
    buckets_[bucket] = survey(sides);
    if (buckets_[bucket].repeatsDirection) {
      found[bucket] = findDuplicates(bucket);
    }
  });
  for (const std::vector<Repeat>& part : found) {
    duplicates_.insert(duplicates_.end(), part.begin(), part.end());
  }
  if (!duplicates_.empty()) {
    dropDuplicates();
  }
}

std::span<const Side> Adjacency::sidesOf(Index a, Index b) const {
  const std::uint64_t lower = std::min(a, b);
  const std::uint64_t edge = (lower & ((1U << bucketBits_) - 1)) << pointBits_ | std::max(a, b);
  return std::ranges::equal_range(buckets_[lower >> bucketBits_].sides, edge, {},
                                  [](Side side) { return side.bits_ >> Side::edgeShift; });
}

std::optional<Index> Adjacency::across(Index triangle, std::size_t corner) const {
  const std::span<const Side> sides = sidesOf(corners_[triangle][corner], corners_[triangle][(corner + 1) % 3]);
  if (sides.size() != 2 || (sides[0].triangle() != triangle && sides[1].triangle() != triangle)) {
    return std::nullopt;
  }
  return sides[0].triangle() ^ sides[1].triangle() ^ triangle;
}

std::vector<OpenSide> Adjacency::openSides() const {
  std::vector<std::size_t> starts(buckets_.size());
  std::transform_exclusive_scan(buckets_.begin(), buckets_.end(), starts.begin(), std::size_t{0}, std::plus{},
                                std::mem_fn(&Bucket::openEdges));
  std::vector<OpenSide> open;
  resizeToFill(open, countOpenSides(), jobs_);
  parallelFor(jobs_, open.empty() ? 0 : buckets_.size(), [&](std::size_t bucket, unsigned /*worker*/) {
    if (buckets_[bucket].openEdges > 0) {
      OpenSide* next = &open[starts[bucket]];
      forEachEdgeIn(bucket, [&](const Edge& edge, std::span<const Side> sides) {
        if (sides.size() == 1) {
          *next++ = {edge, sides[0].triangle()};
        }
      });
    }
  });
  return open;
}

std::size_t Adjacency::countOpenSides() const {
  return std::transform_reduce(buckets_.begin(), buckets_.end(), std::size_t{0}, std::plus{},
                               [](const Bucket& bucket) { return std::size_t{bucket.openEdges}; });
}

bool Adjacency::repeatsDirection() const {
  return std::ranges::any_of(buckets_, &Bucket::repeatsDirection);
}

/// Calls `visit(bucket, side)` for each side of these triangles.
template <typename Visit>
void Adjacency::forEachSide(std::size_t begin, std::size_t end, Visit visit) const {
  // Copies, since the compiler must assume that the visitor's stores could change the members.
  const Corners* const corners = corners_.data();
  const unsigned bucketBits = bucketBits_;
  const unsigned pointBits = pointBits_;
  for (std::size_t triangle = begin; triangle < end; ++triangle) {
    const Corners points = corners[triangle];
    if (repeatsPoint(points)) {
      continue;
    }
    const auto use = [&](std::int32_t from, std::int32_t to) {
      const auto lower = static_cast<std::uint64_t>(std::min(from, to));
      const std::uint64_t higher = static_cast<std::uint64_t>(from ^ to) ^ lower;
      const std::uint64_t edge = (lower & ((1U << bucketBits) - 1)) << pointBits | higher;
      Side side;
      side.bits_ = (edge << 1 | static_cast<std::uint64_t>(from > to)) << Side::triangleBits | triangle;
      visit(lower >> bucketBits, side);
    };
    use(points[0], points[1]);
    use(points[1], points[2]);
    use(points[2], points[0]);
  }
}

/// A counting sort by lower point, which leaves only each point's few sides to be compared.
void Adjacency::sortBucket(std::span<Side> sides, Column<Side>& scratch) const {
  const unsigned shift = pointBits_ + Side::edgeShift;
  std::vector<Index> ends(std::size_t{1} << bucketBits_);
  for (const Side side : sides) {
    ++ends[side.bits_ >> shift];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), Index{0});
  scratch.resize(sides.size());
  for (const Side side : sides) {
    scratch[ends[side.bits_ >> shift]++] = side;
  }

  Index begin = 0;
  for (const Index end : ends) {
    constexpr Index few = 24;
    if (end - begin > few) {
      std::copy(scratch.begin() + begin, scratch.begin() + end, sides.begin() + begin);
      std::ranges::sort(sides.subspan(begin, end - begin), {}, &Side::bits_);
    } else {
      // No two sides are equal, so counting the smaller ones gives each its place, without a branch on their values.
      for (Index index = begin; index < end; ++index) {
        Index place = begin;
        for (Index other = begin; other < end; ++other) {
          place += static_cast<Index>(scratch[other].bits_ < scratch[index].bits_);
        }
        sides[place] = scratch[index];
      }
    }
    begin = end;
  }
}

/// Needs the sides sorted.
Adjacency::Bucket Adjacency::survey(std::span<Side> sides) {
  std::size_t repeats = 0;
  std::size_t joins = 0;
  for (std::size_t index = 1; index < sides.size(); ++index) {
    const std::uint64_t difference = sides[index - 1].bits_ ^ sides[index].bits_;
    repeats += static_cast<std::size_t>(difference >> Side::triangleBits == 0);
    joins += static_cast<std::size_t>(difference >> Side::edgeShift == 0);
  }
  // Without repeats no edge has over two sides, and the joins count those that have two.
  std::size_t open = sides.size() - 2 * joins;
  for (std::size_t index = 2; repeats != 0 && index < sides.size(); ++index) {
    // Each side after an edge's second was taken off twice.
    open += static_cast<std::size_t>((sides[index - 2].bits_ ^ sides[index].bits_) >> Side::edgeShift == 0);
  }
  return {sides, repeats != 0, static_cast<Index>(open)};
}

/// Duplicates share all three edges, and are looked for on the one between their two lowest points.
std::vector<Repeat> Adjacency::findDuplicates(std::size_t bucket) const {
  std::vector<Repeat> repeats;
  std::vector<std::pair<std::uint64_t, Index>> faces;
  forEachEdgeIn(bucket, [&](const Edge& edge, std::span<const Side> sides) {
    if (sides.size() == 1 || (sides.size() == 2 && sides[0].isBackward() != sides[1].isBackward())) {
      return;
    }
    faces.clear();
    for (const Side side : sides) {
      if (const std::uint64_t third = thirdPoint(edge, side); third > edge[1]) {
        faces.emplace_back(third << 1 | static_cast<std::uint64_t>(side.isBackward()), side.triangle());
      }
    }
    std::ranges::sort(faces);
    for (std::size_t first = 0, index = 1; index < faces.size(); ++index) {
      if (faces[index].first == faces[first].first) {
        repeats.push_back({faces[index].second, faces[first].second});
      } else {
        first = index;
      }
    }
  });
  return repeats;
}

void Adjacency::dropDuplicates() {
  Selection isCopy(corners_.size());
  Column<Index> originals(corners_.size());
  for (const Repeat& repeat : duplicates_) {
    isCopy.add(repeat.copy);
    originals[repeat.copy] = repeat.original;
  }
  duplicates_.clear();
  isCopy.forEach([&](Index copy) { duplicates_.push_back({copy, originals[copy]}); });

  parallelFor(jobs_, buckets_.size(), [&](std::size_t bucket, unsigned /*worker*/) {
    const std::span<Side> sides = buckets_[bucket].sides;
    const auto dropped = std::ranges::remove_if(sides, [&](Side side) { return isCopy.contains(side.triangle()); });
    buckets_[bucket] = survey({sides.begin(), dropped.begin()});
  });
}

}  // namespace neurosis
