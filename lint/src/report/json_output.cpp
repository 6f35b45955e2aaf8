#include "report/json_output.hpp"

#include <fmt/format.h>

namespace neurosis::cli {

std::string dumpJson(const JsonOut& value) {
  std::string text = value.dump(-1, ' ', true, JsonOut::error_handler_t::replace);
  for (std::size_t at = text.find("##["); at != std::string::npos; at = text.find("##[", at)) {
    text.replace(at + 2, 1, "\\u005b");
  }
  return text;
}

JsonLines::JsonLines(std::string& out, const JsonOut& members, std::string_view key) : out_(out), isInObject_(true) {
  out_ += dumpJson(members);
  out_.pop_back();
  out_ += fmt::format(",\"{}\":[", key);
}

JsonOut jsonObject(std::size_t members) {
  JsonOut object = JsonOut::object();
  object.get_ref<JsonOut::object_t&>().reserve(members);
  return object;
}

JsonOut jsonElements(const Elements& elements) {
  JsonOut json = jsonObject(4);
  json["textures"] = elements.textures;
  json["points"] = elements.points;
  json["triangles"] = elements.triangles;
  json["edges"] = elements.edges;
  return json;
}

std::string fingerprintText(const ReportedFinding& finding) {
  return fmt::format("{:016x}", finding.fingerprint);
}

}  // namespace neurosis::cli
