#include "generator/edits/edit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "generator/spelling.hpp"
#include "generator/values.hpp"
#include "neurosis/text.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::generator {
namespace {

std::string withoutZeroDecimals(std::string_view text) {
  constexpr std::string_view zeros = ".000000";
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(zeros, at), text.size());
    result += text.substr(at, end - at);
    at = end + zeros.size();
    result += at < text.size() && isDigit(text[at]) ? zeros : "";
  }
  return result;
}

}  // namespace

std::string writeBriefly(const Model& model) {
  const std::string text = write(model);
  return model.points.size() + model.triangles.size() > mostLinesOfSmallInput ? withoutZeroDecimals(text) : text;
}

Edit editText(std::string what, std::function<std::string(std::string_view, Choices&)> change) {
  return {std::move(what),
          [change = std::move(change)](Input& input, Choices& choices) { input.text = change(input.text, choices); }};
}

Edit replaceText(std::string what, std::function<std::string(Choices&)> make, std::size_t lines) {
  return {std::move(what), [make = std::move(make)](Input& input, Choices& choices) { input.text = make(choices); },
          lines, true};
}

Edit editDraft(std::string what, std::function<void(Draft&, Choices&)> change) {
  return {std::move(what), [change = std::move(change)](Input& input, Choices& choices) {
            Draft draft = Draft::of(input.text);
            change(draft, choices);
            input.text = draft.text();
          }};
}

Edit editLine(std::string what, Section section, std::function<void(Line&, const Draft&)> change) {
  return editDraft(std::move(what), [section, change = std::move(change)](Draft& draft, Choices& choices) {
    if (std::vector<Line>& lines = draft.lines[section]; !lines.empty()) {
      change(lines[choices.position(lines.size())], draft);
    }
  });
}

Edit editEveryLine(std::string what, Section section, std::function<void(Line&, std::int64_t)> change) {
  return editDraft(std::move(what), [section, change = std::move(change)](Draft& draft, Choices& /*choices*/) {
    std::int64_t position = 0;
    for (Line& line : draft.lines[section]) {
      change(line, position++);
    }
  });
}

Edit setFields(Section section, std::vector<std::size_t> fields, const std::string& value) {
  const Record& record = recordOf(section);
  std::string what = fmt::format("{} as a {}'s {}", quote(value, 24), record.name, record.fields[fields.front()].name);
  what += fields.size() > 1 ? fmt::format(" to {}", record.fields[fields.back()].name) : "";
  return editLine(what, section, [fields = std::move(fields), value](Line& line, const Draft& /*draft*/) {
    for (const std::size_t field : fields) {
      line.set(field, value);
    }
  });
}

Edit setName(std::string what, const std::string& name) {
  return adding(name.size(), editLine(std::move(what), Section::Textures,
                                      [name](Line& line, const Draft& /*draft*/) { line.text = name; }));
}

Edit clearSection(Section section) {
  return editDraft(fmt::format("no {}s", recordOf(section).name), [section](Draft& draft, Choices& /*choices*/) {
    draft.remove(section, 0, draft.lines[section].size());
  });
}

Edit changeLineEnds(std::string what, std::string_view ending) {
  return editText(std::move(what),
                  [ending](std::string_view text, Choices& /*choices*/) { return withLineEnds(text, ending); });
}

Edit dropLastLineEnd() {
  return editText("no line end after the last line", [](std::string_view text, Choices& /*choices*/) {
    return std::string(text.substr(0, text.find_last_not_of("\r\n") + 1));
  });
}

Edit replaceByShape(Shape shape, std::int32_t size) {
  return replaceText(
      describe(shape, size), [=](Choices& /*choices*/) { return writeBriefly(shaped(shape, size)); },
      linesOf(shape, size));
}

Edit both(const Edit& first, const Edit& second) {
  const auto apply = [one = first.apply, other = second.apply](Input& input, Choices& choices) {
    one(input, choices);
    other(input, choices);
  };
  return {first.what + "; " + second.what, apply, first.lines + second.lines, first.replaces};
}

Edit adding(std::size_t bytes, Edit edit) {
  edit.lines += bytes / bytesPerLine;
  return edit;
}

Edits byTurn(std::vector<std::pair<double, Edit>> turns) {
  std::ranges::stable_sort(turns, {}, &std::pair<double, Edit>::first);
  Edits edits;
  for (auto& [turn, edit] : turns) {
    edits.push_back(std::move(edit));
  }
  return edits;
}

Edits inTurns(const std::vector<Edits>& lists) {
  std::vector<std::pair<double, Edit>> turns;
  for (const Edits& list : lists) {
    for (std::size_t rank = 0; rank < list.size(); ++rank) {
      turns.emplace_back(static_cast<double>(rank), list[rank]);
    }
  }
  return byTurn(std::move(turns));
}

std::vector<std::size_t> realFields(Section section) {
  std::vector<std::size_t> fields;
  for (std::size_t index = 0; index < recordOf(section).fields.size(); ++index) {
    if (recordOf(section).fields[index].type == FieldType::Real) {
      fields.push_back(index);
    }
  }
  return fields;
}

std::vector<std::int32_t> sizesAroundLimits() {
  constexpr std::size_t commonest = 8;
  std::vector<std::int32_t> sizes;
  for (const auto limits : {std::span<const std::int32_t>(usualLimits).first(commonest),
                            std::span<const std::int32_t>(usualLimits).subspan(commonest)}) {
    for (const std::int32_t step : {0, 1, -1}) {
      for (const std::int32_t limit : limits) {
        sizes.push_back(limit + step);
      }
    }
  }
  return sizes;
}

}  // namespace neurosis::generator
