#include "commands/saving.hpp"

#include "project/model_name.hpp"
#include "system/glob.hpp"

namespace neurosis::cli {
namespace {

constexpr const char* isInputMessage = "that would overwrite one of the project's own files; choose another name";

bool hasInputName(const Path& path) {
  return isModelName(path.name()) || hasImageExtension(path.name()) || asciiLower(path.name()) == configName;
}

/// Hooks keep reports in the git folder too, so not all of it is refused.
bool isGitsOwn(const Path& path) {
  static const system::Globs own = [] {
    system::Globs globs;
    for (const char* name : {"refs", "objects", "index", "config", "packed-refs", "*HEAD"}) {
      globs.add(std::string("**/.git/**/") + name, 0);
    }
    return globs;
  }();
  return !own.matching(path.text().substr(1)).empty();
}

/// By its contents, since it may lie outside this run, and have any name or be a hard link.
bool isInputOfSomeRun(const Path& path) {
  const Bytes bytes = Bytes::ofFile(path);
  const std::string_view start = bytes.view().substr(0, std::size_t{64} << 10);
  const Document document = read(start, {.limitPerRule = 0});
  const bool isModel = document.errors[FormatRule::Version].count == 0 && !document.model.points.empty();
  const bool isBaseline = start.substr(0, 100).find(R"("entries":)") != std::string_view::npos;
  return isModel || isBaseline || isGitsOwn(path) || examineImage("", bytes.view()).type != ImageType::Other;
}

}  // namespace

void saveModel(const Target& target, std::string_view text, const Bytes& asRead) {
  const system::Replaced outcome = system::replaceFile(target.file(), text, asRead.stamp());
  if (outcome != system::Replaced::Done) {
    throw Failure(outcome == system::Replaced::ReadOnly ? "it is read-only"
                                                        : "it changed while datlint was at work, and is left alone");
  }
}

Patch patchForModel(Snapshot& snapshot, const Target& target, std::string_view before, std::string_view after,
                    std::span<const Change> changes, unsigned jobs) {
  return patchOf(snapshot.rootPathOf(target.file()), before, after, changes, jobs);
}

void Outputs::claim(const Path& path) {
  attempt("cannot write " + session_.onDisk().shown(path), [&] {
    const Destination real = session_.onDisk().follow(path);
    if (hasInputName(path) || hasInputName(real.path)) {
      throw Failure(isInputMessage);
    }
    if (!claimed_.insert(real.path).second && real.kind != EntryKind::Other) {
      throw Failure("another report or the baseline is there; give each a file of its own");
    }
  });
}

void Outputs::write(const Path& path, std::string_view contents) {
  attempt("cannot write " + session_.onDisk().shown(path), [&] {
    const std::optional<system::Stamp> stamp = system::stampOf(path);
    if (stamp && (session_.hasRead(stamp->identity) || isInputOfSomeRun(path))) {
      throw Failure(isInputMessage);
    }
    system::writeFile(path, contents);
  });
}

}  // namespace neurosis::cli
