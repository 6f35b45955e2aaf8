// The running program: its standard streams, environment, cores and signals.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace neurosis::system {

enum class Stream : std::uint8_t { Output = 1, Error = 2 };

/// Throws `std::system_error`.
void print(Stream stream, std::string_view text);
bool isTerminal(Stream stream);
/// Waits for standard input, and appends what has come. False at its end.
bool readInput(std::string& bytes);

/// In UTF-8, and without the program's name. Takes what `main` was given.
std::vector<std::string> programArguments(int count, char** words);

enum class Shell : std::uint8_t { Posix, GitBash, Cmd, PowerShell };

/// Where a printed command is likely to be pasted.
Shell usersShell();

/// Nothing if it is empty.
std::optional<std::string> environment(const char* name);
/// Each as `NAME=value`.
std::vector<std::string> wholeEnvironment();
unsigned usableCores();

/// Makes every fatal signal a message and this exit status: some hook runners take death by a signal for success.
void prepareProcess(const char* programName, int crashStatus);

}  // namespace neurosis::system
