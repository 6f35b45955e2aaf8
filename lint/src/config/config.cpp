#include "config/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "config/json_input.hpp"
#include "config/nearest.hpp"
#include "failure.hpp"

namespace neurosis::cli {
namespace {

constexpr auto configKeys = std::to_array<std::string_view>(
    {"extends", "exclude", "textureDirs", "failOn", "baseline", "rules", "overrides", "$schema"});
constexpr auto overrideKeys = std::to_array<std::string_view>({"files", "rules"});

/// Gives a failure of `read` the value's key path.
template <typename Read>
auto readAt(const JsonValue& value, const Read& read) {
  try {
    return read();
  } catch (const Failure& failure) {
    value.fail(failure.what());
  }
}

Level readLevel(const JsonValue& value, Level lowest) {
  const std::string name = value.string();
  return readAt(value, [&] { return requireLevel(name, lowest); });
}

std::string readPath(const JsonValue& value) {
  std::string path = value.string();
  value.require(!path.empty() && path.find('\0') == std::string::npos, "a path");
  if (path.starts_with('!')) {
    value.fail("a path cannot be negated; for a name that starts with !, write ./ before it");
  }
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::vector<std::string> readPaths(const JsonValue& list) {
  std::vector<std::string> paths;
  std::ranges::transform(list.items(), std::back_inserter(paths), readPath);
  return paths;
}

double readOption(const JsonValue& value, Option::Type type) {
  if (type == Option::Type::Boolean) {
    value.require(value.raw().is_boolean(), "true or false");
    return value.raw().get<bool>() ? 1 : 0;
  }
  value.require(value.raw().is_number(), "a number");
  const auto number = value.raw().get<double>();
  value.require(type == Option::Type::Number || number >= 0, "a number that is not negative");
  value.require(type != Option::Type::Count || number == std::floor(number), "a whole number");
  return number;
}

RuleChange readRule(const std::string& name, const JsonValue& value) {
  RuleChange change{readAt(value, [&] { return requireRule(name); })};
  const Rule& rule = *allRules()[change.rule];
  value.require(value.raw().is_string() || value.raw().is_object(),
                R"(a level such as "warning", or an object with "severity")");
  if (const std::optional<JsonValue> level = value.raw().is_string() ? value : value.find("severity")) {
    change.level = readLevel(*level, Level::Off);
    readAt(value, [&] { requireAllowedLevel(change.rule, *change.level); });
  }
  if (value.raw().is_object()) {
    std::vector<std::string_view> keys{"severity"};
    std::ranges::transform(rule.options, std::back_inserter(keys), &Option::name);
    value.allowKeys("option", keys);
    for (const Option& option : rule.options) {
      if (const auto given = value.find(std::string(option.name))) {
        change.options.emplace_back(option.name, readOption(*given, option.type));
      }
    }
  }
  return change;
}

std::vector<RuleChange> readRules(const JsonValue& rules) {
  std::vector<RuleChange> changes;
  for (const auto& [name, value] : rules.members()) {
    changes.push_back(readRule(name, value));
  }
  return changes;
}

void readGlobs(const JsonValue& list, system::Globs& globs, std::size_t tag) {
  for (const std::string& pattern : readPaths(list)) {
    globs.add(pattern, tag);
  }
}

}  // namespace

std::size_t requireRule(std::string_view name) {
  if (const auto rule = findRule(name)) {
    return *rule;
  }
  std::vector<std::string_view> names;
  std::ranges::transform(allRules(), std::back_inserter(names), &Rule::name);
  throw Failure(describeUnknown("rule", name, names));
}

Level requireLevel(std::string_view name, Level lowest) {
  if (const auto level = levelNamed(name); level >= lowest) {
    return *level;
  }
  std::vector<std::string_view> names;
  for (const Level level : {Level::Off, Level::Note, Level::Warning, Level::Error}) {
    if (level >= lowest) {
      names.push_back(nameOf(level));
    }
  }
  throw Failure(describeUnknown("level", name, names));
}

void requireAllowedLevel(std::size_t rule, Level level) {
  if (allRules()[rule]->scope == Rule::Scope::Format && level != Level::Error) {
    throw Failure(
        fmt::format("{} is a format rule, which is always an error; a baseline can excuse the files that have it now",
                    allRules()[rule]->name));
  }
}

void SettingsBuilder::apply(const std::vector<RuleChange>& changes, std::string_view file, std::string_view key) {
  for (const auto& [rule, level, options] : changes) {
    if (level) {
      settings_.setLevel(rule, *level);
      hasLevel_[rule] = true;
    } else if (!hasLevel_[rule] && settings_.level(rule) == Level::Off) {
      // Whoever gives a rule its options wants it to run.
      settings_.setLevel(rule, Level::Warning);
    }
    for (const auto& [option, value] : options) {
      settings_.setOption(rule, option, value);
    }
    for (const auto& [lower, upper] : {std::pair("min", "max"), std::pair("minExtent", "extent")}) {
      if (options.empty() || std::ranges::count(allRules()[rule]->options, lower, &Option::name) == 0) {
        continue;
      }
      const std::optional<double> min = settings_.option(rule, lower);
      const std::optional<double> max = settings_.option(rule, upper);
      emptyRanges_.erase(rule);
      if (min && max && *min > *max) {
        emptyRanges_[rule] = fmt::format("{}: {}.{}: {} is {}, which is above {}, {}", file, key,
                                         allRules()[rule]->name, lower, *min, upper, *max);
      }
    }
  }
}

Settings SettingsBuilder::finish() {
  if (!emptyRanges_.empty()) {
    throw Failure(emptyRanges_.begin()->second);
  }
  return std::move(settings_);
}

Config parseConfig(std::string_view text, std::string_view name) {
  const nlohmann::json json = parseJson(text, name);
  const JsonValue root(json, name);
  root.allowKeys("key", configKeys);
  Config config;
  if (const auto value = root.find("extends")) {
    config.extends = readPath(*value);
  }
  if (const auto value = root.find("exclude")) {
    readGlobs(*value, config.exclude, 0);
  }
  if (const auto value = root.find("textureDirs")) {
    config.textureDirs = readPaths(*value);
  }
  if (const auto value = root.find("failOn")) {
    config.failOn = readLevel(*value, Level::Note);
  }
  if (const auto value = root.find("baseline")) {
    config.baseline = readPath(*value);
  }
  if (const auto value = root.find("rules")) {
    config.rules = readRules(*value);
  }
  if (const auto value = root.find("overrides")) {
    for (const JsonValue& item : value->items()) {
      item.allowKeys("key", overrideKeys);
      readGlobs(item.at("files"), config.overrideFiles, config.overrides.size());
      config.overrides.push_back(readRules(item.at("rules")));
    }
  }
  return config;
}

}  // namespace neurosis::cli
