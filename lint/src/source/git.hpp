// Asking git.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "system/path.hpp"
#include "system/process.hpp"

namespace neurosis::cli {

/// Runs git at the top of one work tree. It never downloads.
class Git {
 public:
  /// Ignores the environment of a hook, which may be about another repository.
  explicit Git(system::Path workTree) : Git(std::move(workTree), false) {}
  /// For the repository that this program was started in, with the environment that a hook was given.
  static Git here();

  std::unique_ptr<system::Process> start(const std::vector<std::string>& arguments) const;
  std::string ask(const std::vector<std::string>& arguments) const;

 private:
  Git(system::Path folder, bool keepsEnvironment) : folder_(std::move(folder)), keepsEnvironment_(keepsEnvironment) {}

  system::Path folder_;
  bool keepsEnvironment_;
};

/// Waits for the output. Throws `Failure`, with git's own words, if it did not succeed.
std::string answerOf(system::Process& git);

/// The parts of an answer that are not empty.
std::vector<std::string_view> recordsIn(std::string_view answer, char terminator = '\0');

}  // namespace neurosis::cli
