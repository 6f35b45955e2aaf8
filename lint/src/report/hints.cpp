#include "report/hints.hpp"

#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

using CommandWords = std::vector<std::string>;

std::string commandLine(const Invocation& invocation, const CommandWords& options, const CommandWords& paths) {
  CommandWords words{"datlint", "check"};
  words.insert(words.end(), invocation.options.begin(), invocation.options.end());
  words.insert(words.end(), options.begin(), options.end());
  for (const std::string& path : paths) {
    words.push_back(path.size() > 1 && path[0] == '-' ? "./" + path : path);
  }
  return system::shellLine(words);
}

CommandWords pathsFor(const Invocation& invocation, std::span<const FileReport* const> files) {
  constexpr std::size_t fewFiles = 4;
  if (invocation.readsStandardInput || files.empty() || files.size() > std::max(invocation.paths.size(), fewFiles)) {
    return invocation.paths;
  }
  CommandWords paths;
  for (const FileReport* file : files) {
    paths.push_back(invocation.forUser(file->path));
  }
  return paths;
}

}  // namespace

std::string fixCommand(const Report& report, Safety safety, bool isOld, std::span<const FileReport* const> files) {
  const Invocation& invocation = report.invocation;
  CommandWords options;
  if (invocation.revision && !isOld) {
    options = {"--since", *invocation.revision};
  }
  options.emplace_back(invocation.readsStandardInput ? "--diff" : "--fix");
  if (safety == Safety::Unsafe) {
    options.emplace_back("--unsafe-fixes");
  }
  return commandLine(invocation, options, pathsFor(invocation, files));
}

std::string commandWith(const Report& report, const CommandWords& options, std::span<const FileReport* const> files) {
  return commandLine(report.invocation, options, pathsFor(report.invocation, files));
}

std::string checkCommand(const Report& report, const FileReport& file) {
  const FileReport* const only = &file;
  return commandLine(report.invocation, {}, pathsFor(report.invocation, {&only, 1}));
}

}  // namespace neurosis::cli
