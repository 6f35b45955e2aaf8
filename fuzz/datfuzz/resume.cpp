#include "datfuzz/resume.hpp"

#include <fmt/format.h>

#include "datfuzz/files.hpp"
#include "datfuzz/json.hpp"

namespace datfuzz {
namespace {

std::string bookmarkName(const InputOptions& options) {
  return fmt::format("seed {}, shard {}/{}", options.seed, options.shard.index + 1, options.shard.count);
}

Json readBookmarks(const std::string& path) {
  return pathExists(path) ? Json::parse(readFile(path)) : Json::object();
}

/// A ticket is written as one number.
template <typename Tickets>
Json numbersOf(const Tickets& tickets) {
  Json numbers = Json::array();
  for (const Ticket ticket : tickets) {
    numbers.push_back(ticket.index * seriesCount + static_cast<std::uint64_t>(ticket.series));
  }
  return numbers;
}

std::vector<Ticket> ticketsOf(const Json& numbers) {
  std::vector<Ticket> tickets;
  for (const std::uint64_t number : numbers) {
    tickets.push_back({static_cast<Series>(number % seriesCount), number / seriesCount});
  }
  return tickets;
}

}  // namespace

Bookmark readBookmark(const std::string& path, const InputOptions& options) {
  try {
    const Json entry = readBookmarks(path).value(bookmarkName(options), Json());
    if (entry.is_null()) {
      return {};
    }
    const std::vector<Ticket> owed = ticketsOf(entry.at("owed"));
    Bookmark bookmark{{entry.at("taken").get<decltype(Position::taken)>(),
                       entry.at("credit"),
                       entry.at("dictionary"),
                       {owed.begin(), owed.end()}}};
    for (const auto& failure : entry.at("stopped").items()) {
      bookmark.stopped[failure.key()] = ticketsOf(failure.value());
    }
    return bookmark;
  } catch (const Json::exception&) {
    throw std::runtime_error(fmt::format("'{}' is damaged; remove it to start from the first input", path));
  }
}

void saveBookmark(const std::string& path, const InputOptions& options, const Bookmark& bookmark) {
  Json stopped = Json::object();
  for (const auto& [id, tickets] : bookmark.stopped) {
    stopped[id] = numbersOf(tickets);
  }
  Json bookmarks = readBookmarks(path);
  bookmarks[bookmarkName(options)] = {{"taken", bookmark.position.taken},
                                      {"credit", bookmark.position.credit},
                                      {"dictionary", bookmark.position.dictionaryFingerprint},
                                      {"owed", numbersOf(bookmark.position.owed)},
                                      {"stopped", stopped}};
  saveFile(path, dumped(bookmarks, -1));
}

}  // namespace datfuzz
