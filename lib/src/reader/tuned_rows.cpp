// A line is checked as bit masks, one bit a byte. Each field then has an anchor, the byte after its whole part, and
// the 16 bytes around the anchor hold all its digits at known places. In an exported model most rows differ from the
// one before only in their digits, and then need no such check.
#include "reader/tuned_rows.hpp"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#define NEUROSIS_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define NEUROSIS_AVX2_INLINE NEUROSIS_AVX2 __attribute__((always_inline)) inline
// The same values in both halves of a vector. GCC would build a broadcast anew for each row.
#define NEUROSIS_TWICE(set, ...) set(__VA_ARGS__, __VA_ARGS__)

namespace neurosis::reader {
namespace {

using Mask = std::uint64_t;

constexpr std::size_t windowSize = 64;
/// A longer line gets a second window. No check looks back further than this, so the two need no carries.
constexpr std::size_t windowOverlap = 10;
constexpr std::size_t secondWindow = windowSize - windowOverlap;
constexpr std::size_t reachBefore = 8;
constexpr std::size_t reachAfter = 2 * windowSize;

constexpr std::size_t leadingIntegers(const Record& record) {
  return static_cast<std::size_t>(std::ranges::count(record.fields, FieldType::Integer, &Field::type));
}

static_assert(pointFields.size() == 4 && field::firstCoordinate == 1 && triangleFields.size() == 12 &&
                  field::texture == 1 && field::mesh == 2 && field::firstCorner == 3 && field::firstUv == 6,
              "fields are converted four at a time, and stored by their lanes");

/// The bytes of a window, by kind.
struct Classes {
  Mask digit;
  Mask dot;
  Mask minus;
  /// Neither of those, nor a blank. The first such byte must end the line.
  Mask other;
};

/// The fields of a window, up to the end of its line.
struct Marks {
  Mask starts;
  Mask anchors;
  /// The starts that follow a minus.
  Mask negative;
  /// Where a field shows that it is no short decimal.
  Mask faults;
};

/// The fields of a line.
struct Fields {
  Mask anchors;
  /// Those beyond the first window.
  Mask laterAnchors;
  Mask dots;
  /// One bit for each field.
  Mask negative;
  unsigned count;
  /// Where the line ends.
  std::size_t length;
};

/// What four fields share with those of any row that differs only in its digits.
struct Layout {
  std::array<std::size_t, 4> anchors;
  /// Which of the bytes around the anchors belong to the first and third field, and to the second and fourth.
  __m256i evenDigits;
  __m256i oddDigits;
  /// All bits are set in the lanes of negative fields.
  __m128i sign;
};

/// Four fields, of which only the conversion that suits each lane is used.
struct Four {
  __m128i integers;
  __m128 reals;
};

NEUROSIS_AVX2_INLINE Mask maskOf(__m256i bytes) {
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
}

NEUROSIS_AVX2_INLINE __m256i bytesAt(const char* at) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
}

NEUROSIS_AVX2_INLINE Classes classifyHalf(const char* at) {
  const __m256i bytes = bytesAt(at);
  // Moves the digits to the top of the signed range, where one comparison finds them.
  const __m256i digit = _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, _mm256_set1_epi8(127 - '9')), _mm256_set1_epi8(117));
  // Each of these stands at its own low four bits, so only they look themselves up.
  const __m256i marks = NEUROSIS_TWICE(_mm256_setr_epi8, ' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', 0, 0, 0, '-', '.', 0);
  const __m256i mark = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(marks, bytes), bytes);
  return {maskOf(digit), maskOf(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('.'))),
          maskOf(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('-'))), maskOf(_mm256_or_si256(digit, mark)) ^ 0xFFFFFFFF};
}

NEUROSIS_AVX2_INLINE Classes classify(const char* window) {
  const Classes low = classifyHalf(window);
  const Classes high = classifyHalf(window + 32);
  return {low.digit | high.digit << 32, low.dot | high.dot << 32, low.minus | high.minus << 32,
          low.other | high.other << 32};
}

NEUROSIS_AVX2_INLINE Marks marksOf(const Classes& classes) {
  const Mask inLine = ~classes.other & (classes.other - 1);
  const Mask digit = classes.digit & inLine;
  const Mask dot = classes.dot & inLine;
  const Mask minus = classes.minus & inLine;
  const Mask afterBody = (digit | dot) << 1;
  const Mask starts = (digit | dot) & ~afterBody;
  // The carry runs through a field's first digits, and stops just after them.
  const Mask anchors = (digit + starts) & ~digit;

  const Mask secondDigit = digit & digit << 1;
  const Mask fourthDigit = secondDigit & secondDigit << 2;
  const Mask eighthDigit = fourthDigit & fourthDigit << 4;
  const Mask digitTooMany = eighthDigit & (eighthDigit << 1 | dot << 8);
  const Mask secondDot = dot & ~anchors;
  const Mask loneDot = (dot & starts) << 1 & ~digit;
  const Mask strayMinus = (minus & afterBody) | (minus << 1 & ~starts);
  return {starts, anchors, minus << 1, digitTooMany | secondDot | loneDot | strayMinus};
}

