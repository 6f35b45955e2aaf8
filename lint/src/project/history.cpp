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
    : changes_(changes),
      earlier_(*changes.earlier, now.currentFolder()),
      changesSubmodule_(std::ranges::count(changes.files, EntryKind::Folder, &FileChange::before) > 0) {
  earlier_.choose(now.chosen());
}

const FileChange* History::changeAt(const Path& path) const {
  const auto change = std::ranges::lower_bound(changes_.files, path, {}, &FileChange::path);
  return change != changes_.files.end() && change->path == path ? &*change : nullptr;
}

std::optional<Path> History::formerPathOf(const Path& model, const std::function<Likeness()>& likeness) {
  if (earlier_.source().kindOf(model)) {
    return model;
  }
  // Git's own detection misses a model that is in Git LFS, not added yet, or exported in another order.
  const Lookalikes& deleted = deleted_.get([&] {
    Lookalikes models;
    for (const FileChange& change : changes_.files) {
      const bool isDeletedModel = change.before == EntryKind::File && !change.after && isModelName(change.path.name());
      const auto bytes =
          isDeletedModel ? unlessUnreadable([&] { return earlier_.source().read(change.path); }) : std::nullopt;
      if (bytes) {
        models.add(change.path.text(), Likeness::of(readModel(*bytes, 0, 1)));
      }
    }
    return models;
  });
  const std::optional<std::string> path = deleted.empty() ? std::nullopt : deleted.find(likeness(), model.name());
  return path ? std::optional(Path(*path)) : std::nullopt;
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
