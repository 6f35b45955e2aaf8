#include "datfuzz/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "datfuzz/text.hpp"
#include "neurosis/reader.hpp"
#include "neurosis/text.hpp"

namespace datfuzz {
namespace {

using neurosis::Section;

LoaderFailure misread(const std::string& group, std::string cause) {
  return {Kind::Misread, group, "", std::move(cause)};
}

/// To six decimals. A loader that rounds through a double, or prints six decimals, may land on the next float.
bool closeEnough(double given, double printed) {
  return std::abs(given - printed) <= 1e-6 + std::abs(given) * std::numeric_limits<float>::epsilon();
}

/// What becomes of other bytes depends on the encoding that a loader assumes, which the description leaves open.
bool isPlainAscii(std::string_view name) {
  return std::ranges::all_of(name, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

std::optional<LoaderFailure> compareNames(const std::vector<std::string>& given,
                                          const std::vector<std::string>& printed) {
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (replaceAll(given[index], "\\", "/") != replaceAll(printed[index], "\\", "/")) {
      return misread("name",
                     fmt::format("texture {} is {} ({}), but was read as {} ({})", index, neurosis::quote(given[index]),
                                 neurosis::counted(std::ssize(given[index]), "byte"), neurosis::quote(printed[index]),
                                 printed[index].size()));
    }
  }
  return std::nullopt;
}

/// Fields that a loader treats alike are one group. A negative integer takes a path of its own, as texture -1 does.
std::string groupOf(const neurosis::Record& record, std::size_t field, std::int64_t integer) {
  if (record.fields[field].type == neurosis::FieldType::Real) {
    return fmt::format("{} real", record.name);
  }
  return fmt::format("{} {}{}", record.name, record.fields[std::min(field, neurosis::field::firstCorner)].name,
                     integer < 0 ? " below zero" : "");
}

template <typename Records>
std::optional<LoaderFailure> compareRows(const neurosis::Record& record, const Records& given, const Records& printed) {
  for (std::size_t index = 0; index < given.size(); ++index) {
    const neurosis::Row left = neurosis::rowOf(0, given[index]);
    const neurosis::Row right = neurosis::rowOf(0, printed[index]);
    for (std::size_t field = 0; field < record.fields.size(); ++field) {
      const auto differ = [&](auto is, auto was) {
        return misread(groupOf(record, field, left.integers[field]),
                       fmt::format("the {} of {} {} is {}, but was read as {}", record.fields[field].name, record.name,
                                   index, is, was));
      };
      if (left.integers[field] != right.integers[field]) {
        return differ(left.integers[field], right.integers[field]);
      }
      if (!closeEnough(left.reals[field], right.reals[field])) {
        return differ(left.reals[field], right.reals[field]);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<LoaderFailure> findMisreading(const neurosis::Model& given, std::string_view printed) {
  if (!std::ranges::all_of(given.textures, isPlainAscii)) {
    return std::nullopt;
  }
  const neurosis::Document document = neurosis::read(printed, {.limitPerRule = 1});
  const neurosis::Model& model = document.model;
  const auto sameCount = [&](Section section) { return given.count(section) == model.count(section); };
  std::optional<LoaderFailure> failure;
  // A wrong value says more than the format error that it leads to.
  if (std::ranges::all_of(neurosis::allSections, sameCount)) {
    failure = compareNames(given.textures, model.textures);
    failure = failure ? failure : compareRows(neurosis::pointRecord, given.points, model.points);
    failure = failure ? failure : compareRows(neurosis::triangleRecord, given.triangles, model.triangles);
  }
  if (!failure && !document.errors.empty()) {
    const neurosis::FormatError error = document.errors.sorted().front();
    return misread(std::string(nameOf(error.rule)),
                   "what the loader printed is no valid model: " + error.diagnostic.message);
  }
  for (const Section section : neurosis::allSections) {
    if (!sameCount(section)) {
      const std::string_view name = recordOf(section).name;
      return misread(
          fmt::format("{} count", name),
          fmt::format("the model has {}, but the loader read {}",
                      neurosis::counted(static_cast<std::int64_t>(given.count(section)), name), model.count(section)));
    }
  }
  return failure;
}

}  // namespace datfuzz
