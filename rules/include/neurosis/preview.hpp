#pragma once

#include <memory>
#include <string>
#include <vector>

#include "neurosis/change.hpp"
#include "neurosis/lint.hpp"

namespace neurosis {

/// What `fix` would do, for a text that is to stay as it is.
struct FixPreview {
  /// Null if no fix applies.
  std::unique_ptr<const std::string> text;
  /// For each rule by index, how many findings would be fixed.
  std::vector<std::size_t> fixed;
  /// From the given text to the fixed one.
  std::vector<Change> changes;
  /// The check of the given text.
  LintResult original;
};

FixPreview previewFixes(std::string_view text, const Settings& settings, Textures& textures,
                        const LintOptions& options);

/// The same for one finding that `lint` gave with these options, and for what mending it leaves behind. Format errors
/// of one rule are mended together.
FixPreview previewFix(std::string_view text, const Settings& settings, Textures& textures, LintOptions options,
                      const Finding& finding);

}  // namespace neurosis
