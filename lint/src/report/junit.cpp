// JUnit XML, with one test case a file: GitLab keeps only the first of equal names.
#include <pugixml.hpp>

#include <algorithm>

#include "report/formats.hpp"
#include "report/prose.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

class StringSink : public pugi::xml_writer {
 public:
  void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }

  std::string text;
};

pugi::xml_node addCase(pugi::xml_node suite, const std::string& path) {
  pugi::xml_node testCase = suite.append_child("testcase");
  testCase.append_attribute("name") = system::printableLine(path).c_str();
  testCase.append_attribute("classname") = "datlint";
  testCase.append_attribute("file") = system::printableLine(path).c_str();
  return testCase;
}

void addFindings(pugi::xml_node testCase, const Report& report, const FileReport& file, std::size_t limit) {
  std::string lines;
  for (const ReportedFinding* finding : listedIn(file, limit)) {
    lines += oneLine(report, file, *finding) + '\n';
  }
  pugi::xml_node node = testCase.append_child(file.fails() ? "failure" : "system-out");
  if (file.fails()) {
    node.append_attribute("message") = describeTally(sumOf(file.tallies)).c_str();
  }
  node.text() = (lines + unlistedLines(report, file, limit)).c_str();
}

std::string writeJunit(const Report& report, const View& view) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  for (pugi::xml_node node : {suites, suite}) {
    node.append_attribute("name") = "datlint";
    node.append_attribute("tests") = report.files.size() + report.troubles.size();
    node.append_attribute("failures") = std::ranges::count_if(report.files, &FileReport::fails);
    node.append_attribute("errors") = report.troubles.size();
  }
  for (const Trouble& trouble : report.troubles) {
    addCase(suite, trouble.path).append_child("error").append_attribute("message") = trouble.message.c_str();
  }
  for (const FileReport& file : report.files) {
    const pugi::xml_node testCase = addCase(suite, file.path);
    if (!file.tallies.empty()) {
      addFindings(testCase, report, file, view.limit);
    }
  }
  StringSink sink;
  document.save(sink, "  ");
  return std::move(sink.text);
}

}  // namespace

extern constexpr ReportFormat junitFormat{.name = "junit", .write = writeJunit};

}  // namespace neurosis::cli
