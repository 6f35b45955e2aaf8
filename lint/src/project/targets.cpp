#include "project/targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "failure.hpp"
#include "neurosis/parallel.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {

void Targets::add(Snapshot& snapshot, Path path, std::string shown, bool isLink) {
  try {
    const std::optional<Destination> linked = isLink ? std::optional(snapshot.follow(path)) : std::nullopt;
    if (linked && !linked->kind) {
      throw Failure(fmt::format("it is a link to {}, which is not there", snapshot.shown(linked->path)));
    }
    models.push_back({std::move(path), std::move(shown), linked ? std::optional(linked->path) : std::nullopt});
  } catch (const std::runtime_error&) {
    addTrouble(snapshot, path, shown, "read");
  }
}

void Targets::addTrouble(Snapshot& snapshot, const Path& path, const std::string& shown, std::string_view verb) {
  troubles.push_back({shown, snapshot.rootPathOf(path),
                      describeFailure(fmt::format("cannot {} {}", verb, system::printableLine(shown)))});
}

void Targets::sort() {
  std::ranges::sort(models, {}, &Target::shown);
  std::unordered_set<std::string_view> seen;
  std::vector<Target> distinct;
  // With room for all, so that the views into it stay good.
  distinct.reserve(models.size());
  for (Target& target : models) {
    if (!seen.contains(target.path.text())) {
      seen.insert(distinct.emplace_back(std::move(target)).path.text());
    }
  }
  models = std::move(distinct);
}

void forEachModel(Snapshot& snapshot, Targets& targets, unsigned jobs,
                  const std::function<void(std::size_t, const Bytes&, unsigned)>& work, std::string_view verb) {
  const std::vector<Target>& models = targets.models;
  // Faulty settings stop the run before any file is changed.
  for (const Target& target : models) {
    snapshot.configurationFor(target.path.folder());
  }

  std::mutex troubleLock;
  // False leaves the model for later.
  const auto handle = [&](std::size_t index, bool isAlone) {
    const Target& target = models[index];
    try {
      const Bytes bytes = snapshot.source().read(target.file());
      const bool isLarge = bytes.stamp().size >= largeModelBytes;
      if (isLarge && bytes.isMapped() && !isAlone) {
        return false;
      }
      work(index, bytes, isLarge || isAlone ? jobs : 1);
    } catch (...) {
      const std::scoped_lock lock(troubleLock);
      targets.addTrouble(snapshot, target.path, target.shown, verb);
    }
    return true;
  };
  // A link waits too, since a fix of the file that it leads to may be under way.
  std::vector<char> isDone(models.size());
  parallelFor(jobs, models.size(), [&](std::size_t index, unsigned /*worker*/) {
    isDone[index] = static_cast<char>(!models[index].linked && handle(index, models.size() == 1));
  });
  for (std::size_t index = 0; index < models.size(); ++index) {
    if (isDone[index] == 0) {
      handle(index, true);
    }
  }
  std::ranges::stable_sort(targets.troubles, {}, &Trouble::path);
}

}  // namespace neurosis::cli
