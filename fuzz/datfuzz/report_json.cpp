#include <cmath>

#include "datfuzz/json.hpp"
#include "datfuzz/report.hpp"

namespace datfuzz {
namespace {

constexpr int jsonVersion = 1;

double toMilliseconds(double seconds) {
  return std::round(seconds * 1000) / 1000;
}

Json listOf(const std::vector<ReportedFinding>& findings) {
  Json list = Json::array();
  for (const auto& [finding, soundness, input, log, command] : findings) {
    list.push_back({{"kind", nameOf(finding.failure.kind)},
                    {"input", input},
                    {"cause", finding.failure.cause},
                    {"valid", soundness != Soundness::Broken},
                    {"command", command},
                    {"log", log},
                    {"reduced", finding.isReduced},
                    {"inputsBefore", finding.test.before.size()},
                    {"repeated", finding.failure.trigger != notRepeated},
                    {"signature", signatureOf(finding.failure)},
                    {"count", finding.count},
                    {"origin", finding.test.input.what},
                    {"run", finding.run},
                    {"seconds", toMilliseconds(finding.seconds)}});
  }
  return list;
}

}  // namespace

std::string jsonOf(const Report& report) {
  return dumped({{"version", jsonVersion},
                 {"seed", report.seed},
                 {"runs", report.runs},
                 {"loaded", report.loaded},
                 {"seconds", toMilliseconds(report.seconds)},
                 {"interrupted", report.interrupted},
                 {"failures", listOf(report.findings)},
                 {"known", listOf(report.known)}});
}

std::optional<std::vector<ListedFailure>> failuresInJson(std::string_view json) {
  try {
    const Json report = Json::parse(json);
    if (report.value("version", jsonVersion) != jsonVersion) {
      return std::nullopt;
    }
    std::vector<ListedFailure> failures;
    for (const Json& list : std::array{report.at("failures"), report.value("known", Json::array())}) {
      for (const Json& failure : list) {
        failures.push_back({failure.at("input"), failure.value("origin", ""), failure.value("cause", ""),
                            failure.value("signature", ""), failure.value("reduced", false)});
      }
    }
    return failures;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::string manifestOf(std::uint64_t seed, const std::vector<ManifestEntry>& entries) {
  Json models = Json::array();
  for (const auto& [file, images, expect, why, rule] : entries) {
    models.push_back({{"file", file},
                      {"expect", expect},
                      {"why", why},
                      {"rule", rule.empty() ? Json() : Json(rule)},
                      {"images", images}});
  }
  return dumped({{"version", jsonVersion}, {"seed", seed}, {"models", models}});
}

}  // namespace datfuzz
