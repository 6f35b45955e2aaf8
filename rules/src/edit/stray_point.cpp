#include <map>

#include "edit/edit.hpp"
#include "edit/specks.hpp"
#include "neurosis/number.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array strayPointOptions{
    Option{"factor", Option::Type::Size, 20, "How many times the size of the rest a point may be away from it"},
};

/// Within this many times the size of the rest, a point belongs to it whatever its digits.
constexpr double nearFactor = 2;

/// A field with its decimal point back.
struct Restored {
  std::string text;
  /// More speaks for it than that the point would then be near.
  bool isCertain;
};

/// Works out which coordinates of a point lost their decimal point.
class DecimalRestorer {
 public:
  DecimalRestorer(Context& context, const Bounds& rest) : context_(context), rest_(rest) {}

  /// Nothing unless they bring the point back. Empty for the coordinates that stay.
  std::optional<std::array<std::string, 3>> restore(Index point, bool needsCertainty) const {
    std::array<std::string, 3> texts;
    for (std::size_t axis = 0; axis < texts.size(); ++axis) {
      if (gapOf(context_.model.points[point][axis], axis) > nearFactor * rest_.longestSide()) {
        std::optional<Restored> restored = fromHistory(point, axis);
        restored = restored ? restored : fromDigits(point, axis);
        if (!restored || (needsCertainty && !restored->isCertain)) {
          return std::nullopt;
        }
        texts[axis] = std::move(restored->text);
      }
    }
    return texts == std::array<std::string, 3>{} ? std::nullopt : std::optional(texts);
  }

 private:
  static std::string_view coordinateText(const Context& context, Index point, std::size_t axis) {
    return context.fieldText(Section::Points, point, field::firstCoordinate + axis);
  }

  double gapOf(float value, std::size_t axis) const {
    return std::max({double{rest_.min[axis]} - value, double{value} - rest_.max[axis], 0.0});
  }

  /// It goes by value, so that it holds after a formatter has added ".000000". "05" is not what a 5 looks like, though.
  std::optional<Restored> fromHistory(Index point, std::size_t axis) const {
    for (Parent* parent : context_.parents) {
      const Index was = parent->matching().points.earlier[point];
      const std::string old(was == unpaired ? "" : coordinateText(parent->earlier(), was, axis));
      std::string digits = old;
      const float value = context_.model.points[point][axis];
      if (std::erase(digits, '.') > 0 && parseReal(digits).value == value && parseReal(old).value != value &&
          (digits == coordinateText(context_, point, axis) || digits.size() > 5)) {
        return Restored{old, true};
      }
    }
    return std::nullopt;
  }

  /// How many decimals the coordinates on this line and the next ones have, if those that have any agree.
  std::optional<std::size_t> decimalsAround(Index point) const {
    std::map<std::size_t, std::size_t> counts;
    std::size_t fields = 0;
    for (Index other = point < 2 ? 0 : point - 2; other <= point + 2 && other < context_.model.points.size(); ++other) {
      for (std::size_t axis = 0; axis < 3; ++axis, ++fields) {
        const std::string_view text = coordinateText(context_, other, axis);
        if (const std::size_t at = text.find('.'); at != std::string_view::npos) {
          ++counts[text.size() - at - 1];
        }
      }
    }
    const auto usual = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return usual != counts.end() && 5 * usual->second >= 3 * fields ? std::optional(usual->first) : std::nullopt;
  }

  /// Where the decimals vary, any place will do that leaves no 0 at the end: "1000" was hardly "1.000" then.
  std::optional<Restored> fromDigits(Index point, std::size_t axis) const {
    const std::string_view text = coordinateText(context_, point, axis);
    const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    constexpr std::size_t mostDigits = 40;
    if (text.size() > mostDigits || !std::ranges::all_of(text.substr(sign), isDigit)) {
      return std::nullopt;
    }
    const auto pointAt = [&](std::size_t at) { return std::string(text).insert(at, "."); };
    const auto isWithin = [&](std::size_t at, double sizes) {
      return gapOf(parseReal(pointAt(at)).value, axis) <= sizes * rest_.longestSide();
    };
    if (text[sign] == '0' && text.size() > sign + 1) {
      return isWithin(sign + 1, nearFactor) ? std::optional(Restored{pointAt(sign + 1), true}) : std::nullopt;
    }
    const std::optional<std::size_t> decimals = decimalsAround(point);
    if (decimals && *decimals > 0 && text.size() > sign + *decimals && isWithin(text.size() - *decimals, nearFactor)) {
      return Restored{pointAt(text.size() - *decimals), *decimals >= 5};
    }
    for (std::size_t at = text.size() - 1; !decimals && !text.ends_with('0') && at > sign; --at) {
      if (isWithin(at, 0.5)) {
        return Restored{pointAt(at), false};
      }
    }
    return std::nullopt;
  }

