#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "neurosis/lint.hpp"
#include "neurosis/text.hpp"

namespace neurosis::unit {

/// Line 3 has the counts, 5 the texture, 7 to 14 the points and 16 to 25 the triangles.
inline std::string paddle() {
  std::stringstream text;
  text << std::ifstream(EXAMPLES "/paddle.dat", std::ios::binary).rdbuf();
  return text.str();
}

inline std::size_t startOfLine(std::string_view text, int line) {
  std::size_t start = 0;
  for (; line > 1; --line) {
    start = nextLine(text, start);
  }
  return start;
}

/// With its line feed.
inline std::string lineOf(std::string_view text, int line) {
  return std::string(text.substr(startOfLine(text, line), startOfLine(text, line + 1) - startOfLine(text, line)));
}

/// Puts `lines`, line feeds included, in place of `count` lines.
inline std::string withLines(std::string text, int line, std::string_view lines, int count = 1) {
  const std::size_t start = startOfLine(text, line);
  return text.replace(start, startOfLine(text, line + count) - start, lines);
}

inline std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline Position positionOf(std::string_view text, Offset offset) {
  return locate(text, {&offset, 1}).front();
}

/// The folder that the rules' examples speak of, and the paddle's texture.
class ExampleFolder : public Textures {
 public:
  TextureFile find(std::string_view name) override {
    const auto file = files_.find(asciiLower(name));
    if (file == files_.end()) {
      return {};
    }
    return {file->first == name ? TextureFile::Status::Found : TextureFile::Status::OtherCase,
            file->first,
            false,
            file->second,
            {file->first}};
  }
  std::string suggest(std::string_view /*name*/) override { return {}; }

 private:
  std::map<std::string, Image> files_{{"crate.png", {ImageType::Png, 64, 64}},
                                      {"aux.png", {ImageType::Png, 64, 64}},
                                      {"banner.png", {ImageType::Png, 100, 60}},
                                      {"torn.png", {.problem = "is cut short"}},
                                      {"paddle.bmp", {ImageType::Bmp, 32, 32}}};
};

inline Settings settingsWith(std::initializer_list<std::string_view> rules, Level level = Level::Warning) {
  Settings settings;
  for (const std::string_view rule : rules) {
    settings.setLevel(findRule(rule).value(), level);
  }
  return settings;
}

/// "rule:line" for each finding, with a space between.
inline std::string findingsIn(std::string_view text, const Settings& settings = {}) {
  ExampleFolder folder;
  std::string found;
  for (const Finding& finding : lint(text, settings, folder).findings) {
    found += (found.empty() ? "" : " ") + std::string(allRules()[finding.rule]->name) + ":" +
             std::to_string(positionOf(text, finding.diagnostic.span.begin).line);
  }
  return found;
}

}  // namespace neurosis::unit
