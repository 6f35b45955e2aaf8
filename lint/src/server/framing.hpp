// The protocol's base layer: messages in a stream of bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace neurosis::server {

inline constexpr std::uint64_t largestMessage = std::uint64_t{512} << 20;

struct Frame {
  enum class Fault : std::uint8_t { None, NoLength, TooLarge };

  Fault fault = Fault::None;
  std::string_view body{};
};

/// Cuts a stream into messages. After a wrong length, stray bytes or too large a message, it goes on at the next
/// header.
class Framer {
 public:
  void add(std::string_view bytes);
  /// Nothing until a whole message has come. Its body lasts until the next call of either member.
  std::optional<Frame> next();

 private:
  void dropUsedBytes();

  std::string bytes_;
  std::size_t used_ = 0;
  /// Known once a header has been read.
  std::optional<std::size_t> bodyLength_;
};

void appendFrame(std::string& out, std::string_view body);

}  // namespace neurosis::server
