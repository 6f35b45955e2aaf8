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
};

constexpr std::array budgetExample{Rule::Setting{"triangles", 1}};

double extentOf(const Model& model) {
  const std::optional<Bounds> bounds = boundsOf(model);
  double extent = 0;
  for (std::size_t axis = 0; bounds && axis < bounds->min.size(); ++axis) {
    const double low = bounds->min[axis];
    const double high = bounds->max[axis];
    // Less what rounding to floats may have added, so that a model typed to the limit is within it.
    extent = std::max(extent, high - low - 0x1p-24 * (std::abs(low) + std::abs(high)));
  }
  return extent;
}

/// To four digits, so that moving a model, which rounds its coordinates anew, does not count as growth.
double roundedExtent(double extent) {
  const double scale = std::pow(10, 3 - std::floor(std::log10(extent)));
  return std::round(extent * scale) / scale;
}

void checkBudget(Context& context, Findings& findings) {
  const auto holdTo = [&](std::string_view option, Span span, const auto& measure) {
    const std::optional<double> limit = context.option(option);
    const double amount = limit ? static_cast<double>(measure()) : 0;
    if (limit && amount > *limit) {
      findings.report(Subject::file(option, option == "extent" ? roundedExtent(amount) : amount), [&] {
        return Diagnostic{span,
                          option == "extent"
                              ? fmt::format("the model is {:.6g} across, over the budget of {}", amount, *limit)
                              : fmt::format("the model has {} {}, over the budget of {}", amount, option, *limit),
                          "", fmt::format(R"(reduce the model, or raise this rule's "{}" in datlint.json)", option)};
      });
    }
  };
  holdTo("meshes", {}, [&] { return countMeshes(context.model); });
  holdTo("bytes", {}, [&] { return context.document.text.size(); });
  holdTo("extent", {}, [&] { return extentOf(context.model); });
  for (const Section section : allSections) {
    holdTo(fmt::format("{}s", recordOf(section).name), context.document.countSpan(section),
           [&] { return context.model.count(section); });
  }
}

}  // namespace

extern constexpr Rule budget{
    .name = "budget",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "The model is over one of the project's limits",
    .explanation =
        "Each limit that is passed is one finding. Only the limits that you set apply, and overrides can give each "
        "folder its own.",
    .options = budgetOptions,
    .exampleSettings = budgetExample,
    .bad = {examples::square},
    .good = {examples::triangle},
    .check = checkBudget,
};

}  // namespace neurosis::rules
