#pragma once

#include "server/buffer.hpp"
#include "server/project.hpp"

namespace neurosis::server {

/// Findings of one rule beyond this many are counted, but not listed.
inline constexpr std::size_t mostListed = 100;

/// What is known of one state of a model's text.
struct Check {
  Bytes bytes;
  LintResult result{};
  /// Nothing for a file that the settings exclude, which has no findings, and where there is trouble.
  std::optional<cli::TextureFinder> textures{};
  /// Why only the format could be checked, such as a mistake in datlint.json. Otherwise empty.
  std::string trouble{};
};

/// A text with the edits that lead to it.
struct Rewritten {
  std::string text{};
  std::vector<Change> changes{};
};

/// A file that is open in the editor. It is checked when something is asked of it, once for each state.
class OpenModel {
 public:
  OpenModel(std::string uri, Projects& projects, Encoding encoding, unsigned jobs);

  const std::string& uri() const { return uri_; }
  unsigned jobs() const { return jobs_; }

  /// The editor's number for the present text.
  std::int64_t version = 0;

  void setText(std::string text);
  void edit(TextRange range, std::string_view text);

  /// For a change that could not be applied. Until it is set again, the text may differ from the editor's.
  void loseStep();
  bool isInStep() const { return isInStep_; }

  bool isChecked() const { return check_ && !(project_ && project_->isOutdated()); }
  /// These last until the text or the project changes.
  Check& check();
  const Document& document() { return check().result.document; }
  const LineIndex& lines();
  /// Null until the first check, and if the path cannot be followed.
  Project* project() const { return project_.get(); }

  /// From now on, checks gather what a 3D view marks.
  void gatherMarks();
  /// Mends one of the check's findings, or else all that have a fix up to this safety. No changes if none applies.
  Rewritten fix(Safety upTo, const Finding* only);

  /// Whether the editor has yet to be told of the check.
  bool hasNews() const { return hasNews_; }
  void clearNews() { hasNews_ = false; }

 private:
  void forgetCheck();
  void joinProject();
  cli::Request request() const;
  void analyse(Check& check);

  std::string uri_;
  Projects& projects_;
  Encoding encoding_;
  unsigned jobs_;
  Buffer buffer_;
  bool isInStep_ = true;
  bool gathersMarks_ = false;
  bool hasNews_ = false;

  // Each of these refers to those above it.
  std::shared_ptr<Project> project_;
  cli::Target target_;
  std::vector<std::shared_ptr<cli::EarlierModel>> earlier_;
  std::optional<Check> check_;
  std::optional<LineIndex> lines_;
};

}  // namespace neurosis::server
