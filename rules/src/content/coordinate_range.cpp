#include "check.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array coordinateRangeOptions{
    Option{"max", Option::Type::Size, 8388608, "The largest distance from 0 on any axis"},
};

void checkCoordinateRange(Context& context, Findings& findings) {
  const float max = asFloat(*context.option("max"));
  const auto isFar = [max](float value) { return static_cast<int>(std::abs(value) > max); };
  const Column<Point>& points = context.model.points;
  const auto hasFault = [isFar, point = points.data()](std::size_t index) {
    return (isFar(point[index][0]) | isFar(point[index][1]) | isFar(point[index][2])) != 0;
  };
  Selection::where(context.jobs, points.size(), hasFault).forEach([&](Index index) {
    findings.report(Subject::point(index), [&] {
      const Point& point = points[index];
      const std::size_t at =
          field::firstCoordinate + static_cast<std::size_t>(std::ranges::find_if(point, isFar) - point.begin());
      Diagnostic finding = context.about(Section::Points, index, at);
      finding.message =
          fmt::format("{} has {} as its {}, more than {} from the origin", context.nameOf(Section::Points, index),
                      quote(context.fieldText(Section::Points, index, at)), finding.label, max);
      finding.help = R"(look for a lost decimal point; if the model is that large, raise this rule's "max")";
      return finding;
    });
  });
}

}  // namespace

extern constexpr Rule coordinateRange{
    .name = "coordinate-range",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .summary = "A point is very far from the origin",
    .explanation =
        "Beyond 8,388,608 (2^23) a 32-bit float holds no fractions at all. Such a value is usually memory that the "
        "exporter never set, or a lost decimal point.",
    .options = coordinateRangeOptions,
    .bad = {R"(0.5
0 3 1
0 0 0 0
1 10000000 0 0
2 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::triangle},
    .check = checkCoordinateRange,
};

}  // namespace neurosis::rules
