#include "source/source.hpp"

#include <algorithm>
#include <system_error>

#include "neurosis/text.hpp"

namespace neurosis::cli {

Bytes Source::read(const Path& path) {
  {
    const std::scoped_lock lock(readLock_);
    pathsRead_.push_back(path);
  }
  return contentsOf(path);
}

std::vector<Path> Source::pathsRead() {
  const std::scoped_lock lock(readLock_);
  return pathsRead_;
}

const Listing& Source::list(const Path& folder) {
  return listings_.get(folder.text(), [&] {
    Listing listing;
    try {
      listing.entries = entriesOf(folder);
    } catch (const std::system_error& error) {
      listing.problem = error.code().message();
    }
    std::ranges::sort(listing.entries, {}, &Entry::name);
    return listing;
  });
}

std::vector<const Entry*> Source::entriesLike(const Path& folder, std::string_view name) {
  const auto& folded = foldedListings_.get(folder.text(), [&] {
    const std::vector<Entry>& entries = list(folder).entries;
    std::unordered_multimap<std::string, const Entry*> byName(entries.size());
    for (const Entry& entry : entries) {
      byName.emplace(foldCase(entry.name), &entry);
    }
    return byName;
  });
  std::vector<const Entry*> matches;
  for (auto [match, end] = folded.equal_range(foldCase(name)); match != end; ++match) {
    matches.push_back(match->second);
  }
  std::ranges::sort(matches);
  return matches;
}

bool Source::isInOtherCase(const Path& folder, std::string_view written) {
  const Path::Route route = folder.route(written);
  if (route.start != folder) {
    return false;
  }
  Path above = folder;
  for (const std::string_view step : route.steps) {
    if (step != ".." && kindOf(above / step)) {
      // A file that another run has only just made is in the listing under no name.
      const std::vector<const Entry*> alike = entriesLike(above, step);
      if (!alike.empty() && std::ranges::count(alike, step, &Entry::name) == 0) {
        return true;
      }
    }
    above = above.resolve(step);
  }
  return false;
}

Destination Source::follow(const Path& folder, std::string_view written) {
  // Linux's own limits.
  constexpr std::size_t mostLinks = 40;
  constexpr std::size_t longestPath = 4096;
  Destination walk;
  std::vector<std::string> pending;
  const auto setOut = [&](const Path& from, std::string_view path) {
    const Path::Route route = from.route(path.substr(0, std::min(path.find('\0'), longestPath)));
    pending.insert(pending.end(), route.steps.rbegin(), route.steps.rend());
    walk.path = route.start;
    walk.kind = EntryKind::Folder;
  };
  setOut(folder, written);
  while (!pending.empty() && walk.kind != EntryKind::Link) {
    walk.path = pending.back() == ".." ? walk.path.folder() : walk.path / pending.back();
    pending.pop_back();
    walk.kind = kindOf(walk.path);
    if (walk.kind == EntryKind::Link && walk.links.size() < mostLinks) {
      walk.links.push_back(walk.path);
      setOut(walk.path.folder(), readLink(walk.path));
    }
  }
  return walk;
}

}  // namespace neurosis::cli
