// Slips on a texture's line, `texture-format`, and the sizes in `budget`.
#include "support.hpp"

namespace neurosis::unit {
namespace {

/// Holds one file.
class OneImage : public Textures {
 public:
  explicit OneImage(std::string name, Image image = {}) : name_(std::move(name)), image_(std::move(image)) {}

  TextureFile find(std::string_view name) override {
    return name == name_ ? TextureFile{.status = TextureFile::Status::Found, .image = image_} : TextureFile{};
  }
  std::string suggest(std::string_view /*name*/) override { return {}; }

 private:
  std::string name_;
  Image image_;
};

/// "level:line: message" for each finding.
std::string verdictOn(const std::string& text, OneImage folder, const Settings& settings = {}) {
  std::string verdict;
  for (const Finding& finding : lint(text, settings, folder).findings) {
    verdict += std::string(nameOf(finding.level)) + ":" +
               std::to_string(positionOf(text, finding.diagnostic.span.begin).line) + ": " + finding.diagnostic.message;
  }
  return verdict;
}

std::string paddleNaming(const std::string& line) {
  return withLines(paddle(), 5, line + "\n");
}

Settings settingsOf(std::string_view rule, std::initializer_list<Rule::Setting> options) {
  Settings settings = settingsWith({rule});
  for (const Rule::Setting& setting : options) {
    settings.setOption(findRule(rule).value(), setting.option, setting.value);
  }
  return settings;
}

TEST(TextureLine, ASlipIsOneErrorThatNamesItAndARealNameIsNone) {
  for (const auto& [line, what] : std::vector<std::pair<std::string, std::string>>{
           {"paddle.bmp # skin", "is followed by a comment, '# skin'"},
           {"paddle.bmp// was old.bmp", "is followed by a comment, '// was old.bmp'"},
           {"paddle.bmp;", "is followed by ';'"},
           {"paddle.bmp.", "is followed by '.'"},
           {"paddle.bmp 64 64", "is followed by '64 64'"},
           {"paddle.bmp ball.bmp", "is followed by another name, 'ball.bmp'"},
           {"\"paddle.bmp\"", "stands in quotes"},
           {"\u201Cpaddle.bmp\u201D", "stands in quotes"},
           {"0 paddle.bmp", "has a number before it, '0'"},
           {"1.\tpaddle.bmp", "has a number before it, '1.'"},
           {"# paddle.bmp", "has '#' before it"},
           {"paddle.bmp\u00A0", "is written with an invisible character (U+00A0)"},
           {"pad\u200Bdle.bmp", "is written with an invisible character (U+200B)"}}) {
    EXPECT_EQ(verdictOn(paddleNaming(line), OneImage("paddle.bmp")), "error:5: texture 'paddle.bmp' " + what);
    EXPECT_EQ(verdictOn(paddleNaming(line), OneImage(line)).find("error"), std::string::npos) << line;
  }
}

TEST(TextureLine, WithoutTheFileOnlyASureSlipIsAnError) {
  EXPECT_EQ(verdictOn(paddleNaming("a.bmp # skin"), OneImage("")),
            "error:5: texture 'a.bmp' is followed by a comment, '# skin'");
  for (const std::string name : {"oak #2.bmp", "01 oak.bmp", "a.png (1).png", "a.png.dds", "'57 car.bmp", "a.bmp/b"}) {
    EXPECT_EQ(verdictOn(paddleNaming(name), OneImage("")), "warning:5: texture '" + name + "' is not beside the model");
  }
}

TEST(TextureFormat, NamesWhatIsRefusedAndEachOptionAllowsItsOwn) {
  const auto verdict = [](const Image& image, std::initializer_list<Rule::Setting> options = {}) {
    return verdictOn(paddle(), OneImage("paddle.bmp", image), settingsOf("texture-format", options));
  };
  const auto refusal = [](const std::string& what) {
    return "warning:5: texture 'paddle.bmp' is " + what + ", which this project does not allow";
  };
  const Image print{.type = ImageType::Jpeg, .variants = {.cmyk = true, .progressive = true}};
  EXPECT_EQ(verdict(print), refusal("a CMYK, progressive JPEG"));
  EXPECT_EQ(verdict(print, {{"cmyk", 1}}), refusal("a progressive JPEG"));
  EXPECT_EQ(verdict(print, {{"cmyk", 1}, {"progressive", 1}}), "");
  EXPECT_EQ(verdict(print, {{"jpeg", 0}}), refusal("a JPEG"));
  EXPECT_EQ(verdict({.type = ImageType::Png}), "");
  EXPECT_EQ(verdict({}), refusal("of another type than BMP, PNG, JPEG or TGA"));
  EXPECT_EQ(verdict({}, {{"other", 1}}), "");
}

TEST(Budget, HoldsTheLeastExtentAndTheDistance) {
  const auto verdict = [](std::initializer_list<Rule::Setting> options) {
    return verdictOn("0.5\n0 3 1\n0 0.1 0 0\n1 0.3 0.4 0\n2 0.1 0.1 0\n0 -1 0 0 1 2 0 0 0 0 0 0\n", OneImage(""),
                     settingsOf("budget", options));
  };
  EXPECT_EQ(verdict({{"minExtent", 0.4}, {"extent", 0.4}, {"distance", 0.5}}), "");
  EXPECT_EQ(verdict({{"meshes", 0}}), "warning:1: the model has 1 mesh, over the budget of 0");
  EXPECT_EQ(verdict({{"minExtent", 2}}), "warning:1: the model is 0.4 across, under the least of 2");
  EXPECT_EQ(verdict({{"distance", 0.45}}), "warning:4: point 1 is 0.5 from the origin, over the budget of 0.45");
}

}  // namespace
}  // namespace neurosis::unit
