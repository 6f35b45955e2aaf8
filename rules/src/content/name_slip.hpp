// What may have been typed around a texture's name. Any line is a legal name, so ask only about one that no file has.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "neurosis/model.hpp"

namespace neurosis::rules {

struct NameSlip {
  /// The name without the slip.
  std::string meant;
  /// It goes on from that name: "is followed by a comment".
  std::string what;
  std::string help;
  /// Nobody names an image so. Otherwise it is a slip only if a file has the name that was meant.
  bool isCertain = false;
};

/// `texture` is the name's position in the list.
std::optional<NameSlip> findNameSlip(std::string_view name, Index texture);

}  // namespace neurosis::rules
