// `rules` and `explain`: the registry, for people and for programs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "commands/common.hpp"
#include "config/config.hpp"
#include "config/nearest.hpp"
#include "neurosis/text.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

std::string wrapped(std::string_view text, std::size_t width) {
  std::string lines;
  std::size_t length = 0;
  for (const std::string_view word : split(text, " ")) {
    if (length > 0) {
      const bool fits = length + 1 + word.size() <= width;
      lines += fits ? ' ' : '\n';
      length = fits ? length + 1 : 0;
    }
    lines += word;
    length += word.size();
  }
  return lines + '\n';
}

std::string describeDefault(const Rule& rule) {
  if (rule.scope == Rule::Scope::Format) {
    return "A format rule: always an error.";
  }
  return fmt::format("Default: {}{}.{}{}", nameOf(rule.level),
                     rule.isErrorWithTextureDirs ? "; error once \"textureDirs\" is set" : "",
                     rule.scope == Rule::Scope::WholeMesh ? " Waits until the model is whole." : "",
                     rule.history == Rule::History::Needed ? " Needs the model's earlier version." : "");
}

std::string describeFallback(const Option& option) {
  if (option.type == Option::Type::Boolean) {
    return option.fallback != 0 ? "true" : "false";
  }
  return option.fallback ? fmt::format("{}", *option.fallback) : "none";
}

std::string indented(std::string_view model) {
  std::string text = "\n";
  for (const std::string_view line : split(model.substr(0, model.size() - 1), "\n")) {
    text += fmt::format("    {}\n", printable(line));
  }
  return text;
}

std::string describeExample(std::string_view title, const Rule& rule, const Example& example) {
  std::string text(title);
  for (const Rule::Setting& setting : rule.exampleSettings) {
    const bool isBoolean =
        std::ranges::find(rule.options, setting.option, &Option::name)->type == Option::Type::Boolean;
    text += fmt::format(", with \"{}\": {}", setting.option, isBoolean ? "true" : fmt::format("{}", setting.value));
  }
  text += example.note.empty() ? ":\n" : fmt::format(". {}\n", example.note);
  if (!example.earlier.empty()) {
    text += fmt::format("\nBefore the edit:\n{}\nAfter it:\n", indented(example.earlier));
  }
  return example.model.empty() ? text : text + indented(example.model);
}

/// Reads as plain text and as Markdown.
std::string explain(const Rule& rule, std::size_t width) {
  std::vector<std::string> blocks{wrapped(fmt::format("{}. {}", rule.summary, describeDefault(rule)), width),
                                  wrapped(rule.explanation, width)};
  if (!rule.fix.empty()) {
    blocks.push_back(wrapped(fmt::format("Fix. {}", rule.fix), width));
  }
  if (!rule.options.empty()) {
    std::string& list = blocks.emplace_back("Options:\n\n");
    for (const Option& option : rule.options) {
      list += fmt::format("- \"{}\": {} (default {})\n", option.name, option.description, describeFallback(option));
    }
  }
  blocks.push_back(describeExample("Bad", rule, rule.bad));
  blocks.push_back(describeExample("Good", rule, rule.good));
  return fmt::format("{}", fmt::join(blocks, "\n"));
}

std::string rulesAsText() {
  std::string text = fmt::format("{:<20} {:<8} {:<4} {}\n", "RULE", "DEFAULT", "FIX", "FINDS");
  for (const Rule* rule : allRules()) {
    text += fmt::format("{:<20} {:<8} {:<4} {}\n", rule->name, nameOf(rule->level), rule->fix.empty() ? "" : "yes",
                        rule->summary);
  }
  return text;
}

std::string rulesAsMarkdown() {
  std::string text =
      "# Rules\n\n<!-- Made by `datlint rules --format markdown`. Edit the rule's own file, then run `./dev docs`. "
      "-->\n\n"
      "Format rules come from the reader, and cannot be turned off or lowered. Content rules run on every record that "
      "could\n"
      "be read, but those that need the whole mesh wait until a file has no format error other than a byte order mark "
      "or\n"
      "decimal commas. The edge rules go by point number, ignore the mesh index, and leave out duplicate triangles and "
      "those\n"
      "that repeat a point. `datlint explain RULE` prints a rule's section, and [the settings](configuration.md) "
      "change its\n"
      "level and options.\n\n| Rule | Default | Fix | Finds |\n|---|---|---|---|\n";
  for (const Rule* rule : allRules()) {
    text += fmt::format("| [{0}](#{0}) | {1} | {2} | {3} |\n", rule->name, nameOf(rule->level),
                        rule->fix.empty() ? "" : "yes", rule->summary);
  }
  for (const Rule* rule : allRules()) {
    text += fmt::format("\n## {}\n\n{}", rule->name, explain(*rule, 120));
  }
  return text;
}

}  // namespace

Exit runRules(const Arguments& arguments) {
  constexpr auto names = std::to_array<std::string_view>({"text", "json", "markdown", "schema"});
  constexpr std::array writers{rulesAsText, rulesAsJson, rulesAsMarkdown, configSchema};
  const std::string name = arguments.value("--format").value_or("text");
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) {
    throw Failure("--format: " + describeUnknown("format", name, names));
  }
  printOutput(writers[index]());
  return Exit::Passed;
}

Exit runExplain(const Arguments& arguments) {
  const Rule& rule = *allRules()[requireRule(arguments.operands.at(0))];
  printOutput(fmt::format("{}\n\n{}", rule.name, explain(rule, 80)));
  return Exit::Passed;
}

}  // namespace neurosis::cli
