// Which input a campaign gets next: planned, random, from the user's corpus, or with the dictionary's or the loader's
// words.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "datfuzz/options.hpp"
#include "datfuzz/ticket.hpp"
#include "generator/input.hpp"

namespace datfuzz {

/// How far a campaign has come.
struct Position {
  /// By series.
  std::array<std::uint64_t, seriesCount> taken{};
  /// The lines that the small inputs so far have earned for large ones.
  std::uint64_t credit = 0;
  /// Of the dictionary that the count of `Series::Words` belongs to.
  std::string dictionaryFingerprint{};
  /// Inputs that were taken and are still to be run.
  std::set<Ticket> owed{};

  std::uint64_t totalTaken() const;
};

/// No later input stands in for a planned one, so it is worth running again if a fault stopped it.
bool isPlanned(Ticket ticket);

/// Only `inputOf` may be called from several threads at once.
class InputSupply {
 public:
  /// Throws if the corpus or the dictionary cannot be read.
  InputSupply(const InputOptions& options, const LoaderOptions& loader);

  void resume(Position position);
  Position position() const;

  /// It is owed until it is finished.
  Ticket take();
  void finish(Ticket ticket) { running_.erase(ticket); }

  neurosis::generator::Input inputOf(Ticket ticket) const;

 private:
  Ticket nextOf(Series series) const;
  Series chooseSeries();
  neurosis::generator::Input corpusInput(Ticket ticket) const;

  InputOptions options_;
  /// More where each run costs a process's start, since a large input then adds little to it.
  std::uint64_t linesPerSmallInput_;
  std::vector<std::string> corpus_;
  std::vector<std::string> words_;
  /// Each run tries each of its shard's files once as it is.
  std::uint64_t corpusShare_ = 0;
  std::uint64_t corpusTaken_ = 0;
  Position position_;
  std::set<Ticket> running_;
};

}  // namespace datfuzz
