// The values and names that tell most about a loader. Each list starts with the most telling.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "generator/choices.hpp"

namespace neurosis::generator {

/// Sizes that programmers give to arrays and buffers, and at which narrow counters wrap.
inline constexpr auto usualLimits = std::to_array<std::int32_t>(
    {256, 64, 32, 128, 16, 1024, 8, 100, 512, 4096, 260, 80, 10, 1000, 50, 20, 2048, 4, 200, 40, 30, 500, 24, 12, 48});

inline constexpr auto extremeIntegers =
    std::to_array<std::int32_t>({std::numeric_limits<std::int32_t>::max(), -1, std::numeric_limits<std::int32_t>::min(),
                                 1000000, 65536, -2, 32768, 65535, 32767, -1000000, 1 << 30, -32769, -129, -65536});

inline constexpr auto extremeReals = std::to_array<float>(
    {std::numeric_limits<float>::max(), -3e9F, 100000.0F, 3e9F, -100000.0F, std::numeric_limits<float>::lowest(),
     1e-30F, 1e20F, std::numeric_limits<float>::denorm_min(), -0.0F, 1000.0F, -5000.0F, 32768.0F, 16777216.0F,
     0.000001F, 1.000001F, -0.000001F, 2147483648.0F});

/// What programs print for NaN and infinity, and numbers too large for a float or a double.
inline constexpr auto nonFiniteWords =
    std::to_array<std::string_view>({"nan", "inf", "-inf", "1e39", "-1.#IND00", "-nan", "1e999", "1.#QNAN0",
                                     "-nan(ind)", "Infinity", "-1e2147483648", "NaN"});

/// All legal. None names a device or a file that a loader could harm by opening it.
inline constexpr auto oddNames = std::to_array<std::string_view>({
    "%s%s%s%s%s%s%s%s%n%n.bmp",
    "paddle",
    "old wood.bmp",
    "textures\\wood\\oak.bmp",
    "caf\xE9\xFF\x80.bmp",
    "a",
    "../../../../textures/oak.bmp",
    ".",
    "paddle.",
    ".bmp",
    "textures/",
    "/textures/oak.bmp",
    "C:\\textures\\oak.bmp",
    "oak.aaaaaaaaaaaaaaaaaaaaaaaaaa",
    "a.b.c.d.e.f.g.h.i.j.k.l.bmp",
    "a/b/c/d/e/f/g/h/i/j/k/l/m/n/o/p/q/r/s.bmp",
    "\xE6\x9C\xA8\xF0\x9F\x8C\xB3.bmp",
    std::string_view("\0oak.bmp", 8),
    "7",
    "0 1.0 2.0 3.0",
    "PADDLE.BMP",
    "oak.png",
    "oak.tga",
    "oak.jpeg",
    "#oak.bmp",
    "\"oak.bmp",
    "\"oak.bmp\"",
    "textures.old/oak",
    "100%",
    "{0}{oak}{",
    "oak\\",
    "/",
    "..",
    "oak.bmp\xE2",
    "a\tb.bmp",
    std::string_view("oak\0.bmp", 8),
    "oak\x1A\x7F\x01.bmp",
    "\x0C",
    "-1",
    "[(*?.bmp",
    "a b c d e f g h i j k l m n o p q.bmp",
    "__proto__",
    "textures//./oak.bmp",
    "0.5",
});

/// A usual limit, or one either side of it.
std::int32_t aroundLimit(Choices& choices);

/// Any value, with extremes likelier than chance makes them.
std::int32_t anyInteger(Choices& choices);
/// Finite.
float anyReal(Choices& choices);
/// For faults that only a narrow range of values reaches: half are spread over all magnitudes, and half lie close to
/// a round number.
std::int32_t probingInteger(Choices& choices);
float probingReal(Choices& choices);
/// Any legal texture name.
std::string anyName(Choices& choices);

/// A name like the example's, different for each index.
std::string plainName(std::size_t index);
/// A file name of exactly `length` bytes.
std::string nameOfLength(std::size_t length);

std::string repeated(std::string_view text, std::size_t times);

/// Eight hexadecimal digits, the same in every release.
std::string fingerprint(std::string_view bytes);

}  // namespace neurosis::generator
