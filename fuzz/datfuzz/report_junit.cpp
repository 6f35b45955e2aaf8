#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "datfuzz/report.hpp"
#include "datfuzz/text.hpp"

namespace datfuzz {
namespace {

pugi::xml_node addCase(pugi::xml_node suite, const std::string& name) {
  pugi::xml_node testCase = suite.append_child("testcase");
  testCase.append_attribute("classname") = "datfuzz";
  testCase.append_attribute("name") = name.c_str();
  return testCase;
}

}  // namespace

std::string junitOf(const Report& report) {
  constexpr std::size_t longestLog = 8192;
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = "datfuzz";
  suite.append_attribute("tests") = std::max<std::size_t>(1, report.findings.size() + report.known.size());
  suite.append_attribute("failures") = report.findings.size();
  suite.append_attribute("skipped") = report.known.size();
  suite.append_attribute("time") = fmt::format("{:.3f}", report.seconds).c_str();
  if (report.findings.empty() && report.known.empty()) {
    addCase(suite, "no failure");
  }
  for (const ReportedFinding& reported : report.findings) {
    const LoaderFailure& failure = reported.finding.failure;
    pugi::xml_node node = addCase(suite, reported.input).append_child("failure");
    node.append_attribute("type") = std::string(nameOf(failure.kind)).c_str();
    node.append_attribute("message") = failure.cause.c_str();
    node.text() = printableLog(fmt::format("On {}\n{}\n{}", circumstancesOf(reported), reported.command,
                                           failure.log.substr(0, longestLog)))
                      .c_str();
  }
  for (const ReportedFinding& reported : report.known) {
    addCase(suite, reported.input).append_child("skipped").append_attribute("message") =
        ("known: " + reported.finding.failure.cause).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace datfuzz
