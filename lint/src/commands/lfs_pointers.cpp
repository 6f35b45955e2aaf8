#include "commands/lfs_pointers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

std::size_t pointerRule() {
  static const std::size_t rule = requireRule("texture-invalid");
  return rule;
}

void uncount(std::vector<RuleTally>& tallies, std::size_t findings) {
  const auto tally = std::ranges::find(tallies, pointerRule(), &RuleTally::rule);
  if (tally != tallies.end()) {
    findings = std::min(findings, tally->transient);
    tally->at(tally->transientLevel) -= findings;
    tally->transient -= findings;
  }
  std::erase_if(tallies, [](const RuleTally& each) { return each.total() == 0; });
}

}  // namespace

PointerTextures pointerTexturesIn(Analysis& analysis) {
  const std::size_t findings = tallyOf(analysis.result.tallies, pointerRule()).transient;
  if (findings == 0) {
    return {};
  }
  PointerTextures pointers;
  const std::vector<std::string>& names = analysis.result.document.model.textures;
  for (Index texture = 0; texture < names.size(); ++texture) {
    const auto image = isAbsoluteName(names[texture]) ? std::nullopt : analysis.textures.pathOf(names[texture]);
    if (image && analysis.textures.find(names[texture]).image.isLfsPointer) {
      pointers.emplace(texture, *image);
    }
  }
  // If some were dropped as old, it is not known which.
  return pointers.size() == findings ? pointers : PointerTextures();
}

void sayPointersOnce(std::vector<FileReport>& files, const std::vector<PointerTextures>& pointers) {
  std::map<Path, std::set<std::size_t>> users;
  for (std::size_t file = 0; file < files.size(); ++file) {
    for (const auto& [texture, image] : pointers[file]) {
      users[image].insert(file);
    }
  }
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (pointers[file].empty()) {
      continue;
    }
    const auto isAboutPointer = [](const ReportedFinding& finding) {
      return finding.rule == pointerRule() && finding.isTransient;
    };
    const auto usersOf = [&](Index texture) -> const auto& { return users.at(pointers[file].at(texture)); };
    std::erase_if(files[file].findings, [&](const ReportedFinding& finding) {
      return isAboutPointer(finding) && *usersOf(finding.elements.textures.at(0)).begin() != file;
    });
    for (ReportedFinding& finding : files[file].findings) {
      if (const auto others = isAboutPointer(finding) ? std::ssize(usersOf(finding.elements.textures.at(0))) - 1 : 0) {
        finding.message += fmt::format(" (also used by {})", counted(others, "other model"));
      }
    }
    const std::size_t repeats =
        std::ranges::count_if(pointers[file], [&](const auto& use) { return *usersOf(use.first).begin() != file; });
    uncount(files[file].tallies, repeats);
    uncount(files[file].old, repeats);
  }
}

}  // namespace neurosis::cli
