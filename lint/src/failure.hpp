#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace neurosis::cli {

/// The job cannot be done. The message is printable, names what is at fault, and has no full stop.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file or folder that could not be handled.
struct Trouble {
  /// From the current folder, and from the repository's root.
  std::string path;
  std::string rootPath;
  /// Printable, and names the path.
  std::string message;
};

enum class Exit : unsigned char { Passed = 0, Failed = 1, Trouble = 2 };

/// "WHAT: why", for the exception that is being handled. One that is a bug is thrown again.
std::string describeFailure(std::string_view what);

/// Runs `work`, and turns what goes wrong into a `Failure` that starts with `what`, such as "cannot read a.dat".
template <typename Work>
decltype(auto) attempt(std::string_view what, const Work& work) {
  try {
    return work();
  } catch (...) {
    throw Failure(describeFailure(what));
  }
}

}  // namespace neurosis::cli
