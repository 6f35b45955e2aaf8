#include "system/process.hpp"

#include <algorithm>
#include <array>

#include "neurosis/text.hpp"
#include "system/escape.hpp"
#include "system/runtime.hpp"
#include "system/windows/pipe.hpp"

namespace neurosis::system {
namespace {

/// Windows' own search starts in the current folder, where a repository could hold a git.exe. So only the absolute
/// entries of PATH count. Only an .exe does, since a batch file would read its arguments as commands.
Path findProgram(const std::string& name) {
  if (name.find_first_of("/\\") != std::string::npos) {
    return currentFolder().resolve(name);
  }
  std::string folders = environment("PATH").value_or("");
  std::erase(folders, '"');
  for (const std::string_view folder : split(folders, ";")) {
    const std::string_view start = folder.substr(std::min<std::size_t>(folder.size(), 1), 2);
    if (start == ":\\" || start == ":/" || folder.starts_with("\\\\")) {
      Path program = Path(folder) / (asciiLower(name).ends_with(".exe") ? name : name + ".exe");
      if (kindOf(program).value_or(EntryKind::Folder) != EntryKind::Folder) {
        return program;
      }
    }
  }
  throwError(ERROR_FILE_NOT_FOUND);
}

std::wstring commandLineOf(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += (line.empty() ? "" : " ") + windowsArgument(word);
  }
  return toUtf16(line);
}

/// Names are the same in any letter case, and Windows wants them sorted.
std::wstring environmentBlock(const std::vector<std::string>& changes) {
  const auto nameIn = [](std::string_view setting) { return asciiLower(setting.substr(0, setting.find('=', 1))); };
  std::vector<std::string> settings = wholeEnvironment();
  for (const std::string& change : changes) {
    std::erase_if(settings, [&](const std::string& setting) { return nameIn(setting) == nameIn(change); });
    if (change.find('=') != std::string::npos) {
      settings.push_back(change);
    }
  }
  std::ranges::sort(settings, {}, nameIn);
  std::string block;
  for (const std::string& setting : settings) {
    block.append(setting).push_back('\0');
  }
  return toUtf16(block + '\0');
}

/// The program inherits only these three handles, and not the pipes that another thread has just opened.
PROCESS_INFORMATION startSuspended(const Launch& launch, std::array<HANDLE, 3> streams) {
  std::string program = findProgram(launch.command.at(0)).text();
  std::ranges::replace(program, '/', '\\');
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  require(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size));
  require(UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                    static_cast<void*>(streams.data()), sizeof streams, nullptr, nullptr));
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = streams[0];
  startup.StartupInfo.hStdOutput = streams[1];
  startup.StartupInfo.hStdError = streams[2];
  // Under an editor there may be no console to share, and each program would flash a window of its own.
  const DWORD window = GetConsoleCP() == 0 ? DETACHED_PROCESS : 0;
  PROCESS_INFORMATION started{};
  require(CreateProcessW(toUtf16(program).c_str(), commandLineOf(launch.command).data(), nullptr, nullptr, TRUE,
                         CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT | window,
                         environmentBlock(launch.environment).data(), nullptr, &startup.StartupInfo, &started));
  return started;
}

}  // namespace

struct Process::Handles {
  Pipe input{Pipe::Direction::ToProgram};
  Pipe output{Pipe::Direction::FromProgram};
  Pipe errors{Pipe::Direction::FromProgram};
  /// Holds the program and all that it starts: the git.exe on PATH is only a launcher of the real one.
  Handle job = checked(Handle(CreateJobObjectW(nullptr, nullptr)));
  Handle process;
  std::optional<Ending> ending;

  /// Waits for either output, or for a write that is under way.
  void exchange(Process& owner, DWORD milliseconds) {
    output.startRead();
    errors.startRead();
    std::vector<HANDLE> events;
    for (const Pipe* pipe : {&input, &output, &errors}) {
      if (pipe->isBusy()) {
        events.push_back(pipe->doneEvent());
      }
    }
    if (!events.empty()) {
      WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE, milliseconds);
    }
    owner.output += output.take();
    owner.errors += errors.take();
    owner.limitErrors();
  }

  Ending reap() {
    if (!ending) {
      WaitForSingleObject(process.get(), INFINITE);
      DWORD status = 1;
      GetExitCodeProcess(process.get(), &status);
      JOBOBJECT_BASIC_ACCOUNTING_INFORMATION time{};
      JOBOBJECT_EXTENDED_LIMIT_INFORMATION memory{};
      QueryInformationJobObject(job.get(), JobObjectBasicAccountingInformation, &time, sizeof time, nullptr);
      QueryInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &memory, sizeof memory, nullptr);
      ending = {false, static_cast<int>(status),
                static_cast<double>(time.TotalUserTime.QuadPart + time.TotalKernelTime.QuadPart) / 1e7,
                memory.PeakProcessMemoryUsed};
    }
    return *ending;
  }
};

Process::Process(const Launch& launch) : handles_(std::make_unique<Handles>()) {
  Handles& handles = *handles_;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = launch.isIsolated ? JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE : 0;
  require(SetInformationJobObject(handles.job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
  const PROCESS_INFORMATION started =
      startSuspended(launch, {handles.input.theirs.get(), handles.output.theirs.get(), handles.errors.theirs.get()});
  handles.process = Handle(started.hProcess);
  // Where a sandbox forbids this, `stop` still ends the program itself.
  AssignProcessToJobObject(handles.job.get(), started.hProcess);
  ResumeThread(Handle(started.hThread).get());
  for (Pipe* pipe : {&handles.input, &handles.output, &handles.errors}) {
    pipe->theirs.close();
  }
}

Process::~Process() {
  stop();
}

int Process::id() const {
  return static_cast<int>(GetProcessId(handles_->process.get()));
}

void Process::write(std::string_view input) {
  Pipe& pipe = handles_->input;
  while (!input.empty()) {
    if (!pipe.isOpen()) {
      throwError(ERROR_BROKEN_PIPE);
    }
    if (pipe.isBusy()) {
      handles_->exchange(*this, INFINITE);
    } else {
      pipe.startWrite(input);
    }
    input.remove_prefix(pipe.take().size());
  }
}

void Process::closeInput() {
  handles_->input.close();
}

bool Process::collect(std::optional<std::chrono::milliseconds> patience) {
  if (!handles_->output.isOpen() && !handles_->errors.isOpen()) {
    return false;
  }
  handles_->exchange(*this, patience ? static_cast<DWORD>(patience->count()) : INFINITE);
  return true;
}

bool Process::hasEnded() const {
  return WaitForSingleObject(handles_->process.get(), 0) != WAIT_TIMEOUT;
}

Ending Process::awaitEnd() {
  return handles_->reap();
}

Ending Process::stop() {
  if (!handles_->ending) {
    constexpr UINT stopped = 1;
    TerminateJobObject(handles_->job.get(), stopped);
    TerminateProcess(handles_->process.get(), stopped);
  }
  return handles_->reap();
}

}  // namespace neurosis::system
