#include "generator/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace neurosis::generator {
namespace {

constexpr std::string_view scratchPrefix = "neurosis-inputs-";

int openFolder(const char* path) {
  return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

void removeAbandonedFolders(const std::string& parent) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    const int folder =
        entry.path().filename().string().starts_with(scratchPrefix) ? openFolder(entry.path().c_str()) : -1;
    if (folder < 0) {
      continue;
    }
    struct stat status{};
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid() && flock(folder, LOCK_EX | LOCK_NB) == 0) {
      std::filesystem::remove_all(entry, ignored);
    }
    close(folder);
  }
}

}  // namespace

ScratchFolder::ScratchFolder(const std::string& parent) {
  removeAbandonedFolders(parent);
  // Until the new folder is locked, another process may take it for abandoned.
  while (!std::filesystem::exists(path_)) {
    if (lock_ >= 0) {
      close(lock_);
    }
    path_ = std::filesystem::absolute(parent) / (std::string(scratchPrefix) + "XXXXXX");
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "cannot make a folder in '" + parent + "'");
    }
    lock_ = openFolder(path_.c_str());
    flock(lock_, LOCK_EX);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  close(lock_);
}

}  // namespace neurosis::generator
