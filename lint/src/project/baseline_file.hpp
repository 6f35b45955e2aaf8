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

  /// The model's own entries. Else those of a model that is gone: the one that it was renamed from, if that is known,
  /// or one that looks like it. Null if there are none.
  const Baseline::value_type* entriesFor(const Path& model, const std::optional<Path>& formerPath,
                                         const std::function<Likeness()>& likeness);

 private:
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
