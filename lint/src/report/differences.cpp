#include "report/differences.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/json_output.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

std::string_view statusOf(const ComparedModel& model) {
  if (model.oldPath.empty() || model.path.empty()) {
    return model.path.empty() ? "removed" : "added";
  }
  return model.difference ? "compared" : "unknown";
}

std::vector<std::string> linesAbout(const ComparedModel& model) {
  if (model.difference) {
    return describe(*model.difference);
  }
  return {statusOf(model) == "unknown" ? changedFromUnknown : std::string(statusOf(model))};
}

void addDifference(JsonOut& json, const Difference& difference) {
  json["movedAsAWhole"] = difference.motion.has_value();
  json["points"] = {{"moved", difference.pointsMoved},
                    {"farthestMove", difference.farthestMove},
                    {"added", difference.pointsAdded},
                    {"removed", difference.pointsRemoved}};
  json["triangles"] = {{"added", difference.trianglesAdded},           {"removed", difference.trianglesRemoved},
                       {"flipped", difference.trianglesFlipped},       {"retextured", difference.trianglesRetextured},
                       {"otherUvs", difference.trianglesWithOtherUvs}, {"otherMesh", difference.trianglesRegrouped}};
  json["textures"] = {{"added", difference.texturesAdded}, {"removed", difference.texturesRemoved}};
  const auto sides = [](const Vector& size) { return JsonOut{size.x, size.y, size.z}; };
  json["size"] = {{"before", sides(difference.sizeBefore)}, {"after", sides(difference.sizeAfter)}};
}

}  // namespace

std::string differencesAsText(std::span<const ComparedModel> models, bool withPaths) {
  std::string text;
  for (const ComparedModel& model : models) {
    if (withPaths) {
      const bool isRenamed = !model.oldPath.empty() && !model.path.empty() && model.oldPath != model.path;
      text += system::printableLine(model.path.empty() ? model.oldPath : model.path);
      text += isRenamed ? fmt::format(", renamed from {}\n", system::printableLine(model.oldPath)) : "\n";
    }
    for (const std::string& line : linesAbout(model)) {
      text += fmt::format("{}{}\n", withPaths ? "  " : "", line);
    }
  }
  return text;
}

std::string differencesAsJson(std::span<const ComparedModel> models, std::span<const Trouble> troubles) {
  JsonOut head{{"version", 1}, {"same", troubles.empty() && std::ranges::all_of(models, &ComparedModel::drawsTheSame)}};
  for (const Trouble& trouble : troubles) {
    head["failures"].push_back({{"path", trouble.path}, {"message", trouble.message}});
  }
  std::string out;
  JsonLines files(out, head, "files");
  for (const ComparedModel& model : models) {
    const auto pathOrNull = [](const std::string& path) { return path.empty() ? JsonOut() : JsonOut(path); };
    JsonOut json{{"path", pathOrNull(model.path)},
                 {"oldPath", pathOrNull(model.oldPath)},
                 {"status", statusOf(model)},
                 {"same", model.drawsTheSame()},
                 {"summary", linesAbout(model)}};
    if (model.difference) {
      addDifference(json, *model.difference);
    }
    files.add(json);
  }
  files.close();
  return out + '\n';
}

}  // namespace neurosis::cli
