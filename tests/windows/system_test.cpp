#include <gtest/gtest.h>

#include <system_error>

#include "system/process.hpp"
#include "system/typed_path.hpp"
#include "system/windows/win32.hpp"

namespace neurosis::system {
namespace {

std::string standIn() {
  return (ownProgram().folder() / "stand_in.exe").text();
}

/// An empty folder, below the current one.
Path newFolder() {
  const Path folder = currentFolder() / (testing::UnitTest::GetInstance()->current_test_info()->name() +
                                         std::to_string(GetTickCount64()));
  createFolder(folder);
  return folder;
}

template <typename Work>
std::string failureOf(const Work& work) {
  try {
    work();
  } catch (const std::system_error& error) {
    return error.code().message();
  }
  return "";
}

TEST(Process, NoFullPipeStopsEitherSide) {
  Process process({{standIn(), "flood"}});
  std::string input;
  for (int line = 0; line < 200'000; ++line) {
    input += std::to_string(line) + "\r\n\x1A\n";
  }
  process.write(input);
  EXPECT_EQ(process.finish().code, 3);
  EXPECT_TRUE(process.output == input);
  EXPECT_LT(process.errors.size(), 600000U);
}

TEST(Process, ArgumentsAndVariablesArriveAsTheyAre) {
  SetEnvironmentVariableW(L"Removed", L"x");
  Process process({{standIn(), "echo", "", R"(a "b" \"c\\)", "*", "%PATH% & 模型"}, {"KEPT=модель", "REMOVED"}});
  EXPECT_TRUE(process.finish().succeeded());
  EXPECT_EQ(process.output, "echo\n\na \"b\" \\\"c\\\\\n*\n%PATH% & 模型\nмодель-");
}

TEST(Process, IsStoppedOrFoundToHaveEnded) {
  Process waiting({{standIn(), "hold", standIn()}});
  EXPECT_EQ(waiting.readLine(), "held");
  EXPECT_TRUE(waiting.collect(std::chrono::milliseconds(10)));
  EXPECT_FALSE(waiting.hasEnded());
  EXPECT_FALSE(waiting.stop().succeeded());
  EXPECT_EQ(failureOf([&] { waiting.write("more"); }), "Broken pipe");
  EXPECT_EQ(failureOf([] { Process({{"no such program"}}); }), "No such file or directory");
}

TEST(Runtime, EveryCrashIsAMessageAndTheChosenStatus) {
  for (const char* where : {"crash", "crash-in-thread"}) {
    for (const char* how : {"access", "abort", "throw", "stack"}) {
      Process process({{standIn(), where, how}});
      EXPECT_EQ(process.finish().code, 2) << where << ' ' << how;
      EXPECT_NE(process.errors.find("stand_in: crashed"), std::string::npos) << where << ' ' << how;
    }
  }
}

TEST(Files, ALargeFileCanBeReplacedWhileItsContentsAreInUse) {
  const Path file = newFolder() / "large.dat";
  const std::string before(1 << 20, 'a');
  ASSERT_TRUE(createFile(file, before));
  EXPECT_FALSE(createFile(file, "other"));
  const Bytes bytes = Bytes::ofFile(file);
  EXPECT_TRUE(bytes.view() == before);
  EXPECT_EQ(replaceFile(file, "after", bytes.stamp()), Replaced::Done);
  EXPECT_TRUE(bytes.view() == before);
  EXPECT_EQ(replaceFile(file, "later", bytes.stamp()), Replaced::ChangedMeanwhile);
  SetFileAttributesW(nativePath(file).c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_EQ(replaceFile(file, "later"), Replaced::ReadOnly);
  EXPECT_EQ(Bytes::ofFile(file).view(), "after");
  EXPECT_EQ(listFolder(file.folder()).size(), 1U);
}

TEST(Files, PathsReachTheSystemInTheirLongForm) {
  EXPECT_EQ(nativePath(Path("c:/é/a.")), LR"(\\?\C:\é\a.)");
  EXPECT_EQ(nativePath(Path("//host/art/a")), LR"(\\?\UNC\host\art\a)");
}

TEST(Files, NoNameStandsForADeviceOrAStream) {
  const Path folder = newFolder();
  for (const char* name : {"CON", "nul", "COM1"}) {
    EXPECT_FALSE(kindOf(folder / name));
    EXPECT_EQ(failureOf([&] { Bytes::ofFile(folder / name); }), "No such file or directory");
    EXPECT_EQ(failureOf([&] { replaceFile(folder / name, "x"); }), "Windows keeps that name for a device");
  }
  writeFile(folder / "NUL", "dropped");
  EXPECT_NE(failureOf([&] { writeFile(folder / "a.dat:hidden", "x"); }), "");
  EXPECT_TRUE(listFolder(folder).empty());
}

TEST(Files, AFolderLockKeepsOthersOutAndLeavesNothing) {
  const Path folder = newFolder();
  {
    const FolderLock first(folder, FolderLock::IfTaken::Wait);
    EXPECT_TRUE(first.isHeld());
    EXPECT_FALSE(FolderLock(folder, FolderLock::IfTaken::GiveUp).isHeld());
  }
  EXPECT_TRUE(FolderLock(folder, FolderLock::IfTaken::GiveUp).isHeld());
  EXPECT_TRUE(listFolder(folder).empty());
}

/// Wine 8 can make no link, so this is laid out as Microsoft's REPARSE_DATA_BUFFER.
std::string reparseData(DWORD tag, std::wstring_view target) {
  const std::wstring_view shown = L"shown";
  const auto bytesIn = [](std::wstring_view text) { return static_cast<wchar_t>(2 * text.size()); };
  std::wstring data{LOWORD(tag), HIWORD(tag), 0, 0, bytesIn(shown), bytesIn(target), 0, bytesIn(shown)};
  data.append(tag == IO_REPARSE_TAG_SYMLINK ? 2 : 0, 0).append(shown).append(target);
  return {reinterpret_cast<const char*>(data.data()), 2 * data.size()};
}

TEST(Links, JunctionsAndSymbolicLinksAreLinksAndCloudFilesAreNot) {
  const std::string junction = reparseData(IO_REPARSE_TAG_MOUNT_POINT, LR"(\??\D:\Kunst\é)");
  EXPECT_EQ(Path("C:/game").resolve(linkTargetIn(junction)).text(), "D:/Kunst/é");
  EXPECT_EQ(linkTargetIn(reparseData(IO_REPARSE_TAG_SYMLINK, LR"(..\a.bmp)")), R"(..\a.bmp)");
  EXPECT_THROW(linkTargetIn(junction.substr(0, junction.size() - 1)), std::system_error);

  constexpr DWORD folder = FILE_ATTRIBUTE_REPARSE_POINT | FILE_ATTRIBUTE_DIRECTORY;
  constexpr DWORD oneDrive = 0x9000601A;
  EXPECT_EQ(kindOfEntry(currentFolder(), folder, IO_REPARSE_TAG_MOUNT_POINT), EntryKind::Link);
  EXPECT_EQ(kindOfEntry(currentFolder(), folder, IO_REPARSE_TAG_SYMLINK), EntryKind::Link);
  EXPECT_EQ(kindOfEntry(currentFolder(), folder, oneDrive), EntryKind::Folder);
  EXPECT_EQ(kindOfEntry(currentFolder(), FILE_ATTRIBUTE_REPARSE_POINT, oneDrive), EntryKind::File);
}

TEST(TypedPath, WildcardsIgnoreCaseAndBracketsAreLetters) {
  const Path folder = newFolder();
  createFolders(folder / "Props/Old");
  createFolders(folder / ".git");
  for (const char* name : {"É[1].DAT", "Props/b.dat", "Props/Old/c.dat", ".git/d.dat"}) {
    createFile(folder / name, "");
  }
  const std::string top = std::string(folder.name()) + '/';
  using Paths = std::vector<std::string>;
  EXPECT_EQ(expandWildcards(top + "é[1]*.dat"), Paths{top + "É[1].DAT"});
  EXPECT_EQ(expandWildcards(top + R"(*\OLD\?.dat)"), Paths{top + "Props/Old/c.dat"});
  EXPECT_EQ(expandWildcards(top + "**/?.dat"), (Paths{top + "Props/Old/c.dat", top + "Props/b.dat"}));
  EXPECT_EQ(expandWildcards(top + "props/*.obj"), Paths{top + "Props/*.obj"});
  EXPECT_EQ(storedSpelling(".\\" + top + R"(PROPS\old\..\New.dat)"), top + "Props/Old/../New.dat");
  EXPECT_EQ(storedSpelling(top + "props\""), top + "Props");
}

}  // namespace
}  // namespace neurosis::system
