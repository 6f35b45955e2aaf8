#include "datfuzz/progress.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>

#include "datfuzz/text.hpp"

namespace datfuzz {

bool Progress::isDue() const {
  return sinceShown_.seconds() > (onTerminal_ ? 0.1 : 10);
}

void Progress::show(std::string_view status) {
  clear();
  std::fputs(fmt::format("{}{}", status, onTerminal_ ? "" : "\n").c_str(), stderr);
  shown_ = onTerminal_ ? status.size() : 0;
  sinceShown_ = {};
}

void Progress::say(std::string_view message) {
  clear();
  std::fputs(printableLines(message).c_str(), stderr);
}

void Progress::clear() {
  if (shown_ > 0) {
    std::fputs(fmt::format("\r{:{}}\r", "", shown_).c_str(), stderr);
    shown_ = 0;
  }
}

void printReport(std::string_view text) {
  try {
    neurosis::system::print(neurosis::system::Stream::Output, text);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write to standard output");
  }
}

}  // namespace datfuzz
