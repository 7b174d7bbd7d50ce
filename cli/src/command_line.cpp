#include <exception>
#include <new>

#include "aggroscope/cli/platform.hpp"
#include "command.hpp"
#include "outputs.hpp"
#include "parse_words.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {
namespace {

Status complain(Platform& platform, std::string_view message, Status status) {
  platform.printError("aggroscope: " + printableLines(message, "  ") + "\n");
  return status;
}

}  // namespace

int runCommandLine(const std::vector<std::string>& words, Platform& platform,
                   const std::optional<std::vector<std::string>>& notes) try {
  const std::vector<Command> commands = {runCommand(),    explainCommand(), compareCommand(),
                                         shrinkCommand(), sweepCommand(),   huntCommand(),
                                         checkCommand(),  importCommand(),  linkCommand()};
  const auto [command, arguments, text] = parseWords(words, commands);
  if (command == nullptr) {
    platform.print(text);
    return kPassed;
  }
  if (!notes) {
    checkOutputs(*command, arguments, platform);
    return command->run(arguments, platform);
  }
  if (command->resume != nullptr) return command->resume(arguments, platform, *notes);
  return complain(platform, timeRanOut(arguments), kFailed);
} catch (const std::bad_alloc&) {
  return complain(platform, "Out of memory.", kUnusable);
} catch (const std::exception& error) {
  return complain(platform, error.what(), kUnusable);
}

}  // namespace aggroscope::cli
