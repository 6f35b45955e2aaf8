// The standard streams. They carry bytes as they are, except that a console takes and gives UTF-16.
#include <array>
#include <mutex>

#include "system/runtime.hpp"
#include "system/windows/win32.hpp"

namespace neurosis::system {
namespace {

HANDLE handleOf(Stream stream) {
  return GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

std::optional<DWORD> consoleModeOf(HANDLE handle) {
  DWORD mode = 0;
  return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode) != FALSE ? std::optional(mode)
                                                                                         : std::nullopt;
}

/// Git Bash's window is no console. It is reached by a pipe with a name like `\msys-1888ae32e00d56aa-pty0-to-master`.
bool isMsysTerminal(HANDLE handle) {
  struct {
    DWORD bytes;
    std::array<wchar_t, MAX_PATH> letters;
  } pipe{};
  if (GetFileType(handle) != FILE_TYPE_PIPE ||
      GetFileInformationByHandleEx(handle, FileNameInfo, &pipe, sizeof pipe - sizeof(wchar_t)) == FALSE) {
    return false;
  }
  const std::wstring_view name = pipe.letters.data();
  return (name.starts_with(L"\\msys-") || name.starts_with(L"\\cygwin-")) &&
         name.find(L"-pty") != std::wstring_view::npos;
}

void printToConsole(HANDLE console, DWORD mode, std::string_view text) {
  // Colours need this mode. The shell gets its own back.
  static std::mutex modeLock;
  const std::scoped_lock lock(modeLock);
  SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  const std::wstring wide = toUtf16(text);
  DWORD error = 0;
  for (std::wstring_view rest = wide; !rest.empty() && error == 0;) {
    DWORD count = static_cast<DWORD>(std::min<std::size_t>(rest.size(), 8192));
    count -= count < rest.size() && IS_HIGH_SURROGATE(rest[count - 1]) ? 1 : 0;
    error = WriteConsoleW(console, rest.data(), count, &count, nullptr) != FALSE ? 0 : GetLastError();
    rest.remove_prefix(error == 0 ? count : 0);
  }
  SetConsoleMode(console, mode);
  if (error != 0) {
    throwError(error);
  }
}

bool readConsole(HANDLE console, std::string& bytes) {
  std::array<wchar_t, 8192> line{};
  DWORD count = 0;
  require(ReadConsoleW(console, line.data(), static_cast<DWORD>(line.size()), &count, nullptr));
  constexpr wchar_t controlZ = 0x1A;
  if (count == 0 || line[0] == controlZ) {
    return false;
  }
  bytes += toUtf8({line.data(), count});
  return true;
}

}  // namespace

void print(Stream stream, std::string_view text) {
  if (const std::optional<DWORD> mode = consoleModeOf(handleOf(stream))) {
    printToConsole(handleOf(stream), *mode, text);
  } else {
    writeAll(handleOf(stream), text);
  }
}

bool isTerminal(Stream stream) {
  return consoleModeOf(handleOf(stream)) || isMsysTerminal(handleOf(stream));
}

bool readInput(std::string& bytes) {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  if (consoleModeOf(input)) {
    return readConsole(input, bytes);
  }
  std::array<char, 1 << 16> part;
  DWORD count = 0;
  if (ReadFile(input, part.data(), static_cast<DWORD>(part.size()), &count, nullptr) == FALSE &&
      GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_HANDLE_EOF) {
    throwError();
  }
  bytes.append(part.data(), count);
  return count > 0;
}

}  // namespace neurosis::system
