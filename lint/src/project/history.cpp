#include "project/history.hpp"

#include <algorithm>

#include "failure.hpp"
#include "project/model_name.hpp"

namespace neurosis::cli {
namespace {

/// Nothing if the earlier files cannot be had, as in a partial clone. That only means that there is no history.
template <typename Work>
auto unlessUnreadable(const Work& work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace

Document readModel(const Bytes& bytes, std::size_t limitPerRule, unsigned jobs) {
  static_assert(Bytes::sizeLimit == fileSizeLimit);
  return bytes.isTooLarge() ? refuseTooLarge(bytes.stamp().size)
                            : read(bytes.view(), {.limitPerRule = limitPerRule, .jobs = jobs});
}

std::vector<std::unique_ptr<History>> historiesOf(Snapshot& now, const std::vector<Changes>& parents) {
  std::vector<std::unique_ptr<History>> histories;
  for (const Changes& changes : parents) {
    histories.push_back(std::make_unique<History>(now, changes));
    now.explainMissingBy(*changes.earlier, TextureFile::Status::Removed);
  }
  return histories;
}

TextureFile EarlierTextures::find(std::string_view name) {
  const auto file = unlessUnreadable([&] { return finder_.find(name); });
  const bool isDoubtful = !file || (!areKnown_ && (!file->exists() || !file->image.problem.empty()));
  return isDoubtful ? TextureFile{TextureFile::Status::Found} : *file;
}

History::History(const Snapshot& now, const Changes& changes)
    : now_(now.source()),
      changes_(changes),
      earlier_(*changes.earlier, now.currentFolder()),
      changesSubmodule_(std::ranges::count(changes.files, EntryKind::Folder, &FileChange::before) > 0) {
  earlier_.choose(now.chosen());
}

const FileChange* History::changeAt(const Path& path) const {
  const auto change = std::ranges::lower_bound(changes_.files, path, {}, &FileChange::path);
  return change != changes_.files.end() && change->path == path ? &*change : nullptr;
}

/// Git's own detection misses a model that is in Git LFS, not added yet, or exported in another order.
std::map<std::string, std::string> History::findRenames() {
  using Side = std::optional<EntryKind> FileChange::*;
  const auto modelsOnlyIn = [&](Source& source, Side side, Side other) {
    Lookalikes models;
    for (const FileChange& change : changes_.files) {
      const bool isOnlyThere = change.*side == EntryKind::File && !(change.*other) && isModelName(change.path.name());
      if (const auto bytes = isOnlyThere ? unlessUnreadable([&] { return source.read(change.path); }) : std::nullopt) {
        models.add(change.path.text(), Likeness::of(readModel(*bytes, 0, 1)));
      }
    }
    return models;
  };
  const Lookalikes deleted = modelsOnlyIn(earlier_.source(), &FileChange::before, &FileChange::after);
  return deleted.pairWith(deleted.empty() ? Lookalikes() : modelsOnlyIn(now_, &FileChange::after, &FileChange::before));
}

std::optional<Path> History::formerPathOf(const Path& model) {
  if (earlier_.source().kindOf(model)) {
    return model;
  }
  const auto& renames = renames_.get([&] { return findRenames(); });
  const auto rename = renames.find(model.text());
  return rename == renames.end() ? std::nullopt : std::optional(Path(rename->second));
}

std::unique_ptr<EarlierModel> History::load(const Path& formerPath, const Path& file, const Bytes& now, unsigned jobs) {
  const auto loadEarlier = [&] {
    const Path formerFile = earlier_.follow(formerPath).path;
    const Bytes bytes = formerFile == file && !changeAt(file) ? now : earlier_.source().read(formerFile);
    const Configuration* configuration = earlier_.configurationFor(formerPath.folder());
    // A submodule's files are read from the disk, which holds only their present state.
    return std::make_unique<EarlierModel>(
        EarlierModel{formerPath,
                     bytes,
                     readModel(bytes, allSections.size(), jobs),
                     configuration ? configuration->settingsFor(formerPath) : Settings(),
                     {{earlier_, formerPath}, !changesSubmodule_},
                     earlier_.isExcluded(formerPath)});
  };
  return unlessUnreadable(loadEarlier).value_or(nullptr);
}

}  // namespace neurosis::cli
