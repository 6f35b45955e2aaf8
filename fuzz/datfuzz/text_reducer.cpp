#include "datfuzz/text_reducer.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "datfuzz/soundness.hpp"
#include "generator/draft.hpp"
#include "generator/values.hpp"
#include "neurosis/number.hpp"
#include "neurosis/reader.hpp"

namespace datfuzz {
namespace {

using neurosis::Record;
using neurosis::Section;
using neurosis::generator::Draft;
using neurosis::generator::Line;

/// With more lines or pieces than this, trying each one would take longer than it is worth.
constexpr std::size_t mostToTryEach = 32;

/// What is wrong with a text.
struct Errors {
  std::size_t count;
  std::string first;
};

Errors errorsIn(std::string_view text) {
  const neurosis::Document document = neurosis::read(text, {.limitPerRule = 1});
  return {document.errors.count(), flawOf(document)};
}

std::vector<std::pair<Line*, const Record*>> linesOf(Draft& draft) {
  std::vector<std::pair<Line*, const Record*>> lines;
  Draft::forEachLine(draft, [&](Line& line, const Record& record) { lines.emplace_back(&line, &record); });
  return lines;
}

class TextReducer {
 public:
  TextReducer(std::string text, std::function<bool(const std::string&)> stillFails, std::function<bool()> hasTime)
      : best_(std::move(text)),
        draft_(Draft::of(best_)),
        errors_(errorsIn(best_)),
        stillFails_(std::move(stillFails)),
        hasTime_(std::move(hasTime)) {}

  void reduce() {
    for (std::string before; before != best_ && hasTime_();) {
      before = best_;
      repairCounts();
      for (const Section section : {Section::Triangles, Section::Points, Section::Textures}) {
        removeRecords(section);
      }
      simplifyLayout();
      simplifyColumns();
      if (linesOf(draft_).size() <= mostToTryEach) {
        simplifyLines();
      }
    }
  }

 private:
  /// Keeps the change if the failure stays. No text is tried twice, so reducing ends.
  ///
  /// One line of a loader may fail for texture -5 and for -1, which are two faults. So the first error keeps its kind
  /// until it is gone, and only a repair may make a model valid.
  bool attempt(const std::function<void(Draft&)>& change, bool isRepair = false) {
    if (!hasTime_()) {
      return false;
    }
    Draft draft = draft_;
    change(draft);
    std::string text = draft.text();
    if (text == best_ || !tried_.insert(std::hash<std::string>()(text)).second) {
      return false;
    }
    Errors errors = errorsIn(text);
    const bool isSimpler = errors.count == errors_.count
                               ? errors.first == errors_.first && text.size() <= best_.size()
                               : errors.count < errors_.count && (errors.count > 0 || isRepair);
    if (!isSimpler || !stillFails_(text)) {
      return false;
    }
    best_ = std::move(text);
    draft_ = std::move(draft);
    errors_ = std::move(errors);
    return true;
  }

  void repairCounts() {
    for (const Section section : neurosis::allSections) {
      if (errors_.count > 0) {
        attempt([&](Draft& draft) { draft.counts.set(countField(section), std::ssize(draft.lines[section])); }, true);
      }
    }
  }

  void removeRecords(Section section) {
    const std::size_t field = countField(section);
    removePieces([&] { return draft_.lines[section].size(); },
                 [&](std::size_t first, std::size_t last) {
                   // A wrong count may matter for how far it is off, or for its value.
                   const bool countIsWrong = draft_.counts.integer(field) != std::ssize(draft_.lines[section]);
                   const auto keepingCount = [&](Draft& draft) {
                     draft.remove(section, first, last);
                     draft.counts = draft_.counts;
                   };
                   return attempt([&](Draft& draft) { draft.remove(section, first, last); }) ||
                          (countIsWrong && attempt(keepingCount));
                 });
  }

  void simplifyLayout() {
    attempt([](Draft& draft) {
      draft.preface.clear();
      Draft::forEachLine(draft,
                         [](Line& line, const Record& /*record*/) { line.ending = line.ending.empty() ? "" : "\n"; });
    });
    attempt([](Draft& draft) {
      Draft::forEachLine(draft, [](Line& line, const Record& record) {
        std::string text;
        for (std::string_view rest = line.text; !record.fields.empty() && !rest.empty();) {
          const std::string_view field = neurosis::takeField(rest);
          text.append(text.empty() || field.empty() ? "" : " ").append(field);
        }
        line.text = record.fields.empty() ? line.text : text;
      });
    });
  }

  bool attemptFields(Section section, std::size_t first, std::size_t last, std::string_view value) {
    return attempt([&](Draft& draft) {
      for (Line& line : draft.lines[section]) {
        for (std::size_t field = first; field < last; ++field) {
          line.set(field, value);
        }
      }
    });
  }

