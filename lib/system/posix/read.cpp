#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>

#include "neurosis/text.hpp"
#include "system/posix/posix.hpp"
#include "system/refusal.hpp"

namespace neurosis::system {
namespace {

/// From here on, mapping costs less than the fresh pages that reading needs.
constexpr std::uint64_t smallestMapped = std::uint64_t{256} << 10;

EntryKind kindOfMode(mode_t mode) {
  if (S_ISREG(mode)) {
    return EntryKind::File;
  }
  if (S_ISDIR(mode)) {
    return EntryKind::Folder;
  }
  return S_ISLNK(mode) ? EntryKind::Link : EntryKind::Other;
}

}  // namespace

class Mapping {
 public:
  Mapping(int descriptor, std::size_t size, const Path& path) : file_(descriptor), name_(printable(path.text())) {
    void* const address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (address == MAP_FAILED) {
      throwLastError();
    }
    bytes_ = {static_cast<const char*>(address), size};
    slot_ = rememberMapping(bytes_, name_);
  }
  ~Mapping() {
    forgetMapping(slot_);
    munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  std::string_view bytes() const { return bytes_; }
  bool hasShrunk() const {
    struct stat status{};
    return fstat(file_.get(), &status) == 0 && stampIn(status).size < bytes_.size();
  }

 private:
  Descriptor file_;
  std::string name_;
  std::string_view bytes_;
  int slot_ = 0;
};

bool readSome(int descriptor, std::string& bytes, std::size_t most) {
  const std::size_t before = bytes.size();
  bytes.resize(before + most);
  ssize_t count = 0;
  do {
    count = ::read(descriptor, bytes.data() + before, most);
  } while (count < 0 && errno == EINTR);
  bytes.resize(before + static_cast<std::size_t>(checked(count)));
  return count > 0;
}

Bytes Bytes::ofFile(const Path& path, std::uint64_t copiedBelow) {
  Descriptor file(open(path.text().c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
  struct stat status{};
  checked(fstat(file.get(), &status));
  if (!S_ISREG(status.st_mode)) {
    refuse(Refusal::NotRegular);
  }
  const std::uint64_t size = stampIn(status).size;
  Bytes bytes;
  if (size < std::max(smallestMapped, copiedBelow)) {
    std::string contents;
    while (contents.size() < size) {
      if (!readSome(file.get(), contents, size - contents.size())) {
        refuse(Refusal::Shrunk);
      }
    }
    bytes = Bytes(std::move(contents));
  } else if (size < sizeLimit) {
    bytes.mapping_ = std::make_shared<const Mapping>(file.release(), size, path);
  }
  bytes.stamp_ = stampIn(status);
  return bytes;
}

std::string_view Bytes::mappedView() const {
  return mapping_->bytes();
}

void Bytes::requireWhole() const {
  if (mapping_ && mapping_->hasShrunk()) {
    refuse(Refusal::Shrunk);
  }
}

std::optional<EntryKind> kindOf(const Path& path) {
  struct stat status{};
  if (lstat(path.text().c_str(), &status) != 0) {
    return std::nullopt;
  }
  // /dev/fd/63 ends at a link such as "pipe:[123]", which only the kernel can follow.
  struct stat behind{};
  const bool isPipe = S_ISLNK(status.st_mode) && path.text().starts_with("/proc/") &&
                      stat(path.text().c_str(), &behind) == 0 && S_ISFIFO(behind.st_mode);
  return isPipe ? EntryKind::Other : kindOfMode(status.st_mode);
}

std::vector<Entry> listFolder(const Path& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.text().c_str()), closedir);
  if (!folder) {
    throwLastError();
  }
  std::vector<Entry> entries;
  for (errno = 0; const dirent* entry = readdir(folder.get()); errno = 0) {
    const std::string name = entry->d_name;
    if (name != "." && name != "..") {
      const bool isKnown = entry->d_type != DT_UNKNOWN;
      entries.push_back(
          {name, isKnown ? kindOfMode(DTTOIF(entry->d_type)) : kindOf(path / name).value_or(EntryKind::Other)});
    }
  }
  if (errno != 0) {
    throwLastError();
  }
  return entries;
}

std::string readLink(const Path& path) {
  std::array<char, PATH_MAX> target;
  return {target.data(),
          static_cast<std::size_t>(checked(readlink(path.text().c_str(), target.data(), target.size())))};
}

bool isExecutable(const Path& path) {
  return access(path.text().c_str(), X_OK) == 0;
}

std::optional<Stamp> stampOf(const Path& path) {
  struct stat status{};
  const bool isFile = stat(path.text().c_str(), &status) == 0 && S_ISREG(status.st_mode);
  return isFile ? std::optional(stampIn(status)) : std::nullopt;
}

std::optional<Stamp> stampOfStandardInput() {
  struct stat status{};
  return fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode) ? std::optional(stampIn(status)) : std::nullopt;
}

Path realPath(const char* path) {
  std::array<char, PATH_MAX> real;
  if (!realpath(path, real.data())) {
    throwLastError();
  }
  return Path(real.data());
}

Path currentFolder() {
  return realPath(".");
}

Path ownProgram() {
  return realPath("/proc/self/exe");
}

}  // namespace neurosis::system
