// Finding out what is where.
#include <memory>

#include "system/typed_path.hpp"
#include "system/windows/win32.hpp"

namespace neurosis::system {

std::optional<EntryKind> kindOf(const Path& path) {
  FILE_ATTRIBUTE_TAG_INFO entry{GetFileAttributesW(nativePath(path).c_str()), 0};
  if (entry.FileAttributes == INVALID_FILE_ATTRIBUTES) {
    return std::nullopt;
  }
  if ((entry.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    const Handle point = openShared(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!point || GetFileInformationByHandleEx(point.get(), FileAttributeTagInfo, &entry, sizeof entry) == FALSE) {
      return std::nullopt;
    }
  }
  return kindOfEntry(path, entry.FileAttributes, entry.ReparseTag);
}

std::vector<Entry> listFolder(const Path& path) {
  WIN32_FIND_DATAW found{};
  const std::wstring everything = nativePath(path / "*");
  HANDLE search = FindFirstFileExW(everything.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr,
                                   FIND_FIRST_EX_LARGE_FETCH);
  std::vector<Entry> entries;
  if (search == INVALID_HANDLE_VALUE) {
    // The root of a drive lacks even `.`, and so can be empty.
    if (const DWORD error = GetLastError(); error != ERROR_FILE_NOT_FOUND || path.parent()) {
      throwError(error);
    }
    return entries;
  }
  const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
  do {
    if (const std::string name = toUtf8(found.cFileName); name != "." && name != "..") {
      entries.push_back({name, kindOfEntry(path / name, found.dwFileAttributes, found.dwReserved0)});
    }
  } while (FindNextFileW(search, &found) != FALSE);
  if (GetLastError() != ERROR_NO_MORE_FILES) {
    throwError();
  }
  return entries;
}

bool isExecutable(const Path& path) {
  // There is no such permission. Git for Windows runs any hook that starts with `#!`.
  return stampOf(path).has_value();
}

Path realPath(const Path& path) {
  const Handle file = openShared(path, 0);
  const std::wstring real = filledBy([&](wchar_t* text, DWORD size) {
    return file ? GetFinalPathNameByHandleW(file.get(), text, size, FILE_NAME_NORMALIZED) : 0;
  });
  // The drivers of some RAM disks and shared folders cannot say.
  return real.empty() ? path : Path(toUtf8(real));
}

Path currentFolder() {
  const std::wstring entered = filledBy([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); });
  return Path(storedSpelling(realPath(Path(toUtf8(entered))).text()));
}

Path ownProgram() {
  const std::wstring started =
      filledBy([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
  return realPath(Path(toUtf8(started)));
}

}  // namespace neurosis::system
