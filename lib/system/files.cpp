// The part of reading and writing that is the same on every system.
#include "system/files.hpp"

#include "system/runtime.hpp"

namespace neurosis::system {

Bytes Bytes::ofStandardInput() {
  std::string contents;
  while (contents.size() < sizeLimit && readInput(contents)) {
  }
  Bytes bytes = contents.size() < sizeLimit ? Bytes(std::move(contents)) : ofSize(contents.size());
  bytes.stamp_.identity = stampOfStandardInput().value_or(Stamp{}).identity;
  return bytes;
}

void createFolders(const Path& path) {
  std::vector<Path> missing;
  for (std::optional<Path> folder = path; folder && !kindOf(*folder); folder = folder->parent()) {
    missing.push_back(*folder);
  }
  for (; !missing.empty(); missing.pop_back()) {
    createFolder(missing.back());
  }
}

}  // namespace neurosis::system
