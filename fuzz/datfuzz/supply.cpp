#include "datfuzz/supply.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "datfuzz/dictionary.hpp"
#include "datfuzz/files.hpp"
#include "datfuzz/loader_words.hpp"
#include "datfuzz/stored_input.hpp"
#include "generator/mutation.hpp"
#include "generator/plan.hpp"
#include "generator/values.hpp"
#include "neurosis/reader.hpp"
#include "neurosis/text.hpp"

namespace datfuzz {
namespace {

namespace generator = neurosis::generator;

/// libFuzzer names its inputs by a hash and AFL++ by `id:`. Files with other extensions count if they begin like a
/// model.
bool belongsToCorpus(const std::string& path) {
  const std::string name = neurosis::asciiLower(path.substr(path.rfind('/') + 1));
  const std::uint64_t size = neurosis::system::stampOf(absolute(path)).value_or(neurosis::system::Stamp()).size;
  if (size > largestInputBytes && name.ends_with(".dat")) {
    readFile(path);  // Refuses it now, rather than in the middle of the night.
  }
  if (size > largestInputBytes) {
    return false;
  }
  if (name.ends_with(".dat") || name.starts_with("id:") || name.find('.') == std::string::npos) {
    return true;
  }
  const std::string start = readFile(path, 4096);
  return neurosis::read(start, {.limitPerRule = 0}).sections[neurosis::Section::Triangles].declared.has_value();
}

std::vector<std::string> corpusFiles(const std::string& folder) {
  std::vector<std::string> files = filesUnder(folder);
  std::erase_if(files, [](const std::string& path) { return !belongsToCorpus(path); });
  if (files.empty()) {
    throw std::runtime_error(fmt::format("there is no model under '{}'", folder));
  }
  return files;
}

}  // namespace

std::uint64_t Position::totalTaken() const {
  return std::accumulate(taken.begin(), taken.end(), std::uint64_t{0});
}

bool isPlanned(Ticket ticket) {
  return (ticket.series == Series::Small && ticket.index < generator::plan().small.size()) ||
         (ticket.series == Series::Large && ticket.index < generator::plan().large.size());
}

InputSupply::InputSupply(const InputOptions& options, const LoaderOptions& loader)
    : options_(options), linesPerSmallInput_(loader.persistent ? 30 : 1500) {
  if (options.corpus) {
    corpus_ = corpusFiles(*options.corpus);
    corpusShare_ = (corpus_.size() + options.shard.count - 1 - options.shard.index) / options.shard.count;
  }
  words_ = options.dictionary ? readDictionary(*options.dictionary) : wordsOfLoader(loader.command);
}

void InputSupply::resume(Position position) {
  position_ = std::move(position);
  const std::string fingerprint = generator::fingerprint(fmt::format("{}", fmt::join(words_, "\n")));
  if (!words_.empty() && fingerprint != position_.dictionaryFingerprint) {
    position_.dictionaryFingerprint = fingerprint;
    position_.taken[static_cast<std::size_t>(Series::Words)] = 0;
  }
  std::erase_if(position_.owed, [&](Ticket ticket) {
    return ticket.series == Series::Words ? words_.empty() : ticket.series > Series::Large && corpus_.empty();
  });
}

Position InputSupply::position() const {
  Position position = position_;
  position.owed.insert(running_.begin(), running_.end());
  return position;
}

Ticket InputSupply::take() {
  if (position_.owed.empty()) {
    const Series series = chooseSeries();
    position_.owed.insert(nextOf(series));
    ++position_.taken[static_cast<std::size_t>(series)];
  }
  const Ticket ticket = position_.owed.extract(position_.owed.begin()).value();
  running_.insert(ticket);
  return ticket;
}

Ticket InputSupply::nextOf(Series series) const {
  const std::uint64_t taken = position_.taken[static_cast<std::size_t>(series)];
  return {series,
          (series == Series::Corpus ? taken % corpusShare_ : taken) * options_.shard.count + options_.shard.index};
}

Series InputSupply::chooseSeries() {
  const std::uint64_t turn = position_.totalTaken();
  if (!corpus_.empty() && turn % 2 == 0) {
    return corpusTaken_++ < corpusShare_ ? Series::Corpus : Series::CorpusMutations;
  }
  const bool isTurnOfWords = options_.dictionary ? turn % 3 == 1 : turn % 8 == 7;
  if (!words_.empty() && isTurnOfWords) {
    return Series::Words;
  }
  // Any run costs what a small input earns, so at most every second one is large.
  const std::uint64_t cost = generator::linesOfLargeInput(nextOf(Series::Large).index) + linesPerSmallInput_;
  if (position_.credit >= cost) {
    position_.credit -= cost;
    return Series::Large;
  }
  position_.credit += linesPerSmallInput_;
  return Series::Small;
}

Input InputSupply::inputOf(Ticket ticket) const {
  switch (ticket.series) {
    case Series::Small:
      return generator::smallInputAt(options_.seed, ticket.index);
    case Series::Large:
      return generator::largeInputAt(options_.seed, ticket.index);
    case Series::Words:
      return generator::inputWithWords(words_, options_.seed, ticket.index);
    default:
      return corpusInput(ticket);
  }
}

Input InputSupply::corpusInput(Ticket ticket) const {
  auto choices = generator::Choices::fromSeed(options_.seed, ~ticket.index);
  const bool asItIs = ticket.series == Series::Corpus;
  const std::string& path = corpus_[asItIs ? ticket.index % corpus_.size() : choices.below(corpus_.size())];
  // A fuzzer that is still at work removes files from its folder.
  Input input = pathExists(path) ? readInput(path) : generator::freshInput(choices);
  input.supplyMissingImages();
  if (asItIs) {
    return input;
  }
  return choices.oneIn(4) ? mutateImages(std::move(input), choices) : mutate(std::move(input), choices);
}

}  // namespace datfuzz
