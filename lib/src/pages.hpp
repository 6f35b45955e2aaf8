// The library's only calls to the operating system. They are hints, and change no byte.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace neurosis {

/// Says that this memory is about to be written. Asking for its pages at once costs about half as much as faulting
/// them in one by one.
void preparePages(std::span<std::byte> memory, unsigned jobs = 1);

/// Resizes a vector, all of which is about to be written.
template <typename Vector>
void resizeToFill(Vector& vector, std::size_t size, unsigned jobs) {
  vector.reserve(size);
  // A small block has mostly been used before, and has its pages.
  if (const auto bytes = std::as_writable_bytes(std::span(vector.data(), size)); bytes.size() > (128U << 10)) {
    preparePages(bytes, jobs);
  }
  vector.resize(size);
}

/// Newly allocated arrays that are filled a part at a time, by any threads.
///
/// They get huge pages, which mostly cost a third as much to fault in and free. But they cost five times as much where
/// the kernel must compact memory, or where a hypervisor has taken idle memory back. No setting tells which, so they
/// are given up as soon as they have taken longer than ordinary pages would.
class FreshArrays {
 public:
  explicit FreshArrays(std::span<const std::span<std::byte>> arrays);

  /// As `preparePages`, for parts of the arrays.
  void prepare(std::span<const std::span<std::byte>> parts);

 private:
  std::vector<std::span<std::byte>> arrays_;
  std::atomic<bool> usesHugePages_ = false;
  /// Of processor time, beyond what ordinary pages would have taken.
  std::atomic<std::int64_t> nanosecondsLost_ = 0;
};

}  // namespace neurosis
