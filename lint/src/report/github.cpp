// GitHub Actions annotations.
#include <fmt/format.h>

#include "neurosis/text.hpp"
#include "report/formats.hpp"
#include "report/prose.hpp"

namespace neurosis::cli {
namespace {

std::string percentEscaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char byte : text) {
    escaped += special.find(byte) == std::string_view::npos ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  }
  return escaped;
}

/// The runner turns an escaped line break back into one, so the file is still found.
std::string fileProperty(std::string_view path) {
  return printable(percentEscaped(path, "%\r\n:,"));
}

std::string writeGithub(const Report& report, const View& view) {
  std::string out;
  for (const Trouble& trouble : report.troubles) {
    out += fmt::format("::error file={},title=datlint::{}\n", fileProperty(trouble.rootPath),
                       percentEscaped(trouble.message, "%"));
  }
  // Only ten of each level are shown on the changes, so the message repeats the place for the log.
  for (const auto& [file, finding] : worstFirst(report, view.limit)) {
    const Place& place = finding->place;
    const std::string message =
        fmt::format("{}: {}\nhelp: {}", locationOf(file->rootPath, place), finding->message, finding->help);
    out += fmt::format("::{} file={},line={},endLine={},col={},endColumn={},title={}::{}\n",
                       finding->level == Level::Note ? "notice" : nameOf(finding->level), fileProperty(file->rootPath),
                       place.line, place.endLine, place.column, place.endColumn, report.rules[finding->rule].name,
                       percentEscaped(message, "%\n"));
  }
  return out;
}

}  // namespace

extern constexpr ReportFormat githubFormat{.name = "github", .write = writeGithub};

}  // namespace neurosis::cli
