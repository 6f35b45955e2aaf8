#include <algorithm>

#include "neurosis/fixes.hpp"

namespace neurosis {

Fixes deletionOf(const Model& model, Section section, std::span<const Index> records) {
  Fixes fixes;
  fixes.removals[section].assign(records.begin(), records.end());
  Selection deleted(model.count(section));
  for (const Index record : records) {
    deleted.add(record);
  }
  const auto isDeleted = [&](std::int32_t record) {
    return record >= 0 && deleted.contains(static_cast<std::size_t>(record));
  };
  for (Index triangle = 0; triangle < model.triangles.size(); ++triangle) {
    if (section == Section::Points && std::ranges::any_of(model.triangles.corners[triangle], isDeleted)) {
      fixes.removals[Section::Triangles].push_back(triangle);
    } else if (section == Section::Textures && isDeleted(model.triangles.texture[triangle])) {
      fixes.fieldEdits[Section::Triangles].push_back({triangle, field::texture, std::to_string(noTexture)});
    }
  }
  return fixes;
}

}  // namespace neurosis
