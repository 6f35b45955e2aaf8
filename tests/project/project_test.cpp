// The project layer on sources in memory, below each kind of root.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "memory_source.hpp"
#include "project/advice.hpp"
#include "project/analysis.hpp"
#include "source/buffer_source.hpp"

namespace neurosis::cli {
namespace {

using Files = std::map<std::string, std::string>;
/// For each model, its findings as "level rule", with a comma between.
using Verdicts = std::map<std::string, std::string>;

std::string example(const std::string& name) {
  std::stringstream text;
  text << std::ifstream(EXAMPLES "/" + name, std::ios::binary).rdbuf();
  return text.str();
}

std::string paddleWith(std::string_view from, std::string_view to) {
  std::string text = example("paddle.dat");
  return text.replace(text.find(from), from.size(), to);
}

std::string naming(std::string_view texture) {
  return paddleWith("paddle.bmp", texture);
}

std::string tiled() {
  return paddleWith("0.750000", "1.750000");
}

class ProjectTest : public testing::TestWithParam<const char*> {
 protected:
  static Path root() { return Path(GetParam()); }

  static Verdicts verdictsOn(Snapshot& snapshot, Targets targets, const Request& request = {}) {
    Verdicts verdicts;
    forEachModel(snapshot, targets, 1, [&](std::size_t model, const Bytes& bytes, unsigned /*jobs*/) {
      const Analysis analysis = analyse(snapshot, targets.models[model], bytes, request);
      std::string& text = verdicts[targets.models[model].shown];
      for (const Finding& finding : analysis.result.findings) {
        text.append(text.empty() ? "" : ", ").append(nameOf(finding.level)).append(" ");
        text.append(allRules()[finding.rule]->name);
      }
    });
    for (const Trouble& trouble : targets.troubles) {
      verdicts[trouble.path] = trouble.message;
    }
    return verdicts;
  }

  static Verdicts check(const Files& files, const std::string& folder = ".", const std::string& typed = ".") {
    MemorySource source(root(), files);
    Snapshot snapshot(source, root().resolve(folder));
    try {
      return verdictsOn(snapshot, findModels(snapshot, {{typed}}));
    } catch (const Failure& failure) {
      return {{"", failure.what()}};
    }
  }

  /// An empty text in `edits` deletes the file.
  static Verdicts checkChange(const Files& before, const Files& edits) {
    Files after = before;
    MemorySource earlier(root(), before);
    std::vector<Changes> parents{{&earlier, {}}};
    for (const auto& [name, contents] : edits) {
      after[name] = contents;
      parents[0].files.push_back({root() / name, earlier.kindOf(root() / name),
                                  contents.empty() ? std::nullopt : std::optional(EntryKind::File)});
    }
    std::erase_if(after, [](const auto& file) { return file.second.empty(); });
    std::vector<std::pair<Path, bool>> known;
    for (const auto& [name, contents] : after) {
      if (name.ends_with(".dat")) {
        known.emplace_back(root() / name, false);
      }
    }
    MemorySource now(root(), after);
    Snapshot snapshot(now, root());
    const auto histories = historiesOf(snapshot, parents);
    return verdictsOn(snapshot, findAffected(snapshot, *histories[0], known, {}), {.histories = histories});
  }

  const std::string paddle_ = example("paddle.dat");
  const std::string image_ = example("paddle.bmp");
};

TEST_P(ProjectTest, FindsModelsWithoutAnySettingsUpToTheRoot) {
  const Files files{{"a/b/M.DAT", paddle_}, {"a/b/paddle.bmp", image_}, {"c.dat", paddle_}, {"c.txt", paddle_}};
  EXPECT_EQ(check(files), (Verdicts{{"a/b/M.DAT", ""}, {"c.dat", "warning texture-missing"}}));
  EXPECT_EQ(check(files, "a/b", "../../c.dat"), (Verdicts{{"../../c.dat", "warning texture-missing"}}));
}

TEST_P(ProjectTest, TheNearestSettingsHoldAndExtendOthers) {
  const Files files{
      {"datlint.json", R"({"textureDirs": ["art"], "rules": {"uv-range": "error"}, "exclude": ["*/old"]})"},
      {"art/paddle.bmp", image_},
      {"own/datlint.json", "{}"},
      {"own/m.dat", tiled()},
      {"heir/datlint.json",
       R"({"extends": "../datlint.json", "overrides": [{"files": ["b.dat"], "rules": {"uv-range": {"max": 2}}}]})"},
      {"heir/a.dat", tiled()},
      {"heir/b.dat", tiled()},
      {"heir/old/c.dat", "no model"}};
  EXPECT_EQ(check(files), (Verdicts{{"heir/a.dat", "error uv-range"},
                                    {"heir/b.dat", ""},
                                    {"own/m.dat", "warning texture-missing, warning uv-range"}}));
}

TEST_P(ProjectTest, SettingsThatExtendThemselvesAreRefused) {
  EXPECT_EQ(check({{"datlint.json", R"({"extends": "b.json"})"},
                   {"b.json", R"({"extends": "datlint.json"})"},
                   {"m.dat", paddle_}}),
            (Verdicts{{"", "b.json: extends: this leads back to datlint.json"}}));
}

TEST_P(ProjectTest, OverridesCannotLeaveARangeEmpty) {
  const std::string settings = R"({"overrides": [{"files": ["m.*"], "rules": {"uv-range": {"min": 0.5}}},
                                                 {"files": ["*.dat"], "rules": {"uv-range": {"max": 0.25}}}]})";
  EXPECT_NE(check({{"datlint.json", settings}, {"m.dat", paddle_}}).at("m.dat").find("overrides[1].rules"),
            std::string::npos);
}

