#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "neurosis/fixes.hpp"
#include "neurosis/reader.hpp"
#include "neurosis/settings.hpp"
#include "neurosis/textures.hpp"

namespace neurosis {

/// A hash of what a finding is about, by what is drawn: places, names and values, never numbers or order. It is the
/// same on every platform and in every release. Several findings of a rule may share one. That of a format error is a
/// hash of the whole text, line endings aside.
using Identity = std::uint64_t;

/// A shorter hash that has the numbers of points in place of where they are, and so outlives a move.
using Alias = std::uint32_t;

Identity identityOfText(std::string_view text);

struct Finding {
  std::size_t rule;
  Level level;
  std::optional<Safety> fix;
  Diagnostic diagnostic;
  /// It is about the state of the checkout or the commit, and not about the model.
  bool isTransient = false;
  /// An earlier version had it too.
  bool isOld = false;
  /// How many of the rule's counted findings this one describes.
  std::size_t standsFor = 1;
};

/// All findings of one rule, listed or not.
struct RuleTally {
  std::size_t rule = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t notes = 0;
  std::size_t safeFixes = 0;
  std::size_t unsafeFixes = 0;
  /// How many of the findings are transient, which all have one level.
  std::size_t transient = 0;
  Level transientLevel = Level::Error;
  /// How many of the findings are told as part of another, as the copies are in a model that lists every face twice.
  /// The rule's findings then all have one level.
  std::size_t folded = 0;

  std::size_t& at(Level level) {
    if (level == Level::Error) {
      return errors;
    }
    return level == Level::Warning ? warnings : notes;
  }
  std::size_t total() const { return errors + warnings + notes; }
};

/// A finding without its words.
struct Sighting {
  std::size_t rule = 0;
  Level level = Level::Error;
  Identity identity = 0;
  /// A measure where more is worse, as `budget` has. The identity then says which limit is passed.
  std::optional<double> amount{};
  bool isTransient = false;
  bool isExcused = false;
  /// It stands for a further record of the finding before it.
  bool isCompanion = false;
  /// Only where sightings are recorded or excuses given.
  Alias alias = 0;
};

/// These say that the file holds something else in the model's place.
inline constexpr std::array standInRules{FormatRule::LfsPointer, FormatRule::MergeConflict};

/// The findings of one rule that a baseline excuses. Transient ones and those of `standInRules` never are.
struct Excuse {
  /// Each excuses one finding that has no amount.
  std::vector<Identity> identities{};
  /// Each excuses a finding for as long as its amount is no higher.
  std::vector<std::pair<Identity, double>> ceilings{};
  /// All findings are excused while there are at most this many, transient ones aside.
  std::size_t anyUpTo = 0;
  /// So is every finding at or below this level, as when a baseline is being recorded.
  Level allUpTo = Level::Off;
  /// A finding with such an alias counts as having that identity, if its own is not excused and no other has that one.
  std::vector<std::pair<Alias, Identity>> aliases{};
};

/// A version of the model from before the edit, with the settings and textures of its time.
struct EarlierVersion {
  const Document& document;
  const Settings& settings;
  Textures& textures;
  /// False if no check has let its findings in, as for a model that was excluded. It then makes none old.
  bool wasChecked = true;
};

/// The elements of a rule's findings at one level.
struct Marks {
  std::size_t rule = 0;
  Level level = Level::Error;
  std::size_t findings = 0;
  Elements elements{};
};

/// A finding with its repair, for a caller that chooses among the fixes itself.
struct Observation {
  const Document& document;
  std::size_t rule;
  Level level;
  /// The record that it stands at. No section for one about the whole file.
  std::optional<Section> section;
  Index record;
  std::span<const Edge> edges;
  /// False if it is excused, old and dropped, or of a rule that is only watched.
  bool isShown;
  std::optional<Safety> fix;
  /// Only if there is a fix, and only to be called while it is being observed.
  std::function<void(Fixes&)> repair;
};

struct LintOptions {
  /// Findings of one rule beyond this many are counted, but not described. New and old ones each have this limit.
  std::size_t limitPerRule = unlimited;
  unsigned jobs = 1;
  /// Gathers the safe fixes, or those and the unsafe ones. The limit does not apply to them.
  std::optional<Safety> gather{};
  /// By the rule's index. May be empty.
  std::span<const Excuse> excuses{};
  /// One for each parent of the commit. A finding is old if any of them has it, at the same or a higher level.
  std::span<const EarlierVersion> earlier{};
  /// Old findings are flagged, and otherwise treated like new ones. If false, they are dropped.
  bool keepsOld = false;
  bool recordsSightings = false;
  /// The elements of up to this many findings of each rule are gathered as marks.
  std::size_t markedPerRule = 0;
  /// By level: a further limit on how many findings of one rule are described.
  std::array<std::size_t, 4> limitAt{unlimited, unlimited, unlimited, unlimited};
  /// Is called for every finding, listed or not and shown or not. May be empty.
  std::function<void(const Observation&)> observe{};
  /// By index, rules that run even if they are off. Their findings then go only to `observe`. May be empty.
  std::vector<bool> watched{};
};

struct LintResult {
  Document document{};
  /// By position.
  std::vector<Finding> findings{};
  /// The rules with findings, in the registry's order.
  std::vector<RuleTally> tallies{};
  Fixes fixes{};
  /// Excused findings are left out of the three above, of `old` and of the marks.
  std::vector<RuleTally> excused{};
  /// With `keepsOld` these are in `tallies` as well. Otherwise they are left out, like the excused.
  std::vector<RuleTally> old{};
  /// If asked for: all findings, shown or not, rule by rule.
  std::vector<Sighting> sightings{};
  std::vector<Marks> marks{};
  /// By the rule's index: it was not off, waiting for a whole model or for history, or quieted by an edit's error.
  std::vector<bool> ran{};
};

/// How `lint` reads a text.
ReadOptions readOptionsFor(const LintOptions& options);

/// The result refers to `text`. A document that was read with a lower limit than the options need is read again.
LintResult lint(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options = {});
LintResult lint(Document document, const Settings& settings, Textures& textures, const LintOptions& options = {});

struct FixResult {
  /// Null if no fix applies.
  std::unique_ptr<const std::string> text;
  /// For each rule by index, how many findings were fixed.
  std::vector<std::size_t> fixed;
  /// The check of the fixed text, or of the given one if that is null.
  LintResult remaining;
};

/// Mends the shown findings whose fixes `options.gather` names, and what that leaves behind, until nothing is left.
/// A fix is held back where it would add an error, or a finding of a default rule, `hole` or `non-manifold-edge`.
FixResult fix(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options);

}  // namespace neurosis
