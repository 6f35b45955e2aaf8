#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "source/git.hpp"
#include "source/source.hpp"

namespace neurosis::cli {

/// Reads git's objects, and the files that Git LFS has stored for those that are pointers.
class Blobs {
 public:
  explicit Blobs(Git git);

  /// A pointer comes back as it is if its file has not been fetched.
  Bytes read(std::string_view id);
  /// Ends git. The next `read` starts it again.
  void rest();

 private:
  struct Channel {
    std::mutex lock;
    std::unique_ptr<system::Process> git;
  };

  /// The line that git sends before an object.
  std::string ask(Channel& channel, std::string_view id);
  Bytes readRaw(std::string_view id);

  Git git_;
  /// Two, so that one unpacks while the other's answer is used.
  std::array<Channel, 2> channels_;
  std::atomic<unsigned> turn_ = 0;
  std::atomic<bool> hasGitStopped_ = false;
  Once<std::set<std::string, std::less<>>> fetched_;
  Once<Path> lfsStore_;
};

}  // namespace neurosis::cli
