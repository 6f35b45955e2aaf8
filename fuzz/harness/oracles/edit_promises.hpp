// Promises about matching two versions of a model, and about judging the edit between them.
#pragma once

#include "generator/choices.hpp"
#include "neurosis/model.hpp"

namespace neurosis::harness {

/// The same model with its textures, points, triangles and each triangle's corners in any order.
Model reordered(const Model& model, generator::Choices& choices);

/// After a few edits of any kind, slips among them.
Model edited(Model model, generator::Choices& choices);

/// For any two valid models: the pairs are sound, the findings too, and `drawsTheSame` agrees with a plain comparison.
void requireSoundJudgement(const Model& before, const Model& after);

/// Another order is no change, and makes no finding of a default rule new.
void requireOrderIsNoChange(const Model& model, generator::Choices& choices);

/// Inserts points and a texture, and leaves the triangles alone. If that is reported, its safe fix draws the model
/// again. Returns whether it was reported, or drew the same anyway.
bool requireFixedShiftDrawsTheSame(const Model& model, generator::Choices& choices);

}  // namespace neurosis::harness
