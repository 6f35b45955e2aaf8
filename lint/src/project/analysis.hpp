// Checking one model in its project.
#pragma once

#include "neurosis/change.hpp"
#include "project/fixing.hpp"
#include "project/targets.hpp"

namespace neurosis::cli {

/// What the command line says about rules. It wins over the project's settings.
struct RuleChoices {
  /// From --rule.
  std::vector<std::pair<std::size_t, Level>> levels{};
  /// From --select: for each rule, whether it is to run. Empty without that option.
  std::vector<bool> selected{};
  bool denyLfsPointers = false;
  /// The rules that find wreckage run even if they are not selected, so that no fix removes a wrecked model's records.
  bool guardsFixes = false;

  void applyTo(Settings& settings) const;
  bool turnOff(std::size_t rule) const;
};

struct Request {
  RuleChoices rules{};
  /// The analysis adds the excuses and the earlier versions.
  LintOptions options{};
  /// The fixes are those of `options.gather`. Nothing is saved either way.
  Fixing fixing = Fixing::None;
  /// With `Fixing::Preview`: the one finding to mend, from an analysis of the same bytes.
  const Finding* onlyFixing = nullptr;
  /// In place of the one that the settings name.
  std::optional<Path> baseline{};
  /// A model without entries takes those of a gone model that it looks like.
  bool mayInherit = true;
  /// What is left after fixing is excused up to this level, since the baseline is about to record it.
  Level recordsUpTo = Level::Off;
  /// One for each parent of the commit.
  std::span<const std::unique_ptr<History>> histories{};
  /// Those of an analysis of this model with the same histories. If there are any, they are not read again.
  std::span<const std::shared_ptr<EarlierModel>> earlier{};
};

/// Refers to the snapshot, and to the bytes that were analysed.
struct Analysis {
  Settings settings;
  TextureFinder textures;
  /// Null if there is none, and if it has no entries for the model.
  BaselineFile* baseline = nullptr;
  const Baseline::value_type* entries = nullptr;
  std::vector<std::shared_ptr<EarlierModel>> earlier{};

  /// With `Fixing::Apply` it is about the fixed text. It has sightings if there are or will be entries.
  LintResult result{};
  /// Null if no fix applies.
  std::unique_ptr<const std::string> fixedText{};
  /// By rule, how many findings that text mends.
  std::vector<std::size_t> fixed{};
  /// With `Fixing::Preview`, the edits that lead to it.
  std::vector<Change> changes{};
};

/// Throws `Failure` if the settings are faulty, or a texture cannot be read.
Analysis analyse(Snapshot& snapshot, const Target& target, const Bytes& bytes, const Request& request);

}  // namespace neurosis::cli
