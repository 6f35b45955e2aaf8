#pragma once

#include <functional>

#include "config/nearest.hpp"
#include "source/source.hpp"

namespace neurosis::cli {

/// An entry that a texture's name leads to.
struct TextureMatch {
  /// With its links followed.
  Path path;
  EntryKind kind;
  /// The name with the letters of the entries that it matched, and whether those are its own.
  std::string spelling{};
  bool isExact = true;
};

struct TextureMatches {
  /// In the order of the folders, each entry once.
  std::vector<TextureMatch> found{};
  /// As it is spelled, the name passes through a link out of the project, or climbs out of it by `..`.
  bool linksOut = false;
  bool climbsOut = false;
};

/// Looks for names in some folders at once, one step at a time and in every letter case, so that neither `..` nor a
/// link can lead out of the project. A name costs about the same for thousands of folders as for one.
class TextureSearch {
 public:
  using IsAllowed = std::function<bool(const Path&)>;

  /// The folders have their links followed.
  TextureSearch(Source& source, const std::vector<Path>& folders, IsAllowed isAllowed);

  /// `name` may separate folders with `/` or `\`. It finds the first exact match, else up to two others.
  TextureMatches find(std::string_view name);
  /// A file whose name is nearly that, or nothing.
  std::string suggest(std::string_view name);

 private:
  /// For each folded name, the folders that have such an entry.
  using EntryIndex = std::unordered_map<std::string, std::vector<const TextureMatch*>>;

  const TextureMatches& walk(std::string_view name, TextureMatches& scratch);
  TextureMatches advance(const TextureMatches& from, std::string_view done, std::string_view step);
  std::vector<const TextureMatch*> foldersToTry(const TextureMatches& from, std::string_view done,
                                                std::string_view entry);

  Source& source_;
  IsAllowed isAllowed_;
  TextureMatches roots_;
  /// By the part of a name that leads there. The first two are kept only where many folders are reached.
  Memo<TextureMatches> steps_;
  Memo<EntryIndex> indexes_;
  Memo<NearNames> nearNames_;
};

}  // namespace neurosis::cli
