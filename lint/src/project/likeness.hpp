// Knowing a model again under another name.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "neurosis/reader.hpp"

namespace neurosis::cli {

/// A MinHash sketch of a model: the more points or triangle rows two models share, the more of their slots agree.
/// The points survive an export in another order, and the rows a move of the whole model. Baselines store it.
struct Likeness {
  std::array<std::uint16_t, 17> slots{};

  static Likeness of(const Document& document);
  /// Nothing unless it is what `text` gives.
  static std::optional<Likeness> fromText(std::string_view text);
  std::string text() const;
};

/// Models that are gone, among which to find the one that another has been.
class Lookalikes {
 public:
  void add(std::string path, const Likeness& likeness) { models_.push_back({std::move(path), likeness}); }
  bool empty() const { return models_.empty(); }

  /// The path of the most alike, if about half of it is the same. Of equals, the one that ends most like this
  /// path, else the first.
  std::optional<std::string> find(const Likeness& likeness, std::string_view path) const;
  /// As `find` for each of those models, by their paths, but none of these is given twice. The best fits come first.
  std::map<std::string, std::string> pairWith(const Lookalikes& present) const;
  /// How many `find` has to choose from.
  std::size_t count(const Likeness& likeness) const;

 private:
  struct Sketched {
    std::string path;
    Likeness likeness;
  };

  struct Fit {
    /// The slots that agree, and the characters that the paths end in alike. Zero if nothing fits.
    std::pair<std::size_t, std::size_t> score{};
    std::size_t model = 0;
  };

  /// `taken` is by model, and may be empty.
  Fit bestFit(const Likeness& likeness, std::string_view path, const std::vector<bool>& taken) const;

  std::vector<Sketched> models_;
};

}  // namespace neurosis::cli
