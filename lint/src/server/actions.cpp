#include "server/actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "neurosis/text.hpp"
#include "neurosis/tidy.hpp"
#include "server/diagnostics.hpp"
#include "server/records.hpp"

namespace neurosis::server {
namespace {

constexpr std::string_view quickFixKind = "quickfix";
constexpr std::string_view fixAllKind = "source.fixAll.datlint";
constexpr std::string_view rewriteKind = "refactor.rewrite";

/// A selection may hold any number of findings, and a menu only a few.
constexpr std::size_t mostQuickFixes = 8;

struct Action {
  std::string title;
  std::string_view kind;
  /// Is worked out only when it is needed, since editors ask for the actions at every move of the cursor.
  std::function<Rewritten()> make;
  const Finding* finding = nullptr;
};

/// The selection, widened to whole lines. One that ends at the start of a line leaves that line out.
Span linesOf(const LineIndex& lines, Span selection) {
  const Offset last = selection.end > selection.begin ? selection.end - 1 : selection.end;
  const std::size_t end = lineEnd(lines.text(), last);
  return {lines.startOf(lines.lineOf(selection.begin)), static_cast<Offset>(end)};
}

Action fixAll(OpenModel& model, std::string title, std::string_view kind, Safety upTo) {
  return {std::move(title), kind, [&model, upTo] { return model.fix(upTo, nullptr); }};
}

/// Those of the whole line: a cursor anywhere in a row means that row.
void addQuickFixes(OpenModel& model, Span lines, std::vector<Action>& actions) {
  const LintResult& result = model.check().result;
  const std::size_t before = actions.size();
  for (const Finding& finding : result.findings) {
    const Span span = finding.diagnostic.span;
    if (finding.fix && span.begin <= lines.end && span.end >= lines.begin && actions.size() - before < mostQuickFixes) {
      actions.push_back(
          {fmt::format("Fix{}: {}", finding.fix == Safety::Safe ? "" : " (unsafe)", finding.diagnostic.message),
           quickFixKind, [&model, &finding] { return model.fix(*finding.fix, &finding); }, &finding});
    }
  }
  std::size_t safe = 0;
  std::size_t unsafe = 0;
  for (const RuleTally& tally : result.tallies) {
    safe += tally.safeFixes;
    unsafe += tally.unsafeFixes;
  }
  if (actions.size() > before && safe + unsafe > 1) {
    if (safe > 0) {
      actions.push_back(fixAll(model, "Fix all in this file", quickFixKind, Safety::Safe));
    }
    if (unsafe > 0) {
      actions.push_back(fixAll(model, "Fix all in this file (unsafe)", quickFixKind, Safety::Unsafe));
    }
  }
  if (safe > 0) {
    actions.push_back(fixAll(model, "Apply every safe fix", fixAllKind, Safety::Safe));
  }
}

Action rewriting(OpenModel& model, std::string title, Fixes fixes) {
  return {std::move(title), rewriteKind, [&model, operations = std::move(fixes)] {
            Rewritten result;
            result.text = rewrite(model.document(), operations, model.jobs(), &result.changes);
            return result;
          }};
}

/// A new point starts as a copy of the one beside it, so that it is no stray while it is being placed.
Action inserting(OpenModel& model, std::string title, Section section, Index before, std::optional<Index> beside) {
  const Document& document = model.document();
  std::string_view text = section == Section::Textures ? "texture.bmp" : "0.000000 0.000000 0.000000";
  if (section == Section::Points && beside) {
    text = Span{document.fieldSpan(section, *beside, field::firstCoordinate).begin,
                document.recordSpan(section, *beside).end}
               .in(document.text);
  }
  Fixes fixes;
  fixes.insertions[section].push_back({before, std::string(text)});
  return rewriting(model, std::move(title), std::move(fixes));
}

void addInsertions(OpenModel& model, Offset lineStart, std::vector<Action>& actions) {
  const Document& document = model.document();
  const std::optional<LineRecord> line = recordOn(document, lineStart);
  if (line && line->index && line->section != Section::Triangles) {
    const Section section = *line->section;
    for (const auto& [side, before] : {std::pair{"before", *line->index}, {"after", *line->index + 1}}) {
      const std::string title =
          fmt::format("Insert a {} {} {}", line->record->name, side, document.nameOf(section, *line->index));
      actions.push_back(inserting(model, title, section, before, line->index));
    }
    return;
  }
  for (const Section section : {Section::Points, Section::Textures}) {
    const auto count = static_cast<Index>(document.model.count(section));
    actions.push_back(inserting(model, fmt::format("Add {} {}", recordOf(section).name, count), section, count,
                                count > 0 ? std::optional(count - 1) : std::nullopt));
  }
}

void addDeletions(OpenModel& model, Span lines, std::vector<Action>& actions) {
  const Document& document = model.document();
  for (const Section section : allSections) {
    const std::vector<Index> records = recordsWithin(document, section, lines);
    if (records.empty()) {
      continue;
    }
    Fixes fixes = deletionOf(document.model, section, records);
    std::string title = records.size() == 1 ? "Delete " + document.nameOf(section, records[0])
                                            : fmt::format("Delete {}s {} to {}", recordOf(section).name,
                                                          records.front(), records.back());
    const auto triangles = [](const auto& list) { return counted(static_cast<std::int64_t>(list.size()), "triangle"); };
    if (section == Section::Points && !fixes.removals[Section::Triangles].empty()) {
      title += fmt::format(", and {} with {}", triangles(fixes.removals[Section::Triangles]),
                           records.size() == 1 ? "it" : "them");
    } else if (!fixes.fieldEdits[Section::Triangles].empty()) {
      title += fmt::format(", and leave {} without a texture", triangles(fixes.fieldEdits[Section::Triangles]));
    }
    actions.push_back(rewriting(model, std::move(title), std::move(fixes)));
  }
}

std::vector<Action> actionsIn(OpenModel& model, Span selection, bool withRewrites) {
  const Span lines = linesOf(model.lines(), selection);
  std::vector<Action> actions;
  if (model.check().textures) {
    addQuickFixes(model, lines, actions);
  }
  // With a format error it is not certain which record a number means.
  if (withRewrites && model.document().errors.empty()) {
    addInsertions(model, lines.begin, actions);
    addDeletions(model, lines, actions);
  }
  return actions;
}

/// A kind that was asked for takes in those below it: "source" asks for "source.fixAll.datlint" too. The fixes for
/// saving come only to a client that asks for them, since the menu has their like.
bool isAskedFor(std::string_view kind, const Json& only) {
  bool isAsked = only.empty() && kind != fixAllKind;
  for (; !isAsked && !kind.empty();
       kind = kind.substr(0, kind.find('.') == std::string_view::npos ? 0 : kind.rfind('.'))) {
    isAsked = lists(only, kind);
  }
  return isAsked;
}

Json actionJson(OpenModel& model, const Action& action) {
  Json json{{"title", action.title}, {"kind", action.kind}};
  if (action.finding) {
    json["diagnostics"].push_back(diagnosticJson(model, *action.finding));
    json["isPreferred"] = action.finding->fix == Safety::Safe;
  }
  return json;
}

Json workspaceEditOf(OpenModel& model, const Rewritten& rewritten, const Client& client) {
  Json edits = editsJson(model.lines(), rewritten.text, rewritten.changes);
  Json edit;
  if (client.checksVersions) {
    Json& change = edit["documentChanges"][0];
    change["textDocument"] = {{"uri", model.uri()}, {"version", model.version}};
    change["edits"] = std::move(edits);
  } else {
    edit["changes"][model.uri()] = std::move(edits);
  }
  return edit;
}

}  // namespace

Json actionKinds() {
  return {quickFixKind, fixAllKind, rewriteKind};
}

Json actionsAt(OpenModel& model, const Json& params, const Client& client) {
  constexpr int automatic = 2;
  const Span selection = model.lines().spanOf(rangeAt(params, "range"));
  const Json& only = member(params, {"context", "only"});
  // Unasked, they would put a light bulb on every line.
  const bool withRewrites = member(params, {"context", "triggerKind"}) != automatic;
  const std::vector<Action> actions = actionsIn(model, selection, withRewrites);
  Json offered = Json::array();
  for (std::size_t index = 0; index < actions.size(); ++index) {
    if (!isAskedFor(actions[index].kind, only)) {
      continue;
    }
    Json json = actionJson(model, actions[index]);
    // Saving must not fail over a fix that is held back, so that edit is never left for later.
    if (client.resolvesEdits && actions[index].kind != fixAllKind) {
      json["data"] = {{"textDocument", {{"uri", model.uri()}, {"version", model.version}}},
                      {"range", rangeJson(model.lines(), selection)},
                      {"index", index}};
    } else if (const Rewritten rewritten = actions[index].make(); !rewritten.changes.empty()) {
      json["edit"] = workspaceEditOf(model, rewritten, client);
    } else {
      continue;
    }
    offered.push_back(std::move(json));
  }
  return offered;
}

Json resolveAction(OpenModel& model, const Json& action, const Client& client) {
  const Json& data = member(action, {"data"});
  const std::vector<Action> actions = actionsIn(model, model.lines().spanOf(rangeAt(data, "range")), true);
  const auto index = static_cast<std::size_t>(integerAt(data, "index"));
  if (integerAt(member(data, {"textDocument"}), "version") != model.version || index >= actions.size() ||
      actions[index].title != stringAt(action, "title")) {
    throw Refusal(ErrorCode::ContentModified, "the model or its settings have changed since this was offered");
  }
  const Rewritten rewritten = actions[index].make();
  if (rewritten.changes.empty()) {
    throw Refusal(ErrorCode::RequestFailed, "this fix is held back, since it would leave the model with other faults");
  }
  Json json = actionJson(model, actions[index]);
  json["edit"] = workspaceEditOf(model, rewritten, client);
  return json;
}

Json formattingOf(OpenModel& model, const Json& /*params*/) {
  std::vector<Change> changes;
  const Document& document = model.document();
  const std::optional<std::string> text =
      document.errors.empty() ? tidy(document, model.jobs(), &changes) : std::nullopt;
  return text ? editsJson(model.lines(), *text, changes) : Json::array();
}

}  // namespace neurosis::server
