#include "pages.hpp"

#include <ctime>

#include "neurosis/parallel.hpp"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace neurosis {
namespace {

constexpr std::size_t pageSize = 4096;
constexpr std::size_t hugePageSize = std::size_t{2} << 20;

#ifdef MADV_POPULATE_WRITE

enum class PageAdvice : std::uint8_t {
  Populate = MADV_POPULATE_WRITE,
  Huge = MADV_HUGEPAGE,
  NotHuge = MADV_NOHUGEPAGE
};

/// Where the kernel refuses, the pages are faulted in as usual.
bool advise(std::span<std::byte> pages, PageAdvice advice) {
  return !pages.empty() && madvise(pages.data(), pages.size(), static_cast<int>(advice)) == 0;
}

std::int64_t threadNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

#else

enum class PageAdvice : std::uint8_t { Populate, Huge, NotHuge };

bool advise(std::span<std::byte> /*pages*/, PageAdvice /*advice*/) {
  return false;
}

std::int64_t threadNanoseconds() {
  return 0;
}

#endif

/// From its first page boundary on. Empty unless that leaves two pages.
std::span<std::byte> fromBoundary(std::span<std::byte> memory, std::size_t page) {
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(memory.data()) % page;
  return memory.size() >= before + 2 * page ? memory.subspan(before) : memory.first(0);
}

}  // namespace

void preparePages(std::span<std::byte> memory, unsigned jobs) {
  const std::span<std::byte> pages = fromBoundary(memory, pageSize);
  parallelFor(jobs, (pages.size() + hugePageSize - 1) / hugePageSize, [pages](std::size_t part, unsigned /*worker*/) {
    const std::span<std::byte> rest = pages.subspan(part * hugePageSize);
    advise(rest.first(std::min(rest.size(), hugePageSize)), PageAdvice::Populate);
  });
}

FreshArrays::FreshArrays(std::span<const std::span<std::byte>> arrays) {
  for (const std::span<std::byte> array : arrays) {
    if (const std::span<std::byte> pages = fromBoundary(array, hugePageSize); advise(pages, PageAdvice::Huge)) {
      arrays_.push_back(pages);
      usesHugePages_ = true;
    }
  }
}

void FreshArrays::prepare(std::span<const std::span<std::byte>> parts) {
  constexpr std::int64_t nanosecondsForOrdinaryPage = 1500;
  // A huge page is paid for before most of it is used.
  constexpr std::int64_t mostNanosecondsLost = 2'000'000;
  const bool isTimed = usesHugePages_;
  const std::int64_t start = isTimed ? threadNanoseconds() : 0;
  std::size_t bytes = 0;
  for (const std::span<std::byte> part : parts) {
    preparePages(part);
    bytes += part.size();
  }
  if (!isTimed) {
    return;
  }
  nanosecondsLost_ +=
      threadNanoseconds() - start - static_cast<std::int64_t>(bytes / pageSize) * nanosecondsForOrdinaryPage;
  if (nanosecondsLost_ > mostNanosecondsLost && usesHugePages_.exchange(false)) {
    for (const std::span<std::byte> array : arrays_) {
      advise(array, PageAdvice::NotHuge);
    }
  }
}

}  // namespace neurosis
