#include "project/texture_search.hpp"

#include <algorithm>

#include "neurosis/text.hpp"
#include "project/model_name.hpp"

namespace neurosis::cli {
namespace {

constexpr std::string_view textureSeparators = "/\\";
/// Up to this many folders are simply tried in turn.
constexpr std::size_t fewFolders = 8;

bool namesAnEntry(std::string_view part) {
  return !part.empty() && part != "." && part != "..";
}

/// Links can lead to one entry by many spellings. The exact one is kept, else the first.
void keepEachOnce(std::vector<TextureMatch>& matches) {
  std::unordered_map<std::string, std::size_t> places;
  std::vector<TextureMatch> distinct;
  for (TextureMatch& match : matches) {
    const auto [place, isNew] = places.emplace(match.path.text(), distinct.size());
    if (isNew) {
      distinct.push_back(std::move(match));
    } else if (match.isExact) {
      distinct[place->second] = std::move(match);
    }
  }
  matches = std::move(distinct);
}

}  // namespace

TextureSearch::TextureSearch(Source& source, const std::vector<Path>& folders, IsAllowed isAllowed)
    : source_(source), isAllowed_(std::move(isAllowed)) {
  for (const Path& folder : folders) {
    if (isAllowed_(folder)) {
      roots_.found.push_back({folder, EntryKind::Folder});
    } else {
      roots_.linksOut = true;
    }
  }
}

std::vector<const TextureMatch*> TextureSearch::foldersToTry(const TextureMatches& from, std::string_view done,
                                                             std::string_view entry) {
  const auto allFolders = [&] {
    std::vector<const TextureMatch*> folders;
    for (const TextureMatch& match : from.found) {
      if (match.kind == EntryKind::Folder) {
        folders.push_back(&match);
      }
    }
    return folders;
  };
  if (from.found.size() <= fewFolders || !namesAnEntry(entry)) {
    return allFolders();
  }
  const EntryIndex& index = indexes_.get(std::string(done), [&] {
    EntryIndex byName;
    for (const TextureMatch* folder : allFolders()) {
      for (const Entry& each : source_.list(folder->path).entries) {
        byName[foldCase(each.name)].push_back(folder);
      }
    }
    return byName;
  });
  const auto holders = index.find(foldCase(entry));
  return holders == index.end() ? std::vector<const TextureMatch*>() : holders->second;
}

/// `step` is one name with the separator after it, if there is one.
TextureMatches TextureSearch::advance(const TextureMatches& from, std::string_view done, std::string_view step) {
  const std::string_view part = step.substr(0, step.find_first_of(textureSeparators));
  TextureMatches next{{}, from.linksOut, from.climbsOut};
  const auto take = [&](const TextureMatch& folder, std::string_view spelling, Destination destination) {
    const bool isExact = folder.isExact && spelling == part;
    if (!isAllowed_(destination.path)) {
      (part == ".." ? next.climbsOut : next.linksOut) |= isExact;
    } else if (destination.kind && destination.kind != EntryKind::Link) {
      next.found.push_back({std::move(destination.path), *destination.kind,
                            std::string(folder.spelling).append(spelling).append(step.substr(part.size())), isExact});
    }
  };
  for (const TextureMatch* folder : foldersToTry(from, done, part)) {
    if (!namesAnEntry(part)) {
      take(*folder, part, {folder->path.resolve(part), EntryKind::Folder});
      continue;
    }
    for (const Entry* entry : source_.entriesLike(folder->path, part)) {
      take(*folder, entry->name,
           entry->kind == EntryKind::Link ? source_.follow(folder->path, entry->name)
                                          : Destination{folder->path / entry->name, entry->kind});
    }
  }
  if (next.found.size() > 1) {
    keepEachOnce(next.found);
  }
  return next;
}

const TextureMatches& TextureSearch::walk(std::string_view name, TextureMatches& scratch) {
  // No system has longer paths.
  constexpr std::size_t longestName = 4096;
  const TextureMatches* reached = name.size() <= longestName ? &roots_ : &scratch;
  for (std::size_t begin = 0; begin <= name.size() && !reached->found.empty();) {
    const std::size_t end = std::min(name.find_first_of(textureSeparators, begin), name.size()) + 1;
    const auto next = [&] { return advance(*reached, name.substr(0, begin), name.substr(begin, end - begin)); };
    // The key of the last step ends in NUL, which tells "art/" the folder from "art/" on the way to a file.
    const auto key = [&] { return std::string(name.substr(0, end)).append(end > name.size() ? 1 : 0, '\0'); };
    if (reached->found.size() > fewFolders) {
      reached = &steps_.get(key(), next);
    } else if (scratch = next(); scratch.found.size() > fewFolders) {
      reached = &steps_.get(key(), [&] { return std::move(scratch); });
    } else {
      reached = &scratch;
    }
    begin = end;
  }
  return *reached;
}

TextureMatches TextureSearch::find(std::string_view name) {
  TextureMatches scratch;
  const TextureMatches& all = walk(name, scratch);
  const auto exact = std::ranges::find_if(all.found, &TextureMatch::isExact);
  if (exact != all.found.end()) {
    return {{*exact}};
  }
  // Two are enough to show that the name is ambiguous.
  const auto end = all.found.begin() + std::min<std::ptrdiff_t>(std::ssize(all.found), 2);
  return {{all.found.begin(), end}, all.linksOut, all.climbsOut};
}

std::string TextureSearch::suggest(std::string_view name) {
  const std::string_view file = name.substr(name.find_last_of(textureSeparators) + 1);
  const std::string folders(name.substr(0, name.size() - file.size()));
  const NearNames& names = nearNames_.get(folders, [&] {
    std::vector<std::string_view> files;
    TextureMatches scratch;
    for (const TextureMatch& folder : walk(folders, scratch).found) {
      for (const Entry& entry : source_.list(folder.path).entries) {
        if (folder.isExact && entry.kind != EntryKind::Folder && !isModelName(entry.name)) {
          files.emplace_back(entry.name);
        }
      }
    }
    return NearNames(std::move(files));
  });
  if (const std::string_view near = names.nearestTo(file); !near.empty()) {
    return folders + std::string(near);
  }
  // The file may be there without the folders.
  const TextureMatches bare = folders.empty() ? TextureMatches() : find(file);
  return !bare.found.empty() && bare.found[0].kind == EntryKind::File ? bare.found[0].spelling : "";
}

}  // namespace neurosis::cli
