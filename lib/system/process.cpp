// The part of running a process that is the same on every system.
#include "system/process.hpp"

#include <system_error>
#include <utility>

namespace neurosis::system {

void Process::awaitOutput() {
  if (!collect()) {
    throw std::system_error(std::make_error_code(std::errc::broken_pipe));
  }
}

void Process::limitErrors() {
  constexpr std::size_t kept = std::size_t{128} << 10;
  if (errors.size() > 4 * kept) {
    errors.replace(kept, errors.size() - 2 * kept, "\n[...]\n");
  }
}

std::string Process::readLine() {
  while (output.find('\n') == std::string::npos) {
    awaitOutput();
  }
  std::string line = read(output.find('\n') + 1);
  line.pop_back();
  return line;
}

std::string Process::read(std::size_t size) {
  constexpr std::size_t pipeful = std::size_t{1} << 16;
  output.reserve(size + pipeful);
  while (output.size() < size) {
    awaitOutput();
  }
  if (size <= pipeful) {
    std::string part = output.substr(0, size);
    output.erase(0, size);
    return part;
  }
  // A large part is moved out, and the little that follows it copied.
  std::string part = std::exchange(output, output.substr(size));
  part.resize(size);
  return part;
}

Ending Process::finish() {
  closeInput();
  while (collect()) {
  }
  return awaitEnd();
}

}  // namespace neurosis::system
