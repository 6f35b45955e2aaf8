#include "source/blobs.hpp"

#include <charconv>
#include <system_error>

#include "failure.hpp"
#include "neurosis/reader.hpp"
#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

std::unique_ptr<system::Process> startBatch(const Git& git) {
  return git.start({"cat-file", "--batch"});
}

/// Empty if the pointer has none that is well-formed.
std::string_view objectIdIn(std::string_view pointer) {
  constexpr std::string_view key = "\noid sha256:";
  const std::size_t at = pointer.find(key);
  const std::string_view id = at == std::string_view::npos ? "" : pointer.substr(at + key.size(), 64);
  return id.size() == 64 && id.find_first_not_of("0123456789abcdef") == std::string_view::npos ? id : "";
}

Path findLfsStore(const Git& git) {
  const std::string common = git.ask({"rev-parse", "--path-format=absolute", "--git-common-dir"});
  const std::string storage = git.ask({"config", "--default", "lfs", "--get", "lfs.storage"});
  return Path(split(common, "\n")[0]).resolve(split(storage, "\n")[0]) / "objects";
}

/// The objects that a partial clone has.
std::set<std::string, std::less<>> findFetched(const Git& git) {
  const std::string answer = git.ask({"cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"});
  const std::vector<std::string_view> ids = recordsIn(answer, '\n');
  return {ids.begin(), ids.end()};
}

}  // namespace

Blobs::Blobs(Git git) : git_(std::move(git)) {
  for (Channel& channel : channels_) {
    channel.git = startBatch(git_);
  }
}

void Blobs::rest() {
  for (Channel& channel : channels_) {
    const std::scoped_lock lock(channel.lock);
    channel.git.reset();
  }
}

std::string Blobs::ask(Channel& channel, std::string_view id) {
  if (hasGitStopped_ && !fetched_.get([&] { return findFetched(git_); }).contains(id)) {
    return "missing";
  }
  if (!channel.git) {
    channel.git = startBatch(git_);
  }
  try {
    channel.git->write(std::string(id) + '\n');
    return channel.git->readLine();
  } catch (const std::system_error&) {
    // Git stops at an object that it may not download. From now on, it is not asked for one.
    hasGitStopped_ = true;
    channel.git = startBatch(git_);
    return "missing";
  }
}

Bytes Blobs::readRaw(std::string_view id) {
  Channel* channel = channels_.data();
  std::unique_lock lock(channel->lock, std::try_to_lock);
  if (!lock) {
    channel = &channels_[1];
    lock = std::unique_lock(channel->lock, std::try_to_lock);
  }
  if (!lock) {
    channel = &channels_[turn_++ % channels_.size()];
    lock = std::unique_lock(channel->lock);
  }
  // "ID blob SIZE", or "ID missing".
  const std::string header = ask(*channel, id);
  std::uint64_t size = 0;
  if (std::from_chars(header.data() + (header.rfind(' ') + 1), header.data() + header.size(), size).ec != std::errc{}) {
    throw NotFetched();
  }
  if (size >= Bytes::sizeLimit) {
    channel->git = startBatch(git_);
    return Bytes::ofSize(size);
  }
  std::string contents = channel->git->read(size + 1);
  contents.pop_back();
  return Bytes(std::move(contents));
}

Bytes Blobs::read(std::string_view id) {
  Bytes blob = readRaw(id);
  const std::string_view object = isLfsPointer(blob.view()) ? objectIdIn(blob.view()) : "";
  if (object.empty()) {
    return blob;
  }
  const Path& store = lfsStore_.get([&] { return findLfsStore(git_); });
  const Path path = store / object.substr(0, 2) / object.substr(2, 2) / object;
  return system::kindOf(path) ? Bytes::ofFile(path) : blob;
}

}  // namespace neurosis::cli
