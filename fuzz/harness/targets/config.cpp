// Any bytes as datlint.json and as a baseline.
#include "config/config.hpp"

#include "config/baseline.hpp"
#include "failure.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/seeds/seeds.hpp"
#include "project/configuration.hpp"

namespace neurosis::harness {
namespace {

constexpr std::string_view jsonName = "given.json";

/// Any other exception than `Failure` is a fault, and passes through.
template <typename Use>
void useOrRefuse(const Use& use, std::string_view input) {
  try {
    use(input);
  } catch (const cli::Failure& failure) {
    const std::string_view message = failure.what();
    require(message.starts_with(jsonName), "a refusal names the file", message);
    requirePrintable(message);
  }
}

void useSettings(std::string_view input) {
  const system::Path root;
  const cli::ConfigFile file{root / jsonName, root, std::string(jsonName), cli::parseConfig(input, jsonName)};
  const cli::Configuration config({&file});
  for (const std::string_view name : {"saves/a.dat", "ab/x/c.dat", "\xC3\xA9\xFF.dat"}) {
    const system::Path path = root / name;
    const Settings settings = config.settingsFor(path);
    for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
      require(allRules()[rule]->scope != Rule::Scope::Format || settings.level(rule) == Level::Error,
              "a format rule stays an error");
      for (const Option& option : allRules()[rule]->options) {
        require(option.type == Option::Type::Number || settings.option(rule, option.name).value_or(0) >= 0,
                "no size is negative", option.name);
      }
    }
    require(!config.excludes(path) || config.excludes(path / "a.dat"), "a folder is excluded whole");
  }
}

void useBaseline(std::string_view input) {
  const cli::Baseline baseline = cli::parseBaseline(input, jsonName);
  require(cli::parseBaseline(cli::writeBaseline(baseline), "written") == baseline, "a baseline reads back");
}

void fuzzConfig(std::string_view input) {
  useOrRefuse(useSettings, input);
  useOrRefuse(useBaseline, input);
}

}  // namespace

constexpr Target configTarget{"config", fuzzConfig, varyConfig};

}  // namespace neurosis::harness
