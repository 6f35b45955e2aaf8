#pragma once

#include <functional>
#include <optional>

#include "core/context.hpp"

namespace neurosis {

/// Whether a finding is excused, and whether the earlier version had it too.
struct Verdict {
  bool isExcused = false;
  bool isOld = false;
  /// It is no finding after all, and is counted nowhere.
  bool isVoid = false;
  /// It is counted nowhere, but observed.
  bool isOnlyWatched = false;
};

/// Is asked once about each finding of a rule, in order.
using Judge = std::function<Verdict(const Sighting&)>;

/// Takes the findings of one rule. `describe` returns a `Diagnostic`, and is called only for those that are listed;
/// `repair` adds to a `Fixes`, and is called only when fixes are gathered. A finding without a subject is about the
/// whole file.
class Findings {
 public:
  /// For the context's rule. Without a judge, every finding is new.
  Findings(Context& context, const LintOptions& options, LintResult& result, Judge judge = {});

  Level level() const { return level_; }
  const RuleTally& tally() const { return tally_; }

  template <typename Describe>
  void report(const Describe& describe) {
    report(Subject{}, describe);
  }

  template <typename Describe>
  void report(const Subject& subject, const Describe& describe) {
    add(subject, {level_}, describe);
  }

  template <typename Describe, typename Repair>
  void report(const Describe& describe, std::optional<Safety> fix, const Repair& repair) {
    report(Subject{}, describe, fix, repair);
  }

  template <typename Describe, typename Repair>
  void report(const Subject& subject, const Describe& describe, std::optional<Safety> fix, const Repair& repair) {
    reportAs(level_, subject, describe, fix, repair);
  }

  template <typename Describe>
  void reportAs(Level level, bool isTransient, const Subject& subject, const Describe& describe) {
    add(subject, {level, std::nullopt, isTransient}, describe);
  }

  template <typename Describe, typename Repair>
  void reportAs(Level level, const Subject& subject, const Describe& describe, std::optional<Safety> fix,
                const Repair& repair) {
    add(subject, {level, fix == Safety::Unsafe && !offersUnsafeFixes_ ? std::nullopt : fix}, describe,
        std::cref(repair));
  }

  /// Lists one finding in place of all that were reported so far, which stay counted and fixed. It does nothing if
  /// some are excused or only some are old, since what it says would not be true of the others.
  void listAsOne(const std::function<Diagnostic()>& describe);

  void withholdUnsafeFixes() { offersUnsafeFixes_ = false; }

  /// Adds the tallies to the result.
  void finish();

 private:
  using Repairer = std::function<void(Fixes&)>;

  struct Kind {
    Level level;
    std::optional<Safety> fix{};
    bool isTransient = false;
  };

  /// What is to be done with a finding that has been counted.
  struct Handling {
    bool isOld = false;
    bool isListed = false;
    bool isMarked = false;
  };

  template <typename Describe>
  void add(const Subject& subject, const Kind& kind, const Describe& describe, const Repairer& repair = {}) {
    const Handling handling = count(subject, kind, repair);
    if (handling.isListed || handling.isMarked) {
      keep(subject, kind, handling, handling.isListed || !subject.hasElements() ? describe() : Diagnostic{});
    }
  }

  Verdict judgeOne(const Subject& subject, const Kind& kind, bool isCompanion);
  Verdict judge(const Subject& subject, const Kind& kind);
  Handling count(const Subject& subject, const Kind& kind, const Repairer& repair);
  bool takesPlaceInList(Level level, bool isOld);
  static void countIn(RuleTally& tally, const Kind& kind);
  void keep(const Subject& subject, const Kind& kind, const Handling& handling, Diagnostic diagnostic);
  Marks& marksAt(Level level);

  Context& context_;
  const LintOptions& options_;
  LintResult& result_;
  Judge judge_;
  Level level_;
  bool isFormatRule_;
  bool offersUnsafeFixes_ = true;
  std::size_t firstListed_;
  RuleTally tally_;
  RuleTally excused_;
  RuleTally old_;
  /// How many new and how many old findings are listed, by level.
  std::array<std::array<std::size_t, 4>, 2> listed_{};
};

}  // namespace neurosis
