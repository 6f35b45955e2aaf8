// The findings that a project has agreed to live with, for each model and rule.
#pragma once

#include <compare>
#include <map>
#include <string>
#include <string_view>

#include "neurosis/lint.hpp"

namespace neurosis::cli {

struct RecordedFinding {
  Identity identity = 0;
  Alias alias = 0;

  std::strong_ordering operator<=>(const RecordedFinding&) const = default;
};

struct BaselineEntry {
  /// Both sorted.
  std::vector<RecordedFinding> findings{};
  std::vector<std::pair<Identity, double>> ceilings{};
  /// The model's `Likeness` as text, by which it is known under another name.
  std::string likeness{};

  /// An entry of version 1 has only these: a count and, for a format rule, a hash of the file's contents.
  std::size_t anyUpTo = 0;
  std::string contents{};

  std::size_t count() const { return findings.size() + ceilings.size() + anyUpTo; }
  bool operator==(const BaselineEntry&) const = default;
};

/// By rule name.
using FileBaseline = std::map<std::string, BaselineEntry, std::less<>>;
/// By printable path, from the baseline's own folder.
using Baseline = std::map<std::string, FileBaseline, std::less<>>;

/// An empty text is an empty baseline. Throws `Failure`, which starts with `name`.
Baseline parseBaseline(std::string_view text, std::string_view name);
std::string writeBaseline(const Baseline& baseline);

/// Sixteen hexadecimal digits.
std::string identityText(Identity identity);

}  // namespace neurosis::cli
