#include "system/uri.hpp"

#include <gtest/gtest.h>

namespace neurosis::system {
namespace {

std::string pathTextOf(std::string_view uri) {
  const std::optional<Path> path = pathOfUri(uri);
  return path ? path->text() : "none";
}

TEST(Uri, NamesADriveInEachEditorsSpelling) {
  for (const char* uri : {"file:///c%3A/My%20Game/a.dat", "file:///C:/My Game/a.dat", "FILE://C:/My%20Game/a.dat",
                          "file://localhost/c:%5CMy%20Game%5Ca.dat"}) {
    EXPECT_EQ(pathTextOf(uri), "C:/My Game/a.dat") << uri;
  }
}

TEST(Uri, NamesAShare) {
  for (const char* uri : {"file://host/share/a.dat", "file:////host/share/a.dat", "file://host/share/../a.dat"}) {
    EXPECT_EQ(pathTextOf(uri), "//host/share/a.dat") << uri;
  }
}

TEST(Uri, KeepsAPercentSignThatEscapesNothing) {
  EXPECT_EQ(pathTextOf("file:///100%/%2x/%25%41%4"), "/100%/%2x/%A%4");
  EXPECT_EQ(pathTextOf("file:///a.da%74"), "/a.dat");
}

TEST(Uri, NamesNoFileOtherwise) {
  for (const char* uri : {"untitled:1", "git:/a.dat", "file:", "file:///a%00.dat"}) {
    EXPECT_EQ(pathTextOf(uri), "none") << uri;
  }
}

}  // namespace
}  // namespace neurosis::system
