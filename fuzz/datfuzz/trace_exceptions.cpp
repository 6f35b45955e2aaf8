// One short function for each language's way of saying that nothing caught an exception.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "datfuzz/text.hpp"
#include "datfuzz/trace.hpp"
#include "neurosis/grammar.hpp"

namespace datfuzz {
namespace {

/// The output from the line in question on.
using Rest = std::span<const std::string_view>;

/// From `Type: message`.
Trace thrown(std::string_view headline, Stack stack) {
  return {std::string(headline.substr(0, headline.find(": "))), std::move(stack),
          std::string(textBetween(headline, ": ", "\n"))};
}

/// The loader's own frames. Those of installed packages count only if it has no others, as when it is one of them.
Stack ownPythonFrames(const Stack& all) {
  const auto without = [&](const auto& isForeign) {
    Stack stack = all;
    std::erase_if(stack,
                  [&](const Place& place) { return place.file.starts_with("<frozen") || isForeign(place.file); });
    return stack;
  };
  const Stack own = without([](std::string_view file) { return contains(file, "/lib/python"); });
  return !own.empty() ? own : without([](std::string_view file) {
    return contains(file, "/lib/python") && !contains(file, "-packages/");
  });
}

bool startsTraceback(std::string_view line) {
  return line.ends_with("Traceback (most recent call last):");
}

std::optional<Trace> python(Rest rest) {
  if (!startsTraceback(rest[0])) {
    return std::nullopt;
  }
  Stack stack;
  std::size_t last = 0;
  for (std::size_t index = 1; index < rest.size() && !startsTraceback(rest[index]); ++index) {
    if (const std::string_view file = textBetween(rest[index], "File \"", "\""); !file.empty()) {
      last = index;
      stack.push_back(Place::at(textBetween(rest[index], ", in ", "\n"),
                                fmt::format("{}:{}", file, textBetween(rest[index], ", line ", ","))));
    }
  }
  stack = ownPythonFrames(stack);
  std::ranges::reverse(stack);
  // Source lines are indented, which shows in the byte before each.
  const Rest after = rest.subspan(last + 1);
  const auto headline = std::ranges::find_if(
      after, [](std::string_view line) { return *std::prev(std::to_address(line.begin())) != ' '; });
  const std::string_view words = headline == after.end() ? rest.back() : *headline;
  return thrown(words, words.starts_with("RecursionError") ? blameRecursion(stack) : stack);
}

/// Where the chain of `raise ... from` that ends in the traceback at `index` begins.
std::size_t firstPythonCause(const Lines& lines, std::size_t index) {
  std::size_t first = index;
  for (; index > 0 && lines[first - 1].starts_with("The above exception was the direct cause"); --index) {
    first = startsTraceback(lines[index - 1]) ? index - 1 : first;
  }
  return first;
}

/// `Load.main(Load.java:4)`, `Load.Main() in Load.cs:line 4`, `read (/a/load.js:2:9)` or `/a/load.js:2:9`.
Place placeAfterAt(std::string_view frame) {
  if (contains(frame, ") in ")) {
    return Place::at(frame.substr(0, frame.find('(')), replaceAll(textBetween(frame, ") in ", "\n"), ":line ", ":"));
  }
  const std::size_t open = frame.find('(');
  if (open == std::string_view::npos || !frame.ends_with(')')) {
    return Place::at("", frame);
  }
  const std::string_view function = frame.substr(0, open);
  return Place::at(function.substr(0, function.find_last_not_of(' ') + 1),
                   frame.substr(open + 1, frame.size() - open - 2));
}

bool isAtFrame(std::string_view line) {
  return line.starts_with("at ");
}

bool namesCause(std::string_view line) {
  return line.starts_with("Caused by: ") || line.starts_with("[cause]: ");
}

/// Java, .NET and Node all list frames as `at place`. One handler may wrap many faults, so the innermost cause that has
/// frames in the loader stands for the exception.
Trace withAtFrames(std::string_view headline, Rest rest) {
  constexpr std::array runtimes{"at java.", "at jdk.", "at kotlin.", "at System.", "node:", "(<anonymous>)"};
  Stack stack;
  std::optional<std::string_view> cause;
  for (const std::string_view line : rest) {
    if (namesCause(line)) {
      cause = textBetween(line, ": ", "\n");
    } else if (isAtFrame(line) && std::ranges::none_of(runtimes, [&](auto name) { return contains(line, name); })) {
      if (cause) {
        headline = *cause;
        stack.clear();
        cause.reset();
      }
      // Node opens the list of an error's properties after its last frame.
      stack.push_back(placeAfterAt(line.substr(3, line.size() - (line.ends_with(" {") ? 5 : 3))));
    }
  }
  const bool overflowed = contains(headline, "StackOverflow") || contains(headline, "call stack");
  return thrown(headline, overflowed ? blameRecursion(stack) : stack);
}

/// `TypeError: x`, `a.Load$Failure: x`, `AssertionError [ERR_ASSERTION]: x` or `RangeError`, unlike most later lines of
/// a message.
bool namesType(std::string_view line) {
  const std::string_view type = line.substr(0, std::min(line.find(':'), line.find(" [")));
  const auto isInName = [](char byte) {
    return neurosis::isLetter(byte) || neurosis::isDigit(byte) || byte == '.' || byte == '$' || byte == '_';
  };
  return neurosis::isLetter(line[0]) && std::ranges::all_of(type, isInName) &&
         (type != line || line.ends_with("Error") || line.ends_with("Exception"));
}

/// For what `printStackTrace` and an error's `stack` give: if frames begin after line `index`, their headline's index.
std::optional<std::size_t> headlineOfFrames(const Lines& lines, std::size_t index) {
  if (index + 1 == lines.size() || isAtFrame(lines[index]) || !isAtFrame(lines[index + 1]) ||
      lines[index].starts_with("... ")) {
    return std::nullopt;
  }
  std::optional<std::size_t> headline;
  for (std::size_t end = index + 1; end > 0 && !isAtFrame(lines[end - 1]); --end) {
    const std::size_t line = end - 1;
    if (namesCause(lines[line])) {
      return std::nullopt;
    }
    headline = !headline && namesType(lines[line]) ? line : headline;
  }
  return headline.value_or(index);
}

std::optional<Trace> javaOrDotNet(Rest rest) {
  if (rest[0].starts_with("Exception in thread \"")) {
    return withAtFrames(textBetween(rest[0].substr(rest[0].find('"') + 1), "\" ", "\n"), rest);
  }
  if (rest[0].starts_with("Unhandled exception. ") || rest[0].starts_with("Unhandled Exception: ")) {
    return withAtFrames(textBetween(rest[0], "xception", "\n").substr(2), rest);
  }
  return std::nullopt;
}

std::optional<Trace> rust(Rest rest) {
  if (!rest[0].starts_with("thread '") || !contains(rest[0], " panicked at ")) {
    return std::nullopt;
  }
  const std::string_view place = rest[0].substr(rest[0].rfind(' ') + 1);
  const bool messageFollows = place.ends_with(':') && rest.size() > 1;
  return Trace{"panic",
               {Place::at("", place.substr(0, place.size() - (messageFollows ? 1 : 0)))},
               std::string(messageFollows ? rest[1] : textBetween(rest[0], "panicked at '", "', "))};
}

std::optional<Trace> go(Rest rest) {
  if (!(rest[0].starts_with("panic: ") || rest[0].starts_with("fatal error: ")) ||
      std::ranges::none_of(rest, [](std::string_view line) { return line.starts_with("goroutine "); })) {
    return std::nullopt;
  }
  const auto frame = std::ranges::find_if(
      rest, [](std::string_view line) { return contains(line, ".go:") && !contains(line, "/runtime/"); });
  return thrown(rest[0], frame == rest.end() ? Stack() : Stack{Place::at("", frame->substr(0, frame->find(" +0x")))});
}

/// ``loader.rb:7:in `load': message (TypeError)``
std::optional<Trace> ruby(Rest rest) {
  const std::string_view line = rest[0];
  if (!contains(line, ".rb:") || !contains(line, ":in ") || !line.ends_with(')') || !contains(line, "': ")) {
    return std::nullopt;
  }
  return Trace{std::string(textBetween(line.substr(line.rfind(' ')), "(", ")")),
               {Place::at("", line.substr(0, line.find(":in ")))},
               std::string(textBetween(line, "': ", " ("))};
}

std::optional<Trace> lua(Rest rest) {
  if (rest.size() < 2 || rest[1] != "stack traceback:") {
    return std::nullopt;
  }
  const Trace located = thrown(textBetween(rest[0], ": ", "\n"), {});
  return Trace{"Lua error", {Place::at("", located.type)}, located.message};
}

std::optional<Trace> cpp(Rest rest) {
  if (rest[0].starts_with("terminate called after throwing")) {
    return Trace{std::string(textBetween(rest[0], "'", "'")),
                 {},
                 std::string(rest.size() > 1 ? textBetween(rest[1], "what():  ", "\n") : "")};
  }
  const std::string_view headline = textBetween(rest[0], "uncaught exception of type ", "\n");
  return headline.empty() ? std::nullopt : std::optional(thrown(headline, {}));
}

}  // namespace

std::optional<Trace> findException(const Lines& lines, bool hasCrashed) {
  const bool anyFramesCount = hasCrashed || (!lines.empty() && lines.back().starts_with("Node.js v"));
  // From the end: where one exception led to another, the last is the one that nothing caught.
  for (std::size_t index = lines.size(); index-- > 0;) {
    Rest rest = Rest(lines).subspan(index);
    std::optional<Trace> trace = python(Rest(lines).subspan(firstPythonCause(lines, index)));
    for (const auto language : {javaOrDotNet, rust, go, ruby, lua, cpp}) {
      trace = trace ? trace : language(rest);
    }
    if (const auto headline = trace || !anyFramesCount ? std::nullopt : headlineOfFrames(lines, index)) {
      rest = Rest(lines).subspan(*headline);
      trace = withAtFrames(rest[0], rest);
    }
    if (trace) {
      trace->lines.assign(rest.begin(), rest.end());
      return trace;
    }
  }
  return std::nullopt;
}

}  // namespace datfuzz
