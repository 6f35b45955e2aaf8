#include "server/watched_source.hpp"

#include <algorithm>

#include "source/disk_source.hpp"
#include "system/typed_path.hpp"

namespace neurosis::server {
namespace {

bool isSameListing(const cli::Listing& left, const cli::Listing& right) {
  return left.problem == right.problem &&
         std::ranges::equal(left.entries, right.entries, [](const system::Entry& one, const system::Entry& other) {
           return one.name == other.name && one.kind == other.kind;
         });
}

class WatchedDisk : public WatchedSource {
 public:
  explicit WatchedDisk(bool mayRunGit) : mayRunGit_(mayRunGit) {}

  std::optional<system::EntryKind> kindOf(const Path& path) override {
    return remember(kinds_, path, disk_.kindOf(path));
  }
  std::string readLink(const Path& path) override { return remember(links_, path, disk_.readLink(path)); }
  const std::set<Path>* leftOutOf(const Path& workTree) override {
    return mayRunGit_ ? disk_.leftOutOf(workTree) : nullptr;
  }

  void watch(const Path& file) override { remember(stamps_, file, system::stampOf(file)); }
  Path spelled(const Path& path) override { return Path(system::storedSpelling(path.text())); }

  bool hasChanged() override {
    const std::scoped_lock lock(lock_);
    cli::DiskSource now;
    try {
      return std::ranges::any_of(kinds_, [&](const auto& was) { return now.kindOf(was.first) != was.second; }) ||
             std::ranges::any_of(stamps_, [](const auto& was) { return system::stampOf(was.first) != was.second; }) ||
             std::ranges::any_of(links_, [&](const auto& was) { return now.readLink(was.first) != was.second; }) ||
             std::ranges::any_of(listings_,
                                 [&](const auto& was) { return !isSameListing(now.list(was.first), *was.second); });
    } catch (const std::system_error&) {
      // A link went away just now.
      return true;
    }
  }

 private:
  /// The first answer counts, since the snapshot's caches hold that one.
  template <typename Answer>
  Answer remember(std::map<Path, Answer>& answers, const Path& path, Answer answer) {
    const std::scoped_lock lock(lock_);
    answers.try_emplace(path, answer);
    return answer;
  }

  Bytes contentsOf(const Path& path) override {
    watch(path);
    // A paint program may cut a texture short at any moment, to save it again.
    constexpr std::uint64_t copiedBelow = std::uint64_t{1} << 30;
    return Bytes::ofFile(path, copiedBelow);
  }

  std::vector<system::Entry> entriesOf(const Path& folder) override {
    return remember(listings_, folder, &disk_.list(folder))->entries;
  }

  bool mayRunGit_;
  cli::DiskSource disk_;
  std::mutex lock_;
  std::map<Path, std::optional<system::EntryKind>> kinds_;
  std::map<Path, std::optional<system::Stamp>> stamps_;
  std::map<Path, std::string> links_;
  std::map<Path, const cli::Listing*> listings_;
};

}  // namespace

std::unique_ptr<WatchedSource> watchDisk(bool mayRunGit) {
  return std::make_unique<WatchedDisk>(mayRunGit);
}

}  // namespace neurosis::server
