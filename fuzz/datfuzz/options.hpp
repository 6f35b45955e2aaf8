#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace datfuzz {

/// Stands for the input's path in a loader's command.
inline constexpr std::string_view placeholder = "@@";
inline constexpr double defaultSearchSeconds = 60;

enum class ExitCode : std::uint8_t { Clean, Failures, Trouble };

struct LoaderOptions {
  std::vector<std::string> command;
  /// Nothing means that it follows from the loader's speed.
  std::optional<double> timeout;
  std::uint32_t memoryMegabytes = 2048;
  std::optional<std::string> refusal;
  bool leaks = false;
  bool compare = false;
  bool persistent = false;
};

struct GenerateOptions {
  std::string folder;
  std::uint64_t seed = 0;
  std::uint64_t count = 500;
};

/// One of `count` equal shares of the inputs, from 0.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

/// What decides which inputs a campaign gets.
struct InputOptions {
  std::uint64_t seed = 0;
  Shard shard{};
  std::optional<std::string> corpus{};
  std::optional<std::string> dictionary{};
};

struct RunOptions {
  LoaderOptions loader;
  InputOptions inputs;
  std::string out;
  std::optional<double> seconds;
  std::optional<std::uint64_t> runs;
  std::optional<std::size_t> maxFailures;
  std::optional<unsigned> jobs;
  double reduceSeconds = 10;
  std::optional<std::string> known;
  std::optional<std::string> junit;
  std::optional<std::string> sarif;
};

struct ReduceOptions {
  LoaderOptions loader;
  std::string file;
  std::string out;
  double seconds = 60;
};

struct AcceptOptions {
  std::vector<std::string> inputs;
  std::optional<std::string> known;
};

/// Each command throws `std::runtime_error` if its job cannot be done.
ExitCode generate(const GenerateOptions& options);
ExitCode run(const RunOptions& options);
ExitCode reduce(const ReduceOptions& options);
ExitCode accept(const AcceptOptions& options);

/// Reads the arguments and does what they say.
ExitCode runCommandLine(int argc, char** argv);

}  // namespace datfuzz
