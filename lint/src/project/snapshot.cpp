#include "project/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "failure.hpp"
#include "neurosis/text.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {

std::string Snapshot::shown(const Path& path) const {
  const std::string relative = path.from(currentFolder());
  return system::printableLine(relative.size() <= path.text().size() ? relative : path.text());
}

std::string Snapshot::rootPathOf(const Path& path) {
  const Folder* workTree = folders_.at(path.folder()).workTree;
  return path.from(workTree ? workTree->path : currentFolder());
}

Path Snapshot::locate(const Path& folder, std::string_view written) {
  auto [path, steps] = folder.route(written);
  for (bool isStart = true; const std::string_view step : steps) {
    const Path above = std::exchange(isStart, false) ? path : follow(path).path;
    path = step == ".." ? above.folder() : above / step;
  }
  return path;
}

Path Snapshot::locateWritten(const Path& folder, std::string_view written) {
  if (source_.isInOtherCase(folder, written)) {
    throw Failure(quote(written, 120) + " has another letter case on disk, so other systems would not find it");
  }
  return locate(folder, written);
}

Destination Snapshot::follow(const Path& path) {
  Destination destination = source_.follow(path.folder(), path.name());
  if (destination.kind == EntryKind::Link) {
    throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
  }
  for (const Path& link : destination.links) {
    const Folder* project = folders_.at(link.folder()).project();
    const Path* top = project ? &project->path : nullptr;
    if (!top && chosen_ && link.isWithin(chosen_->own().folder)) {
      top = &chosen_->own().folder;
    }
    if (top != nullptr && (!destination.path.isWithin(*top) || destination.path.isWithin(*top / ".git"))) {
      throw Failure(fmt::format("{} is a link that leads out of the project; name the place that it leads to instead",
                                link == path ? "it" : shown(link)));
    }
  }
  return destination;
}

Bytes Snapshot::readSettings(const Path& file) {
  return attempt("cannot read " + shown(file), [&] {
    Bytes bytes = source_.read(follow(file).path);
    constexpr std::uint64_t largest = std::uint64_t{256} << 20;
    if (bytes.stamp().size > largest) {
      throw Failure("it has over 256 MiB");
    }
    return bytes;
  });
}

const ConfigFile& Snapshot::configFileAt(const Path& file) {
  return configFiles_.get(file.text(), [&] {
    return ConfigFile{file, file.folder(), shown(file), parseConfig(readSettings(file).view(), shown(file))};
  });
}

const Configuration& Snapshot::configurationAt(const Path& file) {
  return configurations_.get(file.text(), [&] {
    std::vector<const ConfigFile*> files{&configFileAt(file)};
    while (files.back()->config.extends) {
      const ConfigFile& last = *files.back();
      attempt(last.shown + ": extends", [&] {
        const ConfigFile* base = &configFileAt(locateWritten(last.folder, *last.config.extends));
        if (std::ranges::count(files, base) > 0) {
          throw Failure(fmt::format("this leads back to {}", base->shown));
        }
        files.push_back(base);
      });
    }
    return Configuration({files.rbegin(), files.rend()});
  });
}

const Configuration* Snapshot::configurationFor(const Path& folder) {
  const Folder* nearest = chosen_ ? nullptr : folders_.at(folder).settings;
  return nearest ? &configurationAt(nearest->path / configName) : chosen_;
}

std::optional<Path> Snapshot::baselinePathFor(const Path& folder) {
  const Configuration* configuration = configurationFor(folder);
  if (!configuration || !configuration->baseline()) {
    return std::nullopt;
  }
  return baselinePaths_.get(configuration->own().path.text(), [&] {
    const WrittenPath& written = *configuration->baseline();
    return attempt(written.file->shown + ": baseline",
                   [&] { return locateWritten(written.file->folder, written.text); });
  });
}

BaselineFile& Snapshot::baselineAt(const Path& file) {
  return *baselines_.get(file.text(), [&] {
    std::optional<Baseline> entries;
    if (source_.kindOf(file)) {
      entries = parseBaseline(readSettings(file).view(), shown(file));
    }
    return std::make_unique<BaselineFile>(source_, folders_, file, std::move(entries));
  });
}

bool Snapshot::isExcluded(const Path& path) {
  if (chosen_) {
    return chosen_->excludes(path);
  }
  const Folder& current = folders_.current();
  const Path& top = current.workTree ? current.workTree->path : current.path;
  std::vector<const Folder*> withSettings;
  for (const Folder* folder = folders_.at(path.folder()).settings; folder;) {
    withSettings.push_back(folder);
    folder = folder->path != top && folder->path.isWithin(top) ? folder->parent->settings : nullptr;
  }
  // From the top down: a folder that is left out is left out whole, and settings of its own are not even read.
  return std::ranges::any_of(withSettings.rbegin(), withSettings.rend(), [&](const Folder* folder) {
    return configurationAt(folder->path / configName).excludes(path);
  });
}

TexturePlaces Snapshot::texturePlacesOf(const Path& folder) {
  TexturePlaces places{folder, std::nullopt, configurationFor(folder)};
  if (const Folder* workTree = folders_.at(folder).workTree) {
    places.project = workTree->path;
  } else if (places.configuration) {
    places.project = places.configuration->own().folder;
  }
  return places;
}

bool Snapshot::isLeftOut(const TexturePlaces& places, std::string_view name) {
  const Folder* workTree = folders_.at(places.folder).nearestWorkTree;
  const auto askSource = [&]() -> const std::set<Path>* {
    try {
      return source_.leftOutOf(workTree->path);
    } catch (const Failure&) {
      // Without git's answer the texture is missing, which is the safe side.
      return nullptr;
    }
  };
  const std::set<Path>* leftOut = workTree ? leftOut_.get(workTree->path.text(), askSource) : nullptr;
  if (!leftOut) {
    return false;
  }
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  const auto isIn = [&](const WrittenPath& folder) {
    return leftOut->contains(folder.file->folder.resolve(folder.text).resolve(slashed));
  };
  return leftOut->contains(places.folder.resolve(slashed)) ||
         (places.configuration != nullptr && std::ranges::any_of(places.configuration->textureDirs(), isIn));
}

TextureFile Snapshot::explainMissing(const TexturePlaces& places, std::string_view name) {
  if (isLeftOut(places, name)) {
    return {.status = TextureFile::Status::Found,
            .image = {.isLfsPointer = true,
                      .problem = "is outside the sparse checkout, so it cannot be checked",
                      .help = "get its folder with `git sparse-checkout add`"}};
  }
  const auto there = std::ranges::find_if(
      elsewhere_, [&](Elsewhere& other) { return other.textures.locate(places, name).match.has_value(); });
  return {there == elsewhere_.end() ? TextureFile::Status::Missing : there->status};
}

}  // namespace neurosis::cli
