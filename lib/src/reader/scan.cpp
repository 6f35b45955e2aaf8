#include "reader/scan.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>

#include "decimal.hpp"
#include "neurosis/number.hpp"
#include "neurosis/parallel.hpp"
#include "pages.hpp"
#include "reader/line_shape.hpp"
#include "reader/tuned_rows.hpp"

namespace neurosis::reader {
namespace {

/// Takes the next field, if it is a number of the type. A decimal comma or a non-finite value only makes it suspect.
bool takeValue(std::string_view& rest, FieldType type, std::size_t index, Row& row, bool& suspect) {
  skipBlanks(rest);
  // Going straight for the number saves a pass over its digits.
  std::string_view after = rest;
  Decimal decimal;
  const bool isWholeField = decimal.takeFrom(after) && (after.empty() || isBlank(after[0]) || isLineEnd(after[0]));
  if (type == FieldType::Integer) {
    const std::optional<std::int32_t> integer = isWholeField ? decimal.integer() : std::nullopt;
    row.integers[index] = integer.value_or(0);
    rest = after;
    return integer.has_value();
  }
  if (const std::optional<float> value = isWholeField ? decimal.quickValue() : std::nullopt) {
    row.reals[index] = *value;
    rest = after;
    return true;
  }
  const Real real = parseReal(takeField(rest));
  row.reals[index] = real.value;
  suspect = suspect || real.spelling != RealSpelling::Legal;
  return real.spelling != RealSpelling::NoNumber;
}

/// Adds the line if it is a row of this section, and returns where it ends.
std::optional<std::size_t> scanRowOf(Section section, std::string_view text, Offset line, Scan& scan) {
  const std::span<const Field> fields = recordOf(section).fields;
  std::string_view rest = text.substr(line);
  Row row;
  bool suspect = false;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (!takeValue(rest, fields[index].type, index, row, suspect)) {
      return std::nullopt;
    }
  }
  if (!takeField(rest).empty()) {
    return std::nullopt;
  }
  if (section == Section::Points) {
    scan.points[scan.pointCount] = pointOf(row);
    scan.countPoint(line, row.integers[field::number], suspect);
  } else {
    scan.triangles.set(scan.triangleCount, triangleOf(row));
    scan.countTriangle(line, row.integers[field::number], suspect);
  }
  return text.size() - rest.size();
}

/// The general reader of one line. Returns where the next starts.
std::size_t scanLine(std::string_view text, std::size_t start, Scan& scan) {
  const auto line = static_cast<Offset>(start);
  const bool trianglesHaveBegun = scan.triangleCount > 0;
  std::optional<std::size_t> end =
      scanRowOf(trianglesHaveBegun ? Section::Triangles : Section::Points, text, line, scan);
  if (!end) {
    end = scanRowOf(trianglesHaveBegun ? Section::Points : Section::Triangles, text, line, scan);
  }
  if (!end) {
    end = lineEnd(text, start);
    if (!std::ranges::all_of(text.substr(start, *end - start), isBlank)) {
      scan.addPiece({.offset = line});
    }
  }
  while (*end < text.size() && isLineEnd(text[*end])) {
    ++*end;
  }
  return *end;
}

/// Scans the lines that start in `text[begin, end)`. One starts at `begin`.
void scanLines(std::string_view text, std::size_t begin, std::size_t end, bool tuned, Scan& scan) {
  while (begin < end) {
    if (tuned) {
      begin = scanPlainRows(text, begin, end, scan);
    }
    if (begin < end) {
      begin = scanLine(text, begin, scan);
    }
  }
}

/// The most rows of a record that can start within so many bytes. Each field takes a digit, and a blank or line end.
std::size_t mostRowsIn(std::size_t bytes, const Record& record) {
  return bytes / (2 * std::max<std::size_t>(record.fields.size(), 1)) + 1;
}

void startScan(Scan& scan, std::size_t bytes) {
  scan.resize(mostRowsIn(bytes, pointRecord), mostRowsIn(bytes, triangleRecord));
  scan.pointCount = 0;
  scan.triangleCount = 0;
  scan.pieces.clear();
}

/// The counts at the top of the text. One is 0 if it is missing, or if the text is too short for it.
PerSection<std::size_t> plausibleCounts(std::string_view text, std::size_t start) {
  PerSection<std::size_t> counts;
  for (std::size_t line = 0; line < longestHeader && start < text.size(); ++line) {
    if (std::string_view rest = lineAt(text, start); spellsRecord(rest, countsRecord)) {
      for (const Section section : allSections) {
        const auto count = static_cast<std::size_t>(*parseInteger(takeField(rest)));
        counts[section] = count <= mostRowsIn(text.size(), recordOf(section)) ? count : 0;
      }
      break;
    }
    start = nextFilledLine(text, start);
  }
  return counts;
}

/// Drops the pieces beyond the limit, and their rows.
void stopAtFlood(Scan& scan, std::size_t mostPieces) {
  if (scan.pieces.size() <= mostPieces) {
    return;
  }
  scan.stop = scan.pieces[mostPieces].offset;
  for (const Piece& piece : std::span(scan.pieces).subspan(mostPieces)) {
    scan.pointCount -= piece.holds(Section::Points) ? piece.count : 0;
    scan.triangleCount -= piece.holds(Section::Triangles) ? piece.count : 0;
  }
  scan.pieces.resize(mostPieces);
}

/// The memory of some of a scan's points and triangles, column by column.
auto bytesOfRows(Scan& scan, Index firstPoint, std::size_t points, Index firstTriangle, std::size_t triangles) {
  const auto ofPoints = [&](auto& column) {
    return std::as_writable_bytes(std::span(column).subspan(firstPoint, points));
  };
  const auto ofTriangles = [&](auto& column) {
    return std::as_writable_bytes(std::span(column).subspan(firstTriangle, triangles));
  };
  return std::array{ofPoints(scan.points),
                    ofPoints(scan.pointLines),
                    ofTriangles(scan.triangles.texture),
                    ofTriangles(scan.triangles.mesh),
                    ofTriangles(scan.triangles.corners),
                    ofTriangles(scan.triangles.uvs),
                    ofTriangles(scan.triangleLines)};
}

/// Gathers the scans of chunks. They claim their places in the text's order, then fill them side by side.
class Gatherer {
 public:
  Gatherer(Scan& whole, std::size_t mostPieces) : whole_(whole), mostPieces_(mostPieces) { adoptColumns(); }

