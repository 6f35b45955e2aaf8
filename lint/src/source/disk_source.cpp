#include "source/disk_source.hpp"

#include <algorithm>

#include "neurosis/text.hpp"
#include "source/git.hpp"

namespace neurosis::cli {

std::vector<Path> DiskSource::ignoredIn(const Path& workTree, const Path& folder) {
  // Git names nothing for a path inside an ignored folder, so it is asked about the topmost one.
  const std::string below = folder.isWithin(workTree) ? folder.from(workTree) : ".";
  const std::string answer = Git(workTree).ask({"ls-files", "-z", "--others", "--ignored", "--exclude-standard",
                                                "--directory", "--", ":(literal)" + below.substr(0, below.find('/'))});
  std::vector<Path> paths;
  for (const std::string_view path : recordsIn(answer)) {
    paths.push_back(workTree.resolve(path));
  }
  std::ranges::sort(paths);
  return paths;
}

const std::set<Path>* DiskSource::leftOutOf(const Path& workTree) {
  const auto findLeftOut = [&] {
    // Most work trees show at a glance that they are whole, which saves starting git.
    const bool isWhole =
        kindOf(workTree / ".git") == EntryKind::Folder && !kindOf(workTree / ".git/info/sparse-checkout");
    const std::string answer = isWhole ? "" : Git(workTree).ask({"ls-files", "-z", "-t"});
    std::set<Path> paths;
    for (const std::string_view record : recordsIn(answer)) {
      if (record.starts_with("S ")) {
        paths.insert(workTree / record.substr(2));
      }
    }
    return paths;
  };
  const std::set<Path>& paths = leftOut_.get(workTree.text(), findLeftOut);
  return paths.empty() ? nullptr : &paths;
}

}  // namespace neurosis::cli
