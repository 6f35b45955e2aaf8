// Whether git, or a transfer in text mode, has converted an image's line ends.
#pragma once

#include "image/formats.hpp"

namespace neurosis::image {

enum class Conversion : std::uint8_t {
  None,
  ToCrLf,
  ToLf,
  /// The image is broken in a way that a conversion to LF explains, but so does other damage.
  PerhapsToLf,
};

/// `found` is what `examine` made of `bytes`.
Conversion findConversion(ImageType type, std::string_view bytes, const Examination& found, Examiner examine);

}  // namespace neurosis::image
