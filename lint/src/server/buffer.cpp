#include "server/buffer.hpp"

#include <cstring>

namespace neurosis::server {

std::string Buffer::text() const {
  std::string whole;
  whole.reserve(size());
  whole.append(bytes_, 0, gapBegin_).append(tail());
  return whole;
}

void Buffer::moveGapTo(std::size_t line) {
  std::size_t ahead = 0;
  for (; gapLine_ < line && nextLine(tail(), ahead) < tail().size(); ++gapLine_) {
    ahead = nextLine(tail(), ahead);
  }
  std::memmove(&bytes_[gapBegin_], &bytes_[gapEnd_], ahead);
  gapBegin_ += ahead;
  gapEnd_ += ahead;

  std::string_view head(bytes_.data(), gapBegin_);
  for (; gapLine_ > line; --gapLine_) {
    head.remove_suffix(head.ends_with("\r\n") ? 2 : 1);
    while (!head.empty() && !isLineEnd(head.back())) {
      head.remove_suffix(1);
    }
  }
  const std::size_t behind = gapBegin_ - head.size();
  gapBegin_ -= behind;
  gapEnd_ -= behind;
  std::memmove(&bytes_[gapEnd_], &bytes_[gapBegin_], behind);
}

void Buffer::replace(TextRange range, std::string_view text, Encoding encoding) {
  // A line early, since an edit at the gap could join a CR before it with an LF after it.
  moveGapTo(range.start.line - (range.start.line > 0 ? 1 : 0));
  const std::size_t from = offsetIn(tail(), {range.start.line - gapLine_, range.start.character}, encoding);
  const std::size_t to = offsetIn(tail(), {range.end.line - gapLine_, range.end.character}, encoding);
  if (gapEnd_ - gapBegin_ < text.size()) {
    const std::size_t room = text.size() + size() / 8;
    bytes_.insert(gapEnd_, room, '\0');
    gapEnd_ += room;
  }
  const std::size_t textStart = gapEnd_ + to - text.size();
  std::memmove(&bytes_[textStart - from], &bytes_[gapEnd_], from);
  text.copy(&bytes_[textStart], text.size());
  gapEnd_ = textStart - from;
}

}  // namespace neurosis::server
