// Whole commands for a reader to copy.
#pragma once

#include <span>

#include "report/report.hpp"

namespace neurosis::cli {

/// Mends the new, or else the old, findings of these files that have a fix of this safety.
std::string fixCommand(const Report& report, Safety safety, bool isOld, std::span<const FileReport* const> files);

/// The run's own command without its history, with an option added. If files are given, it is about those.
std::string commandWith(const Report& report, const std::vector<std::string>& options,
                        std::span<const FileReport* const> files = {});

/// Lists all findings of a file, old ones too.
std::string checkCommand(const Report& report, const FileReport& file);

}  // namespace neurosis::cli
