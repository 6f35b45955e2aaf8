#include "server/framing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "neurosis/lines.hpp"
#include "neurosis/text.hpp"

namespace neurosis::server {
namespace {

constexpr std::size_t longestHeader = 1024;

/// The offset just after the first empty line, if there is one.
std::optional<std::size_t> headerEndIn(std::string_view bytes) {
  for (std::size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1)) {
    for (const std::string_view emptyLine : {"\n\r\n", "\n\n"}) {
      if (bytes.substr(at).starts_with(emptyLine)) {
        return at + emptyLine.size();
      }
    }
  }
  return std::nullopt;
}

/// The name need not start a line: after a length that was too short, the rest of that message stands before it.
std::optional<std::uint64_t> contentLengthIn(std::string_view header) {
  constexpr std::string_view name = "content-length:";
  const std::string lowered = asciiLower(header.substr(header.size() - std::min(header.size(), longestHeader)));
  const std::size_t at = lowered.rfind(name);
  const std::string_view value = at == std::string::npos ? "" : fieldAt(lowered, at + name.size(), 0);
  std::uint64_t length = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), length);
  return error == std::errc{} && end == value.data() + value.size() ? std::optional(length) : std::nullopt;
}

}  // namespace

void Framer::add(std::string_view bytes) {
  bytes_ += bytes;
}

void Framer::dropUsedBytes() {
  if (used_ > 0) {
    bytes_.erase(0, std::exchange(used_, 0));
    bytes_.shrink_to_fit();
  }
}

std::optional<Frame> Framer::next() {
  while (!bodyLength_) {
    const std::string_view rest = std::string_view(bytes_).substr(used_);
    const std::optional<std::size_t> headerEnd = headerEndIn(rest);
    if (!headerEnd) {
      used_ += rest.size() - std::min(rest.size(), longestHeader);
      dropUsedBytes();
      return std::nullopt;
    }
    used_ += *headerEnd;
    const std::string_view header = rest.substr(0, *headerEnd);
    bodyLength_ = contentLengthIn(header);
    if (bodyLength_ > largestMessage) {
      bodyLength_.reset();
      return Frame{Frame::Fault::TooLarge};
    }
    if (!bodyLength_ && header.find_first_not_of("\r\n") != std::string_view::npos) {
      return Frame{Frame::Fault::NoLength};
    }
  }
  if (bytes_.size() - used_ < *bodyLength_) {
    dropUsedBytes();
    return std::nullopt;
  }
  const std::string_view body = std::string_view(bytes_).substr(used_, *std::exchange(bodyLength_, std::nullopt));
  used_ += body.size();
  return Frame{.body = body};
}

void appendFrame(std::string& out, std::string_view body) {
  out += fmt::format("Content-Length: {}\r\n\r\n", body.size());
  out += body;
}

}  // namespace neurosis::server
