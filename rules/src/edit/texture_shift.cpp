#include "edit/edit.hpp"
#include "edit/shift.hpp"

namespace neurosis::rules {
namespace {

/// For each triangle, the texture number that it had. Of two that lie on each other, one that has taken the other's
/// texture by the shift is paired with that other, so the next line comes before the matching's partner.
std::vector<std::int32_t> texturesBefore(const Model& before, const Model& after, const Matching& matching) {
  std::vector<std::int32_t> textures(after.triangles.size(), noTexture);
  Index next = 0;
  for (Index triangle = 0; triangle < textures.size(); ++triangle, ++next) {
    const auto hasPartner = [&](Index point, Index now) {
      const Index partner = matching.points.later[point];
      return now < after.points.size() && (before.points[point] == after.points[now] ||
                                           (partner != unpaired && after.points[partner] == after.points[now]));
    };
    const bool isNextLine =
        next < before.triangles.size() && before.triangles.uvs[next] == after.triangles.uvs[triangle] &&
        (before.triangles.corners[next] == after.triangles.corners[triangle] ||
         std::ranges::equal(before.triangles.corners[next], after.triangles.corners[triangle], hasPartner));
    if (const Index was = isNextLine ? next : matching.triangles.earlier[triangle]; was != unpaired) {
      textures[triangle] = before.triangles.texture[was];
      next = was;
    }
  }
  return textures;
}

std::vector<bool> texturesUsedIn(const Model& model) {
  std::vector<bool> isUsed(model.textures.size());
  for (const Index texture : model.triangles.texture) {
    if (texture < isUsed.size()) {
      isUsed[texture] = true;
    }
  }
  return isUsed;
}

/// Lists the shift's stale triangles, and returns for each earlier texture whether it has any.
std::vector<bool> findStaleTextures(Parent& parent, const Model& after, Shift& shift) {
  const Model& before = parent.earlier().model;
  const std::vector<Index>& newNumber = shift.records.later;
  std::vector<bool> wasFollowed(before.textures.size());
  const std::vector<std::int32_t> oldTextures = texturesBefore(before, after, parent.matching());
  for (Index triangle = 0; triangle < after.triangles.size(); ++triangle) {
    const auto texture = static_cast<Index>(after.triangles.texture[triangle]);
    const auto old = static_cast<Index>(oldTextures[triangle]);
    const bool isShifted = texture < newNumber.size() && newNumber[texture] != texture;
    if (isShifted && texture == old) {
      shift.stale.push_back({triangle, 1});
    } else if (old < newNumber.size() && texture < after.textures.size() &&
               after.textures[texture] == before.textures[old]) {
      wasFollowed[old] = true;
    } else if (isShifted || (texture != old && texture < after.textures.size())) {
      // It is new or has another texture, and may go by either numbering.
      shift.isFixInDoubt = true;
    }
  }

  // Where some of a texture's triangles followed it, the others were given another one on purpose.
  const auto wasChosen = [&](const StaleTriangle& one) { return wasFollowed[after.triangles.texture[one.triangle]]; };
  shift.isFixInDoubt = std::erase_if(shift.stale, wasChosen) > 0 || shift.isFixInDoubt;
  std::vector<bool> wasLeft(before.textures.size());
  for (const StaleTriangle& stale : shift.stale) {
    wasLeft[after.triangles.texture[stale.triangle]] = true;
  }
  return wasLeft;
}

/// Not so where a texture comes back into use, which undoes a shift, nor in another model of the same build, whose
/// triangles lie elsewhere on their images.
bool isOnlyReordered(Parent& parent, const Model& after, const Shift& shift) {
  const Model& before = parent.earlier().model;
  const auto countUsedIn = [](const Model& model) { return std::ranges::count(texturesUsedIn(model), true); };
  const auto keepsUvs = [&](const StaleTriangle& stale) {
    const Index was = parent.matching().triangles.earlier[stale.triangle];
    return was != unpaired && before.triangles.uvs[was] == after.triangles.uvs[stale.triangle];
  };
  const bool undoesInsertion =
      shift.lost && after.textures.size() < before.textures.size() && countUsedIn(after) >= countUsedIn(before);
  return !undoesInsertion && 4 * std::ranges::count_if(shift.stale, keepsUvs) >= 3 * std::ssize(shift.stale);
}

}  // namespace

std::optional<Shift> textureShiftSince(Parent& parent, const Model& after) {
  const Model& before = parent.earlier().model;
  if (before.textures == after.textures || parent.matching().unchanged == before.triangles.size() ||
      !areAkin(parent.matching())) {
    return std::nullopt;
  }
  Shift shift{Section::Textures, pairTextures(before, after)};
  // A name that was changed on its line is another image for the same triangles.
  std::vector<Index>& newNumber = shift.records.later;
  for (Index texture = 0; texture < std::min(before.textures.size(), after.textures.size()); ++texture) {
    if (newNumber[texture] == unpaired && shift.records.earlier[texture] == unpaired) {
      shift.records.join(texture, texture);
    }
  }

  const std::vector<bool> isUsedNow = texturesUsedIn(after);
  const std::vector<bool> wasLeft = findStaleTextures(parent, after, shift);
  bool changesImage = false;
  bool leavesOneBehind = false;
  bool exchangesImages = false;
  for (Index texture = 0; texture < before.textures.size(); ++texture) {
    const bool keepsItsName = texture < after.textures.size() && after.textures[texture] == before.textures[texture];
    if (!wasLeft[texture]) {
      continue;
    }
    const Index now = newNumber[texture];
    changesImage = changesImage || (!keepsItsName && now != unpaired);
    if (now == unpaired) {
      shift.lost = keepsItsName ? shift.lost : shift.lost.value_or(texture);
    } else {
      leavesOneBehind = leavesOneBehind || texture >= after.textures.size() || !isUsedNow[now];
      exchangesImages = exchangesImages || (now < wasLeft.size() && wasLeft[now] && newNumber[now] != unpaired);
    }
  }
  if (!changesImage || !(leavesOneBehind || (exchangesImages && isOnlyReordered(parent, after, shift)))) {
    return std::nullopt;
  }
  // Images may be exchanged on purpose, or exchanged back. Points that may have shifted too would stay so.
  const bool mayHidePoints =
      before.points.size() != after.points.size() && parent.matching().inPlace < before.triangles.size();
  shift.isFixInDoubt = shift.isFixInDoubt || !leavesOneBehind || mayHidePoints;
  return shift;
}

}  // namespace neurosis::rules
