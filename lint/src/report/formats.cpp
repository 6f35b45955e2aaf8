#include "report/formats.hpp"

#include <algorithm>
#include <array>

#include "config/nearest.hpp"
#include "failure.hpp"

namespace neurosis::cli {

extern const ReportFormat textFormat, conciseFormat, jsonFormat, sarifFormat, githubFormat, gitlabFormat, junitFormat,
    htmlFormat;

std::span<const ReportFormat* const> reportFormats() {
  static constexpr std::array formats{&textFormat,   &conciseFormat, &jsonFormat,  &sarifFormat,
                                      &githubFormat, &gitlabFormat,  &junitFormat, &htmlFormat};
  return formats;
}

const ReportFormat& requireFormat(std::string_view name) {
  std::vector<std::string_view> names;
  for (const ReportFormat* format : reportFormats()) {
    if (format->name == name) {
      return *format;
    }
    names.push_back(format->name);
  }
  throw Failure(describeUnknown("format", name, names));
}

}  // namespace neurosis::cli