NEUROSIS_AVX2_INLINE unsigned countBits(Mask bits) {
  return static_cast<unsigned>(_mm_popcnt_u64(bits));
}

/// The bytes around two anchors. The whole part is turned round, so that it starts at the anchor as the fraction does.
NEUROSIS_AVX2_INLINE __m256i bytesAround(const char* lowAnchor, const char* highAnchor) {
  const __m256i around = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(highAnchor - reachBefore),
                                             reinterpret_cast<const __m128i*>(lowAnchor - reachBefore));
  return _mm256_shuffle_epi8(around,
                             NEUROSIS_TWICE(_mm256_setr_epi8, 7, 6, 5, 4, 3, 2, 1, 0, 8, 9, 10, 11, 12, 13, 14, 15));
}

/// The bits that hold the digits' values. Each part runs to its first byte that is no digit.
NEUROSIS_AVX2_INLINE __m256i digitBitsOf(__m256i around) {
  constexpr char zero = '0';
  const __m256i lowest = NEUROSIS_TWICE(_mm256_setr_epi8, zero, zero, zero, zero, zero, zero, zero, zero, '.', zero,
                                        zero, zero, zero, zero, zero, zero);
  const __m256i stops = _mm256_cmpgt_epi8(lowest, around);
  const __m256i beforeStop = _mm256_andnot_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)));
  return _mm256_and_si256(
      beforeStop, NEUROSIS_TWICE(_mm256_setr_epi8, 15, 15, 15, 15, 15, 15, 15, 15, 0, 15, 15, 15, 15, 15, 15, 15));
}

/// `negative` has one bit for each field, from the first of the four.
NEUROSIS_AVX2_INLINE Layout layoutOf(const char* line, const std::size_t* anchors, __m128i negative) {
  return {{anchors[0], anchors[1], anchors[2], anchors[3]},
          digitBitsOf(bytesAround(line + anchors[0], line + anchors[2])),
          digitBitsOf(bytesAround(line + anchors[1], line + anchors[3])),
          _mm_srai_epi32(_mm_sllv_epi32(negative, _mm_setr_epi32(31, 30, 29, 28)), 31)};
}

/// The whole part and the fraction of two fields, each as two groups of four digits.
NEUROSIS_AVX2_INLINE __m256i digitGroups(const char* lowAnchor, const char* highAnchor, __m256i digitBits) {
  const __m256i digits = _mm256_and_si256(bytesAround(lowAnchor, highAnchor), digitBits);
  const __m256i pairs = _mm256_maddubs_epi16(
      digits, NEUROSIS_TWICE(_mm256_setr_epi8, 1, 10, 1, 10, 1, 10, 1, 10, 10, 1, 10, 1, 10, 1, 10, 1));
  return _mm256_madd_epi16(pairs, NEUROSIS_TWICE(_mm256_setr_epi16, 1, 100, 1, 100, 100, 1, 100, 1));
}

NEUROSIS_AVX2_INLINE Four convertFour(const char* line, const Layout& layout) {
  const auto& [anchors, evenDigits, oddDigits, sign] = layout;
  const __m256i groups = _mm256_packus_epi32(digitGroups(line + anchors[0], line + anchors[2], evenDigits),
                                             digitGroups(line + anchors[1], line + anchors[3], oddDigits));
  const __m256i mixed =
      _mm256_madd_epi16(groups, NEUROSIS_TWICE(_mm256_setr_epi16, 1, 10000, 10000, 1, 1, 10000, 10000, 1));
  const __m256i parts = _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
  const __m128i whole = _mm256_castsi256_si128(parts);
  // This gives the nearest float. A value halfway between two floats is a binary fraction, so both steps are exact for
  // it. Any other is at least 2^-49 of its size away from such a midpoint, and the two steps err by at most 2^-52.
  // Multiplying by 1e-7 would lose the exact ties.
  const __m256d fraction = _mm256_div_pd(_mm256_cvtepi32_pd(_mm256_extracti128_si256(parts, 1)), _mm256_set1_pd(1e7));
  const __m128 magnitude = _mm256_cvtpd_ps(_mm256_add_pd(_mm256_cvtepi32_pd(whole), fraction));
  return {_mm_sub_epi32(_mm_xor_si128(whole, sign), sign),
          _mm_or_ps(magnitude, _mm_castsi128_ps(_mm_slli_epi32(sign, 31)))};
}

