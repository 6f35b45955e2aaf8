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
    const auto hasPartner = [&](std::int32_t point, std::int32_t now) {
      return matching.points.later[point] == static_cast<Index>(now);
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

  std::vector<bool> isUsedNow(after.textures.size());
  std::vector<bool> wasFollowed(before.textures.size());
  std::vector<bool> wasLeft(before.textures.size());
  const std::vector<std::int32_t> oldTextures = texturesBefore(before, after, parent.matching());
  for (Index triangle = 0; triangle < after.triangles.size(); ++triangle) {
    const auto texture = static_cast<Index>(after.triangles.texture[triangle]);
    if (texture < isUsedNow.size()) {
      isUsedNow[texture] = true;
    }
    const std::int32_t old = oldTextures[triangle];
    if (old == noTexture) {
      continue;
    }
    if (texture == static_cast<Index>(old) && newNumber[old] != texture) {
      wasLeft[old] = true;
      shift.stale.push_back({triangle, 1});
    } else if (texture < isUsedNow.size() && after.textures[texture] == before.textures[old]) {
      wasFollowed[old] = true;
    }
  }

  // Where some of a texture's triangles followed it, the others were given another one on purpose.
  std::erase_if(shift.stale,
                [&](const StaleTriangle& one) { return wasFollowed[after.triangles.texture[one.triangle]]; });
  bool isSlip = false;
  for (Index texture = 0; texture < before.textures.size(); ++texture) {
    const bool keepsItsName = texture < after.textures.size() && after.textures[texture] == before.textures[texture];
    if (!wasLeft[texture] || wasFollowed[texture] || keepsItsName) {
      continue;
    }
    const Index now = newNumber[texture];
    if (now == unpaired) {
      shift.lost = shift.lost.value_or(texture);
    } else {
      // Its number is past the end, nothing uses it any more, or the triangles of another texture do by mistake.
      isSlip = isSlip || texture >= after.textures.size() || !isUsedNow[now] ||
               (now < wasLeft.size() && wasLeft[now] && newNumber[now] != unpaired);
    }
  }
  return isSlip ? std::optional(std::move(shift)) : std::nullopt;
}

}  // namespace neurosis::rules
