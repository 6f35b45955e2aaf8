#pragma once

#include <string_view>

#include "reader/scan.hpp"

namespace neurosis::reader {

/// Adds the rows that start in `text[begin, end)`, up to the first line that is not plain, and returns where that
/// starts. A plain row has under 118 bytes, and numbers of up to 8 digits and 7 decimals, without a plus or an
/// exponent. Lines at the very edges of the text, and all lines on a processor without AVX2, are left to the general
/// reader.
std::size_t scanPlainRows(std::string_view text, std::size_t begin, std::size_t end, Scan& scan);

}  // namespace neurosis::reader