  Context& context_;
  const Bounds& rest_;
};

struct Stray {
  std::vector<Index> points;
  Bounds rest;
  /// For a single point that lost decimal points: the text of each coordinate that did.
  std::optional<std::array<std::string, 3>> restored{};
};

/// By first point.
std::map<Index, Stray> findStrays(Context& context) {
  const double factor = std::min(nearFactor, *context.option("factor"));
  const Outliers outliers = outliersOf(context.model.points, factor, context.jobs);
  std::map<Index, Stray> strays;
  if (outliers.points.empty()) {
    return strays;
  }
  const auto explain = [&](Index point, const Bounds& rest, bool needsCertainty) {
    if (auto restored = DecimalRestorer(context, rest).restore(point, needsCertainty)) {
      strays.insert({point, {{point}, rest, std::move(restored)}});
    }
    return strays.contains(point);
  };
  for (const Index point : outliers.points) {
    explain(point, outliers.rest, true);
  }
  Specks specks = specksOf(context);
  for (std::vector<Index>& group : specks.groups) {
    // A part that was placed at x = 125 has not lost a decimal point on each of its lines.
    const bool isPart = group.size() > 2;
    std::erase_if(group, [&](Index point) { return explain(point, specks.rest, isPart); });
    if (!group.empty()) {
      strays.insert({group.front(), {group, specks.rest}});
    }
  }
  return strays;
}

Diagnostic describeStray(const Context& context, const Stray& stray) {
  const Index point = stray.points.front();
  const Overshoot overshoot = overshootOf(context.model.points[point], stray.rest);
  const std::size_t at = field::firstCoordinate + overshoot.axis;
  Diagnostic finding = context.about(Section::Points, point, at);
  const std::string value = quote(context.fieldText(Section::Points, point, at));
  const std::string where = fmt::format("{} away from the rest of the model, which is {} across",
                                        aboutAsMuchAs(overshoot.distance), aboutAsMuchAs(stray.rest.longestSide()));
  if (stray.restored) {
    finding.message =
        fmt::format("the {} of point {} has lost its decimal point: {} is {}", finding.label, point, value, where);
    finding.help = fmt::format(R"(write {}; if the point is meant to be there, set "stray-point" to "warning")",
                               (*stray.restored)[overshoot.axis]);
  } else if (stray.points.size() == 1) {
    finding.message = fmt::format("point {} has {} as its {}, {}", point, value, finding.label, where);
    finding.help = R"(look for a slip in the digits; if the point is meant to be there, raise this rule's "factor")";
  } else {
    finding.message = fmt::format("point {} and {} more are {}", point, stray.points.size() - 1, where);
    finding.help = R"(move them back or remove them; if they are meant to be there, raise this rule's "factor")";
  }
  return finding;
}

void checkStrayPoint(Context& context, Findings& findings) {
  for (const auto& entry : findStrays(context)) {
    const Stray& stray = entry.second;
    const auto restore = [&](Fixes& fixes) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        if (const std::string& text = (*stray.restored)[axis]; !text.empty()) {
          fixes.fieldEdits[Section::Points].push_back({entry.first, field::firstCoordinate + axis, text});
        }
      }
    };
    findings.reportAs(
        stray.restored ? findings.level() : std::min(findings.level(), Level::Warning),
        stray.points.size() == 1 ? Subject::point(entry.first) : Subject::pointSet(stray.points),
        [&] { return describeStray(context, stray); }, stray.restored ? std::optional(Safety::Unsafe) : std::nullopt,
        restore);
  }
}

}  // namespace

extern constexpr Rule strayPoint{
    .name = "stray-point",
    .scope = Rule::Scope::WholeMesh,
    .history = Rule::History::Helps,
    .findsWreckage = true,
    .summary = "A point lies far outside the rest of the model",
    .explanation =
        "It draws a spike across the scene, and makes the model's bounds useless. It is an error where a lost decimal "
        "point explains it, and otherwise at most a warning. A speck, which is a small group with a minority of the "
        "points, is one finding. Far points that make up something large, such as a ground plane, are none.",
    .fix = "Unsafe: puts the decimal point back.",
    .options = strayPointOptions,
    .bad = {R"(0.5
0 4 2
0 0.000 0.000 0.000
1 1.000 0.000 0.000
2 0.000 1.000 0.000
3 1.000 0875 0.000
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 1 3 2 1 0 1 1 0 1
)"},
    .good = {examples::square},
    .check = checkStrayPoint,
};

}  // namespace neurosis::rules
