#include "server/preview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/scene.hpp"

namespace neurosis::server {
namespace {

/// Numbers the scene's pictures, and gives those that are not held yet.
Json packPictures(OpenModel& model, cli::Scene& scene, const Json& held) {
  cli::TextureFinder& textures = *model.check().textures;
  std::set<std::uint64_t> shown;
  std::uint64_t room = cli::pictureBudget;
  Json packed = Json::object();
  for (std::size_t index = 0; index < scene.textures.size(); ++index) {
    cli::SceneTexture& texture = scene.textures[index];
    if (!texture.absence.empty()) {
      continue;
    }
    const Path file = textures.pathOf(model.document().model.textures[index]).value();
    const auto [number, bytes] = model.project()->pictureAt(file);
    if (!shown.contains(number) && bytes > room) {
      texture.absence = "beyond the preview's budget for textures";
      continue;
    }
    texture.picture = number;
    if (shown.insert(number).second) {
      room -= bytes;
      if (std::ranges::count(held, Json(number)) == 0) {
        packed[std::to_string(number)] = cli::packedPicture(textures.source().read(file).view());
      }
    }
  }
  return packed;
}

/// Empty if there is a scene.
std::string whyNoScene(const Check& check) {
  const Model& model = check.result.document.model;
  if (!check.textures) {
    return check.trouble.empty() ? "datlint.json excludes this file." : check.trouble;
  }
  if (model.points.size() + model.triangles.size() > cli::mostRecordsDrawn) {
    return fmt::format("This model is too large to draw: the view takes up to {} points and triangles together.",
                       cli::mostRecordsDrawn);
  }
  return model.points.empty() ? "This file has no point that could be read." : "";
}

}  // namespace

std::string previewOf(OpenModel& model, const Json& params) {
  const Json& held = arrayAt(params, "pictures");
  model.gatherMarks();
  Check& check = model.check();
  if (const std::string absence = whyNoScene(check); !absence.empty()) {
    return toText({{"absence", absence}});
  }
  cli::Scene scene = cli::sceneOf(check.result.document, *check.textures);
  scene.marks = check.result.marks;
  std::string text = fmt::format(R"({{"pictures":{},"scene":)", toText(packPictures(model, scene, held)));
  cli::appendSceneJson(text, scene);
  text += '}';
  return text;
}

}  // namespace neurosis::server