  /// One run for a field of all records.
  void simplifyColumns() {
    attemptFields(Section::Triangles, neurosis::field::firstUv, neurosis::mostFields, "0");
    attemptFields(Section::Points, neurosis::field::firstCoordinate, neurosis::pointFields.size(), "0");
    for (const Section section : {Section::Points, Section::Triangles}) {
      for (std::size_t field = 1; field < recordOf(section).fields.size(); ++field) {
        attemptFields(section, field, field + 1, "0");
      }
    }
    attempt([](Draft& draft) {
      std::size_t index = 0;
      for (Line& line : draft.lines[Section::Textures]) {
        line.text = neurosis::generator::plainName(index++);
      }
    });
  }

  /// Finds the value nearest to 0 that still fails, which is often the loader's limit.
  void lowerInteger(std::size_t line, std::size_t field) {
    std::int64_t failing = linesOf(draft_)[line].first->integer(field).value_or(0);
    for (std::int64_t passing = 0; std::abs(failing - passing) > 1 && hasTime_();) {
      // Limits are small as a rule, so a wide range is searched from below.
      const std::int64_t growing = 4 * passing + (failing < 0 ? -1 : 1);
      const std::int64_t middle = std::abs(growing) < std::abs(failing) / 2 ? growing : (passing + failing) / 2;
      (attempt([&](Draft& draft) { linesOf(draft)[line].first->set(field, middle); }) ? failing : passing) = middle;
    }
  }

  void simplifyField(std::size_t line, std::size_t field, const Record& record) {
    const std::string old(linesOf(draft_)[line].first->field(field));
    std::string withoutZeros = old.substr(0, old.find_last_not_of('0') + 1);
    withoutZeros.resize(withoutZeros.size() - (withoutZeros.ends_with('.') ? 1 : 0));
    for (const std::string& value : {std::string("0"), std::string("1")}) {
      if (value == old || attempt([&](Draft& draft) { linesOf(draft)[line].first->set(field, value); })) {
        return;
      }
    }
    if (field < record.fields.size() && record.fields[field].type == neurosis::FieldType::Integer) {
      lowerInteger(line, field);
    } else if (old.find('.') != std::string::npos) {
      attempt([&](Draft& draft) { linesOf(draft)[line].first->set(field, withoutZeros); });
    }
  }

  void shorten(std::size_t line, std::string Line::* part) {
    removePieces(
        [&] { return (linesOf(draft_)[line].first->*part).size(); },
        [&](std::size_t first, std::size_t last) {
          return attempt([&](Draft& draft) { (linesOf(draft)[line].first->*part).erase(first, last - first); });
        });
  }

  void simplifyLines() {
    constexpr std::size_t longestPlainField = 12;
    constexpr std::size_t linesBeforeTextures = 2;
    for (std::size_t line = 0; line < linesOf(draft_).size(); ++line) {
      const Record& record = *linesOf(draft_)[line].second;
      for (std::size_t field = 0; field < record.fields.size(); ++field) {
        simplifyField(line, field, record);
      }
      const Line simplified = *linesOf(draft_)[line].first;
      const bool isPlain = record.fields.empty()
                               ? simplified.text == neurosis::generator::plainName(line - linesBeforeTextures)
                               : simplified.fieldCount() == record.fields.size() &&
                                     simplified.text.size() <= 2 * record.fields.size() + longestPlainField;
      if (!isPlain) {
        shorten(line, &Line::text);
      }
      if (simplified.ending.size() > 2) {
        shorten(line, &Line::ending);
      }
    }
  }

  std::string best_;
  Draft draft_;
  Errors errors_;
  std::function<bool(const std::string&)> stillFails_;
  std::function<bool()> hasTime_;
  std::unordered_set<std::size_t> tried_;
};

}  // namespace

void removePieces(const std::function<std::size_t()>& size,
                  const std::function<bool(std::size_t, std::size_t)>& remove) {
  for (std::size_t piece = std::bit_ceil(size()); piece > 0; piece /= 2) {
    while (size() > 0 && (remove(size() - std::min(piece, size()), size()) || remove(0, std::min(piece, size())))) {
    }
    for (std::size_t first = piece; size() / piece <= mostToTryEach / 2 && first + piece < size();) {
      first += remove(first, first + piece) ? 0 : piece;
    }
  }
}

void reduceText(std::string text, const std::function<bool(const std::string&)>& stillFails,
                const std::function<bool()>& hasTime) {
  TextReducer(std::move(text), stillFails, hasTime).reduce();
}

}  // namespace datfuzz
