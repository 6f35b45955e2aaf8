#include "datfuzz/supervisor.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>

#include "datfuzz/stopwatch.hpp"
#include "neurosis/lines.hpp"
#include "neurosis/number.hpp"

namespace datfuzz {
namespace {

// Signals and children belong to the process, so what tracks them does too.
std::atomic<bool> stopRequested = false;
std::mutex childrenLock;
/// Each running loader leads a session of its own.
std::set<pid_t> runningLoaders;
/// Children that this process had before it began, as after a shell's `exec`. They are not ours to end.
std::set<pid_t> inheritedChildren;
Stopwatch sinceSweep;

struct ProcessStatus {
  pid_t id = 0;
  std::string name;
  pid_t parent = 0;
  pid_t session = 0;
  std::uint64_t residentBytes = 0;
};

std::string firstLineOf(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

/// The processes or threads in a folder of /proc, which may vanish at any moment.
std::vector<pid_t> idsIn(const std::string& folder) {
  std::vector<pid_t> ids;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (const auto id = neurosis::parseInteger(entry->path().filename().string())) {
      ids.push_back(*id);
    }
  }
  return ids;
}

std::vector<ProcessStatus> allProcesses() {
  std::vector<ProcessStatus> processes;
  for (const pid_t id : idsIn("/proc")) {
    // As in proc(5). The second field is a name in brackets, which may hold anything.
    const std::string line = firstLineOf(fmt::format("/proc/{}/stat", id));
    const std::size_t nameStart = line.find('(') + 1;
    const std::size_t nameEnd = line.rfind(')');
    const auto field = [&](std::size_t number) {
      return neurosis::parseInteger(neurosis::fieldAt(line, nameEnd + 1, number - 3)).value_or(0);
    };
    if (nameEnd != std::string::npos) {
      processes.push_back({id, line.substr(nameStart, nameEnd - nameStart), field(4), field(6),
                           static_cast<std::uint64_t>(field(24)) * getpagesize()});
    }
  }
  return processes;
}

double secondsWaitedBy(const std::string& threadFolder) {
  const std::string times = firstLineOf(threadFolder + "/schedstat");
  return std::atof(std::string(neurosis::fieldAt(times, 0, 1)).c_str()) / 1e9;
}

/// The first Windows program starts these, all others share them, and they end by themselves after the last.
bool isWineService(const ProcessStatus& process) {
  return process.name.starts_with("wineserver") || process.name.ends_with(".exe");
}

/// Ends the processes that came to us as their parents died, unless their loader still runs. Needs `childrenLock`.
bool endOrphans() {
  bool any = false;
  for (const ProcessStatus& process : allProcesses()) {
    if (process.parent != getpid() || runningLoaders.contains(process.id) || runningLoaders.contains(process.session) ||
        inheritedChildren.contains(process.id)) {
      continue;
    }
    const bool isKilled = !isWineService(process) && kill(process.id, SIGKILL) == 0;
    waitpid(process.id, nullptr, isKilled ? 0 : WNOHANG);
    any = any || isKilled;
  }
  sinceSweep = {};
  return any;
}

}  // namespace

Supervisor::Supervisor() {
  for (const ProcessStatus& process : allProcesses()) {
    if (process.parent == getpid()) {
      inheritedChildren.insert(process.id);
    }
  }
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);
  // Thousands of crashes must not leave thousands of core files.
  rlimit core{};
  getrlimit(RLIMIT_CORE, &core);
  core.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &core);
  // Writing to a loader that has died is no reason to stop. Unlike SIG_IGN, a handler is not passed on to loaders.
  std::signal(SIGPIPE, [](int /*signal*/) {});
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(signal, [](int /*signal*/) { stopRequested = true; });
    if (signal == SIGHUP && before == SIG_IGN) {
      std::signal(signal, SIG_IGN);  // Under nohup.
    }
  }
}

Supervisor::~Supervisor() {
  const std::scoped_lock lock(childrenLock);
  // Each orphan that is ended hands us its own children.
  while (endOrphans()) {
  }
}

bool interrupted() {
  return stopRequested;
}

SupervisedProcess startSupervised(neurosis::system::Launch launch) {
  launch.isIsolated = true;
  const std::scoped_lock lock(childrenLock);
  try {
    SupervisedProcess process(new neurosis::system::Process(launch));
    runningLoaders.insert(process->id());
    return process;
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), fmt::format("cannot start the loader '{}'", launch.command[0]));
  }
}

void EndSupervised::operator()(neurosis::system::Process* process) const {
  const pid_t id = process->id();
  delete process;
  const std::scoped_lock lock(childrenLock);
  runningLoaders.erase(id);
  if (sinceSweep.seconds() > 0.25) {
    endOrphans();
  }
}

Usage usageOf(const neurosis::system::Process& process) {
  Usage usage;
  for (const ProcessStatus& member : allProcesses()) {
    if (member.session != process.id()) {
      continue;
    }
    usage.residentBytes += member.residentBytes;
    for (const pid_t thread : idsIn(fmt::format("/proc/{}/task", member.id))) {
      usage.secondsWaitedForProcessor[thread] = secondsWaitedBy(fmt::format("/proc/{}/task/{}", member.id, thread));
    }
  }
  return usage;
}

double ownSecondsWaited() {
  return secondsWaitedBy("/proc/thread-self");
}

std::uint64_t ownPeakBytes() {
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  return static_cast<std::uint64_t>(own.ru_maxrss) * 1024;
}

std::string signalName(int signal) {
  const char* name = sigabbrev_np(signal);
  return name ? fmt::format("SIG{} ({})", name, sigdescr_np(signal)) : fmt::format("signal {}", signal);
}

int signalBehindExit(int code) {
  constexpr std::array faults{SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};
  return std::ranges::count(faults, code - 128) > 0 ? code - 128 : 0;
}

}  // namespace datfuzz
