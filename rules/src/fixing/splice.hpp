#pragma once

#include <array>
#include <charconv>
#include <string>
#include <vector>

#include "neurosis/change.hpp"

namespace neurosis {

/// A range of a text, with replacements made from left to right.
class Splice {
 public:
  Splice() = default;
  Splice(std::string_view original, bool keepsChanges)
      : original_(original), rest_(original), keepsChanges_(keepsChanges) {}

  /// The replacements from here to the next call make one change.
  void startChange() { extendsChange_ = false; }

  /// `part` is a view into the range.
  void replace(std::string_view part, std::string_view replacement) {
    if (!isChanged_) {
      isChanged_ = true;
      copy_.reserve(rest_.size() + rest_.size() / 16);
    }
    const auto kept = static_cast<std::size_t>(part.data() - rest_.data());
    copy_.append(rest_.substr(0, kept)).append(replacement);
    rest_.remove_prefix(kept + part.size());
    if (keepsChanges_) {
      const auto end = static_cast<Offset>(copy_.size());
      record({spanOf(original_, part), {static_cast<Offset>(end - replacement.size()), end}});
    }
  }

  void replace(std::string_view part, Index value) {
    std::array<char, 12> digits;
    replace(part, {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
  }

  std::string_view finish() { return isChanged_ ? copy_ += rest_ : rest_; }

  /// Offsets count from the start of the range.
  const std::vector<Change>& changes() const { return changes_; }

 private:
  void record(const Change& change) {
    if (extendsChange_) {
      changes_.back().before.end = change.before.end;
      changes_.back().after.end = change.after.end;
    } else {
      changes_.push_back(change);
    }
    extendsChange_ = true;
  }

  std::string_view original_;
  std::string_view rest_;
  std::string copy_;
  std::vector<Change> changes_;
  bool keepsChanges_ = false;
  bool isChanged_ = false;
  bool extendsChange_ = false;
};

}  // namespace neurosis
