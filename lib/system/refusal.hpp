// The reasons for not reading or writing a file that no error number names.
#pragma once

#include <cstdint>

namespace neurosis::system {

enum class Refusal : std::uint8_t { NotRegular = 1, Shrunk, HeldOpen, DeviceName };

/// Throws `std::system_error`.
[[noreturn]] void refuse(Refusal refusal);

}  // namespace neurosis::system
