// The rules that judge an edit. Each is defined in a file of its own. An error of one quiets those after it.
#pragma once

// clang-format off
#define NEUROSIS_EDIT_RULES(RULE) \
  RULE(shiftedReferences) \
  RULE(strayPoint) \
  RULE(tornSurface) \
  RULE(foldedSurface) \
  RULE(drasticChange)
// clang-format on
