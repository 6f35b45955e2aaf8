// `datlint server` on standard input and output.
#include <chrono>
#include <condition_variable>
#include <thread>

#include "commands/commands.hpp"
#include "server/server.hpp"
#include "system/runtime.hpp"

namespace neurosis::server {
namespace {

using Clock = std::chrono::steady_clock;

/// Standard input, read on a thread of its own, so that the server can see what has come without waiting for more.
class Inbox {
 public:
  /// The thread keeps its inbox alive: nothing can end its wait for input when the server exits.
  static std::shared_ptr<Inbox> start() {
    auto inbox = std::make_shared<Inbox>();
    std::thread([inbox] { inbox->fill(); }).detach();
    return inbox;
  }

  /// Waits at most so long. Nothing once the input has ended, and all of it was taken.
  std::optional<std::string> take(Clock::duration patience) {
    std::unique_lock lock(lock_);
    const auto hasNews = [&] { return !bytes_.empty() || hasEnded_; };
    if (patience > Clock::duration::zero()) {
      arrived_.wait_for(lock, patience, hasNews);
    }
    return bytes_.empty() && hasEnded_ ? std::nullopt : std::optional(std::exchange(bytes_, {}));
  }

 private:
  void fill() {
    std::string part;
    for (bool isOpen = true; isOpen; part.clear()) {
      try {
        isOpen = system::readInput(part);
      } catch (const std::system_error&) {
        part.clear();
        isOpen = false;
      }
      {
        const std::scoped_lock lock(lock_);
        bytes_ += part;
        hasEnded_ = !isOpen;
      }
      arrived_.notify_one();
    }
  }

  std::mutex lock_;
  std::condition_variable arrived_;
  std::string bytes_;
  bool hasEnded_ = false;
};

/// When to look for changed files: before a check, and twice a second while idle. Where that is slow, as on a network
/// drive, it is done less often, so that it takes a bounded share of the time.
class ReviewSchedule {
 public:
  void reviewIfDue(Server& server) {
    const Clock::time_point start = Clock::now();
    if (start - last_ >= cost_ * busyRatio) {
      server.review();
      last_ = Clock::now();
      cost_ = last_ - start;
    }
  }

  Clock::duration idlePause() const { return std::clamp(cost_ * idleRatio, shortestPause, longestPause); }

 private:
  static constexpr int busyRatio = 10;
  static constexpr int idleRatio = 100;
  static constexpr Clock::duration shortestPause = std::chrono::milliseconds(500);
  static constexpr Clock::duration longestPause = std::chrono::seconds(5);

  Clock::time_point last_;
  Clock::duration cost_{};
};

}  // namespace
}  // namespace neurosis::server

namespace neurosis::cli {

Exit runServer(const Arguments& /*arguments*/) {
  using server::Clock;
  server::Server server(server::watchDisk, system::usableCores());
  server::ReviewSchedule schedule;
  const auto inbox = server::Inbox::start();
  while (!server.hasExited()) {
    const bool wasIdle = !server.hasWork();
    const std::optional<std::string> bytes = inbox->take(wasIdle ? schedule.idlePause() : Clock::duration::zero());
    if (!bytes && wasIdle) {
      break;
    }
    if (wasIdle) {
      schedule.reviewIfDue(server);
    }
    if (bytes && !bytes->empty()) {
      server.receive(*bytes);
    } else {
      server.work();
    }
    system::print(system::Stream::Output, server.takeOutput());
  }
  return server.isShutDown() ? Exit::Passed : Exit::Failed;
}

}  // namespace neurosis::cli
