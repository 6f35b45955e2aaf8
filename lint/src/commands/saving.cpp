#include "commands/saving.hpp"

#include "project/model_name.hpp"
#include "report/patch.hpp"

namespace neurosis::cli {
namespace {

constexpr const char* isInputMessage = "that would overwrite one of the project's own files; choose another name";

bool hasInputName(const Path& path) {
  return isModelName(path.name()) || hasImageExtension(path.name()) || asciiLower(path.name()) == configName;
}

}  // namespace

void saveModel(const Target& target, std::string_view text, const Bytes& asRead) {
  const system::Replaced outcome = system::replaceFile(target.file(), text, asRead.stamp());
  if (outcome != system::Replaced::Done) {
    throw Failure(outcome == system::Replaced::ReadOnly ? "it is read-only"
                                                        : "it changed while datlint was at work, and is left alone");
  }
}

std::string patchForModel(Snapshot& snapshot, const Target& target, std::string_view before, std::string_view after,
                          std::span<const Change> changes) {
  return patchOf(snapshot.rootPathOf(target.file()), before, after, changes);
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
    if (const std::optional<system::Stamp> stamp = system::stampOf(path); stamp && session_.hasRead(stamp->identity)) {
      throw Failure(isInputMessage);
    }
    system::writeFile(path, contents);
  });
}

}  // namespace neurosis::cli
