#include "server/open_model.hpp"

#include "neurosis/text.hpp"
#include "report/scene.hpp"
#include "system/uri.hpp"

namespace neurosis::server {
namespace {

class UnaskedTextures : public Textures {
  TextureFile find(std::string_view /*name*/) override { return {}; }
  std::string suggest(std::string_view /*name*/) override { return {}; }
};

/// Needs no settings and no other file.
LintResult checkFormatOnly(std::string_view text, unsigned jobs) {
  Settings settings;
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    settings.setLevel(rule, Level::Off);
  }
  UnaskedTextures textures;
  LintResult result = lint(text, settings, textures, {.limitPerRule = mostListed, .jobs = jobs});
  for (Finding& finding : result.findings) {
    finding.fix.reset();
  }
  return result;
}

}  // namespace

OpenModel::OpenModel(std::string uri, Projects& projects, Encoding encoding, unsigned jobs)
    : uri_(std::move(uri)), projects_(projects), encoding_(encoding), jobs_(jobs) {}

void OpenModel::forgetCheck() {
  lines_.reset();
  check_.reset();
}

void OpenModel::setText(std::string text) {
  forgetCheck();
  buffer_ = Buffer(std::move(text));
  isInStep_ = true;
}

void OpenModel::loseStep() {
  isInStep_ = false;
  hasNews_ = true;
}

void OpenModel::edit(TextRange range, std::string_view text) {
  forgetCheck();
  if (buffer_.size() + text.size() >= fileSizeLimit) {
    throw cli::Failure("a model must be under 4 GiB");
  }
  buffer_.replace(range, text, encoding_);
}

void OpenModel::gatherMarks() {
  if (!std::exchange(gathersMarks_, true)) {
    forgetCheck();
  }
}

void OpenModel::joinProject() {
  earlier_.clear();
  const bool isNewlyOpened = !std::exchange(project_, nullptr);
  auto [project, path] = projects_.join(system::pathOfUri(uri_), isNewlyOpened);
  project_ = std::move(project);
  target_ = {path, project_->snapshot().shown(path)};
}

cli::Request OpenModel::request() const {
  return {.options = {.limitPerRule = mostListed, .jobs = jobs_, .keepsOld = true},
          .histories = project_->histories(),
          .earlier = earlier_};
}

void OpenModel::analyse(Check& check) {
  if (!project_ || project_->isOutdated()) {
    joinProject();
  }
  cli::Snapshot& snapshot = project_->snapshot();
  if (snapshot.isExcluded(target_.path)) {
    check.result.document = read(check.bytes.view(), {.limitPerRule = 0, .jobs = jobs_});
    return;
  }
  if (snapshot.source().kindOf(target_.path) == system::EntryKind::Link) {
    target_.linked = snapshot.follow(target_.path).path;
  }
  project_->addUnsaved(target_.file());
  cli::Request asked = request();
  asked.options.markedPerRule = gathersMarks_ ? cli::mostMarkedFindings : 0;
  cli::Analysis analysis = cli::analyse(snapshot, target_, check.bytes, asked);
  earlier_ = std::move(analysis.earlier);
  check.result = std::move(analysis.result);
  check.textures = std::move(analysis.textures);
}

Check& OpenModel::check() {
  if (isChecked()) {
    return *check_;
  }
  forgetCheck();
  hasNews_ = true;
  Check& check = check_.emplace(Check{Bytes(buffer_.text())});
  try {
    analyse(check);
  } catch (const std::exception& error) {
    check.trouble = printable(error.what());
    check.result = checkFormatOnly(check.bytes.view(), jobs_);
  }
  return check;
}

const LineIndex& OpenModel::lines() {
  const std::string_view text = check().bytes.view();
  return lines_ ? *lines_ : lines_.emplace(text, encoding_);
}

Rewritten OpenModel::fix(Safety upTo, const Finding* only) {
  if (!check().textures) {
    return {};
  }
  cli::Request asked = request();
  asked.fixing = cli::Fixing::Preview;
  asked.options.gather = upTo;
  asked.onlyFixing = only;
  cli::Analysis analysis = cli::analyse(project_->snapshot(), target_, check_->bytes, asked);
  return analysis.fixedText ? Rewritten{*analysis.fixedText, std::move(analysis.changes)} : Rewritten();
}

}  // namespace neurosis::server
