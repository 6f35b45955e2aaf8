#pragma once

#include "neurosis/model.hpp"

namespace neurosis::harness {

/// The two models show the same, winding aside. With `maySplit`, a triangle may have been cut into several.
void requireSameLook(const Model& before, const Model& after, bool maySplit);

}  // namespace neurosis::harness
