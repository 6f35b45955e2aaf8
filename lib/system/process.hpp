#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace neurosis::system {

struct Launch {
  /// The program is looked for on `PATH`.
  std::vector<std::string> command;
  /// `NAME=value` sets a variable, and `NAME` removes one.
  std::vector<std::string> environment{};
  /// It leads a session of its own, which is ended with it, and it dies with the thread that started it.
  bool isIsolated = false;
};

struct Ending {
  bool isSignal = false;
  /// The exit status or the signal.
  int code = 0;
  double processorSeconds = 0;
  std::uint64_t peakBytes = 0;

  bool succeeded() const { return !isSignal && code == 0; }
};

/// A program that runs beside this one, with pipes to its standard streams. Every wait for one stream drains the
/// others, so a full pipe never stops either side. What fails throws `std::system_error`.
class Process {
 public:
  explicit Process(const Launch& launch);
  /// Ends the program if it still runs.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  int id() const;

  void write(std::string_view input);
  void closeInput();

  /// Waits until there is more of `output` or `errors`, or for so long. False once both streams have ended.
  bool collect(std::optional<std::chrono::milliseconds> patience = std::nullopt);
  /// These two take from the front of `output`, and throw if it ends first. The line comes without its line feed.
  std::string readLine();
  std::string read(std::size_t size);

  /// Does not wait.
  bool hasEnded() const;
  /// Closes the input, collects all that is printed, and waits for the end.
  Ending finish();
  /// Ends the program at once, unless it has ended.
  Ending stop();

  /// What has been collected. The caller may take from both. Of a flood of errors, the start and the end are kept.
  std::string output;
  std::string errors;

 private:
  struct Handles;

  void awaitOutput();
  Ending awaitEnd();
  void limitErrors();

  std::unique_ptr<Handles> handles_;
};

}  // namespace neurosis::system
