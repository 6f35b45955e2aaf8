#include "commands/commands.hpp"
#include "system/runtime.hpp"

int main(int argc, char** argv) {
  neurosis::system::prepareProcess("datlint", static_cast<int>(neurosis::cli::Exit::Trouble));
  return static_cast<int>(neurosis::cli::runCommandLine(neurosis::system::programArguments(argc, argv)));
}
