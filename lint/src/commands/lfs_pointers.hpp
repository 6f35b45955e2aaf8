// An image that is only a Git LFS pointer is one fault of the checkout, however many models use it.
#pragma once

#include <map>

#include "project/analysis.hpp"
#include "report/report.hpp"

namespace neurosis::cli {

/// For the textures that a model's findings call pointers, the image that each stands for.
using PointerTextures = std::map<Index, Path>;

PointerTextures pointerTexturesIn(Analysis& analysis);

/// Leaves each image's finding to the first of the files that has it. `pointers` goes with `files`.
void sayPointersOnce(std::vector<FileReport>& files, const std::vector<PointerTextures>& pointers);

}  // namespace neurosis::cli
