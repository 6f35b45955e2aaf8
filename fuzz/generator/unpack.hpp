// For fuzz targets whose loader opens a model and its images by path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Writes a packed input as files, into a folder for this process inside `folder`, and gives the model's path.
extern "C" const char* neurosis_unpack(const std::uint8_t* data, std::size_t size, const char* folder);

namespace neurosis::generator {

/// True once the target has called `neurosis_unpack`.
bool targetUnpacks();

/// Writes the files of the input that the target gets next. libFuzzer notes each comparison made during a run, and
/// those of unpacking would crowd out the loader's.
void unpackAhead(std::string_view bytes);

}  // namespace neurosis::generator
