// What the Windows files share.
#pragma once

#include <windows.h>
#include <winioctl.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "system/files.hpp"

namespace neurosis::system {

/// An error that other systems have too gets their words, so that reports are the same everywhere.
[[noreturn]] void throwError(DWORD code = GetLastError());

inline void require(BOOL succeeded) {
  if (succeeded == FALSE) {
    throwError();
  }
}

/// Owns what a call returned, which may be that call's sign of failure.
class Handle {
 public:
  Handle() = default;
  explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() {
    if (handle_) {
      CloseHandle(handle_);
    }
  }

  explicit operator bool() const { return handle_ != nullptr; }
  HANDLE get() const { return handle_; }
  HANDLE release() { return std::exchange(handle_, nullptr); }
  void close() { *this = Handle(); }

 private:
  HANDLE handle_ = nullptr;
};

/// Passes on a handle, or throws the error of the call that gave none.
inline Handle checked(Handle handle) {
  if (!handle) {
    throwError();
  }
  return handle;
}

std::wstring toUtf16(std::string_view text);
std::string toUtf8(std::wstring_view text);

/// For the calls that fill a buffer, or return the size that it needs. Empty if the call fails.
template <typename Call>
std::wstring filledBy(const Call& call) {
  for (std::wstring text(MAX_PATH, L'\0');;) {
    const std::size_t length = call(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = length < text.size();
    text.resize(fits ? length : 2 * length);
    if (fits) {
      return text;
    }
  }
}

/// With the prefix `\\?\`, under which a path may be long, and no name stands for a device or loses its last dots.
std::wstring nativePath(const Path& path);

/// Opens a file or a folder that exists, and keeps no other program from it.
Handle openShared(const Path& path, DWORD access, DWORD flags = 0);
/// Nothing unless it is a regular file.
std::optional<Stamp> stampIn(HANDLE file);
/// With every link followed, as git for Windows names its folders.
Path realPath(const Path& path);

/// Takes the attributes and the reparse tag that the system gives for the path.
EntryKind kindOfEntry(const Path& path, DWORD attributes, DWORD tag);
/// The target in the reparse data of a junction or a symbolic link.
std::string linkTargetIn(std::string_view reparseData);

void writeAll(HANDLE file, std::string_view bytes);

}  // namespace neurosis::system
