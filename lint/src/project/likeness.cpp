#include "project/likeness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "neurosis/lint.hpp"

namespace neurosis::cli {
namespace {

/// Two more slots, for the textures' names and for the whole text, only tell variants of one mesh apart.
constexpr std::size_t pointSlots = 8;
constexpr std::size_t triangleSlots = 7;

/// Fills each slot from the item that comes first in a shuffle of that slot's own.
template <std::size_t Slots, typename HashOf>
void sketch(std::uint16_t* slots, std::size_t items, std::uint64_t ifEmpty, const HashOf& hashOf) {
  std::array<std::uint64_t, Slots> least;
  least.fill(items == 0 ? ifEmpty : ~std::uint64_t{0});
  for (std::size_t item = 0; item < items; ++item) {
    std::uint64_t rank = hashOf(item);
    for (std::uint64_t& slot : least) {
      rank = (rank ^ (rank >> 29)) * 0xBF58476D1CE4E5B9;
      slot = std::min(slot, rank);
    }
  }
  std::ranges::transform(least, slots, [](std::uint64_t rank) { return static_cast<std::uint16_t>(rank >> 8); });
}

std::size_t agreeing(const Likeness& left, const Likeness& right, std::size_t first, std::size_t count) {
  const auto* const begin = left.slots.data() + first;
  return std::inner_product(begin, begin + count, right.slots.data() + first, std::size_t{0}, std::plus{},
                            std::equal_to{});
}

bool areAlike(const Likeness& one, const Likeness& other) {
  return 2 * agreeing(one, other, 0, pointSlots) >= pointSlots ||
         2 * agreeing(one, other, pointSlots, triangleSlots) >= triangleSlots;
}

}  // namespace

Likeness Likeness::of(const Document& document) {
  const Model& model = document.model;
  const Triangles& triangles = model.triangles;
  // A file with nothing to sketch is like its exact copies only.
  const std::uint64_t whole = identityOfText(document.text);
  Likeness likeness;
  likeness.slots.back() = static_cast<std::uint16_t>(whole);
  sketch<pointSlots>(likeness.slots.data(), model.points.size(), whole, [&](std::size_t point) {
    Point place = model.points[point];
    // Exporters differ on whether they write -0.
    std::ranges::for_each(place, [](float& value) { value += 0.0F; });
    return XXH3_64bits(&place, sizeof place);
  });
  sketch<triangleSlots>(likeness.slots.data() + pointSlots, triangles.size(), whole, [&](std::size_t triangle) {
    return XXH3_64bits_withSeed(&triangles.uvs[triangle], sizeof(Uvs),
                                XXH3_64bits(&triangles.corners[triangle], sizeof(Corners)));
  });
  for (const std::string& name : model.textures) {
    likeness.slots[pointSlots + triangleSlots] ^= static_cast<std::uint16_t>(XXH3_64bits(name.data(), name.size()));
  }
  return likeness;
}

std::optional<Likeness> Likeness::fromText(std::string_view text) {
  Likeness likeness;
  for (std::size_t slot = 0; slot < likeness.slots.size() && 4 * slot + 4 <= text.size(); ++slot) {
    std::from_chars(text.data() + 4 * slot, text.data() + 4 * slot + 4, likeness.slots[slot], 16);
  }
  return likeness.text() == text ? std::optional(likeness) : std::nullopt;
}

std::string Likeness::text() const {
  return fmt::format("{:04x}", fmt::join(slots, ""));
}

Lookalikes::Fit Lookalikes::bestFit(const Likeness& likeness, std::string_view path,
                                    const std::vector<bool>& taken) const {
  Fit best;
  for (std::size_t model = 0; model < models_.size(); ++model) {
    const Sketched& gone = models_[model];
    const std::size_t agreed = agreeing(likeness, gone.likeness, 0, likeness.slots.size());
    if (agreed < best.score.first || (!taken.empty() && taken[model]) || !areAlike(likeness, gone.likeness)) {
      continue;
    }
    const auto sharedEnd = std::ranges::mismatch(path.rbegin(), path.rend(), gone.path.rbegin(), gone.path.rend()).in1;
    const Fit fit{{agreed, sharedEnd - path.rbegin()}, model};
    best = fit.score > best.score ? fit : best;
  }
  return best;
}

std::optional<std::string> Lookalikes::find(const Likeness& likeness, std::string_view path) const {
  const Fit best = bestFit(likeness, path, {});
  return best.score.first > 0 ? std::optional(models_[best.model].path) : std::nullopt;
}

std::map<std::string, std::string> Lookalikes::pairWith(const Lookalikes& present) const {
  std::vector<std::pair<Fit, const Sketched*>> wishes;
  wishes.reserve(present.models_.size());
  for (const Sketched& model : present.models_) {
    wishes.emplace_back(bestFit(model.likeness, model.path, {}), &model);
  }
  std::ranges::stable_sort(wishes, std::greater{}, [](const auto& wish) { return wish.first.score; });
  std::map<std::string, std::string> pairs;
  std::vector<bool> taken(models_.size());
  for (const auto& [wish, model] : wishes) {
    const Fit fit = wish.score.first > 0 && taken[wish.model] ? bestFit(model->likeness, model->path, taken) : wish;
    if (fit.score.first > 0) {
      taken[fit.model] = true;
      pairs.emplace(model->path, models_[fit.model].path);
    }
  }
  return pairs;
}

std::size_t Lookalikes::count(const Likeness& likeness) const {
  return std::ranges::count_if(models_, [&](const Sketched& gone) { return areAlike(likeness, gone.likeness); });
}

}  // namespace neurosis::cli