TEST_P(ProjectTest, NoLinkLeadsOutOfTheProject) {
  const Files files{{"secret/m.dat", paddle_},
                    {"secret/key.bmp", image_},
                    {"game/.git/config", paddle_},
                    {"game/out.dat", "-> ../secret/m.dat"},
                    {"game/git.dat", "-> .git/config"},
                    {"game/art", "-> ../secret"},
                    {"game/by-link.dat", naming("art/key.bmp")},
                    {"game/by-dots.dat", naming("..\\secret\\key.bmp")}};
  const std::string refusal = ": it is a link that leads out of the project; name the place that it leads to instead";
  EXPECT_EQ(check(files, "game"), (Verdicts{{"by-dots.dat", "warning texture-path"},
                                            {"by-link.dat", "warning texture-path"},
                                            {"git.dat", "cannot read git.dat" + refusal},
                                            {"out.dat", "cannot read out.dat" + refusal}}));
}

TEST_P(ProjectTest, TexturesAreJudgedAlikeOnEveryFileSystem) {
  const Files files{{"case.dat", naming("ART\\Paddle.bmp")}, {"art/paddle.bmp", image_},
                    {"form.dat", naming("t\xC3\xBCr.bmp")},  {"tu\xCC\x88r.bmp", image_},
                    {"device.dat", naming("aux.bmp")},       {"aux.bmp", image_},
                    {"twin.dat", naming("art/paddle.bmp")},  {"Twin.dat", naming("art/paddle.bmp")}};
  EXPECT_EQ(check(files), (Verdicts{{"Twin.dat", "warning portable-name"},
                                    {"case.dat", "warning texture-case"},
                                    {"device.dat", "warning portable-name"},
                                    {"form.dat", "warning texture-case"},
                                    {"twin.dat", "warning portable-name"}}));
}

TEST_P(ProjectTest, ABufferStandsInForItsFile) {
  MemorySource disk(root(), {{"m.dat", paddle_}, {"paddle.bmp", image_}});
  BufferSource buffers(disk, {{root() / "m.dat", Bytes(tiled())}, {root() / "new.dat", Bytes(paddle_)}});
  Snapshot snapshot(buffers, root());
  EXPECT_EQ(verdictsOn(snapshot, findModels(snapshot, {{"."}})),
            (Verdicts{{"m.dat", "warning uv-range"}, {"new.dat", ""}}));
}

TEST_P(ProjectTest, AnOverrideThatMatchesNothingIsMentionedOnlyForTheWholeProject) {
  MemorySource source(root(),
                      {{"datlint.json", R"({"overrides": [{"files": ["prop/**"], "rules": {"hole": "error"}}]})"},
                       {"props/m.dat", paddle_}});
  Snapshot snapshot(source, root());
  EXPECT_EQ(adviceOnSettings(snapshot, findModels(snapshot, {{"."}})),
            "datlint.json: overrides[0] matches no model.\n");
  EXPECT_EQ(adviceOnSettings(snapshot, findModels(snapshot, {{"props"}})), "");
}

TEST_P(ProjectTest, AChangeAffectsItsModelsAndShowsOnlyWhatIsNew) {
  const Files before{{"a.dat", tiled()}, {"b.dat", naming("b.bmp")}, {"b.bmp", image_}, {"paddle.bmp", image_}};
  EXPECT_EQ(checkChange(before, {{"a.dat", tiled() + "\n"}}), (Verdicts{{"a.dat", ""}}));
  EXPECT_EQ(checkChange(before, {{"a.dat", ""}, {"moved.dat", tiled()}}), (Verdicts{{"moved.dat", ""}}));
  EXPECT_EQ(checkChange(before, {{"copy.dat", tiled()}}), (Verdicts{{"copy.dat", "warning uv-range"}}));
  EXPECT_EQ(checkChange(before, {{"b.bmp", ""}}), (Verdicts{{"b.dat", "error texture-missing"}}));
  EXPECT_EQ(checkChange(before, {{"notes.txt", "x"}}), Verdicts{});
  EXPECT_EQ(checkChange(before, {{"datlint.json", R"({"rules": {"uv-range": "error"}})"}}),
            (Verdicts{{"a.dat", "error uv-range"}, {"b.dat", ""}}));
}

TEST_P(ProjectTest, ABrokenEarlierVersionOnlyMeansNoHistory) {
  EXPECT_EQ(checkChange({{"m.dat", "version https://git-lfs.github.com/spec/v1\n"}, {"paddle.bmp", image_}},
                        {{"m.dat", tiled()}}),
            (Verdicts{{"m.dat", "warning uv-range"}}));
}

INSTANTIATE_TEST_SUITE_P(Roots, ProjectTest,
                         testing::Values("/", "/home/art", "C:/", "D:/My Games/art", "//host/share/"));

}  // namespace
}  // namespace neurosis::cli
