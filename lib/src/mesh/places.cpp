// Points are matched by the hashes of their places, a bucket at a time, and only then compared.
#include <bit>
#include <numeric>

#include "mesh/deal.hpp"
#include "mesh/scramble.hpp"
#include "neurosis/mesh.hpp"

namespace neurosis {
namespace {

using PlaceKey = std::array<std::uint32_t, 3>;

PlaceKey placeKeyOf(const Point& point) {
  // Adding zero turns -0 into 0, so that equal points have equal bits.
  return std::bit_cast<PlaceKey>(Point{point[0] + 0.0F, point[1] + 0.0F, point[2] + 0.0F});
}

struct HashedPoint {
  std::uint32_t hash;
  Index point;
};

/// Gives each point of a bucket the first one with its hash, where that is another.
void matchHashes(std::span<const HashedPoint> bucket, std::vector<HashedPoint>& table, Index* firsts) {
  // Open addressing. A slot holds its point plus one, or 0.
  table.assign(std::bit_ceil(2 * bucket.size()), {});
  const std::size_t wrap = table.size() - 1;
  for (const auto [hash, point] : bucket) {
    std::size_t slot = hash & wrap;
    while (table[slot].point != 0 && table[slot].hash != hash) {
      slot = (slot + 1) & wrap;
    }
    if (table[slot].point == 0) {
      table[slot] = {hash, point + 1};
    } else {
      firsts[point] = table[slot].point - 1;
    }
  }
}

/// Where two places share a hash, all the points of the later one are left with a first point that is elsewhere.
void partCollisions(std::span<const Point> points, unsigned jobs, Column<Index>& firsts) {
  std::vector<std::pair<PlaceKey, Index>> misled;
  Selection::where(jobs, points.size(), [point = points.data(), first = firsts.data()](std::size_t index) {
    const PlaceKey own = placeKeyOf(point[index]);
    const PlaceKey other = placeKeyOf(point[first[index]]);
    return ((own[0] ^ other[0]) | (own[1] ^ other[1]) | (own[2] ^ other[2])) != 0;
  }).forEach([&](Index point) { misled.emplace_back(placeKeyOf(points[point]), point); });
  std::ranges::sort(misled);
  for (std::size_t first = 0, index = 0; index < misled.size(); ++index) {
    first = misled[index].first == misled[first].first ? first : index;
    firsts[misled[index].second] = misled[first].second;
  }
}

}  // namespace

Column<Index> placesOf(std::span<const Point> points, unsigned jobs) {
  constexpr std::size_t pointsPerBucket = 8000;
  const std::size_t buckets = points.size() / pointsPerBucket + 1;
  jobs = jobsFor(points.size(), jobs);
  Column<HashedPoint> hashed;
  const std::vector<Index> starts =
      dealToBuckets(points.size(), buckets, jobs, hashed, [=](std::size_t begin, std::size_t end, const auto& visit) {
        for (auto point = static_cast<Index>(begin); point < end; ++point) {
          const auto [x, y, z] = placeKeyOf(points[point]);
          const std::uint64_t hash = scrambled(scrambled(std::uint64_t{x} << 32 | y) + z);
          // Few enough bits that a large test meets some collisions. The bucket goes by those above them.
          const auto kept = static_cast<std::uint32_t>(hash >> 24 & 0xFF'FFFF);
          visit((hash >> 32) * buckets >> 32, HashedPoint{kept, point});
        }
      });

  Column<Index> firsts;
  resizeToFill(firsts, points.size(), jobs);
  std::iota(firsts.begin(), firsts.end(), 0);
  std::vector<std::vector<HashedPoint>> tables(jobs);
  parallelFor(jobs, buckets, [&](std::size_t bucket, unsigned worker) {
    matchHashes(std::span(hashed).subspan(starts[bucket], starts[bucket + 1] - starts[bucket]), tables[worker],
                firsts.data());
  });
  partCollisions(points, jobs, firsts);
  return firsts;
}

}  // namespace neurosis
