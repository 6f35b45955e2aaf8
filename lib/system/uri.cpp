#include "system/uri.hpp"

#include <algorithm>
#include <charconv>

#include "neurosis/grammar.hpp"
#include "neurosis/text.hpp"

namespace neurosis::system {
namespace {

/// Longer than any system's paths.
constexpr std::size_t longestUriPath = 32'768;

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool isEscape = text[at] == '%' && at + 2 < text.size() &&
                          std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2;
    decoded += isEscape ? static_cast<char>(byte) : text[at];
    at += isEscape ? 2 : 0;
  }
  return decoded;
}

}  // namespace

std::optional<Path> pathOfUri(std::string_view uri) {
  constexpr std::string_view scheme = "file:/";
  if (asciiLower(uri.substr(0, scheme.size())) != scheme) {
    return std::nullopt;
  }
  const std::string decoded = percentDecoded(uri.substr(scheme.size() - 1));
  std::string_view path = decoded;
  for (const std::string_view thisMachine : {"//localhost/", "///"}) {
    if (path.starts_with(thisMachine)) {
      path.remove_prefix(thisMachine.size() - 1);
      break;
    }
  }
  const std::string_view first = path.substr(std::min(path.find_first_not_of('/'), path.size()));
  const bool hasDrive =
      first.size() >= 3 && isLetter(first[0]) && first[1] == ':' && (first[2] == '/' || first[2] == '\\');
  if (path.size() > longestUriPath || path.find('\0') != std::string_view::npos) {
    return std::nullopt;
  }
  return Path(hasDrive ? first : path);
}

}  // namespace neurosis::system
