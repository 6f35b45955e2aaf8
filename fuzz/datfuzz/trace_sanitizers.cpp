#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "datfuzz/text.hpp"
#include "datfuzz/trace.hpp"
#include "neurosis/grammar.hpp"

namespace datfuzz {
namespace {

/// `#1 0x55d0 in load /src/loader.c:42:7`, or `#1 0x55d0 in load (/bin/loader+0x1f2)`, or that without `in load`.
/// ThreadSanitizer has `#1 load /src/loader.c:42:7 (loader+0x1f2)`, with `<null>` for what it does not know.
Place parseFrame(std::string_view line) {
  line = textBetween(line, " ", " (BuildId");
  std::string_view module;
  if (const std::size_t open = line.rfind(" ("); line.ends_with(')') && open != std::string_view::npos) {
    module = line.substr(open + 2, line.size() - open - 3);
    line = line.substr(0, open);
  }
  const bool hasAddress = line.starts_with("0x");
  line = hasAddress ? textBetween(line, " in ", "\n") : line;
  std::string_view source;
  if (!hasAddress || module.empty()) {
    const std::size_t split = contains(line, " /") ? line.find(" /") : line.rfind(' ');
    source = line.substr(split + 1);
    line = line.substr(0, split);
  }
  const std::string_view function = line == "<null>" ? "" : line.substr(0, line.find('(', 1));
  const Place place = Place::at(function, source);
  return place.line > 0 || module.empty() ? place : Place{std::string(function), std::string(module)};
}

/// The first stack: later ones tell where the memory came from.
Stack firstStack(const Lines& lines) {
  Stack frames;
  for (const std::string_view line : lines) {
    if (line.starts_with(fmt::format("#{} ", frames.size()))) {
      frames.push_back(parseFrame(line));
    } else if (!frames.empty()) {
      break;
    }
  }
  return frames;
}

bool belongsToRuntime(const Place& frame) {
  constexpr std::array places{
      "libsanitizer",  "compiler-rt",   "sanitizer_common", "libasan.",        "libubsan.",        "libtsan.",
      "libc.so",       "libm.so",       "sysdeps/",         "libstdc++",       "libc++",           "libgcc",
      "/include/c++/", "/usr/include/", "stdlib/abort.c",   "assert/assert.c", "san_interceptors", "<unknown"};
  const std::string_view name = frame.function;
  return name.starts_with('_') || name.starts_with("std::") || name.starts_with("operator new") ||
         name.starts_with("operator delete") || name.ends_with("printf_common") || name.ends_with("scanf_common") ||
         std::ranges::any_of(places, [&](const char* place) { return contains(frame.file, place); });
}

void placeByStack(Trace& trace) {
  Stack frames = firstStack(trace.lines);
  const bool isBare = std::ranges::all_of(frames, [](const Place& frame) { return frame.function.empty(); });
  std::erase_if(frames, belongsToRuntime);
  // A runtime that is linked in has no sources, so where the loader has them, they tell the two apart.
  if (std::ranges::any_of(frames, [](const Place& frame) { return frame.line > 0; })) {
    std::erase_if(frames, [](const Place& frame) { return frame.line == 0; });
  }
  if (!frames.empty()) {
    trace.needsSymbols = isBare;
    trace.stack = trace.type.ends_with(": stack-overflow") ? blameRecursion(frames) : frames;
  }
}

/// `loader.c:42:7: runtime error: division by zero`
std::optional<Trace> undefinedBehaviour(std::string_view line) {
  constexpr std::string_view mark = ": runtime error: ";
  const std::string_view location = line.substr(0, line.find(mark));
  const std::size_t column = location.rfind(':');
  const bool hasColumn = column != std::string_view::npos && column > 0 && neurosis::isDigit(location[column - 1]) &&
                         neurosis::isDigit(location.back());
  if (location == line || !(hasColumn || location.ends_with("<unknown>") || contains(location, "+0x"))) {
    return std::nullopt;
  }
  return Trace{
      "UndefinedBehaviorSanitizer", {Place::at("", location)}, std::string(line.substr(location.size() + mark.size()))};
}

/// `==7==ERROR: AddressSanitizer: ...`. The summary names the error best.
std::optional<Trace> sanitizerError(std::span<const std::string_view> lines, bool leaks) {
  std::string_view tool = textBetween(lines[0], "ERROR: ", ":");
  if (const std::string_view warner = textBetween(lines[0], "WARNING: ", ":");
      warner == "MemorySanitizer" || warner == "ThreadSanitizer") {
    tool = warner;
  }
  if (!tool.ends_with("Sanitizer") || (tool == "LeakSanitizer" && !leaks)) {
    return std::nullopt;
  }
  if (contains(lines[0], "WARNING: ThreadSanitizer: ")) {
    return Trace{std::string(textBetween(lines[0], "WARNING: ", " ("))};
  }
  const auto summary = std::ranges::find_if(lines, [](std::string_view line) { return line.starts_with("SUMMARY: "); });
  const std::string_view error = textBetween(summary == lines.end() ? lines[0] : *summary, "Sanitizer: ", " ");
  return Trace{fmt::format("{}: {}", tool, tool == "LeakSanitizer" ? "leak" : error)};
}

}  // namespace

std::optional<Trace> findSanitizerReport(const Lines& lines, bool leaks) {
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    std::optional<Trace> trace = undefinedBehaviour(*line);
    trace = trace ? trace : sanitizerError({line, lines.end()}, leaks);
    if (trace) {
      trace->lines.assign(line, lines.end());
      placeByStack(*trace);
      return trace;
    }
  }
  return std::nullopt;
}

}  // namespace datfuzz
