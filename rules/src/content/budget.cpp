#include "check.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array budgetOptions{
    Option{"triangles", Option::Type::Count, std::nullopt, "The most triangles"},
    Option{"points", Option::Type::Count, std::nullopt, "The most points"},
    Option{"textures", Option::Type::Count, std::nullopt, "The most textures"},
    Option{"meshes", Option::Type::Count, std::nullopt, "The most different mesh indices"},
    Option{"bytes", Option::Type::Count, std::nullopt, "The largest file"},
    Option{"extent", Option::Type::Size, std::nullopt, "The longest side of the box around the points"},
    Option{"minExtent", Option::Type::Size, std::nullopt, "The least that this side may be"},
    Option{"distance", Option::Type::Size, std::nullopt, "The greatest distance of a point from the origin"},
};

constexpr std::array budgetExample{Rule::Setting{"triangles", 1}};

/// How far rounding to a float may have moved a value, as a share of it. A model typed to a limit is within it.
constexpr double floatRounding = 0x1p-24;

/// The longest side of the points' bounds, each side changed by `rounding` times the size of its coordinates.
double extentOf(const Bounds& bounds, double rounding) {
  double extent = 0;
  for (std::size_t axis = 0; axis < bounds.min.size(); ++axis) {
    const double low = bounds.min[axis];
    const double high = bounds.max[axis];
    extent = std::max(extent, high - low + rounding * (std::abs(low) + std::abs(high)));
  }
  return extent;
}

/// So that moving or turning a model, which rounds its coordinates anew, does not count as growth.
double toFourDigits(double size) {
  const double scale = std::pow(10, 3 - std::floor(std::log10(size)));
  return std::round(size * scale) / scale;
}

std::string helpForBudget(std::string_view remedy, std::string_view option) {
  return fmt::format(R"({} this rule's "{}" in datlint.json)", remedy, option);
}

void checkExtentBudget(const Context& context, Findings& findings) {
  const std::optional<double> most = context.option("extent");
  const std::optional<double> least = context.option("minExtent");
  const std::optional<Bounds> bounds = most || least ? boundsOf(context.model) : std::nullopt;
  if (!bounds) {
    return;
  }
  const double extent = extentOf(*bounds, 0);
  if (most && extentOf(*bounds, -floatRounding) > *most) {
    findings.report(Subject::file("extent", toFourDigits(extent)), [&] {
      return Diagnostic{.message = fmt::format("the model is {:.6g} across, over the budget of {}", extent, *most),
                        .help = helpForBudget("reduce the model, or raise", "extent")};
    });
  }
  if (least && extentOf(*bounds, floatRounding) < *least) {
    // A baseline holds the amount as a ceiling, so it must grow as the model shrinks.
    const double smallness = 1 / std::max<double>(extent, std::numeric_limits<float>::min());
    findings.report(Subject::file("minExtent", toFourDigits(smallness)), [&] {
      return Diagnostic{.message = fmt::format("the model is {:.6g} across, under the least of {}", extent, *least),
                        .help = helpForBudget("check the exporter's unit and scale, or lower", "minExtent")};
    });
  }
}

void checkDistanceBudget(const Context& context, Findings& findings) {
  const std::optional<double> limit = context.option("distance");
  const Column<Point>& points = context.model.points;
  if (!limit || points.empty()) {
    return;
  }
  const auto squaredDistance = [](const Point& point) {
    return double{point[0]} * point[0] + double{point[1]} * point[1] + double{point[2]} * point[2];
  };
  const auto farthest = static_cast<Index>(std::ranges::max_element(points, {}, squaredDistance) - points.begin());
  const double distance = std::sqrt(squaredDistance(points[farthest]));
  if (distance * (1 - floatRounding) > *limit) {
    findings.report(Subject::file("distance", toFourDigits(distance)), [&] {
      Diagnostic finding = context.about(Section::Points, farthest);
      finding.message = fmt::format("{} is {:.6g} from the origin, over the budget of {}",
                                    context.nameOf(Section::Points, farthest), distance, *limit);
      finding.label = "the farthest point";
      finding.help = helpForBudget("move the model to the origin, or raise", "distance");
      return finding;
    });
  }
}

void checkBudget(Context& context, Findings& findings) {
  const auto holdTo = [&](std::string_view noun, std::string_view option, Span span, const auto& count) {
    const std::optional<double> limit = context.option(option);
    const double amount = limit ? static_cast<double>(count()) : 0;
    if (limit && amount > *limit) {
      findings.report(Subject::file(option, amount), [&] {
        return Diagnostic{
            span,
            fmt::format("the model has {} {}, over the budget of {}", amount, amount == 1 ? noun : option, *limit), "",
            helpForBudget("reduce the model, or raise", option)};
      });
    }
  };
  holdTo("mesh", "meshes", {}, [&] { return countMeshes(context.model); });
  holdTo("byte", "bytes", {}, [&] { return context.document.text.size(); });
  checkExtentBudget(context, findings);
  for (const Section section : allSections) {
    holdTo(recordOf(section).name, fmt::format("{}s", recordOf(section).name), context.document.countSpan(section),
           [&] { return context.model.count(section); });
  }
  checkDistanceBudget(context, findings);
}

}  // namespace

extern constexpr Rule budget{
    .name = "budget",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "The model is outside one of the project's limits",
    .explanation =
        "Each limit that is passed is one finding. Only the limits that you set apply, and overrides can give each "
        "folder its own. \"minExtent\" catches a model that was exported in the wrong unit, and \"distance\" one that "
        "was left where it stood in a scene.",
    .options = budgetOptions,
    .exampleSettings = budgetExample,
    .bad = {examples::square},
    .good = {examples::triangle},
    .check = checkBudget,
};

}  // namespace neurosis::rules
