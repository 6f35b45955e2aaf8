#pragma once

#include <string_view>

#include "datfuzz/stopwatch.hpp"
#include "system/runtime.hpp"

namespace datfuzz {

/// Standard error: one line that is redrawn on a terminal, and repeated now and then in a log.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  bool isDue() const;
  void show(std::string_view status);
  /// A line that stays.
  void say(std::string_view message);
  void clear();

 private:
  bool onTerminal_ = neurosis::system::isTerminal(neurosis::system::Stream::Error);
  std::size_t shown_ = 0;
  Stopwatch sinceShown_;
};

/// To standard output. Unlike progress, it must not be lost, so a failure throws.
void printReport(std::string_view text);

}  // namespace datfuzz
