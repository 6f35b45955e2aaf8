#pragma once

#include <span>
#include <string>

#include "report/report.hpp"

namespace neurosis::cli {

inline constexpr std::size_t usualLimit = 10;

/// How one report is to look.
struct View {
  /// Findings listed for each rule and file.
  std::size_t limit = usualLimit;
  /// The user chose the limit, and so wants to see that many.
  bool isLimitChosen = false;
  bool color = false;
};

struct ReportFormat {
  std::string_view name;
  std::string (*write)(const Report& report, const View& view);
  /// Its limit where the user gives none.
  std::size_t limit = usualLimit;
  /// It lists no more than this in all, errors first.
  std::size_t limitInRun = unlimited;
  /// It shows meshes and bounds, which take a pass over each model.
  bool needsShape = false;
  /// It draws the models that have findings.
  bool needsScenes = false;
  /// It is for people, so a file of it ends with the summary.
  bool isProse = false;
};

/// Each is defined in a file of its own.
std::span<const ReportFormat* const> reportFormats();

/// Throws `Failure` with the nearest known name.
const ReportFormat& requireFormat(std::string_view name);

/// The closing lines for people: totals for each rule if asked for, what was or could be fixed, and the verdict.
std::string summarize(const Report& report, bool withRules, bool color);

}  // namespace neurosis::cli
