#include "source/git.hpp"

#include <algorithm>

#include "failure.hpp"
#include "neurosis/text.hpp"
#include "system/files.hpp"
#include "system/runtime.hpp"

namespace neurosis::cli {

Git Git::here() {
  // In a linked work tree a hook gets GIT_DIR alone, and git then takes the folder that it starts in for the top.
  const system::Path current = system::currentFolder();
  std::optional<system::Path> top = system::environment("GIT_WORK_TREE") ? std::nullopt : std::optional(current);
  while (top && !system::kindOf(*top / ".git")) {
    top = top->parent();
  }
  return {top.value_or(current), true};
}

std::unique_ptr<system::Process> Git::start(const std::vector<std::string>& arguments) const {
  system::Launch launch{{"git", "-C", folder_.text(), "-c", "protocol.allow=never", "-c", "core.fsmonitor=false"},
                        {"GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS", "GIT_ICASE_PATHSPECS",
                         "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS"}};
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  if (!keepsEnvironment_) {
    launch.environment.insert(launch.environment.end(),
                              {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"});
  }
  return attempt("cannot run git", [&] { return std::make_unique<system::Process>(launch); });
}

std::string Git::ask(const std::vector<std::string>& arguments) const {
  return answerOf(*start(arguments));
}

std::string answerOf(system::Process& git) {
  if (!git.finish().succeeded()) {
    // Any number of warnings may come before the cause.
    const std::size_t cause = git.errors.find("fatal: ");
    const std::string_view words = std::string_view(git.errors).substr(cause == std::string::npos ? 0 : cause);
    throw Failure("git failed: " + printable(words.substr(0, words.find_first_of("\r\n"))));
  }
  return std::move(git.output);
}

std::vector<std::string_view> recordsIn(std::string_view answer, char terminator) {
  std::vector<std::string_view> records = split(answer, {&terminator, 1});
  std::erase(records, "");
  return records;
}

}  // namespace neurosis::cli
