#include "harness/oracles/apply_patch.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "harness/oracles/promise.hpp"
#include "report/patch.hpp"

namespace neurosis::harness {
namespace {

std::string_view takePatchLine(std::string_view& rest) {
  const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
  rest.remove_prefix(line.size());
  return line;
}

/// With no leeway: every line number, length and line of context must be right.
std::string applyPatch(std::string_view patch, std::string_view text) {
  for (const std::string_view start : {"diff --git ", "--- ", "+++ "}) {
    require(takePatchLine(patch).starts_with(start), "a patch starts with its three header lines");
  }
  std::string result;
  std::size_t oldLine = 1;
  while (!patch.empty()) {
    const std::string header(takePatchLine(patch));
    std::size_t oldStart = 0;
    std::size_t oldLength = 0;
    std::size_t newStart = 0;
    std::size_t newLength = 0;
    require(std::sscanf(header.c_str(), "@@ -%zu,%zu +%zu,%zu @@", &oldStart, &oldLength, &newStart, &newLength) == 4,
            "a hunk starts with its ranges", header);
    for (; oldLine < oldStart; ++oldLine) {
      result += takePatchLine(text);
    }
    require(oldLine == oldStart && newStart == static_cast<std::size_t>(std::ranges::count(result, '\n')) + 1,
            "a hunk says where it stands", header);
    while (oldLength > 0 || newLength > 0) {
      std::string_view line = takePatchLine(patch);
      require(line.find_first_of(" +-") == 0, "a hunk is as long as it says", header);
      if (patch.starts_with('\\')) {
        takePatchLine(patch);
        line.remove_suffix(1);
      }
      if (line[0] != '+') {
        require(oldLength-- > 0 && takePatchLine(text) == line.substr(1), "a hunk matches the old text", line);
        ++oldLine;
      }
      if (line[0] != '-') {
        require(newLength-- > 0, "a hunk is as long as it says", header);
        result += line.substr(1);
      }
    }
  }
  return result.append(text);
}

}  // namespace

void requireChangesLead(std::string_view before, std::string_view after, std::span<const Change> changes) {
  std::string applied;
  Offset done = 0;
  for (const Change& change : changes) {
    require(done <= change.before.begin && change.before.begin <= change.before.end, "changes are in order");
    applied += Span{done, change.before.begin}.in(before);
    require(applied.size() == change.after.begin, "a change says where it stands in the new text");
    applied += change.after.in(after);
    done = change.before.end;
  }
  require(applied.append(before.substr(done)) == after, "the changes give the new text");
  const cli::Patch patch = cli::patchOf("a.dat", before, after, changes, 2);
  require(applyPatch(std::accumulate(patch.begin(), patch.end(), std::string()), before) == after,
          "the patch gives the new text");
}

}  // namespace neurosis::harness
