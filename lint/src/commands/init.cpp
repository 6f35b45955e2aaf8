// `init`: first settings for the tree at hand.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "commands/common.hpp"
#include "neurosis/text.hpp"
#include "source/disk_source.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

using Names = std::set<std::string>;

/// How far a model's texture coordinates reach.
struct UvReach {
  float low = 0;
  float high = 1;

  bool tiles() const { return low < 0 || high > 1; }
};

struct Survey {
  /// The texture names that are not found under today's settings.
  Names missing;
  std::vector<std::string> notModels;
  /// One for each model with textured triangles.
  std::vector<UvReach> reaches;
};

/// A slip such as 750000 for 0.750000 must not set the limits, so it takes two triangles to reach a value.
std::optional<UvReach> reachOf(const Triangles& triangles) {
  constexpr float farthestTiling = 4096;
  UvReach byOne;
  std::optional<UvReach> byTwo;
  for (Index triangle = 0; triangle < triangles.size(); ++triangle) {
    const auto [low, high] = std::ranges::minmax(triangles.uvs[triangle]);
    if (triangles.texture[triangle] >= 0 && low >= -farthestTiling && high <= farthestTiling) {
      const UvReach before = byTwo.value_or(UvReach());
      byTwo = {std::min(before.low, std::max(byOne.low, low)), std::max(before.high, std::min(byOne.high, high))};
      byOne = {std::min(byOne.low, low), std::max(byOne.high, high)};
    }
  }
  return byTwo;
}

/// Powers of two that hold all the models. Nothing unless one in twenty tiles: fewer are better listed as overrides.
std::optional<UvReach> proposeUvLimits(const std::vector<UvReach>& reaches) {
  const auto tiling = std::ranges::count_if(reaches, &UvReach::tiles);
  if (tiling == 0 || tiling * 20 < std::ssize(reaches)) {
    return std::nullopt;
  }
  const auto roundedUp = [](float size) {
    return static_cast<float>(std::bit_ceil(static_cast<unsigned>(std::ceil(size))));
  };
  const float low = std::ranges::min(reaches, {}, &UvReach::low).low;
  return UvReach{low < 0 ? -roundedUp(-low) : 0, roundedUp(std::ranges::max(reaches, {}, &UvReach::high).high)};
}

Survey surveyModels(Snapshot& snapshot, Targets& targets) {
  std::vector<Survey> surveys(targets.models.size());
  forEachModel(snapshot, targets, system::usableCores(), [&](std::size_t model, const Bytes& bytes, unsigned jobs) {
    const Target& target = targets.models[model];
    const Document document = readModel(bytes, 0, jobs);
    if (document.errors[FormatRule::NotAModel].count > 0) {
      surveys[model].notModels = {target.shown};
    }
    if (const std::optional<UvReach> reach = reachOf(document.model.triangles)) {
      surveys[model].reaches = {*reach};
    }
    const TexturePlaces places = snapshot.texturePlacesOf(target.path.folder());
    for (const std::string& name : document.model.textures) {
      if (!isAbsoluteName(name) && !snapshot.textures().locate(places, name).match) {
        surveys[model].missing.insert(name);
      }
    }
  });
  Survey all;
  for (Survey& survey : surveys) {
    all.missing.merge(survey.missing);
    std::ranges::move(survey.notModels, std::back_inserter(all.notModels));
    std::ranges::move(survey.reaches, std::back_inserter(all.reaches));
  }
  return all;
}

/// For each folder, the missing names that would be found from it.
std::map<std::string, Names> foldersWith(Snapshot& snapshot, const Targets& targets, const Names& missing) {
  std::multimap<std::string, const std::string*> byFirstPart;
  for (const std::string& name : missing) {
    const std::vector<std::string_view> parts = split(name, "/\\");
    byFirstPart.emplace(foldCase(parts[parts[0] == "." && parts.size() > 1 ? 1 : 0]), &name);
  }
  const Path& here = snapshot.currentFolder();
  std::map<std::string, Names> found;
  for (const Path& folder : targets.visited) {
    TextureSearch search(snapshot.source(), {folder}, [&](const Path& path) { return path.isWithin(here); });
    for (const Entry& entry : snapshot.source().list(folder).entries) {
      for (auto [name, end] = byFirstPart.equal_range(foldCase(entry.name)); name != end; ++name) {
        if (!search.find(*name->second).found.empty()) {
          found[folder.from(here)].insert(*name->second);
        }
      }
    }
  }
  return found;
}

