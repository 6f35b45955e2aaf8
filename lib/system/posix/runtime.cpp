#include "system/runtime.hpp"

#include <malloc.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

#include "system/posix/posix.hpp"

namespace neurosis::system {
namespace {

struct MappedRange {
  std::atomic<const char*> name;
  std::atomic<const char*> begin;
  std::atomic<const char*> end;
};

/// Global, since a signal handler takes no arguments. A thread has only a few files mapped at once.
std::array<MappedRange, 1024> mappedRanges;
const char* crashingProgram = "";
int statusOfCrash = 0;

void printFromHandler(std::string_view text) {
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
}

void onFatalSignal(int signal, siginfo_t* info, void* /*context*/) {
  static std::atomic_flag isEnding;
  while (isEnding.test_and_set()) {
    pause();
  }
  const auto* const address = static_cast<const char*>(info->si_addr);
  const auto* const range = std::ranges::find_if(mappedRanges, [&](const MappedRange& candidate) {
    return signal == SIGBUS && address >= candidate.begin && address < candidate.end;
  });
  printFromHandler(crashingProgram);
  if (range != mappedRanges.end()) {
    printFromHandler(": cannot read ");
    printFromHandler(range->name.load());
    printFromHandler(": It was cut short while being read\n");
  } else if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGXCPU) {
    printFromHandler(": stopped by a signal before the job was done\n");
  } else {
    printFromHandler(": crashed; please report this, with the input that caused it\n");
  }
  _exit(statusOfCrash);
}

}  // namespace

int rememberMapping(std::string_view bytes, const std::string& printablePath) {
  for (std::size_t slot = 0; slot < mappedRanges.size(); ++slot) {
    MappedRange& range = mappedRanges[slot];
    if (const char* free = nullptr; range.name.compare_exchange_strong(free, printablePath.c_str())) {
      range.begin = bytes.data();
      range.end = bytes.data() + bytes.size();
      return static_cast<int>(slot);
    }
  }
  return -1;
}

void forgetMapping(int slot) {
  if (slot >= 0) {
    mappedRanges[slot].end = nullptr;
    mappedRanges[slot].name = nullptr;
  }
}

void prepareProcess(const char* programName, int crashStatus) {
  crashingProgram = programName;
  statusOfCrash = crashStatus;
  struct sigaction action{};
  action.sa_sigaction = onFatalSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigfillset(&action.sa_mask);
  // A stack of its own, for the case that the program's has run out.
  static std::array<char, 1 << 16> handlerStack;
  const stack_t stack{.ss_sp = handlerStack.data(), .ss_flags = 0, .ss_size = handlerStack.size()};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGXCPU, SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    // What the parent has set to be ignored, as nohup does, stays ignored.
    if (sigaction(signal, &action, &before) == 0 && before.sa_handler == SIG_IGN) {
      sigaction(signal, &before, nullptr);
    }
  }
  // These become errors of the write that caused them.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // If this were ignored, as a parent may have left it, no child's exit status could be had.
  std::signal(SIGCHLD, SIG_DFL);
#ifdef M_MMAP_THRESHOLD
  // Memory that one small file has used serves the next, without new page faults.
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

void print(Stream stream, std::string_view text) {
  writeAll(static_cast<int>(stream), text);
}

bool readInput(std::string& bytes) {
  return readSome(STDIN_FILENO, bytes, std::size_t{1} << 16);
}

bool isTerminal(Stream stream) {
  return isatty(static_cast<int>(stream)) == 1;
}

std::vector<std::string> programArguments(int count, char** words) {
  return {words + std::min(count, 1), words + count};
}

Shell usersShell() {
  return Shell::Posix;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

std::vector<std::string> wholeEnvironment() {
  std::vector<std::string> settings;
  for (char** setting = environ; *setting; ++setting) {
    settings.emplace_back(*setting);
  }
  return settings;
}

unsigned usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

}  // namespace neurosis::system
