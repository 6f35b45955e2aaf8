// What the viewer needs to draw a model. lint/page/viewer/scene.d.ts describes it from the other side.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "neurosis/lint.hpp"

namespace neurosis::cli {

/// Bytes of rows and marks in one report.
inline constexpr std::size_t geometryBudget = std::size_t{64} << 20;
/// Bytes of texture files in one report.
inline constexpr std::size_t pictureBudget = std::size_t{24} << 20;
/// Points and triangles together, in one model.
inline constexpr std::size_t mostRecordsDrawn = 300'000;
/// Findings marked for each rule and model, where fewer are listed.
inline constexpr std::size_t mostMarkedFindings = 20'000;

struct SceneTexture {
  /// Printable.
  std::string name;
  /// The number by which the viewer asks for its image file. In a report, its place in `Report::pictures`.
  std::optional<std::size_t> picture{};
  /// Without a picture, why: "not found".
  std::string_view absence{};
};

struct Scene {
  PerSection<std::size_t> read{};
  PerSection<std::size_t> declared{};
  std::size_t unreadLines = 0;
  /// The file's lines from `firstLine` on, joined by ";": the points, then the triangles, and blank lines. The viewer
  /// reads the numbers from these, so a scene costs little more than a copy. Nothing in them needs escaping.
  std::string rows{};
  std::uint32_t firstLine = 1;
  /// In a file with format errors, `rows` is rewritten from what could be read, and these are the lines as typed.
  std::vector<std::string> typedLines{};
  std::vector<std::uint32_t> typedLineNumbers{};
  std::vector<SceneTexture> textures{};
  std::vector<Marks> marks{};
  /// For a version of a changed model: what each line of `datlint diff` is about.
  std::vector<Elements> changes{};
};

/// Why a file has no scene.
enum class SceneAbsence : std::uint8_t { NothingToDraw, TooLarge, OverBudget };

/// Whether there is a point, edge or triangle among them.
bool hasGeometry(const Elements& elements);

/// Without marks or pictures. A texture that has no `absence` is a sound image of a type that browsers read.
Scene sceneOf(const Document& document, Textures& textures);

/// About what it takes in memory, and as JSON.
std::size_t sizeOf(const Scene& scene);

/// Appends the JSON that the viewer's `show` takes.
void appendSceneJson(std::string& out, const Scene& scene);

/// An image file as the viewer's `packedPicture` returns it: deflated, in hexadecimal.
std::string packedPicture(std::string_view file);

}  // namespace neurosis::cli