/// Few folders that between them hold the names: each time, the one with the most that are still missing.
std::vector<std::string> chooseFolders(std::map<std::string, Names> candidates, Names& missing) {
  std::vector<std::string> chosen;
  for (;;) {
    const auto best =
        std::ranges::max_element(candidates, {}, [](const auto& candidate) { return candidate.second.size(); });
    if (best == candidates.end() || best->second.empty()) {
      return chosen;
    }
    chosen.push_back(best->first);
    for (const std::string& name : Names(best->second)) {
      missing.erase(name);
      for (auto& [folder, names] : candidates) {
        names.erase(name);
      }
    }
  }
}

constexpr std::string_view firstSettings = R"({{{}
  // Where textures are looked for, after the model's own folder. With this key, a missing texture is an error.
  "textureDirs": {},

  // Files and folders to leave out, such as "saves/**".
  "exclude": [],

  // To live with today's findings and fail only on new ones, turn this on and run `datlint check --update-baseline`.
  // "baseline": "datlint-baseline.json",

  // Levels and options, such as "hole": "warning" or "uv-range": {{ "min": -8, "max": 8 }}. See `datlint rules`.
  "rules": {{{}}}
}}
)";

constexpr std::string_view extendsSettings = R"(
  // The settings that held here so far, on which these build.
  "extends": "{}",
)";

constexpr std::string_view uvSettings = R"(
    // Some models tile their textures. These limits hold today's, and still catch a lost decimal point.
    "uv-range": {{ "min": {}, "max": {} }}
  )";

}  // namespace

Exit runInit(const Arguments& /*arguments*/) {
  const Path path = system::currentFolder() / configName;
  const std::string isTaken = fmt::format("{} is there already, and is left as it is", configName);
  if (system::kindOf(path)) {
    throw Failure(isTaken);
  }
  DiskSource disk;
  Snapshot snapshot(disk, path.folder());
  Targets targets = findModels(snapshot, {{"."}});
  Survey survey = surveyModels(snapshot, targets);
  std::vector<std::string> folders = chooseFolders(foldersWith(snapshot, targets, survey.missing), survey.missing);
  for (const Entry& entry : disk.list(snapshot.currentFolder()).entries) {
    if (folders.empty() && entry.kind == EntryKind::Folder && asciiLower(entry.name) == "textures") {
      folders.push_back(entry.name);
    }
  }
  const Configuration* outer = snapshot.configurationFor(path.folder());
  const std::optional<UvReach> limits = outer ? std::nullopt : proposeUvLimits(survey.reaches);
  const std::string text =
      fmt::format(firstSettings, outer ? fmt::format(extendsSettings, outer->own().path.from(path.folder())) : "",
                  jsonList(folders), limits ? fmt::format(uvSettings, limits->low, limits->high) : "");
  if (!attempt("cannot write " + std::string(configName), [&] { return system::createFile(path, text); })) {
    throw Failure(isTaken);
  }

  printRemarks(targets);
  printTroubles(targets.troubles);
  std::string remarks =
      fmt::format("Wrote {} for {}, with {}.\n", configName, counted(std::ssize(targets.models), ".dat file"),
                  counted(std::ssize(folders), "texture folder"));
  if (outer) {
    remarks += fmt::format("It extends {}.\n", outer->own().shown);
  }
  if (limits) {
    remarks += fmt::format("Allowed texture coordinates from {} to {}, since textures are tiled in {}.\n", limits->low,
                           limits->high, counted(std::ranges::count_if(survey.reaches, &UvReach::tiles), "model"));
  }
  if (!survey.missing.empty()) {
    remarks += fmt::format("Found no file for {}, such as {}.\n", counted(std::ssize(survey.missing), "texture name"),
                           quote(*survey.missing.begin(), 120));
  }
  if (!survey.notModels.empty()) {
    remarks += fmt::format("Found no model in {}, such as {}; name files of other kinds under \"exclude\".\n",
                           counted(std::ssize(survey.notModels), "file"), system::printableLine(survey.notModels[0]));
  }
  printError(remarks + "Next: datlint check\n");
  return Exit::Passed;
}

}  // namespace neurosis::cli
