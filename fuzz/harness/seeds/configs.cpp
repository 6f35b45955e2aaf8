#include <fmt/format.h>

#include <array>

#include "harness/seeds/seeds.hpp"
#include "neurosis/rule.hpp"

namespace neurosis::harness {
namespace {

constexpr std::array jsonLevels{R"("warning")", R"("error")", R"("off")", R"("note")"};
constexpr std::array jsonGlobs{R"("saves/**")", R"("**/*.dat")", R"("[a-z]?\\x")", R"("./[!a]*/")",
                               R"("\u00e9\u001b")"};
constexpr std::array jsonValues{"1", "0", "true", "-8", "0.5", "1e300", "18446744073709551616", "null", "[]", "{}"};

template <typename Item>
std::string someOf(Choices& choices, const Item& item) {
  std::string list;
  for (int count = choices.between(0, 3); count > 0; --count) {
    list += (list.empty() ? "" : ",\n") + std::string(item());
  }
  return list;
}

std::string ruleEntries(Choices& choices) {
  return someOf(choices, [&] {
    const Rule& rule = *choices.pick(allRules());
    std::string value = choices.pick(jsonLevels);
    if (choices.oneIn(2)) {
      value = R"({"severity":)" + value;
      for (const Option& option : rule.options) {
        value += choices.oneIn(2) ? fmt::format(R"(,"{}":{})", option.name, choices.pick(jsonValues)) : "";
      }
      value += '}';
    }
    return fmt::format(R"("{}":{})", rule.name, value);
  });
}

std::string configEntry(Choices& choices) {
  const std::string globs = someOf(choices, [&] { return choices.pick(jsonGlobs); });
  switch (choices.below(6)) {
    case 0:
      return fmt::format(R"("exclude":[{}] /* note */)", globs);
    case 1:
      return fmt::format(R"("textureDirs":[{}])", globs);
    case 2:
      return fmt::format(R"("failOn":{})", choices.pick(jsonLevels));
    case 3:
      return R"("baseline":"b.json")";
    case 4:
      return fmt::format(R"("rules":{{{}}})", ruleEntries(choices));
    default:
      return fmt::format(R"("overrides":[{{"files":[{}],"rules":{{{}}}}}])", globs, ruleEntries(choices));
  }
}

std::string baselineEntry(Choices& choices) {
  const char* const path = choices.pick(jsonGlobs);
  const std::string_view rule = choices.pick(allRules())->name;
  const char* const count = choices.oneIn(8) ? choices.pick(jsonValues) : "3";
  return fmt::format(R"({{"path":{},"rule":"{}","count":{}{}}})", path, rule, count,
                     choices.oneIn(2) ? R"(,"contents":"00ff")" : "");
}

}  // namespace

std::string varyConfig(std::string_view /*input*/, Choices& choices) {
  if (!choices.oneIn(4)) {
    return "";
  }
  if (choices.oneIn(3)) {
    return R"({"version":1,"entries":[)" + someOf(choices, [&] { return baselineEntry(choices); }) + "]}";
  }
  return '{' + someOf(choices, [&] { return configEntry(choices); }) + '}';
}

}  // namespace neurosis::harness
