// Plays the other programs that the tests need: a child process, an editor that holds a file, and a crash.
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "system/runtime.hpp"
#include "system/windows/win32.hpp"

namespace {

using namespace neurosis::system;

// NOLINTNEXTLINE(misc-no-recursion)
int descend(const volatile int* above) {
  const volatile int depth = *above + 1;
  return depth < 0 ? 0 : descend(&depth) + 1;
}

void crash(const std::string& how) {
  if (how == "abort") {
    std::abort();
  }
  if (how == "throw") {
    throw std::runtime_error("unexpected");
  }
  if (how == "stack") {
    const int top = 0;
    descend(&top);
  }
  *static_cast<volatile char*>(VirtualAlloc(nullptr, 1, MEM_RESERVE, PAGE_NOACCESS)) = 0;
}

void copyInput() {
  for (std::string bytes; readInput(bytes); bytes.clear()) {
    print(Stream::Output, bytes);
  }
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  prepareProcess("stand_in", 2);
  const std::vector<std::string> words = programArguments(argc, argv);
  const std::string& part = words.at(0);
  if (part == "echo") {
    for (const std::string& word : words) {
      print(Stream::Output, word + '\n');
    }
    print(Stream::Output, environment("KEPT").value_or("-") + environment("REMOVED").value_or("-"));
  } else if (part == "flood") {
    print(Stream::Error, std::string(1'000'000, 'e'));
    copyInput();
    return 3;
  } else if (part == "hold") {
    const Handle file = checked(Handle(
        CreateFileW(toUtf16(words.at(1)).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr)));
    print(Stream::Output, "held\n");
    copyInput();
  } else if (part == "crash-in-thread") {
    std::thread(crash, words.at(1)).join();
  } else {
    crash(words.at(1));
  }
}
