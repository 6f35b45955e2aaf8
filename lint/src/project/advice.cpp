#include "project/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

/// One file's lines on one matter are cut after this many.
constexpr std::size_t mostLinesOfAdvice = 5;

std::string firstLines(const std::vector<std::string>& lines, const ConfigFile& file) {
  std::string text;
  for (std::size_t index = 0; index < std::min(lines.size(), mostLinesOfAdvice); ++index) {
    text += fmt::format("{}: {}.\n", file.shown, lines[index]);
  }
  return lines.size() <= mostLinesOfAdvice
             ? text
             : fmt::format("{}{}: and {} more like that.\n", text, file.shown, lines.size() - mostLinesOfAdvice);
}

/// The rules that are turned on, though they go only by limits and are given none anywhere.
std::vector<std::string> rulesWithoutLimits(const Configuration& configuration) {
  std::set<std::size_t> turnedOn;
  std::set<std::size_t> limited;
  const auto look = [&](const std::vector<RuleChange>& changes) {
    for (const RuleChange& change : changes) {
      const std::span<const Option> options = allRules()[change.rule]->options;
      if (!change.options.empty() || options.empty() || options.front().fallback) {
        limited.insert(change.rule);
      } else if (change.level != Level::Off) {
        turnedOn.insert(change.rule);
      }
    }
  };
  for (const ConfigFile* file : configuration.files()) {
    look(file->config.rules);
    std::ranges::for_each(file->config.overrides, look);
  }
  std::vector<std::string> lines;
  for (const std::size_t rule : turnedOn) {
    if (!limited.contains(rule)) {
      lines.push_back(
          fmt::format("{0} has no limit to check; `datlint explain {0}` lists its options", allRules()[rule]->name));
    }
  }
  return lines;
}

std::vector<std::string> missingTextureDirs(Source& source, const ConfigFile& file) {
  std::vector<std::string> lines;
  for (const std::string& folder : file.config.textureDirs.value_or(std::vector<std::string>{})) {
    if (source.follow(file.folder, folder).kind != EntryKind::Folder || source.isInOtherCase(file.folder, folder)) {
      lines.push_back("textureDirs: there is no folder " + quote(folder, 120));
    }
  }
  return lines;
}

std::vector<std::string> idleOverrides(const ConfigFile& file, const std::vector<const Target*>& models) {
  std::vector<bool> isUsed(file.config.overrides.size());
  for (std::size_t model = 0; model < models.size() && !isUsed.empty(); ++model) {
    for (const std::size_t index : file.config.overrideFiles.matching(models[model]->path.from(file.folder))) {
      isUsed[index] = true;
    }
  }
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < isUsed.size(); ++index) {
    if (!isUsed[index]) {
      lines.push_back(fmt::format("overrides[{}] matches no model", index));
    }
  }
  return lines;
}

}  // namespace

std::string adviceOnSettings(Snapshot& snapshot, const Targets& targets) {
  std::string advice;
  std::set<const Configuration*> seen{nullptr};
  std::vector<const ConfigFile*> files;
  std::map<const ConfigFile*, std::vector<const Target*>> modelsOf;
  for (const Target& target : targets.models) {
    const Configuration* configuration = snapshot.configurationFor(target.path.folder());
    if (seen.insert(configuration).second) {
      advice += firstLines(rulesWithoutLimits(*configuration), configuration->own());
    }
    for (const ConfigFile* file : configuration ? configuration->files() : std::vector<const ConfigFile*>()) {
      if (modelsOf[file].empty()) {
        files.push_back(file);
      }
      modelsOf[file].push_back(&target);
    }
  }
  for (const ConfigFile* file : files) {
    advice += firstLines(missingTextureDirs(snapshot.source(), *file), *file);
    if (targets.hasSearched(file->folder)) {
      advice += firstLines(idleOverrides(*file, modelsOf[file]), *file);
    }
  }
  return advice;
}

}  // namespace neurosis::cli
