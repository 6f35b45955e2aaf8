// The options and the output that several commands share.
#pragma once

#include "commands/commands.hpp"
#include "project/targets.hpp"
#include "system/runtime.hpp"

namespace neurosis::cli {

/// These throw `Failure` for a value that will not do.
std::optional<std::size_t> numberOption(const Arguments& arguments, std::string_view option);
unsigned jobsIn(const Arguments& arguments);
bool usesColor(const Arguments& arguments, system::Stream stream);
void forbidTogether(const Arguments& arguments, std::string_view first, std::string_view second);

/// A reader that has gone away, as `head` does, is no failure.
void printOutput(std::string_view text);
void printPatches(std::vector<std::string> patches);
void printError(std::string_view text);
void printRemarks(const Targets& targets);
void printTroubles(std::span<const Trouble> troubles);

}  // namespace neurosis::cli
