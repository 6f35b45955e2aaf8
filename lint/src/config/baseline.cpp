#include "config/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "config/json_input.hpp"

namespace neurosis::cli {
namespace {

constexpr auto baselineKeys = std::to_array<std::string_view>({"version", "entries"});
constexpr auto entryKeys =
    std::to_array<std::string_view>({"path", "rule", "count", "contents", "model", "findings", "ceilings"});

/// Takes exactly as many hexadecimal digits as the type holds.
template <typename Hash>
Hash readHash(std::string_view digits, const JsonValue& value) {
  Hash hash = 0;
  const char* const stop = std::from_chars(digits.data(), digits.data() + digits.size(), hash, 16).ptr;
  if (digits.size() != 2 * sizeof(Hash) || stop != digits.data() + digits.size()) {
    value.fail("this is not as --update-baseline wrote it; delete the entry, and record it again");
  }
  return hash;
}

BaselineEntry readEntry(const JsonValue& item) {
  item.allowKeys("key", entryKeys);
  const JsonValue count = item.at("count");
  count.require(count.raw().is_number_unsigned(), "a whole number that is not negative");
  const auto findings = item.find("findings");
  const auto ceilings = item.find("ceilings");
  const auto textAt = [&](const std::string& key) { return item.find(key) ? item.at(key).string() : ""; };
  if (!findings && !ceilings) {
    return {.anyUpTo = count.raw().get<std::size_t>(), .contents = textAt("contents")};
  }
  BaselineEntry entry{.likeness = textAt("model")};
  const std::string words = textAt("findings");
  for (std::string_view rest = words; !rest.empty();) {
    const std::string_view word = takeField(rest);
    const std::size_t dash = word.find('-');
    entry.findings.push_back(
        {readHash<Identity>(word.substr(0, dash), *findings), readHash<Alias>(word.substr(dash + 1), *findings)});
  }
  for (const auto& [digits, amount] : ceilings ? ceilings->members() : decltype(ceilings->members()){}) {
    amount.require(amount.raw().is_number(), "a number");
    entry.ceilings.emplace_back(readHash<Identity>(digits, amount), amount.raw().get<double>());
  }
  std::ranges::sort(entry.findings);
  std::ranges::sort(entry.ceilings);
  return entry;
}

std::string writeEntry(const std::string& path, const std::string& rule, const BaselineEntry& entry) {
  nlohmann::ordered_json line{{"path", path}, {"rule", rule}, {"count", entry.count()}};
  if (!entry.contents.empty()) {
    line["contents"] = entry.contents;
  }
  for (const auto& [identity, amount] : entry.ceilings) {
    line["ceilings"][identityText(identity)] = amount;
  }
  if (!entry.likeness.empty()) {
    line["model"] = entry.likeness;
  }
  std::string words;
  for (const auto& [identity, alias] : entry.findings) {
    fmt::format_to(std::back_inserter(words), "{}{:016x}-{:08x}", words.empty() ? "" : " ", identity, alias);
  }
  if (!words.empty()) {
    line["findings"] = std::move(words);
  }
  return line.dump();
}

}  // namespace

Baseline parseBaseline(std::string_view text, std::string_view name) {
  Baseline baseline;
  if (text.empty()) {
    return baseline;
  }
  const nlohmann::json json = parseJson(text, name);
  const JsonValue root(json, name);
  root.require(json.is_object(), "a baseline, as --update-baseline writes it");
  const JsonValue version = root.at("version");
  version.require(version.raw() == 1 || version.raw() == 2, "1 or 2 (a later version needs a later datlint)");
  root.allowKeys("key", baselineKeys);
  for (const JsonValue& item : root.at("entries").items()) {
    BaselineEntry entry = readEntry(item);
    if (entry.count() > 0 &&
        !baseline[item.at("path").string()].emplace(item.at("rule").string(), std::move(entry)).second) {
      item.fail("this path and rule are listed twice; keep one");
    }
  }
  return baseline;
}

std::string writeBaseline(const Baseline& baseline) {
  std::string entries;
  // A file of version 1 stays one until an entry is updated, so that 0.1.0 can still read it after a prune.
  bool isVersion1 = !baseline.empty();
  for (const auto& [path, rules] : baseline) {
    for (const auto& [rule, entry] : rules) {
      entries += (entries.empty() ? "\n    " : ",\n    ") + writeEntry(path, rule, entry);
      isVersion1 = isVersion1 && entry.anyUpTo > 0;
    }
  }
  return fmt::format("{{\n  \"version\": {},\n  \"entries\": [{}\n  ]\n}}\n", isVersion1 ? 1 : 2, entries);
}

std::string identityText(Identity identity) {
  return fmt::format("{:016x}", identity);
}

}  // namespace neurosis::cli
