// Loaders' processes as Linux shows them: what they use, and what they leave behind.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "system/process.hpp"

namespace datfuzz {

/// While one lives, Ctrl-C only sets `interrupted`, and processes that flee their loader's group are still ended.
class Supervisor {
 public:
  Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();
};

bool interrupted();

struct EndSupervised {
  void operator()(neurosis::system::Process* process) const;
};

/// Whatever it starts is ended with it.
using SupervisedProcess = std::unique_ptr<neurosis::system::Process, EndSupervised>;

/// Throws if it cannot be started.
SupervisedProcess startSupervised(neurosis::system::Launch launch);

/// Of a process and all that it has started.
struct Usage {
  std::uint64_t residentBytes = 0;
  /// By thread, since its start.
  std::map<int, double> secondsWaitedForProcessor;
};

Usage usageOf(const neurosis::system::Process& process);

/// How long the calling thread has waited for a processor since its start.
double ownSecondsWaited();

/// A child's peak starts at ours, which it shared until its exec.
std::uint64_t ownPeakBytes();

/// "SIGSEGV (Segmentation fault)".
std::string signalName(int signal);
/// The fault that a shell or other wrapper passes on with this exit code, else 0.
int signalBehindExit(int code);

}  // namespace datfuzz
