#include "source/buffer_source.hpp"

namespace neurosis::cli {

Bytes BufferSource::contentsOf(const Path& path) {
  const auto buffer = buffers_.find(path);
  return buffer == buffers_.end() ? base_.read(path) : buffer->second;
}

std::vector<Entry> BufferSource::entriesOf(const Path& folder) {
  std::vector<Entry> entries = base_.list(folder).entries;
  std::erase_if(entries, [&](const Entry& entry) { return buffers_.contains(folder / entry.name); });
  for (const auto& [path, bytes] : buffers_) {
    if (path.parent() == folder) {
      entries.push_back({std::string(path.name()), EntryKind::File});
    }
  }
  return entries;
}

}  // namespace neurosis::cli