/// False for a line that holds anything but short decimals, or is too long.
NEUROSIS_AVX2_INLINE bool findFields(const char* line, Fields& fields) {
  const Classes classes = classify(line);
  const Marks marks = marksOf(classes);
  if (marks.faults != 0) {
    return false;
  }
  fields = {marks.anchors,
            0,
            classes.dot,
            _pext_u64(marks.negative, marks.starts),
            countBits(marks.starts),
            _tzcnt_u64(classes.other)};
  if (classes.other == 0) {
    const Classes laterClasses = classify(line + secondWindow);
    const Marks later = marksOf(laterClasses);
    if (laterClasses.other == 0 || later.faults >> windowOverlap != 0) {
      return false;
    }
    fields.laterAnchors = later.anchors >> windowOverlap;
    fields.negative |= _pext_u64(later.negative >> windowOverlap, later.starts >> windowOverlap) << fields.count;
    fields.count += countBits(later.starts >> windowOverlap);
    fields.length = secondWindow + _tzcnt_u64(laterClasses.other);
  }
  return isLineEnd(line[fields.length]);
}

/// False if an integer has a dot, or the fields stand too far apart for one mask to hold the integers' anchors and
/// another the reals'.
template <const Record& Shape>
NEUROSIS_AVX2_INLINE bool findAnchors(const Fields& fields, std::array<std::size_t, Shape.fields.size()>& anchors) {
  constexpr std::size_t integers = leadingIntegers(Shape);
  constexpr std::size_t all = Shape.fields.size();
  Mask rest = fields.anchors;
#pragma GCC unroll 12
  for (std::size_t index = 0; index < integers; ++index) {
    anchors[index] = _tzcnt_u64(rest);
    rest = _blsr_u64(rest);
  }
  const Mask firstReal = _tzcnt_u64(rest);
  if (rest == 0 || ((fields.anchors ^ rest) & fields.dots) != 0 || fields.laterAnchors >> firstReal != 0) {
    return false;
  }
  rest = rest >> firstReal | fields.laterAnchors << (windowSize - firstReal);
#pragma GCC unroll 12
  for (std::size_t index = integers; index < all; ++index) {
    anchors[index] = firstReal + _tzcnt_u64(rest);
    rest = _blsr_u64(rest);
  }
  return true;
}

// The lanes go straight to their columns. Passing them through a `Row` would stall each load that spans two stores.

NEUROSIS_AVX2_INLINE void addRow(const char* line, Offset offset, const std::array<Layout, 1>& layouts, Scan& scan) {
  const auto [integers, reals] = convertFour(line, layouts[0]);
  Point& point = scan.points[scan.pointCount];
  _mm_store_ss(point.data(), _mm_movehdup_ps(reals));
  _mm_storeh_pi(reinterpret_cast<__m64*>(&point[1]), reals);
  scan.countPoint(offset, _mm_cvtsi128_si32(integers), false);
}

NEUROSIS_AVX2_INLINE void addRow(const char* line, Offset offset, const std::array<Layout, 3>& layouts, Scan& scan) {
  const Four first = convertFour(line, layouts[0]);
  const Four middle = convertFour(line, layouts[1]);
  const Four last = convertFour(line, layouts[2]);
  const Index index = scan.triangleCount;
  Corners& corners = scan.triangles.corners[index];
  Uvs& uvs = scan.triangles.uvs[index];
  scan.triangles.texture[index] = _mm_extract_epi32(first.integers, 1);
  scan.triangles.mesh[index] = _mm_extract_epi32(first.integers, 2);
  corners[0] = _mm_extract_epi32(first.integers, 3);
  _mm_storeu_si64(&corners[1], middle.integers);
  _mm_storeh_pi(reinterpret_cast<__m64*>(uvs.data()), middle.reals);
  _mm_storeu_ps(&uvs[2], last.reals);
  scan.countTriangle(offset, _mm_cvtsi128_si32(first.integers), false);
}

/// A line but for the values of its digits.
class Pattern {
 public:
  NEUROSIS_AVX2_INLINE Pattern(const char* line, std::size_t length)
      : first_(windowAt(line)), second_(windowAt(line + windowSize)), length_(length) {}

  NEUROSIS_AVX2_INLINE bool fits(const char* line) const {
    const std::size_t alike = lengthAlike(first_, windowAt(line));
    return alike > length_ ||
           (alike == windowSize && windowSize + lengthAlike(second_, windowAt(line + windowSize)) > length_);
  }

 private:
  struct Window {
    __m256i low;
    __m256i high;
  };

  /// The digits all become 9, and each other byte keeps a value of its own.
  NEUROSIS_AVX2_INLINE static __m256i halfAt(const char* at) {
    return _mm256_max_epu8(_mm256_sub_epi8(bytesAt(at), _mm256_set1_epi8('0')), _mm256_set1_epi8(9));
  }

