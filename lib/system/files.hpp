// Reading and writing files. What fails throws `std::system_error`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/path.hpp"

namespace neurosis::system {

enum class EntryKind : std::uint8_t { File, Folder, Link, Other };

struct Entry {
  std::string name;
  EntryKind kind;
};

/// Does not follow a link, and a junction is one. Nothing if there is no such entry, or it cannot be reached.
std::optional<EntryKind> kindOf(const Path& path);
std::vector<Entry> listFolder(const Path& path);
std::string readLink(const Path& path);
bool isExecutable(const Path& path);
/// Whether `replaceFile` would take it for read-only. False if it is not there.
bool isReadOnly(const Path& path);

/// These two have their links followed.
Path currentFolder();
Path ownProgram();

/// The same for every name of a file, links and hard links among them.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t number = 0;

  bool operator==(const FileIdentity&) const = default;
};

/// Tells one state of a file from another.
struct Stamp {
  FileIdentity identity{};
  std::uint64_t size = 0;
  std::int64_t changedNanoseconds = 0;

  bool operator==(const Stamp&) const = default;
};

/// Follows links. Nothing unless it is a regular file.
std::optional<Stamp> stampOf(const Path& path);
std::optional<Stamp> stampOfStandardInput();

class Mapping;

/// A file's contents: read if small, mapped if large, and left out from `sizeLimit` on. Copies share them. A mapped
/// file costs nothing until it is viewed.
class Bytes {
 public:
  static constexpr std::uint64_t sizeLimit = std::uint64_t{1} << 32;

  Bytes() = default;
  explicit Bytes(std::string contents)
      : owned_(std::make_shared<const std::string>(std::move(contents))),
        view_(*owned_),
        stamp_{.size = view_.size()} {}
  static Bytes ofSize(std::uint64_t tooLarge) {
    Bytes bytes;
    bytes.stamp_.size = tooLarge;
    return bytes;
  }
  /// Refuses all but regular files, and never waits for a FIFO. One smaller than `copiedBelow` is never mapped:
  /// to touch a mapped file that has been cut short ends the program.
  static Bytes ofFile(const Path& path, std::uint64_t copiedBelow = 0);
  static Bytes ofStandardInput();

  std::string_view view() const { return mapping_ ? mappedView() : view_; }
  const Stamp& stamp() const { return stamp_; }
  bool isTooLarge() const { return !mapping_ && stamp_.size > view_.size(); }
  bool isMapped() const { return mapping_ != nullptr; }
  /// Throws if a mapped file has shrunk, since what was read of it may then be zeros.
  void requireWhole() const;

 private:
  std::string_view mappedView() const;

  std::shared_ptr<const std::string> owned_;
  std::shared_ptr<const Mapping> mapping_;
  std::string_view view_;
  Stamp stamp_;
};

enum class Replaced : std::uint8_t { Done, ReadOnly, ChangedMeanwhile };

/// Writes beside the file and renames, so that the old or the new file is there whatever happens. Keeps the mode, and
/// writes through a link. Without `expected` the file need not exist. What is no regular file counts as read-only.
Replaced replaceFile(const Path& path, std::string_view contents, const std::optional<Stamp>& expected = std::nullopt);
/// Writes in place, which suits a device or a pipe too.
void writeFile(const Path& path, std::string_view contents);
/// False if the path is taken.
bool createFile(const Path& path, std::string_view contents, bool executable = false);
/// One that is there already is no failure.
void createFolder(const Path& path);
/// With those above it.
void createFolders(const Path& path);

/// While one is held, no other process holds one on that folder. It leaves no file behind, and ends with the process.
class FolderLock {
 public:
  enum class IfTaken : std::uint8_t { Wait, GiveUp };

  FolderLock(const Path& folder, IfTaken ifTaken);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  bool isHeld() const { return isHeld_; }

 private:
  std::intptr_t handle_;
  bool isHeld_ = false;
};

}  // namespace neurosis::system
