#include "server/diagnostics.hpp"

#include <fmt/format.h>

namespace neurosis::server {
namespace {

int severityOf(Level level) {
  constexpr int error = 1;
  constexpr int warning = 2;
  constexpr int information = 3;
  if (level == Level::Error) {
    return error;
  }
  return level == Level::Warning ? warning : information;
}

Json bareDiagnostic(OpenModel& model, Span span, Level level, std::string message) {
  Json diagnostic(Json::value_t::object);
  diagnostic.emplace("range", rangeJson(model.lines(), span));
  diagnostic.emplace("severity", severityOf(level));
  diagnostic.emplace("source", "datlint");
  diagnostic.emplace("message", std::move(message));
  return diagnostic;
}

Json troubleDiagnostic(OpenModel& model, std::string message) {
  return bareDiagnostic(model, {0, static_cast<Offset>(lineEnd(model.lines().text(), 0))}, Level::Error,
                        std::move(message));
}

}  // namespace

Json diagnosticJson(OpenModel& model, const Finding& finding) {
  const Diagnostic& found = finding.diagnostic;
  Json diagnostic = bareDiagnostic(model, found.span, finding.level,
                                   found.help.empty() ? found.message : found.message + "\nhelp: " + found.help);
  diagnostic.emplace("code", allRules()[finding.rule]->name);
  for (const Related& related : found.related) {
    diagnostic["relatedInformation"].push_back(
        {{"location", locationJson(model.uri(), model.lines(), related.span)}, {"message", related.message}});
  }
  return diagnostic;
}

Json diagnosticsOf(OpenModel& model) {
  const Check& check = model.check();
  Json diagnostics = Json::array();
  if (!model.isInStep()) {
    diagnostics.push_back(troubleDiagnostic(
        model, "a change to this file may have been lost on its way to datlint; close it and open it again"));
    return diagnostics;
  }
  if (!check.trouble.empty() && check.result.document.isModel) {
    diagnostics.push_back(
        troubleDiagnostic(model, check.trouble + "\nhelp: until that is mended, only the format is checked"));
  }
  std::vector<std::size_t> listed(allRules().size());
  std::vector<std::size_t> lastOf(allRules().size());
  for (const Finding& finding : check.result.findings) {
    listed[finding.rule] += finding.standsFor;
    lastOf[finding.rule] = diagnostics.size();
    diagnostics.push_back(diagnosticJson(model, finding));
  }
  for (const RuleTally& tally : check.result.tallies) {
    if (const std::size_t count = listed[tally.rule]; count > 0 && count < tally.total()) {
      diagnostics[lastOf[tally.rule]]["message"].get_ref<std::string&>() += fmt::format(
          "\nand {} more of {}, not marked in the text", tally.total() - count, allRules()[tally.rule]->name);
    }
  }
  return diagnostics;
}

}  // namespace neurosis::server
