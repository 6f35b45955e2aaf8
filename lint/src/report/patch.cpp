// A unified diff. Its lines end in LF: to a patch, a CR is just a byte.
#include "report/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "neurosis/parallel.hpp"

namespace neurosis::cli {
namespace {

constexpr std::size_t hunkContext = 3;
constexpr Offset patchPartSize = Offset{1} << 20;

bool startsPatchLine(std::string_view text, Offset at) {
  return at == 0 || text[at - 1] == '\n';
}

Offset startOfPatchLine(std::string_view text, Offset at) {
  return at == 0 ? 0 : static_cast<Offset>(text.rfind('\n', at - 1) + 1);
}

Offset endOfPatchLine(std::string_view text, Offset at) {
  return static_cast<Offset>(std::min(text.find('\n', at), text.size() - 1) + 1);
}

Offset skipPatchLines(std::string_view text, Offset at, std::size_t count) {
  for (; count > 0; --count) {
    at = endOfPatchLine(text, at);
  }
  return at;
}

std::size_t countPatchLines(std::string_view text) {
  std::size_t count = 0;
  for (Offset at = 0; at < text.size(); at = endOfPatchLine(text, at)) {
    ++count;
  }
  return count;
}

/// The changes widened to whole lines. Those on the same or neighbouring lines become one.
std::vector<Change> changedLines(std::string_view before, std::string_view after, std::span<const Change> changes) {
  std::vector<Change> runs;
  for (const Change& change : changes) {
    if (runs.empty() || change.before.begin > runs.back().before.end) {
      const Offset start = startOfPatchLine(before, change.before.begin);
      if (runs.empty() || start > runs.back().before.end) {
        const Offset newStart = change.after.begin - (change.before.begin - start);
        runs.push_back({{start, start}, {newStart, newStart}});
      }
    }
    Change& run = runs.back();
    Offset end = change.before.end;
    if (end < run.before.end) {
      // The line's end is known. Looking for it again would take quadratic time in a file whose lines end in CR.
      end = run.before.end;
    } else if (!startsPatchLine(before, end) || !startsPatchLine(after, change.after.end)) {
      end = endOfPatchLine(before, end);
    }
    run.before.end = end;
    run.after.end = change.after.end + (end - change.before.end);
  }
  std::erase_if(runs, [&](const Change& run) { return run.before.in(before) == run.after.in(after); });
  return runs;
}

/// As git quotes a name that is not plain.
std::string nameInPatch(std::string_view side, std::string_view path) {
  std::string escaped;
  for (const char byte : path) {
    const bool isPlain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '[';
    escaped += isPlain ? std::string(1, byte) : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  const bool isQuoted = escaped != path || path.find(' ') != std::string_view::npos;
  return fmt::format("{0}{1}/{2}{0}", isQuoted ? "\"" : "", side, escaped);
}

/// Returns the number of lines.
std::size_t appendMarked(std::string& patch, char mark, std::string_view lines) {
  std::size_t count = 0;
  for (Offset at = 0; at < lines.size(); ++count) {
    const Offset end = endOfPatchLine(lines, at);
    patch += mark;
    patch += Span{at, end}.in(lines);
    at = end;
  }
  if (count > 0 && lines.back() != '\n') {
    patch += "\n\\ No newline at end of file\n";
  }
  return count;
}

/// As `appendMarked`. Many lines go into parts of their own.
std::size_t addMarked(Patch& patch, char mark, std::string_view lines, unsigned jobs) {
  if (lines.size() < patchPartSize) {
    return appendMarked(patch.back(), mark, lines);
  }
  std::vector<std::string_view> parts;
  for (Offset at = 0; at < lines.size(); at += static_cast<Offset>(parts.back().size())) {
    const std::string_view rest = lines.substr(at);
    parts.push_back(rest.substr(0, endOfPatchLine(rest, patchPartSize)));
  }
  const std::size_t first = patch.size();
  patch.resize(first + parts.size() + 1);
  std::vector<std::size_t> counts(parts.size());
  parallelFor(jobs, parts.size(), [&](std::size_t part, unsigned /*worker*/) {
    // With room for the marks of short lines.
    patch[first + part].reserve(parts[part].size() + parts[part].size() / 8);
    counts[part] = appendMarked(patch[first + part], mark, parts[part]);
  });
  return std::reduce(counts.begin(), counts.end());
}

/// An empty range is named by the line before it.
std::string hunkRange(std::size_t linesBefore, std::size_t length) {
  return fmt::format("{},{}", linesBefore + (length == 0 ? 0 : 1), length);
}

}  // namespace

Patch patchOf(std::string_view path, std::string_view before, std::string_view after, std::span<const Change> changes,
              unsigned jobs) {
  const std::vector<Change> runs = changedLines(before, after, changes);
  Patch patch{fmt::format("diff --git {0} {1}\n--- {0}\n+++ {1}\n", nameInPatch("a", path), nameInPatch("b", path))};
  Offset done = 0;
  std::size_t oldLine = 0;
  std::size_t newLine = 0;
  for (auto run = runs.begin(); run != runs.end();) {
    Offset begin = run->before.begin;
    for (std::size_t line = 0; line < hunkContext && begin > done; ++line) {
      begin = startOfPatchLine(before, begin - 1);
    }
    const std::size_t skipped = countPatchLines(Span{done, begin}.in(before));
    oldLine += skipped;
    newLine += skipped;

    if (patch.back().size() >= patchPartSize) {
      patch.emplace_back();
    }
    const std::size_t headerPart = patch.size() - 1;
    const std::size_t headerAt = patch.back().size();
    std::size_t kept = 0;
    std::size_t removed = 0;
    std::size_t added = 0;
    done = begin;
    do {
      kept += addMarked(patch, ' ', Span{done, run->before.begin}.in(before), jobs);
      removed += addMarked(patch, '-', run->before.in(before), jobs);
      added += addMarked(patch, '+', run->after.in(after), jobs);
      done = run->before.end;
      ++run;
    } while (run != runs.end() && run->before.begin <= skipPatchLines(before, done, 2 * hunkContext));
    const Offset end = skipPatchLines(before, done, hunkContext);
    kept += addMarked(patch, ' ', Span{done, end}.in(before), jobs);
    done = end;

    patch[headerPart].insert(
        headerAt, fmt::format("@@ -{} +{} @@\n", hunkRange(oldLine, kept + removed), hunkRange(newLine, kept + added)));
    oldLine += kept + removed;
    newLine += kept + added;
  }
  return patch;
}

}  // namespace neurosis::cli
