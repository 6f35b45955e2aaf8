// Checking, and fixing, the models of a run.
#pragma once

#include "commands/baselines.hpp"
#include "report/report.hpp"

namespace neurosis::cli {

struct CheckPlan {
  RuleChoices rules{};
  std::optional<Level> failOn{};
  /// For each rule and file: the most that any report lists, and the most that any lists of every file.
  std::size_t limit = 0;
  std::size_t limitInEveryFile = 0;
  /// The most that the other reports list in all.
  std::size_t limitInRun = 1;
  bool needsShape = false;
  bool needsScenes = false;
  unsigned jobs = 1;
  Fixing fixing = Fixing::None;
  Safety fixesUpTo = Safety::Safe;
  BaselineMode baselineMode = BaselineMode::Use;
};

struct CheckRun {
  Report report;
  std::vector<std::string> patches{};
  /// Lines for standard error.
  std::string remarks{};
};

CheckRun checkModels(Session& session, Outputs& outputs, const CheckPlan& plan);

}  // namespace neurosis::cli
