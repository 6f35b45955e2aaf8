// Which references did not follow, given the points' new numbers.
#pragma once

#include "edit/shift.hpp"

namespace neurosis::rules {

/// Finds each triangle's earlier line, and with it the corners that kept an old number. Nothing if none did, or if most
/// lines are not the earlier ones.
std::optional<Shift> staleReferencesOf(Parent& parent, const Context& after, Pairing points);

/// History does not say by which numbers the shift's new triangles go. This takes the reading with fewer open edges, or
/// else with shorter ones, and notes the doubt.
void settleNewTriangles(const Parent& parent, const Context& after, Shift& shift);

/// Infinite if the model lacks one of the points.
double perimeterOf(const Model& model, const Corners& corners);

/// The triangle's corners as they were meant. One that means a removed point stays.
Corners mendedCorners(const Model& model, const Shift& shift, const StaleTriangle& stale);

/// As the fix would leave them.
Column<Corners> mendedTriangles(const Model& model, const Shift& shift);
Model mendedModel(const Model& model, const Shift& shift);

}  // namespace neurosis::rules