  NEUROSIS_AVX2_INLINE static Window windowAt(const char* at) { return {halfAt(at), halfAt(at + 32)}; }

  NEUROSIS_AVX2_INLINE static std::size_t lengthAlike(const Window& a, const Window& b) {
    return _tzcnt_u64(~(maskOf(_mm256_cmpeq_epi8(a.low, b.low)) | maskOf(_mm256_cmpeq_epi8(a.high, b.high)) << 32));
  }

  Window first_;
  Window second_;
  std::size_t length_;
};

/// The lines that are still to be read: those that start in `text[begin, end)`.
struct Cursor {
  const char* text;
  std::size_t begin;
  std::size_t end;

  const char* line() const { return text + begin; }

  void skipLine(std::size_t length) {
    // The processor's own prefetching stops at each page's end.
    const char* const ahead = text + std::min(begin + 2048, end);
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + 64);
    begin += length + 1;
    while (text[begin] == '\n' && begin < end) {
      ++begin;
    }
  }
};

/// Whether to take one row, or also those after it that differ from it only in their digits.
enum class Take : std::uint8_t { One, AllAlike };

template <const Record& Shape, Take How>
NEUROSIS_AVX2_INLINE bool takeRows(Cursor& cursor, const Fields& fields, Scan& scan) {
  std::array<std::size_t, Shape.fields.size()> anchors{};
  if (!findAnchors<Shape>(fields, anchors)) {
    return false;
  }
  constexpr std::size_t fours = Shape.fields.size() / 4;
  std::array<Layout, fours> layouts;
  __m128i negative = _mm_set1_epi32(static_cast<int>(fields.negative));
#pragma GCC unroll 3
  for (std::size_t four = 0; four < fours; ++four) {
    layouts[four] = layoutOf(cursor.line(), &anchors[4 * four], negative);
    negative = _mm_srli_epi32(negative, 4);
  }
  const Pattern pattern(cursor.line(), fields.length);
  do {
    addRow(cursor.line(), static_cast<Offset>(cursor.begin), layouts, scan);
    cursor.skipLine(fields.length);
  } while (How == Take::AllAlike && cursor.begin < cursor.end && pattern.fits(cursor.line()));
  return true;
}

/// False for a line that is neither a plain row nor blank.
template <Take How>
NEUROSIS_AVX2_INLINE bool takeLines(Cursor& cursor, Scan& scan) {
  Fields fields{};
  if (!findFields(cursor.line(), fields)) {
    return false;
  }
  if (fields.count == 0) {
    cursor.skipLine(fields.length);
    return true;
  }
  return (fields.count == triangleFields.size() && takeRows<triangleRecord, How>(cursor, fields, scan)) ||
         (fields.count == pointFields.size() && takeRows<pointRecord, How>(cursor, fields, scan));
}

/// Inlined, it would take registers from its caller's loop.
NEUROSIS_AVX2 __attribute__((flatten, noinline)) std::size_t scanAllAlike(const char* text, std::size_t begin,
                                                                          std::size_t end, Scan& scan) {
  Cursor cursor{text, begin, end};
  takeLines<Take::AllAlike>(cursor, scan);
  return cursor.begin;
}

NEUROSIS_AVX2 __attribute__((flatten)) std::size_t scanWithAvx2(const char* text, std::size_t begin, std::size_t end,
                                                                Scan& scan) {
  Cursor cursor{text, begin, end};
  // A pattern that does not fit costs a mispredicted branch, so one is tried only after five lines of one length.
  constexpr std::uint32_t fourBytes = 0xFFFF'FFFF;
  std::uint64_t lengths = 0;
  for (std::size_t last = begin; cursor.begin < end && takeLines<Take::One>(cursor, scan); last = cursor.begin) {
    lengths = lengths << 8 | (cursor.begin - last);
    if (((lengths ^ lengths >> 8) & fourBytes) == 0 && cursor.begin < end) {
      cursor.begin = scanAllAlike(text, cursor.begin, end, scan);
      lengths = 0;
    }
  }
  return cursor.begin;
}

}  // namespace

std::size_t scanPlainRows(std::string_view text, std::size_t begin, std::size_t end, Scan& scan) {
  static const bool supported = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  if (!supported || begin < reachBefore || text.size() < reachAfter) {
    return begin;
  }
  return scanWithAvx2(std::to_address(text.begin()), begin, std::min(end, text.size() - reachAfter), scan);
}

}  // namespace neurosis::reader

#else

namespace neurosis::reader {

std::size_t scanPlainRows(std::string_view /*text*/, std::size_t begin, std::size_t /*end*/, Scan& /*scan*/) {
  return begin;
}

}  // namespace neurosis::reader

#endif
