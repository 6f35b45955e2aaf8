#pragma once

#include <cstdint>

namespace neurosis::cli {

enum class Fixing : std::uint8_t { None, Preview, Apply };

}  // namespace neurosis::cli
