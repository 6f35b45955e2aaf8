#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <atomic>
#include <cstdio>

#include "system/posix/posix.hpp"

namespace neurosis::system {
namespace {

constexpr mode_t plainMode = 0666;
constexpr int createNew = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;

/// A new file that is removed again unless it is kept.
class Draft {
 public:
  Draft(const Path& path, int descriptor) : path_(path.text()), file_(descriptor) {}
  ~Draft() {
    if (!path_.empty()) {
      unlink(path_.c_str());
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  /// Its name ends in .tmp, so one that a kill leaves behind is never taken for the real file.
  static Draft beside(const Path& target, mode_t mode) {
    static std::atomic<unsigned> serial = 0;
    for (;;) {
      const Path path =
          target.folder() / (".datlint-" + std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
      const int descriptor = open(path.text().c_str(), createNew, mode);
      if (descriptor >= 0 || errno != EEXIST) {
        return {path, descriptor};
      }
    }
  }

  Descriptor& file() { return file_; }
  void keep() { path_.clear(); }
  void keepAs(const Path& target) {
    checked(rename(path_.c_str(), target.text().c_str()));
    keep();
  }

 private:
  std::string path_;
  Descriptor file_;
};

}  // namespace

void writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno == EAGAIN) {
      // Whoever started this program made the stream non-blocking.
      pollfd ready{descriptor, POLLOUT, 0};
      poll(&ready, 1, -1);
    } else if (count >= 0 || errno != EINTR) {
      bytes.remove_prefix(static_cast<std::size_t>(checked(count)));
    }
  }
}

bool isReadOnly(const Path& path) {
  // A rename would get round the file's permissions, and so would the superuser.
  struct stat status{};
  return stat(path.text().c_str(), &status) == 0 &&
         (!S_ISREG(status.st_mode) || (status.st_mode & 0222) == 0 || access(path.text().c_str(), W_OK) != 0);
}

Replaced replaceFile(const Path& path, std::string_view contents, const std::optional<Stamp>& expected) {
  struct stat old{};
  const bool exists = stat(path.text().c_str(), &old) == 0;
  if (expected && (!exists || stampIn(old) != *expected)) {
    return Replaced::ChangedMeanwhile;
  }
  if (isReadOnly(path)) {
    return Replaced::ReadOnly;
  }
  const Path target = exists ? realPath(path.text().c_str()) : path;
  Draft draft = Draft::beside(target, exists ? 0600 : plainMode);
  const int file = draft.file().get();
  writeAll(file, contents);
  if (exists) {
    // Only the superuser may give a file away; others keep at least its group where they can.
    [[maybe_unused]] const bool sameGroup =
        fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
    checked(fchmod(file, old.st_mode & 07777));
  }
  checked(fsync(file));
  draft.file().close();
  if (expected && (stat(target.text().c_str(), &old) != 0 || stampIn(old) != *expected)) {
    return Replaced::ChangedMeanwhile;
  }
  draft.keepAs(target);
  return Replaced::Done;
}

void writeFile(const Path& path, std::string_view contents) {
  // Opened without waiting, so that a FIFO which nobody reads is an error and no hang.
  Descriptor file(open(path.text().c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_CLOEXEC, plainMode));
  writeAll(file.get(), contents);
  file.close();
}

bool createFile(const Path& path, std::string_view contents, bool executable) {
  const int descriptor = open(path.text().c_str(), createNew, executable ? 0777 : plainMode);
  if (descriptor < 0 && errno == EEXIST) {
    return false;
  }
  Draft draft(path, descriptor);
  writeAll(descriptor, contents);
  draft.file().close();
  draft.keep();
  return true;
}

void createFolder(const Path& path) {
  if (mkdir(path.text().c_str(), 0777) != 0 && errno != EEXIST) {
    throwLastError();
  }
}

FolderLock::FolderLock(const Path& folder, IfTaken ifTaken)
    : handle_(checked(open(folder.text().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))) {
  int result = 0;
  do {
    result = flock(static_cast<int>(handle_), LOCK_EX | (ifTaken == IfTaken::Wait ? 0 : LOCK_NB));
  } while (result != 0 && errno == EINTR);
  // A file system without locks must not stop all work on it.
  isHeld_ = result == 0 || errno != EWOULDBLOCK;
}

FolderLock::~FolderLock() {
  close(static_cast<int>(handle_));
}

}  // namespace neurosis::system
