#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>

#include "neurosis/difference.hpp"
#include "neurosis/text.hpp"

namespace neurosis {
namespace {

/// Four significant digits, which hides the error of a fitted motion. What is small beside `whole` is 0.
std::string roughly(double value, double whole = 0) {
  if (std::abs(value) <= 5e-5 * whole) {
    return "0";
  }
  return std::abs(value) >= 1e4 && std::abs(value) < 1e12 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

std::string roughly(const Vector& vector, std::string_view separator, double whole = 0) {
  return fmt::format("{1}{0}{2}{0}{3}", separator, roughly(vector.x, whole), roughly(vector.y, whole),
                     roughly(vector.z, whole));
}

/// The name of the axis that a unit vector runs along, or nothing.
std::string_view axisAlong(const Vector& direction) {
  constexpr double nearlyOne = 0.99999;
  if (std::abs(direction.x) > nearlyOne) {
    return "x";
  }
  if (std::abs(direction.y) > nearlyOne) {
    return "y";
  }
  return std::abs(direction.z) > nearlyOne ? "z" : "";
}

/// For perpendicular unit axes. Empty if they are those of x, y and z.
std::string describeTurn(const std::array<Vector, 3>& axes) {
  const double trace = axes[0].x + axes[1].y + axes[2].z;
  const bool mirrors = Motion{axes}.mirrors();
  if (mirrors && trace < 0.9999) {
    return "mirrored and turned";
  }
  const double degrees = std::acos(std::clamp((trace - 1) / 2, -1.0, 1.0)) * 180 / std::numbers::pi;
  const std::array<Vector, 3> moves{axes[0] - Vector{1, 0, 0}, axes[1] - Vector{0, 1, 0}, axes[2] - Vector{0, 0, 1}};
  const Vector longestMove = std::ranges::max(moves, {}, lengthOf);
  if (mirrors) {
    const std::string_view axis = axisAlong(normalized(longestMove));
    return axis.empty() ? "mirrored" : fmt::format("mirrored in {}", axis);
  }
  if (lengthOf(longestMove) < 1e-3) {
    return {};
  }
  // A turn moves every vector at right angles to its axis.
  const std::string_view axis = axisAlong(normalized(std::ranges::max(
      {cross(moves[0], moves[1]), cross(moves[1], moves[2]), cross(moves[2], moves[0])}, {}, lengthOf)));
  return fmt::format("turned by {:g} degrees{}{}", std::round(10 * degrees) / 10, axis.empty() ? "" : " about ", axis);
}

std::string describeMotion(const Motion& motion, double size) {
  const Vector scales{lengthOf(motion.axes[0]), lengthOf(motion.axes[1]), lengthOf(motion.axes[2])};
  const std::array axes{normalized(motion.axes[0]), normalized(motion.axes[1]), normalized(motion.axes[2])};
  const auto isNear = [](double value, double other) { return std::abs(value - other) <= 5e-4 * other; };
  std::vector<std::string> steps;
  if (!isNear(scales.x, scales.y) || !isNear(scales.x, scales.z)) {
    steps.push_back(fmt::format("scaled by ({})", roughly(scales, ", ")));
  } else if (!isNear(scales.x, 1)) {
    steps.push_back("scaled by " + roughly(scales.x));
  }
  if (!isNear(std::abs(Motion{axes}.determinant()), 1)) {
    steps.emplace_back("sheared");
  } else if (std::string turn = describeTurn(axes); !turn.empty()) {
    steps.push_back(std::move(turn));
  }
  if (steps.empty() || lengthOf(motion.offset) > 1e-4 * size) {
    steps.push_back(fmt::format("moved by ({})", roughly(motion.offset, ", ", size)));
  }
  return fmt::format("the whole model was {}", fmt::join(steps, ", then "));
}

std::string listTextures(const std::vector<std::string>& names, std::string_view what) {
  constexpr std::size_t mostNames = 3;
  std::string line = fmt::format("{} {}:", counted(std::ssize(names), "texture"), what);
  for (std::size_t at = 0; at < std::min(names.size(), mostNames); ++at) {
    line += (at == 0 ? " " : ", ") + quote(names[at], 120);
  }
  return names.size() > mostNames ? fmt::format("{} and {} more", line, names.size() - mostNames) : line;
}

}  // namespace

std::vector<Remark> remarksOn(const Difference& difference) {
  if (difference.isIdentical) {
    return {{"the same model"}};
  }
  std::vector<Remark> lines;
  const auto count = [&](std::size_t records, std::string_view noun, std::string_view what,
                         const Touched* touched = nullptr) {
    if (records > 0) {
      lines.push_back({fmt::format("{} {}", counted(static_cast<std::int64_t>(records), noun), what), touched});
    }
  };
  if (difference.motion) {
    lines.push_back({describeMotion(*difference.motion, lengthOf(difference.sizeAfter))});
  }
  count(difference.pointsMoved, "point",
        fmt::format("moved {}by {}{}", difference.motion ? "further, " : "", difference.pointsMoved > 1 ? "up to " : "",
                    roughly(difference.farthestMove)),
        &difference.touched.moved);
  count(difference.pointsAdded, "point", "added");
  count(difference.pointsRemoved, "point", "removed");
  count(difference.trianglesAdded, "triangle", "added", &difference.touched.added);
  count(difference.trianglesRemoved, "triangle", "removed", &difference.touched.removed);
  count(difference.trianglesFlipped, "triangle", "flipped", &difference.touched.flipped);
  count(difference.trianglesRetextured, "triangle", "retextured", &difference.touched.retextured);
  count(difference.trianglesWithOtherUvs, "triangle", "with other UVs", &difference.touched.withOtherUvs);
  count(difference.trianglesRegrouped, "triangle", "with another mesh index", &difference.touched.regrouped);
  if (!difference.texturesAdded.empty()) {
    lines.push_back({listTextures(difference.texturesAdded, "added")});
  }
  if (!difference.texturesRemoved.empty()) {
    lines.push_back({listTextures(difference.texturesRemoved, "removed")});
  }
  if (difference.drawsTheSame()) {
    lines.push_back({lines.empty() ? "only numbers or order changed; the same is drawn" : "the same is drawn"});
    return lines;
  }
  const std::string before = roughly(difference.sizeBefore, " x ");
  if (const std::string after = roughly(difference.sizeAfter, " x "); after != before) {
    lines.push_back({fmt::format("the size changed from {} to {}", before, after)});
  }
  return lines;
}

std::vector<std::string> describe(const Difference& difference) {
  std::vector<std::string> lines;
  std::ranges::transform(remarksOn(difference), std::back_inserter(lines), &Remark::text);
  return lines;
}

}  // namespace neurosis
