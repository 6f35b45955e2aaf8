// datlint.json.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "neurosis/settings.hpp"
#include "system/glob.hpp"

namespace neurosis::cli {

inline constexpr std::string_view configName = "datlint.json";

/// What one entry under "rules" says.
struct RuleChange {
  std::size_t rule = 0;
  std::optional<Level> level{};
  std::vector<std::pair<std::string_view, double>> options{};
};

/// One file. Its paths are as written, with `/` between folders.
struct Config {
  std::optional<std::string> extends;
  system::Globs exclude;
  std::optional<std::vector<std::string>> textureDirs;
  std::optional<Level> failOn;
  std::optional<std::string> baseline;
  std::vector<RuleChange> rules;
  /// The rules of each override, and all their globs, tagged with the override's index.
  std::vector<std::vector<RuleChange>> overrides;
  system::Globs overrideFiles;
};

/// Applies the entries of one or more files to the default settings, in order.
class SettingsBuilder {
 public:
  /// `file` and `key` say where the entries stand, as "datlint.json" and "overrides[2].rules" do.
  void apply(const std::vector<RuleChange>& changes, std::string_view file, std::string_view key);
  /// Throws `Failure` if a rule's "min" has ended up above its "max".
  Settings finish();

 private:
  Settings settings_;
  std::vector<bool> hasLevel_ = std::vector<bool>(allRules().size());
  /// By rule, the complaint about the last entry that left its range empty.
  std::map<std::size_t, std::string> emptyRanges_;
};

/// Throws `Failure`, which starts with `name`: a syntax error by line, any other mistake by key path.
Config parseConfig(std::string_view text, std::string_view name);

/// The JSON Schema of datlint.json.
std::string configSchema();
std::string rulesAsJson();
/// A list of strings, as it would stand in datlint.json.
std::string jsonList(const std::vector<std::string>& items);

/// These throw `Failure` with the nearest known name.
std::size_t requireRule(std::string_view name);
Level requireLevel(std::string_view name, Level lowest = Level::Off);
/// Throws `Failure` where a format rule would be lowered.
void requireAllowedLevel(std::size_t rule, Level level);

}  // namespace neurosis::cli
