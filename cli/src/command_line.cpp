// From the program's arguments to the command that they name. CLI11 does the parsing.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <exception>
#include <new>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "command.hpp"
#include "levels.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {
namespace {

constexpr const char* kAbout =
    "Aggroscope plays scenarios against an unofficial simulation of inZOI's aggro and pseudo-simulation "
    "managers.\n";
constexpr const char* kFooter =
    "SCENARIO is a file, a folder of them, - for standard input, or a link.\n"
    "Exit status: 0 all held; 1 an expect, a check or Lua failed, or time ran out; 2 the input cannot be "
    "used.";
constexpr const char* kRecordingFooter =
    "Exit status: 0 all is well; 1 the check found a difference; 2 the input cannot be used.";

constexpr const char* kModFooter =
    "Exit status: 0 all is well; 1 a problem was found; 2 the input cannot be used.";

const char* operandOf(const Command& command) {
  return command.takesRecording ? "RECORDING" : command.takesMods ? "MOD" : "SCENARIO";
}

void addLevelOptions(Command& command) {
  const auto isWith = [](const Option& option) { return option.flag == kWithOption.flag; };
  if (std::any_of(command.options.begin(), command.options.end(), isWith))
    command.options.insert(command.options.end(), kLevelOptions.begin(), kLevelOptions.end());
}

void declare(CLI::App& app, const Command& command) {
  if (command.takesRecording) app.footer(kRecordingFooter);
  if (command.takesMods) app.footer(kModFooter);
  CLI::App* parser = app.add_subcommand(std::string(command.name), std::string(command.help));
  parser->group("Commands")->allow_extras();
  parser->add_option(operandOf(command))
      ->description(command.takesRecording ? "A recording, a log that holds one, or - for standard input"
                    : command.takesMods    ? "A mod's folder or zip"
                                           : "What to play")
      ->expected(0, -1)
      ->allow_extra_args()
      ->take_all();
  for (const Option& option : command.options) {
    const std::string flag(option.flag);
    const std::string help(option.help);
    if (option.valueName.empty()) {
      parser->add_flag(flag, help)->disable_flag_override();
    } else {
      CLI::Option* declared =
          parser->add_option(flag)->description(help)->type_name(std::string(option.valueName));
      if (option.repeats) declared->take_all();
    }
  }
}

template <class Item>
[[noreturn]] void refuseUnknown(std::string_view kind, std::string_view word, const std::vector<Item>& known,
                                std::string_view Item::*name) {
  std::vector<std::string_view> names;
  std::string list;
  for (const Item& item : known) {
    names.push_back(item.*name);
    list += concat(list.empty() ? "" : ", ", item.*name);
  }
  throw Error(concat(word.empty() ? concat("Found no ", kind) : concat("Unknown ", kind, ' ', quote(word)),
                     ". Expected one of ", list, '.', word.empty() ? "" : didYouMean(word, names),
                     "\nSee aggroscope --help."));
}

Arguments collect(const CLI::App& parser, const Command& command) {
  for (const std::string& word : parser.remaining()) {
    if (word != "--") refuseUnknown("option", word, command.options, &Option::flag);
  }
  Arguments arguments{parser.get_option(operandOf(command))->results(), {}};
  const std::size_t given = arguments.scenarios.size();
  if (command.takesRecording && given != 1) {
    throw Error(concat(command.name, ": Found ", given,
                       " recordings, but expected one file, or - for standard input."));
  }
  if (command.takesMods && given == 0)
    throw Error(
        concat(command.name, ": Found no mod. Expected a folder or a zip, such as . for this folder."));
  if (given == 0 || given > command.mostScenarios) {
    throw Error(concat(
        command.name, ": Found ", given, " scenarios, but expected ",
        given == 0 ? "a file, a folder, - or a link" : concat("at most ", command.mostScenarios), '.'));
  }
  for (const Option& option : command.options) {
    const CLI::Option* found = parser.get_option(std::string(option.flag));
    if (found->count() > 0) arguments.values[option.flag] = found->results();
  }
  return arguments;
}

/// A command to run or, with no command, a text to print: the help or the version.
struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
  std::string text;
};

/// Throws an `Error` for arguments that make no sense.
Invocation parse(const std::vector<std::string>& args, const std::vector<Command>& commands) {
  CLI::App app(kAbout, "aggroscope");
  app.footer(kFooter)->allow_extras()->allow_windows_style_options(false)->require_subcommand(0, 1);
  app.set_version_flag("--version", AGGROSCOPE_VERSION, "Print the version and exit");
  app.get_formatter()->column_width(24);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const Command& command : commands) declare(app, command);

  try {
    // CLI11 takes the arguments in reverse. `help run` is the same as `run --help`.
    std::vector<std::string> backwards(args.rbegin(), args.rend());
    if (!args.empty() && args.front() == "help") {
      backwards.pop_back();
      backwards.insert(backwards.begin(), "--help");
    }
    app.parse(backwards);
  } catch (const CLI::CallForVersion& version) {
    return {.text = concat(version.what(), '\n')};
  } catch (const CLI::CallForHelp&) {
    return {.text = app.help()};
  } catch (const CLI::ParseError& error) {
    throw Error(error.what());
  }

  const std::vector<std::string> unknown = app.remaining();
  for (const Command& command : commands) {
    const CLI::App* parser = app.get_subcommand(std::string(command.name));
    if (parser->parsed() && unknown.empty()) return {&command, collect(*parser, command), {}};
  }
  if (!unknown.empty() && (unknown.front() == "serve" || unknown.front() == "init")) {
    throw Error(concat('"', unknown.front(),
                       "\" is in the npm package, not in this native program.\nWith Node.js 20 or newer, run "
                       "\"npm install ./aggroscope-" AGGROSCOPE_VERSION ".tgz\", then \"npx aggroscope ",
                       unknown.front(),
                       "\".\nThat file comes with each release, and \"./run package\" builds it."));
  }
  refuseUnknown("command", unknown.empty() ? "" : unknown.front(), commands, &Command::name);
}

ExitStatus complain(Platform& platform, std::string_view message, ExitStatus status) {
  platform.printError("aggroscope: " + printableLines(message, "  ") + "\n");
  return status;
}

}  // namespace

int runCommandLine(const std::vector<std::string>& args, Platform& platform,
                   const std::optional<std::vector<std::string>>& checkpoints) try {
  std::vector<Command> commands = {runCommand(),    lintCommand(),  explainCommand(), compareCommand(),
                                   shrinkCommand(), sweepCommand(), huntCommand(),    checkCommand(),
                                   importCommand(), linkCommand(),  exportCommand()};
  std::for_each(commands.begin(), commands.end(), addLevelOptions);
  const auto [command, arguments, text] = parse(args, commands);
  if (command == nullptr) {
    platform.print(text);
    return kPassed;
  }
  if (!checkpoints) {
    checkOutputs(*command, arguments, platform);
    return command->run(arguments, platform);
  }
  if (command->resume != nullptr) return command->resume(arguments, platform, *checkpoints);
  return complain(platform, timeRanOut(arguments), kFailed);
} catch (const std::bad_alloc&) {
  return complain(platform, "Out of memory.", kUnusable);
} catch (const std::exception& error) {
  return complain(platform, error.what(), kUnusable);
}

}  // namespace aggroscope::cli
