#pragma once

#include <functional>

#include "config/baseline.hpp"
#include "project/folders.hpp"
#include "project/likeness.hpp"

namespace neurosis::cli {

/// A baseline among the files that it is about. Any thread may call any member.
class BaselineFile {
 public:
  /// Without entries, the file is not there.
  BaselineFile(Source& source, Folders& folders, Path path, std::optional<Baseline> entries);

  const Path& path() const { return path_; }
  bool exists() const { return exists_; }
  const Baseline& entries() const { return entries_; }

  std::string keyOf(const Path& model) const;
  Path modelAt(std::string_view key) const { return folder_.resolve(key); }
  /// A model that a sparse checkout leaves out is not gone.
  bool isGone(std::string_view key);

  /// These two are null if there are none.
  const Baseline::value_type* entriesOf(const Path& model) const;
  /// This is how entries follow a rename. History plays no part, so a hook and a plain check excuse the same.
  const Baseline::value_type* entriesOfGoneLookalike(const Path& model, const std::function<Likeness()>& likeness);
  /// How many gone models look like the one that had these entries, itself included.
  std::size_t countGoneLike(const FileBaseline& entries);

 private:
  const Lookalikes& goneModels();

  Source& source_;
  Folders& folders_;
  Path path_;
  Path folder_;
  bool exists_;
  Baseline entries_;
  Once<Lookalikes> gone_;
};

/// By the rule's index, what these entries excuse in a model with this text.
std::vector<Excuse> excusesIn(const FileBaseline& entries, std::string_view text);

}  // namespace neurosis::cli
