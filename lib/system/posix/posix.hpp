// What the POSIX files share.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "system/files.hpp"

namespace neurosis::system {

[[noreturn]] inline void throwLastError() {
  throw std::system_error(errno, std::generic_category());
}

/// Passes on a call's result, or throws its error.
template <typename Result>
Result checked(Result result) {
  if (result < 0) {
    throwLastError();
  }
  return result;
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(checked(number)) {}
  ~Descriptor() {
    if (number_ >= 0) {
      ::close(number_);
    }
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  /// Some file systems report a full disk only here.
  void close() { checked(number_ < 0 ? 0 : ::close(release())); }

 private:
  int number_;
};

/// Goes by the time of the last change, which unlike that of the last write no program can set back.
inline Stamp stampIn(const struct stat& status) {
  return {{status.st_dev, status.st_ino},
          static_cast<std::uint64_t>(status.st_size),
          std::int64_t{status.st_ctim.tv_sec} * 1'000'000'000 + status.st_ctim.tv_nsec};
}

/// With every link followed.
Path realPath(const char* path);

void writeAll(int descriptor, std::string_view bytes);
/// Appends up to `most` bytes with one read. False at the end.
bool readSome(int descriptor, std::string& bytes, std::size_t most);

/// Notes where a file is mapped, so that a fault there can name it. Returns what `forgetMapping` takes.
int rememberMapping(std::string_view bytes, const std::string& printablePath);
void forgetMapping(int slot);

}  // namespace neurosis::system
