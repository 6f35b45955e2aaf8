#include "system/runtime.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <csignal>
#include <memory>

#include "system/windows/win32.hpp"

// The C runtime's own parser of the command line. CommandLineToArgvW would load the whole desktop at each start.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __declspec(dllimport) int __wgetmainargs(int*, wchar_t***, wchar_t***, int expandsWildcards, int* mode);

namespace neurosis::system {
namespace {

/// Global, since the handlers take no arguments.
const char* crashingProgram = "";
int statusOfCrash = 0;

[[noreturn]] void endWith(std::string_view reason) {
  static std::atomic_flag isEnding;
  if (!isEnding.test_and_set()) {
    for (const std::string_view text : {std::string_view(crashingProgram), reason}) {
      DWORD count = 0;
      WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
    }
    TerminateProcess(GetCurrentProcess(), statusOfCrash);
  }
  for (;;) {
    Sleep(INFINITE);
  }
}

[[noreturn]] void endAsCrashed() {
  endWith(": crashed; please report this, with the input that caused it\n");
}

}  // namespace

void prepareProcess(const char* programName, int crashStatus) {
  crashingProgram = programName;
  statusOfCrash = crashStatus;
  // No dialog may wait for a click in a hook.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { endAsCrashed(); });
  std::signal(SIGABRT, [](int) { endAsCrashed(); });
  SetConsoleCtrlHandler([](DWORD) -> BOOL { endWith(": stopped by a signal before the job was done\n"); }, TRUE);
  // The search for the filter above needs more stack than is left when it has run out. This handler is called first.
  AddVectoredExceptionHandler(1, [](EXCEPTION_POINTERS* fault) -> LONG {
    if (fault->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW) {
      endAsCrashed();
    }
    return EXCEPTION_CONTINUE_SEARCH;
  });
}

std::vector<std::string> programArguments(int /*count*/, char** /*inLegacyCodePage*/) {
  int count = 0;
  wchar_t** words = nullptr;
  wchar_t** settings = nullptr;
  int mode = 0;
  __wgetmainargs(&count, &words, &settings, 0, &mode);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) {
    arguments.push_back(toUtf8(words[index]));
  }
  return arguments;
}

std::optional<std::string> environment(const char* name) {
  const std::wstring wideName = toUtf16(name);
  const std::wstring value =
      filledBy([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(wideName.c_str(), text, size); });
  return value.empty() ? std::nullopt : std::optional(toUtf8(value));
}

std::vector<std::string> wholeEnvironment() {
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> block(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
  std::vector<std::string> settings;
  for (const wchar_t* setting = block.get(); setting && *setting != L'\0'; setting += wcslen(setting) + 1) {
    settings.push_back(toUtf8(setting));
  }
  return settings;
}

unsigned usableCores() {
  DWORD_PTR ours = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
  // There is no mask for a process that spans several groups of 64 processors.
  return ours != 0 ? std::popcount(ours) : std::max<unsigned>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

Shell usersShell() {
  if (environment("MSYSTEM")) {
    return Shell::GitBash;
  }
  // cmd sets this for the programs that it starts, and PowerShell does not.
  return environment("PROMPT") ? Shell::Cmd : Shell::PowerShell;
}

}  // namespace neurosis::system
