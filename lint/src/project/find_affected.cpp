// Finding the models on which a change has a bearing.
#include <fmt/format.h>

#include <algorithm>

#include "project/model_name.hpp"
#include "project/targets.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

/// Any file may be a texture, but only a change of these kinds can alter a verdict on it.
bool mayAffectTexture(const FileChange& change) {
  const bool isPlain = change.before.value_or(EntryKind::File) == EntryKind::File &&
                       change.after.value_or(EntryKind::File) == EntryKind::File;
  const std::string_view name = change.path.name();
  return !isPlain || (!isModelName(name) && (!change.after || change.isEmptyNow || hasImageExtension(name)));
}

class AffectedFinder {
 public:
  AffectedFinder(Snapshot& snapshot, History& history, const AffectedSearch& search)
      : snapshot_(snapshot), history_(history), search_(search) {
    for (const FileChange& change : history.changes().files) {
      if (change.path.name() == configName) {
        newSettingsIn_.insert(change.path.folder());
      } else if (mayAffectTexture(change)) {
        changedTextures_.insert(Path(foldCase(change.path.text())));
      }
      changesOtherFiles_ = changesOtherFiles_ || !isModelName(change.path.name());
    }
  }

  Targets find(const std::vector<std::pair<Path, bool>>& known) {
    // Faulty settings must not get into a commit just because no model needs them yet.
    for (const Path& folder : newSettingsIn_) {
      if (!snapshot_.isExcluded(folder / configName)) {
        snapshot_.configurationFor(folder);
      }
    }
    for (const FileChange& change : history_.changes().files) {
      // A changed model that the hook runner left out is excluded there, or comes in another batch.
      if (isModelName(change.path.name()) && change.after && change.after != EntryKind::Folder &&
          (!search_.pathsAreChanges || search_.paths.contains(change.path)) && isInScope(change.path)) {
        addChanged(change);
      }
    }
    Targets unchanged;
    for (const auto& [path, isLink] : known) {
      if ((!changesOtherFiles_ && !isLink) || history_.changeAt(path) || !isInScope(path)) {
        continue;
      }
      if (isPresent(path) && (hasNewSettings(path.folder()) || (isLink && isOrLeadsToChange(path)))) {
        add(targets_, path, isLink);
      } else if (!changedTextures_.empty()) {
        add(unchanged, path, isLink);
      }
    }
    addUsersOfChangedTextures(unchanged);
    targets_.sort();
    return std::move(targets_);
  }

 private:
  bool isInScope(const Path& model) {
    const bool isNamed = search_.pathsAreChanges || search_.paths.cover(model);
    return isNamed && !snapshot_.isExcluded(model);
  }

  /// A sparse checkout keeps some tracked models off the disk.
  bool isPresent(const Path& model) { return snapshot_.source().kindOf(model).has_value(); }

  void addChanged(const FileChange& change) {
    if (isPresent(change.path)) {
      add(targets_, change.path, change.after == EntryKind::Link);
      return;
    }
    const std::string shown = change.path.from(snapshot_.currentFolder());
    targets_.troubles.push_back(
        {shown, snapshot_.rootPathOf(change.path),
         system::printableLine(shown) +
             " has changed, but is outside the sparse checkout; get its folder with `git sparse-checkout add`"});
  }

  void add(Targets& targets, const Path& model, bool isLink) {
    targets.add(snapshot_, model, model.from(snapshot_.currentFolder()), isLink);
  }

  bool hasNewSettings(const Path& folder) {
    return hasNewSettings_.get(folder.text(), [&] {
      const Configuration* configuration = snapshot_.configurationFor(folder);
      const auto isChanged = [&](const ConfigFile* file) { return isOrLeadsToChange(file->path); };
      const std::optional<Path> baseline = search_.baseline ? search_.baseline : snapshot_.baselinePathFor(folder);
      return isAtOrBelow(newSettingsIn_, folder) || (baseline && isOrLeadsToChange(*baseline)) ||
             (configuration != nullptr && std::ranges::any_of(configuration->files(), isChanged));
    });
  }

  bool isOrLeadsToChange(const Path& path) {
    const Destination destination = snapshot_.source().follow(path.folder(), path.name());
    const auto isChanged = [&](const Path& each) { return history_.changeAt(each) != nullptr; };
    return isChanged(destination.path) || std::ranges::any_of(destination.links, isChanged);
  }

  /// Whether the name leads somewhere else than it did, or to a file that has changed or got a twin.
  bool namesChangedTexture(const TexturePlaces& places, std::string_view name) {
    const LocatedTexture& now = snapshot_.textures().locate(places, name);
    const LocatedTexture& before = texturesBefore_.locate(places, name);
    if (!now.match || !before.match) {
      return now.status != before.status || history_.changesSubmodule();
    }
    return now.match->path != before.match->path || now.status != before.status ||
           isAtOrBelow(changedTextures_, Path(foldCase(now.match->path.text())));
  }

  void addUsersOfChangedTextures(Targets& candidates) {
    candidates.troubles.clear();
    std::vector<char> isUser(candidates.models.size());
    forEachModel(snapshot_, candidates, search_.jobs, [&](std::size_t model, const Bytes& bytes, unsigned /*jobs*/) {
      const TexturePlaces places = snapshot_.texturePlacesOf(candidates.models[model].path.folder());
      isUser[model] =
          static_cast<char>(std::ranges::any_of(possibleTextureNames(bytes.view()), [&](std::string_view name) {
            return namesChangedTexture(places, name);
          }));
    });
    // A sparse or partial checkout lacks some models. They are no fault of this commit, so they do not stop it.
    if (!candidates.troubles.empty()) {
      const Trouble& first = candidates.troubles[0];
      const std::string cause = isPresent(snapshot_.currentFolder().resolve(first.path))
                                    ? first.message
                                    : system::printableLine(first.path) + " is outside the sparse checkout";
      targets_.remarks.push_back(fmt::format("did not look for the changed textures in {}; {}",
                                             counted(std::ssize(candidates.troubles), "unchanged model"), cause));
    }
    for (std::size_t model = 0; model < isUser.size(); ++model) {
      if (isUser[model] != 0) {
        targets_.models.push_back(std::move(candidates.models[model]));
      }
    }
  }

  Snapshot& snapshot_;
  History& history_;
  const AffectedSearch& search_;
  Targets targets_;
  /// The earlier files under the present settings.
  TextureLibrary texturesBefore_{*history_.changes().earlier};
  /// Folded, since a texture is found in any letter case.
  std::set<Path> changedTextures_;
  std::set<Path> newSettingsIn_;
  bool changesOtherFiles_ = false;
  Memo<bool> hasNewSettings_;
};

}  // namespace

Targets findAffected(Snapshot& snapshot, History& history, const std::vector<std::pair<Path, bool>>& known,
                     const AffectedSearch& search) {
  return AffectedFinder(snapshot, history, search).find(known);
}

}  // namespace neurosis::cli
