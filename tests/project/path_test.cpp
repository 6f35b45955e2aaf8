#include "system/path.hpp"

#include <gtest/gtest.h>

#include "system/escape.hpp"
#include "system/glob.hpp"

namespace neurosis::system {
namespace {

TEST(Path, EveryKindOfRootEndsTheWayUp) {
  for (const auto& [deep, root] : {std::pair{"/a/b", "/"}, {"c:\\a\\b", "C:/"}, {R"(\\host\art\a\b)", "//host/art/"}}) {
    const Path top = *Path(deep).parent()->parent();
    EXPECT_EQ(top.text(), root);
    EXPECT_FALSE(top.parent());
    EXPECT_EQ(top.folder(), top);
    EXPECT_EQ(top.name(), "");
    EXPECT_EQ(top / "a/b", Path(deep));
  }
  EXPECT_EQ(Path("C:").text(), "C:/");
  EXPECT_EQ(Path(R"(\\?\c:\a)").text(), "C:/a");
  EXPECT_EQ(Path(R"(\\?\UNC\host\art\a)").folder().text(), "//host/art/");
}

TEST(Path, TheRootDecidesHowAWrittenPathIsRead) {
  EXPECT_EQ(Path("/game").resolve("C:/a\\b").text(), "/game/C:/a\\b");
  EXPECT_EQ(Path("/game").resolve("//a/./b/../../../c/").text(), "/c");
  const Path game("C:/game");
  EXPECT_EQ(game.resolve("..\\..\\art\\a.bmp").text(), "C:/art/a.bmp");
  EXPECT_EQ(game.resolve("\\art").text(), "C:/art");
  EXPECT_EQ(game.resolve("c:art").text(), "C:/game/art");
  EXPECT_EQ(game.resolve("d:\\art").text(), "D:/art");
  EXPECT_EQ(game.resolve("//host/art/../a").text(), "//host/art/a");
  EXPECT_EQ(Path("//host/art/a").resolve("//host/art").text(), "//host/art/");
}

TEST(Path, TheWayFromAFolder) {
  EXPECT_EQ(Path("/a/b").from(Path("/")), "a/b");
  EXPECT_EQ(Path("/a/b").from(Path("/a/b")), ".");
  EXPECT_EQ(Path("/a/bc").from(Path("/a/b")), "../bc");
  EXPECT_EQ(Path("C:/").from(Path("C:/a/b")), "../..");
  EXPECT_EQ(Path("D:/a").from(Path("C:/a")), "D:/a");
  EXPECT_FALSE(Path("//host/art/a").isWithin(Path("/")));
}

bool matches(std::string_view pattern, std::string_view path) {
  Globs globs;
  globs.add(pattern);
  return !globs.matching(path).empty();
}

TEST(Globs, Match) {
  for (const auto& [pattern, path] : {std::pair{"?.dat", "é.dat"},
                                      {"[à-ü].dat", "é.dat"},
                                      {"[!a]*", "b"},
                                      {"[]]", "]"},
                                      {"[a", "[a"},
                                      {"a*b*c", "abbbc"},
                                      {"**/x/**/*.dat", "x/a.dat"},
                                      {"./saves/", "saves/a/b.dat"},
                                      {"a/**", "a"},
                                      {"*", "\xFF"}}) {
    EXPECT_TRUE(matches(pattern, path)) << pattern;
  }
  for (const auto& [pattern, path] : {std::pair{"??.dat", "é.dat"},
                                      {"*.dat", "a/b.dat"},
                                      {"[ab]", "[ab]"},
                                      {"saves", "a/saves"},
                                      {"A", "a"},
                                      {"a/b", "a"}}) {
    EXPECT_FALSE(matches(pattern, path)) << pattern;
  }
}

TEST(Globs, NameEveryPatternThatMatches) {
  Globs globs;
  for (std::size_t number = 0; number < 100; ++number) {
    globs.add("**/rock*-" + std::to_string(number) + ".dat", number);
  }
  globs.add("props", 100);
  EXPECT_EQ(globs.matching("props/rock_big-42.dat"), (std::vector<std::size_t>{42, 100}));
}

TEST(Escape, AShellWordIsQuotedOnlyWhereItMustBe) {
  const auto line = [](Shell shell, std::initializer_list<std::string_view> words) {
    std::string text;
    for (const std::string_view word : words) {
      text += shellWord(word, shell) + ' ';
    }
    return text;
  };
  EXPECT_EQ(line(Shell::Posix, {"a/b.dat", "it's $x", "", "\x1B[", "##["}),
            R"(a/b.dat 'it'\''s $x' '' $'\x1b\x5b' $'\x23\x23\x5b' )");
  for (const Shell shell : {Shell::GitBash, Shell::Cmd, Shell::PowerShell}) {
    EXPECT_EQ(line(shell, {"a/b.dat", "it's & é", "a,b", "@a"}), R"(a/b.dat "it's & é" "a,b" "@a" )");
  }
  EXPECT_EQ(line(Shell::GitBash, {"$x", "a!"}), "'$x' 'a!' ");
  EXPECT_EQ(line(Shell::Cmd, {"$x", "%PATH%&"}), R"("$x" ""^%"PATH"^%"&" )");
  EXPECT_EQ(line(Shell::PowerShell, {"it's ’$x", "“a”", "##["}), "'it''s ’’$x' '“a”' '##<U+005B>' ");
}

}  // namespace
}  // namespace neurosis::system
