#include <algorithm>
#include <mutex>
#include <new>
#include <system_error>

#include "neurosis/text.hpp"
#include "system/refusal.hpp"
#include "system/runtime.hpp"
#include "system/windows/win32.hpp"

namespace neurosis::system {
namespace {

/// From here on, a file is read only once its contents are asked for.
constexpr std::uint64_t smallestDeferred = std::uint64_t{256} << 10;

void readWhole(HANDLE file, char* bytes, std::size_t size) {
  // A network drive refuses very large reads.
  constexpr std::size_t most = std::size_t{16} << 20;
  for (std::size_t done = 0; done < size;) {
    DWORD count = 0;
    require(ReadFile(file, bytes + done, static_cast<DWORD>(std::min(size - done, most)), &count, nullptr));
    if (count == 0) {
      refuse(Refusal::Shrunk);
    }
    done += count;
  }
}

std::uint64_t joined(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32 | low;
}

}  // namespace

/// A copy, since Windows lets no one replace or shorten a mapped file: neither a fix nor an editor could save it.
class Mapping {
 public:
  Mapping(Handle file, std::size_t size) : file_(std::move(file)), size_(size) {}

  std::string_view bytes() const {
    const std::scoped_lock lock(lock_);
    if (file_) {
      copy_ = std::make_unique_for_overwrite<char[]>(size_);  // NOLINT(modernize-avoid-c-arrays)
      require(SetFilePointerEx(file_.get(), {}, nullptr, FILE_BEGIN));
      readWhole(file_.get(), copy_.get(), size_);
      file_.close();
    }
    return {copy_.get(), size_};
  }

 private:
  mutable std::mutex lock_;
  mutable Handle file_;
  mutable std::unique_ptr<char[]> copy_;  // NOLINT(modernize-avoid-c-arrays)
  std::size_t size_;
};

std::optional<Stamp> stampIn(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &facts) == FALSE ||
      (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    return std::nullopt;
  }
  std::uint64_t number = joined(facts.nFileIndexHigh, facts.nFileIndexLow);
  if (number == 0) {
    // Some network drives number no files, so the path has to tell them apart.
    number = std::hash<std::string>()(foldCase(toUtf8(filledBy(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file, text, size, VOLUME_NAME_NONE); }))));
  }
  // Unlike the time of the last write, no ordinary program sets back that of the last change. FAT does not keep it.
  FILE_BASIC_INFO times{};
  GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
  const std::uint64_t ticks = times.ChangeTime.QuadPart != 0
                                  ? times.ChangeTime.QuadPart
                                  : joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
  constexpr std::uint64_t ticksBefore1970 = 116'444'736'000'000'000;
  return Stamp{{facts.dwVolumeSerialNumber, number},
               joined(facts.nFileSizeHigh, facts.nFileSizeLow),
               static_cast<std::int64_t>((ticks - ticksBefore1970) * 100)};
}

std::optional<Stamp> stampOf(const Path& path) {
  const Handle file = openShared(path, FILE_READ_ATTRIBUTES);
  return file ? stampIn(file.get()) : std::nullopt;
}

Bytes Bytes::ofFile(const Path& path, std::uint64_t copiedBelow) {
  Handle file = checked(openShared(path, GENERIC_READ, FILE_FLAG_SEQUENTIAL_SCAN));
  const std::optional<Stamp> stamp = stampIn(file.get());
  if (!stamp) {
    refuse(Refusal::NotRegular);
  }
  Bytes bytes;
  if (stamp->size < std::max(smallestDeferred, copiedBelow)) {
    std::string contents(stamp->size, '\0');
    readWhole(file.get(), contents.data(), contents.size());
    bytes = Bytes(std::move(contents));
  } else if (stamp->size < sizeLimit) {
    bytes.mapping_ = std::make_shared<const Mapping>(std::move(file), stamp->size);
  }
  bytes.stamp_ = *stamp;
  return bytes;
}

std::string_view Bytes::mappedView() const {
  return mapping_->bytes();
}

void Bytes::requireWhole() const {
  // A copy cannot shrink, but it may not have been made yet.
  view();
}

std::optional<Stamp> stampOfStandardInput() {
  return stampIn(GetStdHandle(STD_INPUT_HANDLE));
}

}  // namespace neurosis::system
