// Edits to the text as such: long and wrong words, cuts, blanks and stray lines.
#include <fmt/format.h>

#include "generator/edits/edit.hpp"
#include "generator/faults.hpp"
#include "generator/models.hpp"
#include "generator/spelling.hpp"
#include "generator/values.hpp"
#include "neurosis/lines.hpp"
#include "neurosis/text.hpp"

namespace neurosis::generator {
namespace {

using namespace std::string_view_literals;

/// One field of one kind of line.
struct Place {
  const Record* record;
  std::size_t field;

  std::string name() const {
    return record->fields.empty() ? "a texture's name"
                                  : fmt::format("a {}'s {}", record->name, record->fields[field].name);
  }
};

constexpr Place pointX{&pointRecord, field::firstCoordinate};
constexpr Place firstCorner{&triangleRecord, field::firstCorner};
constexpr Place lastUv{&triangleRecord, mostFields - 1};
constexpr Place versionValue{&versionRecord, 0};
constexpr Place pointCount{&countsRecord, countField(Section::Points)};
constexpr Place textureName{&textureRecord, 0};
constexpr std::array numberPlaces{pointX, firstCorner, versionValue, pointCount, lastUv};
constexpr std::array linePlaces{pointX, lastUv, textureName, pointCount, versionValue};

/// Null if the draft has no such line.
Line* findPlace(Draft& draft, const Place& place, Choices& choices) {
  std::vector<Line*> lines;
  Draft::forEachLine(draft, [&](Line& line, const Record& record) {
    if (&record == place.record) {
      lines.push_back(&line);
    }
  });
  return lines.empty() ? nullptr : lines[choices.position(lines.size())];
}

Edit editPlace(std::string what, const Place& place, std::function<void(Line&)> change) {
  return editDraft(std::move(what), [place, change = std::move(change)](Draft& draft, Choices& choices) {
    if (Line* line = findPlace(draft, place, choices)) {
      change(*line);
    }
  });
}

Edit setWord(const Place& place, const std::string& word) {
  return editPlace(fmt::format("{} as {}", quote(word, 24), place.name()), place,
                   [=](Line& line) { line.set(place.field, word); });
}

/// Zeros that keep the value: after a real's decimals, or before an integer's digits.
Edit padNumber(const Place& place, std::size_t length) {
  return adding(
      length, editPlace(fmt::format("{} padded with zeros to {} bytes", place.name(), length), place, [=](Line& line) {
        std::string number(line.field(place.field));
        const std::size_t start = number.starts_with('-') ? 1 : 0;
        number.insert(number.find('.') == std::string::npos ? start : number.size(),
                      length - std::min(length, number.size()), '0');
        line.set(place.field, number);
      }));
}

Edit padLine(const Place& place, std::size_t length) {
  return adding(length, editPlace(fmt::format("a {} padded with spaces to {} bytes", place.record->name, length), place,
                                  [=](Line& line) {
                                    const std::size_t gap = std::min(line.text.rfind(' '), line.text.size());
                                    line.text.insert(gap, length - std::min(length, line.text.size()), ' ');
                                  }));
}

Edit addFields(const Place& place, std::size_t count) {
  return editPlace(fmt::format("a {} with {} more fields", place.record->name, count), place,
                   [=](Line& line) { line.text += repeated(" 1", count); });
}

Edit insertBefore(const Place& place, std::string_view what, const std::string& text) {
  return adding(text.size(), editPlace(fmt::format("{} before a {}", what, place.record->name), place,
                                       [=](Line& line) { line.text.insert(0, text); }));
}

Edit appendText(std::string_view what, const std::string& tail) {
  return editText(fmt::format("{} at the end", what),
                  [tail](std::string_view text, Choices& /*choices*/) { return std::string(text) + tail; });
}

Edit replaceFileBy(std::string_view bytes) {
  return replaceText("a file of just " + quote(bytes), [bytes](Choices& /*choices*/) { return std::string(bytes); });
}

/// Ends the file in a line of this kind: `kept` bytes into the field, or before the line if `kept` is nothing.
Edit cutAt(const Place& place, std::optional<std::size_t> kept) {
  const std::string what =
      kept ? fmt::format("a file cut {} into {}", counted(static_cast<std::int64_t>(*kept), "byte"), place.name())
           : fmt::format("a file cut before a {}", place.record->name);
  return editDraft(what, [=](Draft& draft, Choices& choices) {
    Line* last = findPlace(draft, place, choices);
    bool past = false;
    Draft::forEachLine(draft, [&](Line& line, const Record& /*record*/) {
      const std::size_t start = spanOf(line.text, line.field(place.field)).begin;
      past = past || &line == last;
      if (past) {
        line = {line.text.substr(0, &line == last && kept ? start + *kept : 0), ""};
      }
    });
  });
}

Edit replaceBytes(std::string what, char old, std::string_view replacement) {
  return editText(std::move(what), [=](std::string_view text, Choices& /*choices*/) {
    std::string result;
    for (const char& byte : text) {
      result += byte == old ? replacement : std::string_view(&byte, 1);
    }
    return result;
  });
}

}  // namespace

Edits lengthEdits() {
  Edits edits;
  for (const Place& place : numberPlaces) {
    edits.push_back(padNumber(place, 150));
  }
  for (const Place& place : linePlaces) {
    edits.push_back(padLine(place, 5000));
    edits.push_back(addFields(place, 70));
  }
  edits.push_back(setWord(pointX, std::string(30, '9')));
  edits.push_back(insertBefore(pointX, "200000 blank lines", std::string(200000, '\n')));
  for (const Place& place : numberPlaces) {
    edits.push_back(padNumber(place, 5000));
    edits.push_back(padNumber(place, 40));
  }
  for (const std::int32_t size : sizesAroundLimits()) {
    const auto length = static_cast<std::size_t>(size);
    edits.push_back(padNumber(edits.size() % 3 == 0 ? firstCorner : pointX, length));
    if (length > 70) {
      edits.push_back(padLine(pointX, length));
    }
  }
  for (const Place& place : linePlaces) {
    edits.push_back(addFields(place, 5));
    edits.push_back(addFields(place, 3000));
    edits.push_back(padLine(place, 70000));
    edits.push_back(insertBefore(place, "70000 spaces", std::string(70000, ' ')));
  }
  edits.push_back(padNumber(pointX, 1 << 20));
  return edits;
}

Edits wordEdits() {
  Edits edits;
  // Error messages are where a bad word meets a format string or a short buffer.
  const std::vector<std::string> words{"abc",
                                       repeated("%s", 10) + "%n",
                                       std::string(200, 'x'),
                                       "",
                                       "-",
                                       "1e2147483648",
                                       "\xFF\x80",
                                       std::string(5000, 'x'),
                                       "1e",
                                       ".",
                                       std::string(400, '9'),
                                       "1,5",
                                       "1.5",
                                       std::string("\0"sv),
                                       "1e-2147483649",
                                       "0x10",
                                       "1e400",
                                       "+",
                                       "1..2",
                                       "1e" + std::string(40, '0') + "1",
                                       "08",
                                       "\"",
                                       "0." + std::string(400, '0') + "1",
                                       "--1",
                                       "1_0",
                                       "\xD9\xA1",
                                       "\xC2\xB2",
                                       "1.0f",
                                       "1/2",
                                       "0x1p3"};
  edits.push_back(editPlace("a triangle without texture coordinates", lastUv,
                            [](Line& line) { line.text.resize(spanOf(line.text, line.field(field::firstUv)).begin); }));
  // Every word soon gets one place, and later the others.
  for (std::size_t round = 0; round < numberPlaces.size(); ++round) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (index >= 4 || round == 0) {
        const std::size_t places = index < 4 ? numberPlaces.size() : 1;
        for (std::size_t place = 0; place < places; ++place) {
          edits.push_back(setWord(numberPlaces[round + place], words[index]));
        }
      }
    }
  }
  for (const char* version : {"0.6", "0.4", "0", "-1", "1000000", "nan", "0.5.1", "0.50", "5e-1", "v0.5"}) {
    edits.insert(edits.begin() + (version == "0.6"sv ? 5 : 30), setWord(versionValue, version));
  }
  return edits;
}

