// Symbolic links and junctions, which Windows keeps as reparse points.
#include <algorithm>
#include <cstring>

#include "system/typed_path.hpp"
#include "system/windows/win32.hpp"

namespace neurosis::system {
namespace {

/// How the reparse data of both kinds starts. Offsets and lengths are in bytes, from the start of the names.
struct ReparseHeader {
  DWORD tag;
  WORD dataLength;
  WORD reserved;
  WORD targetOffset;
  WORD targetLength;
  WORD shownOffset;
  WORD shownLength;
};

/// Nothing if it cannot be read.
std::optional<std::string> linkTargetOf(const Path& path) {
  const Handle link = openShared(path, 0, FILE_FLAG_OPEN_REPARSE_POINT);
  std::string data(MAXIMUM_REPARSE_DATA_BUFFER_SIZE, '\0');
  DWORD size = 0;
  if (!link || DeviceIoControl(link.get(), FSCTL_GET_REPARSE_POINT, nullptr, 0, data.data(),
                               static_cast<DWORD>(data.size()), &size, nullptr) == FALSE) {
    return std::nullopt;
  }
  return linkTargetIn(std::string_view(data).substr(0, size));
}

}  // namespace

std::string linkTargetIn(std::string_view reparseData) {
  ReparseHeader header{};
  std::memcpy(&header, reparseData.data(), std::min(sizeof header, reparseData.size()));
  // A symbolic link has a word of flags before its names.
  const std::size_t start = sizeof header + (header.tag == IO_REPARSE_TAG_SYMLINK ? 4 : 0) + header.targetOffset;
  if (start + header.targetLength > reparseData.size()) {
    throwError(ERROR_INVALID_REPARSE_DATA);
  }
  std::wstring target(header.targetLength / sizeof(wchar_t), L'\0');
  std::memcpy(target.data(), reparseData.data() + start, target.size() * sizeof(wchar_t));
  // The kernel's own spelling of `\\?\`.
  if (target.starts_with(LR"(\??\)")) {
    target[1] = L'\\';
  }
  return toUtf8(target);
}

EntryKind kindOfEntry(const Path& path, DWORD attributes, DWORD tag) {
  // Other reparse points, such as OneDrive's, are ordinary files and folders. So is the folder that a disk is mounted
  // at.
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
      (tag == IO_REPARSE_TAG_SYMLINK ||
       (tag == IO_REPARSE_TAG_MOUNT_POINT && !linkTargetOf(path).value_or("").starts_with(R"(\\?\Volume{)")))) {
    return EntryKind::Link;
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EntryKind::Folder : EntryKind::File;
}

std::string readLink(const Path& path) {
  const std::optional<std::string> target = linkTargetOf(path);
  if (!target) {
    throwError(ERROR_INVALID_REPARSE_DATA);
  }
  // A link keeps its target as someone typed it.
  return storedSpelling(path.folder().resolve(*target).text());
}

}  // namespace neurosis::system
