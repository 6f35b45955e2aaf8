#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace neurosis::system {

/// `*` matches any characters, `?` one, and `[a-z]` or `[!a-z]` one that is or is not in a set.
bool matchesName(std::string_view pattern, std::string_view name);

/// Patterns for relative paths, with `/` between the patterns for names and `**` for any number of folders. One that
/// matches a folder matches all that is in it. They are kept as a trie, so thousands cost little more than one.
class Globs {
 public:
  /// `tag` is what `matching` returns for the pattern.
  void add(std::string_view pattern, std::size_t tag = 0);

  /// In rising order, each once.
  std::vector<std::size_t> matching(std::string_view relativePath) const;
  bool empty() const { return nodes_.empty(); }

 private:
  struct Node {
    /// By the pattern for the next name.
    std::map<std::string, std::size_t, std::less<>> children;
    /// The children with wildcards, by a run of plain text that a matching name must hold, and those runs' lengths.
    std::map<std::string, std::vector<std::size_t>, std::less<>> byText;
    std::set<std::size_t> textLengths;
    std::string pattern;
    std::vector<std::size_t> tags;
  };

  std::size_t childFor(std::size_t parent, std::string_view pattern);
  void addMatchingChildren(const Node& node, std::string_view name, std::vector<std::size_t>& reached) const;

  std::vector<Node> nodes_;
};

}  // namespace neurosis::system
