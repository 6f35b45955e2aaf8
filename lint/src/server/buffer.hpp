#pragma once

#include <string>

#include "server/positions.hpp"

namespace neurosis::server {

/// An editor's text, as a gap buffer. An edit costs only the distance from the last one, so a fix that comes back as
/// one change for each line takes linear time.
class Buffer {
 public:
  explicit Buffer(std::string text = {}) : bytes_(std::move(text)) {}

  void replace(TextRange range, std::string_view text, Encoding encoding);
  std::size_t size() const { return gapBegin_ + tail().size(); }
  std::string text() const;

 private:
  std::string_view tail() const { return std::string_view(bytes_).substr(gapEnd_); }
  /// Or to the last line, if there are fewer.
  void moveGapTo(std::size_t line);

  std::string bytes_;
  std::size_t gapBegin_ = 0;
  std::size_t gapEnd_ = 0;
  /// The gap stands at the start of this line.
  std::size_t gapLine_ = 0;
};

}  // namespace neurosis::server
