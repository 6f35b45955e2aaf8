#include "system/glob.hpp"

#include <algorithm>
#include <optional>

#include "neurosis/text.hpp"

namespace neurosis::system {
namespace {

constexpr std::string_view anyFolders = "**";

Character takeCharacter(std::string_view& text) {
  const Character character = firstCharacter(text);
  text.remove_prefix(character.bytes.size());
  return character;
}

/// The length of the `[...]` that a pattern starts with, or 0 if it starts with none. In `[]a]`, `]` is a member.
std::size_t setLength(std::string_view pattern) {
  const bool isNegated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t end = pattern.starts_with('[') ? pattern.find(']', isNegated ? 3 : 2) : std::string_view::npos;
  return end == std::string_view::npos ? 0 : end + 1;
}

bool isInSet(std::string_view members, const Character& character) {
  const bool isNegated = members.starts_with('!') || members.starts_with('^');
  members.remove_prefix(isNegated ? 1 : 0);
  while (!members.empty()) {
    const Character low = takeCharacter(members);
    Character high = low;
    if (members.size() > 1 && members[0] == '-') {
      members.remove_prefix(1);
      high = takeCharacter(members);
    }
    if (low.codePoint <= character.codePoint && character.codePoint <= high.codePoint) {
      return !isNegated;
    }
  }
  return isNegated;
}

/// Removes what stands for one character from the front of the pattern.
bool takeMatch(std::string_view& pattern, const Character& character) {
  if (const std::size_t length = setLength(pattern); length > 0) {
    const std::string_view members = pattern.substr(1, length - 2);
    pattern.remove_prefix(length);
    return isInSet(members, character);
  }
  const std::string_view wanted = takeCharacter(pattern).bytes;
  return wanted == "?" || wanted == character.bytes;
}

/// The text between the wildcards. There is one run only if there is no wildcard.
std::vector<std::string_view> plainRuns(std::string_view pattern) {
  std::vector<std::string_view> runs;
  for (std::size_t at = 0; at < pattern.size();) {
    const std::size_t wildcard = pattern[at] == '*' || pattern[at] == '?' ? 1 : setLength(pattern.substr(at));
    if (wildcard == 0) {
      ++at;
      continue;
    }
    runs.push_back(pattern.substr(0, at));
    pattern.remove_prefix(at + wildcard);
    at = 0;
  }
  runs.push_back(pattern);
  return runs;
}

void sortDistinct(std::vector<std::size_t>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

}  // namespace

bool matchesName(std::string_view pattern, std::string_view name) {
  // After a mismatch, the last `*` takes one character more.
  std::optional<std::string_view> afterStar;
  std::string_view leftToStar;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      afterStar = pattern;
      leftToStar = name;
    } else if (pattern.empty() || !takeMatch(pattern, takeCharacter(name))) {
      if (!afterStar) {
        return false;
      }
      takeCharacter(leftToStar);
      pattern = *afterStar;
      name = leftToStar;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::size_t Globs::childFor(std::size_t parent, std::string_view pattern) {
  Node& node = nodes_[parent];
  const auto [known, isNew] = node.children.emplace(pattern, nodes_.size());
  const std::size_t child = known->second;
  if (!isNew) {
    return child;
  }
  if (const std::vector<std::string_view> runs = plainRuns(pattern); runs.size() > 1 && pattern != anyFolders) {
    // The rarest run tells this pattern from its siblings best: "-12.dat" in "rock*-12.dat".
    const std::string_view rarest = std::ranges::min(runs, {}, [&](std::string_view run) {
      const auto users = node.byText.find(run);
      return std::pair(run.empty(), users == node.byText.end() ? 0 : users->second.size());
    });
    node.byText[std::string(rarest)].push_back(child);
    node.textLengths.insert(rarest.size());
  }
  nodes_.emplace_back().pattern = pattern;
  return child;
}

void Globs::add(std::string_view pattern, std::size_t tag) {
  nodes_.resize(std::max<std::size_t>(nodes_.size(), 1));
  std::size_t node = 0;
  for (const std::string_view part : split(pattern, "/")) {
    if (!part.empty() && part != "." && (part != anyFolders || nodes_[node].pattern != anyFolders)) {
      node = childFor(node, part);
    }
  }
  nodes_[node].tags.push_back(tag);
}

void Globs::addMatchingChildren(const Node& node, std::string_view name, std::vector<std::size_t>& reached) const {
  const auto tryChild = [&](std::size_t child) {
    if (matchesName(nodes_[child].pattern, name)) {
      reached.push_back(child);
    }
  };
  if (const auto plain = node.children.find(name); plain != node.children.end()) {
    tryChild(plain->second);
  }
  for (const std::size_t length : node.textLengths) {
    for (std::size_t at = 0; at + length <= name.size() && (length > 0 || at == 0); ++at) {
      if (const auto users = node.byText.find(name.substr(at, length)); users != node.byText.end()) {
        std::ranges::for_each(users->second, tryChild);
      }
    }
  }
}

std::vector<std::size_t> Globs::matching(std::string_view relativePath) const {
  std::vector<std::size_t> tags;
  std::vector<std::size_t> reached(empty() ? 0 : 1);
  const auto arrive = [&] {
    // `**` may stand for no folder at all.
    for (std::size_t index = 0; index < reached.size(); ++index) {
      const auto& children = nodes_[reached[index]].children;
      if (const auto skip = children.find(anyFolders); skip != children.end()) {
        reached.push_back(skip->second);
      }
    }
    sortDistinct(reached);
    for (const std::size_t node : reached) {
      tags.insert(tags.end(), nodes_[node].tags.begin(), nodes_[node].tags.end());
    }
  };
  arrive();
  std::vector<std::size_t> next;
  for (const std::string_view name : split(reached.empty() ? "" : relativePath, "/")) {
    next.clear();
    for (const std::size_t node : reached) {
      if (nodes_[node].pattern == anyFolders) {
        next.push_back(node);
      }
      addMatchingChildren(nodes_[node], name, next);
    }
    reached.swap(next);
    arrive();
  }
  sortDistinct(tags);
  return tags;
}

}  // namespace neurosis::system
