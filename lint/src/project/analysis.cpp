#include "project/analysis.hpp"

#include "neurosis/parallel.hpp"
#include "neurosis/preview.hpp"

namespace neurosis::cli {
namespace {

void mend(Analysis& analysis, std::string_view text, const Request& request, const LintOptions& options) {
  if (request.fixing == Fixing::Preview) {
    FixPreview preview = request.onlyFixing
                             ? previewFix(text, analysis.settings, analysis.textures, options, *request.onlyFixing)
                             : previewFixes(text, analysis.settings, analysis.textures, options);
    analysis.result = std::move(preview.original);
    analysis.fixedText = std::move(preview.text);
    analysis.fixed = std::move(preview.fixed);
    analysis.changes = std::move(preview.changes);
  } else {
    FixResult fixed = fix(text, analysis.settings, analysis.textures, options);
    analysis.result = std::move(fixed.remaining);
    analysis.fixedText = std::move(fixed.text);
    analysis.fixed = std::move(fixed.fixed);
  }
}

std::vector<std::shared_ptr<EarlierModel>> earlierModelsOf(const Target& target, const Bytes& bytes,
                                                           const Request& request) {
  if (!request.earlier.empty() || !target.hasHistory) {
    return {request.earlier.begin(), request.earlier.end()};
  }
  std::vector<std::shared_ptr<EarlierModel>> models;
  for (const std::unique_ptr<History>& history : request.histories) {
    const std::optional<Path> formerPath = history->formerPathOf(target.path);
    if (auto earlier = formerPath ? history->load(*formerPath, target.file(), bytes, request.options.jobs) : nullptr) {
      request.rules.applyTo(earlier->settings);
      models.push_back(std::move(earlier));
    }
  }
  return models;
}

}  // namespace

void RuleChoices::applyTo(Settings& settings) const {
  settings.denyLfsPointers = denyLfsPointers;
  for (std::size_t rule = 0; rule < selected.size(); ++rule) {
    const bool isGuard = guardsFixes && allRules()[rule]->findsWreckage;
    if (selected[rule] ? settings.level(rule) == Level::Off : !isGuard) {
      settings.setLevel(rule, selected[rule] ? Level::Warning : Level::Off);
    }
  }
  for (const auto& [rule, level] : levels) {
    if (selected.empty() || selected[rule] || level == Level::Off) {
      settings.setLevel(rule, level);
    }
  }
}

bool RuleChoices::turnOff(std::size_t rule) const {
  Settings allOn;
  allOn.setLevel(rule, Level::Warning);
  applyTo(allOn);
  return allOn.level(rule) == Level::Off;
}

Analysis analyse(Snapshot& snapshot, const Target& target, const Bytes& bytes, const Request& request) {
  const Path folder = target.path.folder();
  const Configuration* configuration = snapshot.configurationFor(folder);
  Analysis analysis{configuration ? configuration->settingsFor(target.path) : Settings(), {snapshot, target.path}};
  request.rules.applyTo(analysis.settings);
  LintOptions options = request.options;

  Once<Document> present;
  const auto document = [&]() -> Document& {
    return present.get([&] { return readModel(bytes, readOptionsFor(options).limitPerRule, options.jobs); });
  };

  // Git unpacks the earlier version on one core, which leaves another to read a large model meanwhile.
  const bool readsMeanwhile =
      bytes.stamp().size >= largeModelBytes && !request.histories.empty() && request.fixing == Fixing::None;
  parallelFor(options.jobs, readsMeanwhile ? 2 : 1, [&](std::size_t task, unsigned /*worker*/) {
    if (task == 0) {
      analysis.earlier = earlierModelsOf(target, bytes, request);
    } else {
      document();
    }
  });
  std::vector<EarlierVersion> versions;
  versions.reserve(analysis.earlier.size());
  for (const std::shared_ptr<EarlierModel>& earlier : analysis.earlier) {
    const bool isNewlyIncluded = earlier->wasExcluded && !snapshot.isExcluded(target.path);
    versions.push_back({earlier->document, earlier->settings, earlier->textures, !isNewlyIncluded});
  }
  options.earlier = versions;

  std::vector<Excuse> excuses;
  if (const std::optional<Path> baseline = request.baseline ? request.baseline : snapshot.baselinePathFor(folder)) {
    analysis.baseline = &snapshot.baselineAt(*baseline);
    analysis.entries = analysis.baseline->entriesOf(target.path);
    if (!analysis.entries && request.mayInherit) {
      analysis.entries =
          analysis.baseline->entriesOfGoneLookalike(target.path, [&] { return Likeness::of(document()); });
    }
  }
  if (analysis.entries || request.recordsUpTo != Level::Off) {
    excuses = excusesIn(analysis.entries ? analysis.entries->second : FileBaseline(), bytes.view());
    options.excuses = excuses;
    options.recordsSightings = true;
  }

  const bool records = request.recordsUpTo != Level::Off;
  if (request.fixing != Fixing::None && !bytes.isTooLarge()) {
    mend(analysis, bytes.view(), request, options);
  }
  if (request.fixing == Fixing::None || bytes.isTooLarge() || records) {
    for (Excuse& excuse : excuses) {
      excuse.allUpTo = request.recordsUpTo;
    }
    options.gather.reset();
    analysis.result = analysis.fixedText && request.fixing == Fixing::Apply
                          ? lint(*analysis.fixedText, analysis.settings, analysis.textures, options)
                          : lint(std::move(document()), analysis.settings, analysis.textures, options);
  }
  bytes.requireWhole();
  return analysis;
}

}  // namespace neurosis::cli
