#include "project/configuration.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace neurosis::cli {

Configuration::Configuration(std::vector<const ConfigFile*> files) : files_(std::move(files)) {
  SettingsBuilder withoutOverrides;
  for (const ConfigFile* file : files_) {
    const Config& config = file->config;
    withoutOverrides.apply(config.rules, file->shown, "rules");
    failOn_ = config.failOn ? config.failOn : failOn_;
    if (config.baseline) {
      baseline_ = {file, *config.baseline};
    }
    if (config.textureDirs) {
      hasTextureDirs_ = true;
      std::vector<WrittenPath> folders;
      for (const std::string& folder : *config.textureDirs) {
        folders.push_back({file, folder});
      }
      textureDirs_.insert(textureDirs_.begin(), folders.begin(), folders.end());
    }
  }
  withoutOverrides.finish();
}

bool Configuration::excludes(const system::Path& path) const {
  return std::ranges::any_of(files_, [&](const ConfigFile* file) {
    return !file->config.exclude.empty() && !file->config.exclude.matching(path.from(file->folder)).empty();
  });
}

Settings Configuration::settingsFor(const system::Path& model) const {
  SettingsBuilder builder;
  for (const ConfigFile* file : files_) {
    const Config& config = file->config;
    builder.apply(config.rules, file->shown, "rules");
    for (const std::size_t index : config.overrideFiles.matching(model.from(file->folder))) {
      builder.apply(config.overrides[index], file->shown, fmt::format("overrides[{}].rules", index));
    }
  }
  Settings settings = builder.finish();
  settings.hasTextureDirs = hasTextureDirs_;
  return settings;
}

}  // namespace neurosis::cli
