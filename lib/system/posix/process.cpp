#include "system/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "system/posix/posix.hpp"
#include "system/runtime.hpp"

namespace neurosis::system {
namespace {

std::vector<std::string> changedEnvironment(const std::vector<std::string>& changes) {
  const auto nameIn = [](std::string_view setting) { return setting.substr(0, setting.find('=')); };
  std::vector<std::string> settings = wholeEnvironment();
  std::erase_if(settings, [&](const std::string& setting) {
    return std::ranges::find(changes, nameIn(setting), nameIn) != changes.end();
  });
  std::ranges::copy_if(changes, std::back_inserter(settings),
                       [](const std::string& change) { return change.find('=') != std::string::npos; });
  return settings;
}

std::vector<char*> pointersTo(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

/// posix_spawn cannot ask for the child to die with us, and fork would copy our page tables for each run.
[[gnu::noinline]] pid_t startChild(char** arguments, char** settings, const std::array<int, 3>& streams,
                                   bool isIsolated, volatile int& failure) {
  // NOLINTBEGIN(clang-analyzer-*fork, bugprone-unsafe-functions): only system calls stand before the exec.
  const pid_t id = vfork();
  if (id == 0) {
    if (isIsolated) {
      setsid();
      prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    dup2(streams[0], STDIN_FILENO);
    dup2(streams[1], STDOUT_FILENO);
    dup2(streams[2], STDERR_FILENO);
    execvpe(arguments[0], arguments, settings);
    failure = errno;
    _exit(127);
  }
  // NOLINTEND(clang-analyzer-*fork, bugprone-unsafe-functions)
  return id;
}

void drain(const pollfd& polled, Descriptor& pipe, std::string& text) {
  if (polled.revents == 0) {
    return;
  }
  std::array<char, 1 << 16> bytes;
  const ssize_t count = ::read(pipe.get(), bytes.data(), bytes.size());
  if (count > 0) {
    text.append(bytes.data(), static_cast<std::size_t>(count));
  } else if (count == 0 || errno != EINTR) {
    pipe.close();
  }
}

double secondsOf(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

struct Process::Handles {
  struct Pipe {
    Descriptor readEnd;
    Descriptor writeEnd;

    static Pipe open() {
      std::array<int, 2> ends{};
      checked(pipe2(ends.data(), O_CLOEXEC));
      return {Descriptor(ends[0]), Descriptor(ends[1])};
    }
  };

  static constexpr std::size_t widePipe = std::size_t{1} << 20;

  Pipe input = Pipe::open();
  Pipe output = Pipe::open();
  Pipe errors = Pipe::open();
  pid_t id = 0;
  bool isIsolated = false;
  std::optional<Ending> ending;

  /// Waits for either output, and for room in the input if asked. A closed end is -1, which `poll` passes over.
  void exchange(Process& process, int milliseconds, bool awaitsRoom) {
    std::array<pollfd, 3> pipes{{{output.readEnd.get(), POLLIN, 0},
                                 {errors.readEnd.get(), POLLIN, 0},
                                 {awaitsRoom ? input.writeEnd.get() : -1, POLLOUT, 0}}};
    // Waking this process after each small write slows a program that has much to say, so the pipe is left to fill.
    if (process.output.size() >= widePipe && !awaitsRoom && poll(pipes.data(), 1, 0) == 0 &&
        fcntl(output.readEnd.get(), F_SETPIPE_SZ, widePipe) > 0) {
      poll(nullptr, 0, 1);
    }
    poll(pipes.data(), pipes.size(), milliseconds);
    drain(pipes[0], output.readEnd, process.output);
    drain(pipes[1], errors.readEnd, process.errors);
    process.limitErrors();
  }

  Ending reap() {
    if (!ending) {
      int status = 0;
      rusage usage{};
      pid_t reaped = 0;
      do {
        reaped = wait4(id, &status, 0, &usage);
      } while (reaped < 0 && errno == EINTR);
      const bool isSignal = WIFSIGNALED(status);
      const int code = isSignal ? WTERMSIG(status) : WEXITSTATUS(status);
      ending = {isSignal, reaped < 0 ? -1 : code, secondsOf(usage.ru_utime) + secondsOf(usage.ru_stime),
                static_cast<std::uint64_t>(usage.ru_maxrss) * 1024};
    }
    return *ending;
  }
};

Process::Process(const Launch& launch) : handles_(std::make_unique<Handles>()) {
  Handles& handles = *handles_;
  const std::vector<std::string> settings = changedEnvironment(launch.environment);
  volatile int failure = 0;
  handles.isIsolated = launch.isIsolated;
  handles.id =
      checked(startChild(pointersTo(launch.command).data(), pointersTo(settings).data(),
                         {handles.input.readEnd.get(), handles.output.writeEnd.get(), handles.errors.writeEnd.get()},
                         launch.isIsolated, failure));
  if (failure != 0) {
    handles.reap();
    throw std::system_error(failure, std::generic_category());
  }
  handles.input.readEnd.close();
  handles.output.writeEnd.close();
  handles.errors.writeEnd.close();
  fcntl(handles.input.writeEnd.get(), F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  stop();
}

int Process::id() const {
  return handles_->id;
}

void Process::write(std::string_view input) {
  while (!input.empty()) {
    const ssize_t count = ::write(handles_->input.writeEnd.get(), input.data(), input.size());
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
      handles_->exchange(*this, -1, true);
    } else {
      input.remove_prefix(static_cast<std::size_t>(checked(count)));
    }
  }
}

void Process::closeInput() {
  handles_->input.writeEnd.close();
}

bool Process::collect(std::optional<std::chrono::milliseconds> patience) {
  if (handles_->output.readEnd.get() < 0 && handles_->errors.readEnd.get() < 0) {
    return false;
  }
  handles_->exchange(*this, patience ? static_cast<int>(patience->count()) : -1, false);
  return true;
}

bool Process::hasEnded() const {
  // It is left unreaped, so that its number cannot pass to a stranger before `stop` has ended its group.
  siginfo_t info{};
  return handles_->ending || waitid(P_PID, static_cast<id_t>(id()), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

Ending Process::awaitEnd() {
  return handles_->reap();
}

Ending Process::stop() {
  if (!handles_->ending) {
    kill(handles_->isIsolated ? -id() : id(), SIGKILL);
  }
  return handles_->reap();
}

}  // namespace neurosis::system