  bool hasStopped() const { return stopped_; }

  void add(std::size_t chunk, Scan& part) {
    std::unique_lock lock(lock_);
    turnTaken_.wait(lock, [&] { return turn_ == chunk || stopped_; });
    if (stopped_) {
      return;
    }
    const Index firstPoint = whole_.pointCount;
    const Index firstTriangle = whole_.triangleCount;
    for (Piece piece : part.pieces) {
      if (!piece.isOdd()) {
        piece.first += piece.holds(Section::Points) ? firstPoint : firstTriangle;
      }
      whole_.addPiece(piece);
    }
    whole_.pointCount += part.pointCount;
    whole_.triangleCount += part.triangleCount;
    makeRoom();
    stopped_ = whole_.pieces.size() > mostPieces_;
    ++turn_;
    lock.unlock();
    turnTaken_.notify_all();

    const std::shared_lock filling(columnsLock_);
    const auto from = bytesOfRows(part, 0, part.pointCount, 0, part.triangleCount);
    const auto to = bytesOfRows(whole_, firstPoint, part.pointCount, firstTriangle, part.triangleCount);
    pages_->prepare(to);
    for (std::size_t column = 0; column < from.size(); ++column) {
      std::ranges::copy(from[column], to[column].begin());
    }
  }

  /// Frees those who wait for a chunk that will never come.
  void stop() {
    const std::scoped_lock lock(lock_);
    stopped_ = true;
    turnTaken_.notify_all();
  }

 private:
  /// Needed only where the counts are missing or far too low.
  void makeRoom() {
    const auto grown = [](std::size_t room, std::size_t rows) { return rows > room ? 2 * rows : room; };
    if (whole_.pointCount > whole_.points.size() || whole_.triangleCount > whole_.triangles.size()) {
      const std::scoped_lock moving(columnsLock_);
      whole_.resize(grown(whole_.points.size(), whole_.pointCount),
                    grown(whole_.triangles.size(), whole_.triangleCount));
      adoptColumns();
    }
  }

  void adoptColumns() { pages_.emplace(bytesOfRows(whole_, 0, whole_.points.size(), 0, whole_.triangles.size())); }

  Scan& whole_;
  std::size_t mostPieces_;
  std::optional<FreshArrays> pages_;
  std::mutex lock_;
  std::shared_mutex columnsLock_;
  std::condition_variable turnTaken_;
  std::size_t turn_ = 0;
  std::atomic<bool> stopped_ = false;
};

void scanInChunks(std::string_view text, std::size_t start, const ReadOptions& options, Gatherer& gatherer) {
  const std::size_t chunks = (text.size() - start + options.chunkBytes - 1) / options.chunkBytes;
  // Each on cache lines of its own, since its counts change with every row.
  struct alignas(128) Part {
    Scan scan;
  };
  std::vector<Part> parts(std::clamp<std::size_t>(options.jobs, 1, chunks));
  parallelFor(options.jobs, chunks, [&](std::size_t chunk, unsigned worker) {
    if (gatherer.hasStopped()) {
      return;
    }
    const std::size_t begin = start + chunk * options.chunkBytes;
    const std::size_t end = std::min(text.size(), begin + options.chunkBytes);
    const std::size_t firstLine = chunk == 0 ? begin : lineEnd(text.substr(0, end), begin - 1) + 1;
    try {
      Scan& part = parts[worker].scan;
      startScan(part, options.chunkBytes);
      scanLines(text, firstLine, end, options.tuned, part);
      gatherer.add(chunk, part);
    } catch (...) {
      gatherer.stop();
      throw;
    }
  });
}

}  // namespace

void Scan::resize(std::size_t pointRows, std::size_t triangleRows) {
  points.resize(pointRows);
  pointLines.resize(pointRows);
  triangles.resize(triangleRows);
  triangleLines.resize(triangleRows);
}

Scan scan(std::string_view text, std::size_t start, const ReadOptions& options) {
  const PerSection<std::size_t> counts = plausibleCounts(text, start);
  const std::size_t mostPieces = spareOddLines + std::min(counts[Section::Textures], mostTextures) +
                                 counts[Section::Points] + counts[Section::Triangles];
  Scan whole;
  if (options.chunkBytes == 0 || text.size() - start <= 2 * options.chunkBytes) {
    startScan(whole, text.size() - start);
    scanLines(text, start, text.size(), options.tuned, whole);
  } else {
    // With a little to spare, so that a few added lines do not make the columns move.
    const auto roomFor = [&](Section section) { return counts[section] + counts[section] / 64; };
    whole.resize(roomFor(Section::Points), roomFor(Section::Triangles));
    Gatherer gatherer(whole, mostPieces);
    scanInChunks(text, start, options, gatherer);
  }
  stopAtFlood(whole, mostPieces);
  whole.resize(whole.pointCount, whole.triangleCount);
  return whole;
}

}  // namespace neurosis::reader