Edits cutEdits() {
  Edits edits{replaceFileBy(""),     cutAt(lastUv, std::nullopt),      cutAt(pointX, std::nullopt),
              cutAt(textureName, 3), cutAt(textureName, std::nullopt), cutAt(pointX, 1),
              cutAt(firstCorner, 0), cutAt(pointCount, std::nullopt),  replaceFileBy("\n"),
              replaceFileBy("0.5")};
  for (const std::size_t kept : {0, 1, 2}) {
    for (const Record* record : {&countsRecord, &pointRecord, &triangleRecord}) {
      for (std::size_t field = 0; field < record->fields.size(); ++field) {
        edits.push_back(cutAt({record, field}, kept));
      }
    }
  }
  for (const std::string_view bytes :
       {"0"sv, " "sv, "\r"sv, "\0"sv, "\xEF"sv, byteOrderMark, "\xFF\xFE"sv, "-"sv, "0."sv, "#"sv}) {
    edits.push_back(replaceFileBy(bytes));
  }
  return edits;
}

Edits layoutEdits() {
  Edits edits{
      changeLineEnds("CR line ends", "\r"),
      replaceBytes("tabs between fields", ' ', "\t"),
      changeLineEnds("a line of blanks after each line", "\n \t\n"),
      insertBefore(versionValue, "a blank line", "\n"),
      insertBefore(pointX, "a NUL", std::string("\0"sv)),
      appendText("a comment without a line end", "# end"),
      changeLineEnds("a space at the end of each line", " \n"),
      insertBefore(versionValue, "a byte order mark", std::string(byteOrderMark)),
      changeLineEnds("a space at the start of each line", "\n "),
      appendText("a further triangle", "99 0 0 0 1 2 0 0 1 0 0 1\n"),
      replaceBytes("decimal commas", '.', ","),
      changeLineEnds("everything on one line", " "),
      replaceBytes("each field on its own line", ' ', "\n"),
      changeLineEnds("CR CR LF line ends", "\r\r\n"),
      replaceBytes("two spaces between fields", ' ', "  "),
      appendText("a Ctrl-Z", "\x1A"),
      appendText("4096 NULs", std::string(4096, '\0')),
      appendText("blanks", " \t "),
      replaceBytes("commas between fields", ' ', ","),
      replaceBytes("form feeds between fields", ' ', "\f"),
      replaceBytes("no-break spaces between fields", ' ', "\xC2\xA0"),
      changeLineEnds("LF CR line ends", "\n\r"),
      editText("the model twice", [](std::string_view text, Choices& /*choices*/) { return repeated(text, 2); }),
  };
  for (const std::string_view line : {"# note\n"sv, "\n"sv, "\0\n"sv, "/* note\n"sv, "\xFF\n"sv, "\\\n"sv, "\v\n"sv}) {
    for (const Place& place : linePlaces) {
      edits.push_back(insertBefore(place, "the line " + quote(line.substr(0, line.size() - 1)), std::string(line)));
    }
  }
  edits.push_back(insertBefore(pointX, "a comment of 5000 bytes", std::string(5000, '#') + "\n"));
  // A loader that reads whole pages or blocks finds no spare byte after these.
  for (const std::size_t size : {4096, 8192, 65536, 1024, 4097, 4095}) {
    const Edit pad =
        editText(fmt::format("a file of {} bytes", size), [size](std::string_view text, Choices& /*choices*/) {
          std::string padded(text);
          return padded.insert(lineEnd(text, 0), size - std::min(size, text.size()), '\n');
        });
    edits.insert(edits.begin() + (size == 4096 ? 8 : 24), adding(size, both(dropLastLineEnd(), pad)));
  }
  return edits;
}

Edits mistakeEdits() {
  Edits edits;
  for (int round = 0; round < 3; ++round) {
    for (std::size_t mistake = 0; mistake < mistakeCount(); ++mistake) {
      Choices none = Choices::fromBytes({});
      const auto make = [mistake](Choices& choices) { return faultyText(mistake, choices).text; };
      edits.push_back(replaceText(std::string(faultyText(mistake, none).mistake), make));
      if (mistake % 3 == 0) {
        const auto spell = [](Choices& choices) {
          const Model model = ordinaryModel(choices);
          return respell(model, choices);
        };
        edits.push_back(replaceText("an ordinary model in an unusual legal spelling", spell));
      }
    }
  }
  return edits;
}

}  // namespace neurosis::generator
