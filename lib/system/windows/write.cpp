#include <algorithm>
#include <atomic>
#include <vector>

#include "neurosis/text.hpp"
#include "system/refusal.hpp"
#include "system/windows/win32.hpp"

namespace neurosis::system {
namespace {

/// Virus scanners and indexers hold a file for a moment after each change. Gives up after half a second.
template <typename Attempt>
bool retryBriefly(const Attempt& attempt) {
  for (DWORD milliseconds = 1; milliseconds <= 256; milliseconds *= 2) {
    if (attempt()) {
      return true;
    }
    Sleep(milliseconds);
  }
  return attempt();
}

/// Such as CON or aux.json. A file with such a name can be made, but Explorer and git cannot open or delete it.
bool hasDeviceName(const Path& path) {
  const std::wstring plain = L"C:\\" + toUtf16(path.name());
  return filledBy([&](wchar_t* text, DWORD size) { return GetFullPathNameW(plain.c_str(), size, text, nullptr); })
      .starts_with(LR"(\\.\)");
}

Handle openToWrite(const Path& path, DWORD disposition, DWORD attributes = FILE_ATTRIBUTE_NORMAL,
                   SECURITY_ATTRIBUTES* security = nullptr) {
  if (hasDeviceName(path)) {
    refuse(Refusal::DeviceName);
  }
  // `a.dat:x` would write a hidden stream into a.dat.
  if (path.name().find(':') != std::string_view::npos) {
    throwError(ERROR_INVALID_NAME);
  }
  return Handle(CreateFileW(nativePath(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, security,
                            disposition, attributes, nullptr));
}

/// Who may do what with a file. Empty where the file system keeps no permissions.
std::vector<std::byte> permissionsOf(const Path& path) {
  const std::wstring native = nativePath(path);
  DWORD size = 0;
  GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> descriptor(size);
  if (GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) == FALSE) {
    descriptor.clear();
  }
  return descriptor;
}

/// A new file that is removed again unless it is kept.
class Draft {
 public:
  Draft(const Path& path, Handle file) : file_(checked(std::move(file))), native_(nativePath(path)) {}
  ~Draft() {
    file_.close();
    if (!native_.empty()) {
      DeleteFileW(native_.c_str());
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  /// It has the target's permissions and attributes, if there is a target. Its name ends in .tmp, so one that a kill
  /// leaves behind is never taken for the real file.
  static Draft beside(const Path& target) {
    static std::atomic<unsigned> serial = 0;
    constexpr DWORD keptAttributes =
        FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED | FILE_ATTRIBUTE_ENCRYPTED;
    const DWORD old = GetFileAttributesW(nativePath(target).c_str());
    const DWORD attributes = FILE_ATTRIBUTE_ARCHIVE | (old == INVALID_FILE_ATTRIBUTES ? 0 : old & keptAttributes);
    std::vector<std::byte> permissions = permissionsOf(target);
    SECURITY_ATTRIBUTES security{sizeof security, permissions.empty() ? nullptr : permissions.data(), FALSE};
    for (;;) {
      const Path path = target.folder() /
                        (".datlint-" + std::to_string(GetCurrentProcessId()) + "-" + std::to_string(serial++) + ".tmp");
      Handle file = openToWrite(path, CREATE_NEW, attributes, &security);
      if (file || GetLastError() != ERROR_FILE_EXISTS) {
        return {path, std::move(file)};
      }
    }
  }

  void write(std::string_view contents) {
    writeAll(file_.get(), contents);
    require(FlushFileBuffers(file_.get()));
    file_.close();
  }
  void keep() { native_.clear(); }
  /// False while the target is open anywhere. ReplaceFile would not mind that, but leaves a moment with no file.
  bool keepAs(const Path& target) {
    if (MoveFileExW(native_.c_str(), nativePath(target).c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE) {
      keep();
      return true;
    }
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) {
      throwError();
    }
    return false;
  }

 private:
  Handle file_;
  std::wstring native_;
};

}  // namespace

void writeAll(HANDLE file, std::string_view bytes) {
  constexpr std::size_t most = std::size_t{16} << 20;
  while (!bytes.empty()) {
    DWORD count = 0;
    require(WriteFile(file, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), most)), &count, nullptr));
    bytes.remove_prefix(count);
  }
}

bool isReadOnly(const Path& path) {
  const DWORD attributes = GetFileAttributesW(nativePath(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) {
    return false;
  }
  // A rename would get round the file's permissions.
  return (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) != 0 ||
         (!openShared(path, FILE_WRITE_DATA) && GetLastError() == ERROR_ACCESS_DENIED);
}

Replaced replaceFile(const Path& path, std::string_view contents, const std::optional<Stamp>& expected) {
  if (expected && stampOf(path) != expected) {
    return Replaced::ChangedMeanwhile;
  }
  if (isReadOnly(path)) {
    return Replaced::ReadOnly;
  }
  if (hasDeviceName(path) && !kindOf(path)) {
    refuse(Refusal::DeviceName);
  }
  const Path target = realPath(path);
  Draft draft = Draft::beside(target);
  draft.write(contents);
  bool hasChanged = false;
  const auto putInPlace = [&] {
    hasChanged = expected && stampOf(target) != expected;
    return hasChanged || draft.keepAs(target);
  };
  if (!retryBriefly(putInPlace)) {
    refuse(Refusal::HeldOpen);
  }
  return hasChanged ? Replaced::ChangedMeanwhile : Replaced::Done;
}

void writeFile(const Path& path, std::string_view contents) {
  // As /dev/null elsewhere.
  if (asciiLower(path.name()) == "nul") {
    return;
  }
  // CREATE_ALWAYS would refuse a hidden file.
  const Handle file = checked(openToWrite(path, OPEN_ALWAYS));
  require(SetEndOfFile(file.get()));
  writeAll(file.get(), contents);
}

bool createFile(const Path& path, std::string_view contents, bool /*executable*/) {
  // Windows would follow a link to nothing, and create its target.
  if (kindOf(path)) {
    return false;
  }
  Handle file = openToWrite(path, CREATE_NEW);
  if (!file && GetLastError() == ERROR_FILE_EXISTS) {
    return false;
  }
  Draft draft(path, std::move(file));
  draft.write(contents);
  draft.keep();
  return true;
}

void createFolder(const Path& path) {
  if (CreateDirectoryW(nativePath(path).c_str(), nullptr) == FALSE && GetLastError() != ERROR_ALREADY_EXISTS) {
    throwError();
  }
}

/// A folder cannot be locked, so a hidden file in it is, which Windows deletes when it is closed or the process ends.
FolderLock::FolderLock(const Path& folder, IfTaken ifTaken) : handle_(0) {
  const std::wstring native = nativePath(folder / ".datlint-lock.tmp");
  DWORD error = 0;
  const auto takeOrFindTaken = [&] {
    Handle file(CreateFileW(native.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                            FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
    error = file ? 0 : GetLastError();
    handle_ = reinterpret_cast<std::intptr_t>(file.release());
    // Access is also denied for the moment in which the last holder's file is deleted.
    return error != ERROR_ACCESS_DENIED;
  };
  while (retryBriefly(takeOrFindTaken) && error == ERROR_SHARING_VIOLATION && ifTaken == IfTaken::Wait) {
    Sleep(20);
  }
  if (error == ERROR_PATH_NOT_FOUND) {
    throwError(error);
  }
  // A folder that takes no lock must not stop all work in it.
  isHeld_ = error != ERROR_SHARING_VIOLATION;
}

FolderLock::~FolderLock() {
  Handle(reinterpret_cast<HANDLE>(handle_)).close();  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace neurosis::system
