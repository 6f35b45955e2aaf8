#include <CLI/CLI.hpp>

#include "datfuzz/options.hpp"
#include "neurosis/number.hpp"

namespace datfuzz {
namespace {

constexpr const char* loaderContract =
    "After the options comes: -- COMMAND... @@\n"
    "The loader is run once for each input, with @@ as the file. Without @@ it gets the model on standard input.\n"
    "Exit 0 means loaded, and any other exit refused.\n"
    "A signal, a sanitizer's report or an uncaught exception's trace is a crash.\n";

/// CLI11 would wrap a negative value around to a huge one.
const CLI::Validator notNegative(
    [](const std::string& value) { return value.starts_with('-') || value.empty() ? "must be 0 or more" : ""; }, "");

CLI::Validator within(double low, double high) {
  return {[=](const std::string& text) -> std::string {
            const double value = std::strtod(text.c_str(), nullptr);
            std::ostringstream complaint;
            complaint << "must be a number from " << low << " to " << std::setprecision(10) << high;
            return value >= low && value <= high ? "" : complaint.str();
          },
          ""};
}

Shard parseShard(const std::string& text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const std::int32_t number = neurosis::parseInteger(text.substr(0, slash)).value_or(0);
  const std::int32_t count = neurosis::parseInteger(text.substr(std::min(slash + 1, text.size()))).value_or(0);
  if (number < 1 || number > count) {
    throw CLI::ValidationError("--shard", "must be I/N, with I from 1 to N, as in 2/4");
  }
  return {static_cast<std::uint64_t>(number - 1), static_cast<std::uint64_t>(count)};
}

template <typename T>
CLI::Option* option(CLI::App& command, const char* name, const char* value, T& target, const char* help) {
  return command.add_option(name, target, help)->type_name(value);
}

// clang-format off
void defineLoader(CLI::App& command, LoaderOptions& options) {
  option(command, "--timeout", "S", options.timeout,
         "Seconds until a run is a hang, or more where a large input needs it (default: 1, more for a slow starter)")
      ->check(within(0.001, 1e6));
  option(command, "--memory", "MB", options.memoryMegabytes,
         "Resident memory above which a run is a crash (default: 2048)")->check(within(1, 1e8));
  option(command, "--refusal", "REGEX", options.refusal,
         "A trace or report with a line that matches is a refusal, not a crash");
  CLI::Option* const persistent = command.add_flag("--persistent", options.persistent,
         "Start the loader once. It reads paths from standard input, and answers each with a line: "
         "'datfuzz: loaded', 'datfuzz: refused' or 'datfuzz: crashed'");
  command.add_flag("--leaks", options.leaks,
         "A leak that a sanitizer reports is a crash")->excludes(persistent);
  command.add_flag("--compare", options.compare,
         "The loader prints what it read as .dat text; check that it is the model");
}

CLI::App* defineGenerate(CLI::App& app, GenerateOptions& options) {
  CLI::App& command = *app.add_subcommand("generate", "Write test models, with what a loader should do with each");
  option(command, "DIR", "", options.folder,
         "The folder for the models and manifest.json")->required();
  option(command, "--seed", "N", options.seed,
         "The same seed gives the same bytes (default: 0)")->check(notNegative);
  option(command, "--count", "N", options.count,
         "How many models (default: 500)")->check(within(1, 1e6));
  command.footer("Example: datfuzz generate suite --count 200");
  return &command;
}

CLI::App* defineRun(CLI::App& app, RunOptions& options) {
  CLI::App& command = *app.add_subcommand("run", "Find the inputs on which a loader fails, and reduce them");
  option(command, "--out", "DIR", options.out,
         "The campaign's folder. A run tries its failures again, then goes on where the last one stopped")->required();
  option(command, "--time", "S", options.seconds,
         "Seconds to search (default: 60, or no limit with --runs)")->check(within(0, 1e8));
  option(command, "--runs", "N", options.runs,
         "Stop after this many inputs; 0 only replays earlier failures")->check(notNegative);
  option(command, "--max-failures", "N", options.maxFailures,
         "Stop once there are this many different failures")->check(within(1, 1e6));
  option(command, "--seed", "N", options.inputs.seed,
         "The same seed gives the same inputs (default: 0)")->check(notNegative);
  command.add_option_function<std::string>("--shard",
         [&](const std::string& text) { options.inputs.shard = parseShard(text); },
         "Take only share I of N of the inputs, for several machines")->type_name("I/N");
  option(command, "--jobs", "N", options.jobs,
         "Loaders to run at once (default: one for each processor)")->check(within(1, 1024));
  option(command, "--reduce-time", "S", options.reduceSeconds,
         "Seconds to spend reducing each failure, after the search (default: 10)")->check(within(0, 1e8));
  option(command, "--corpus", "DIR", options.inputs.corpus,
         "Also try and mutate the models under this folder: your own, libFuzzer's or AFL++'s");
  option(command, "--dict", "FILE", options.inputs.dictionary,
         "Words for names and numbers, in libFuzzer's dictionary format");
  option(command, "--known", "DIR", options.known,
         "The failures that `datfuzz accept` recorded (default: known/ in the campaign's folder)");
  option(command, "--junit", "FILE", options.junit,
         "Also write a JUnit report");
  option(command, "--sarif", "FILE", options.sarif,
         "Also write a SARIF report, with the failures at the loader's source lines");
  defineLoader(command, options.loader);
  command.footer(std::string(loaderContract) + "Exit: 0 no failure, 1 failures, 2 the job could not be done.\n"
                 "Example: datfuzz run --out findings --time 10 -- ./loader @@");
  return &command;
}

CLI::App* defineReduce(CLI::App& app, ReduceOptions& options) {
  CLI::App& command = *app.add_subcommand("reduce", "Find the smallest model on which a loader fails the same way");
  option(command, "FILE", "", options.file,
         "A model on which the loader fails")->required();
  option(command, "--out", "FILE", options.out,
         "Where to write the reduced model")->required();
  option(command, "--time", "S", options.seconds,
         "Keep the smallest so far after this many seconds (default: 60)")->check(within(0, 1e8));
  defineLoader(command, options.loader);
  command.footer(std::string(loaderContract) + "Exit: 0 written, 2 the job could not be done.\n"
                 "Example: datfuzz reduce level.dat --out small.dat -- ./loader @@");
  return &command;
}

CLI::App* defineAccept(CLI::App& app, AcceptOptions& options) {
  CLI::App& command = *app.add_subcommand("accept", "Record failures as known, so that they no longer fail a run");
  option(command, "INPUT", "", options.inputs,
         "The failures' inputs, in a campaign's failures/ folder")->required();
  option(command, "--known", "DIR", options.known,
         "Where to record them (default: known/ in the campaign's folder)");
  command.footer("Example: datfuzz accept findings/failures/crash-1795c72b.dat");
  return &command;
}
// clang-format on

}  // namespace

ExitCode runCommandLine(int argc, char** argv) {
  CLI::App app("Finds the Neurosis .dat models on which your loader crashes, hangs or errs.", "datfuzz");
  app.set_version_flag("--version", "datfuzz " DATFUZZ_VERSION);
  app.footer("Start with: datfuzz run --out findings -- ./loader @@\nEach command has its own --help.");
  app.require_subcommand(0, 1);
  GenerateOptions generateOptions;
  RunOptions runOptions;
  ReduceOptions reduceOptions;
  AcceptOptions acceptOptions;
  const CLI::App* generateCommand = defineGenerate(app, generateOptions);
  const CLI::App* runCommand = defineRun(app, runOptions);
  const CLI::App* reduceCommand = defineReduce(app, reduceOptions);
  const CLI::App* acceptCommand = defineAccept(app, acceptOptions);
  // The loader's words bypass CLI11, which would read some of them as options, commands or lists.
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  runOptions.loader.command.assign(dashes == end ? end : dashes + 1, end);
  reduceOptions.loader.command = runOptions.loader.command;
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::Clean;
  } catch (const CLI::ExtrasError& error) {
    const bool lacksLoader = dashes == end && (runCommand->parsed() || reduceCommand->parsed());
    throw std::runtime_error(std::string(error.what()) + (lacksLoader ? "\nput -- before the loader's command"
                                                                      : "\nrun with --help for the usage"));
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(std::string(error.what()) + "\nrun with --help for the usage");
  }
  if (generateCommand->parsed()) {
    return generate(generateOptions);
  }
  if (runCommand->parsed()) {
    return run(runOptions);
  }
  if (reduceCommand->parsed()) {
    return reduce(reduceOptions);
  }
  if (acceptCommand->parsed()) {
    return accept(acceptOptions);
  }
  std::cerr << app.help();
  return ExitCode::Trouble;
}

}  // namespace datfuzz
