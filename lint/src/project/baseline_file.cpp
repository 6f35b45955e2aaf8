#include "project/baseline_file.hpp"

#include "failure.hpp"
#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

/// Entries of version 1 have none.
std::optional<Likeness> likenessIn(const FileBaseline& entries) {
  for (const auto& [rule, entry] : entries) {
    if (const std::optional<Likeness> recorded = Likeness::fromText(entry.likeness)) {
      return recorded;
    }
  }
  return std::nullopt;
}

}  // namespace

BaselineFile::BaselineFile(Source& source, Folders& folders, Path path, std::optional<Baseline> entries)
    : source_(source),
      folders_(folders),
      path_(std::move(path)),
      folder_(path_.folder()),
      exists_(entries.has_value()),
      entries_(std::move(entries).value_or(Baseline())) {}

std::string BaselineFile::keyOf(const Path& model) const {
  return printable(model.from(folder_));
}

bool BaselineFile::isGone(std::string_view key) {
  const Path model = modelAt(key);
  if (source_.kindOf(model)) {
    return false;
  }
  const Folder* workTree = folders_.at(model.folder()).nearestWorkTree;
  try {
    const std::set<Path>* leftOut = workTree ? source_.leftOutOf(workTree->path) : nullptr;
    return leftOut == nullptr || !leftOut->contains(model);
  } catch (const Failure&) {
    // Without git's answer the entries stay, which loses nothing.
    return false;
  }
}

const Baseline::value_type* BaselineFile::entriesOf(const Path& model) const {
  const auto found = entries_.find(keyOf(model));
  return found == entries_.end() ? nullptr : &*found;
}

const Lookalikes& BaselineFile::goneModels() {
  return gone_.get([&] {
    Lookalikes models;
    for (const auto& [key, rules] : entries_) {
      if (const std::optional<Likeness> recorded = likenessIn(rules); recorded && isGone(key)) {
        models.add(key, *recorded);
      }
    }
    return models;
  });
}

const Baseline::value_type* BaselineFile::entriesOfGoneLookalike(const Path& model,
                                                                 const std::function<Likeness()>& likeness) {
  const auto key = goneModels().empty() ? std::nullopt : goneModels().find(likeness(), keyOf(model));
  return key ? &*entries_.find(*key) : nullptr;
}

std::size_t BaselineFile::countGoneLike(const FileBaseline& entries) {
  const std::optional<Likeness> recorded = likenessIn(entries);
  return recorded ? goneModels().count(*recorded) : 0;
}

std::vector<Excuse> excusesIn(const FileBaseline& entries, std::string_view text) {
  std::vector<Excuse> excuses(allRules().size());
  for (const auto& [name, entry] : entries) {
    const std::optional<std::size_t> rule = findRule(name);
    if (!rule) {
      continue;
    }
    // Version 1 excuses a format error only while the file is unchanged. In version 2 its identity sees to that.
    const bool isTiedToText = entry.anyUpTo > 0 && allRules()[*rule]->scope == Rule::Scope::Format;
    if (!isTiedToText || entry.contents == identityText(identityOfText(text))) {
      Excuse& excuse = excuses[*rule];
      excuse = {.ceilings = entry.ceilings, .anyUpTo = entry.anyUpTo};
      for (const auto& [identity, alias] : entry.findings) {
        excuse.identities.push_back(identity);
        excuse.aliases.emplace_back(alias, identity);
      }
    }
  }
  return excuses;
}

}  // namespace neurosis::cli
