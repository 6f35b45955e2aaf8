#include "datfuzz/trace.hpp"

#include "datfuzz/text.hpp"
#include "datfuzz/wine.hpp"

namespace datfuzz {

std::string Trace::place() const {
  if (stack.empty()) {
    return "";
  }
  // Many faults may share the function that aborts, or the bare address of the runtime's strcpy.
  const bool isVague = type.ends_with("ABRT") || type.ends_with("ILL") || contains(stack[0].file, "+0x");
  return isVague && stack.size() > 1 ? stack[0].text() + " from " + stack[1].text() : stack[0].text();
}

std::optional<Trace> findTrace(std::string_view errors, std::string_view output, bool leaks, bool hasCrashed) {
  const Lines lines = filledLines(errors);
  std::optional<Trace> report = findSanitizerReport(lines, leaks);
  report = report ? report : findWineCrash(lines, output);
  std::optional<Trace> exception = findException(lines, hasCrashed);
  if (!report && !exception && hasCrashed) {
    return findException(filledLines(output), true);
  }
  if (report && exception) {
    // C++ aborts after it names the exception, and the sanitizer then adds the place.
    exception->stack = report->stack;
    exception->needsSymbols = report->needsSymbols;
  }
  return exception && (!report || report->type.ends_with("ABRT")) ? exception : report;
}

}  // namespace datfuzz
