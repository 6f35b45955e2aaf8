#include "datfuzz/wine.hpp"

#include <algorithm>
#include <array>

#include "datfuzz/text.hpp"
#include "neurosis/lines.hpp"
#include "system/runtime.hpp"

namespace datfuzz {
namespace {

/// A frame may go on over several lines, where the debugger complains about its arguments.
std::vector<std::string> wineFrames(std::string_view output) {
  std::vector<std::string> frames;
  for (const std::string_view line : filledLines(textBetween(output, "Backtrace:", "Modules:"))) {
    if (neurosis::fieldAt(line, 0, 1).starts_with("0x")) {
      frames.emplace_back(line);
    } else if (!frames.empty()) {
      frames.back() += line;
    }
  }
  return frames;
}

/// From `=>0 0x140001560 load+0x10(path="a.dat") [Z:\src\loader.c:7] in loader (0x21fe30)`, or without symbols
/// `1 0x140001560 in loader (+0x1560) (0x21fe30)`.
Stack wineStack(std::string_view output) {
  constexpr auto runtimes = std::to_array<std::string_view>({"ntdll", "kernel32", "kernelbase", "msvcrt", "ucrtbase"});
  Stack stack;
  for (const std::string_view frame : wineFrames(output)) {
    const std::string_view call = frame.substr(0, frame.rfind(" in "));
    const std::string_view module = textBetween(frame.substr(call.size()), " in ", " ");
    const std::string_view function = textBetween(textBetween(call, " 0x", "("), " ", "+0x");
    if (module.empty() || std::ranges::count(runtimes, module) > 0 || function.starts_with('_')) {
      continue;
    }
    if (const std::size_t open = call.rfind(" ["); call.ends_with(']') && open != std::string_view::npos) {
      // Wine shows the root of the file system as Z:.
      const std::string source = replaceAll(textBetween(call.substr(open), "[", "]"), "\\", "/");
      stack.push_back(Place::at(function, source.substr(source.starts_with("Z:") ? 2 : 0)));
    } else {
      const std::string_view offset = textBetween(frame, "+0x", function.empty() ? ")" : "(");
      stack.push_back({std::string(function), std::string(module).append("+0x").append(offset)});
    }
  }
  return stack;
}

std::optional<Trace> wineCrash(std::string_view line) {
  // `wine: Unhandled page fault on read access to 0000000000000008 at address 0000000140001560 (thread 0024), ...`
  if (const std::string_view what = textBetween(line, "wine: Unhandled ", " at address"); !what.empty()) {
    const std::string_view type = what.substr(0, std::min(what.find(" on "), what.find(" in thread")));
    const std::string_view address = textBetween(line, " at address ", " ");
    return Trace{"Wine: " + std::string(type), {{"", "address " + std::string(address)}}, "", true};
  }
  if (contains(line, ":err:") && contains(line, "stack overflow")) {
    return Trace{"Wine: stack overflow"};
  }
  // The C runtime's: `Assertion failed: count > 0, file loader.c, line 7`.
  if (line.starts_with("Assertion failed: ") && contains(line, ", file ")) {
    const std::string location =
        std::string(textBetween(line, ", file ", ", line ")) + ":" + std::string(textBetween(line, ", line ", "\n"));
    return Trace{"failed assertion", {Place::at("", location)}, std::string(textBetween(line, ": ", ", file "))};
  }
  return std::nullopt;
}

}  // namespace

bool runsUnderWine(const std::vector<std::string>& command) {
  return std::ranges::any_of(command, [](std::string_view word) {
    const std::string_view name = word.substr(word.rfind('/') + 1);
    return name == "wine" || name == "wine64" || name.starts_with("wine-");
  });
}

std::string wineSetting() {
  return "WINEDEBUG=" + neurosis::system::environment("WINEDEBUG").value_or("fixme-all") + ",err+virtual,err+seh";
}

std::optional<Trace> findWineCrash(const Lines& errors, std::string_view output) {
  for (auto line = errors.begin(); line != errors.end(); ++line) {
    if (std::optional<Trace> trace = wineCrash(*line)) {
      trace->lines.assign(line, errors.end());
      if (const Stack stack = wineStack(output); !stack.empty()) {
        trace->needsSymbols = false;
        trace->stack = trace->type.ends_with("stack overflow") ? blameRecursion(stack) : stack;
      }
      return trace;
    }
  }
  return std::nullopt;
}

}  // namespace datfuzz
