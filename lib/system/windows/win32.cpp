#include "system/windows/win32.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#include "system/refusal.hpp"

namespace neurosis::system {
namespace {

/// The standard category gives its messages in the system's legacy code page.
class WindowsCategory : public std::error_category {
  const char* name() const noexcept override { return "windows"; }
  std::string message(int code) const override {
    std::array<wchar_t, 512> words{};
    const DWORD length =
        FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                       nullptr, code, 0, words.data(), static_cast<DWORD>(words.size()), nullptr);
    const std::string text = toUtf8({words.data(), length});
    return text.empty() ? "Windows error " + std::to_string(code) : text.substr(0, text.find_last_not_of(". ") + 1);
  }
};

std::optional<std::errc> commonError(DWORD code) {
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
      return std::errc::no_such_file_or_directory;
    case ERROR_ACCESS_DENIED:
      return std::errc::permission_denied;
    case ERROR_DIRECTORY:
      return std::errc::not_a_directory;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return std::errc::no_space_on_device;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return std::errc::broken_pipe;
    default:
      return std::nullopt;
  }
}

}  // namespace

void throwError(DWORD code) {
  if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION || code == ERROR_USER_MAPPED_FILE) {
    refuse(Refusal::HeldOpen);
  }
  if (const std::optional<std::errc> common = commonError(code)) {
    throw std::system_error(std::make_error_code(*common));
  }
  static const WindowsCategory category;
  throw std::system_error(static_cast<int>(code), category);
}

std::wstring toUtf16(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string toUtf8(std::wstring_view text) {
  const int size = static_cast<int>(text.size());
  std::string narrow(3 * text.size(), '\0');
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size, nullptr, nullptr));
  return narrow;
}

std::wstring nativePath(const Path& path) {
  const std::string& text = path.text();
  std::wstring native = toUtf16(text.starts_with("//") ? "//?/UNC" + text.substr(1) : "//?/" + text);
  std::ranges::replace(native, L'/', L'\\');
  return native;
}

Handle openShared(const Path& path, DWORD access, DWORD flags) {
  return Handle(CreateFileW(nativePath(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace neurosis::system
