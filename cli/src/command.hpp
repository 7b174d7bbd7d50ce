#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/cli/platform.hpp"

namespace aggroscope::cli {

struct Option {
  std::string_view flag;
  std::string_view valueName;  ///< Empty for a switch.
  std::string_view help;
  bool repeats = false;
  bool writes = false;  ///< Its value is a file that the command writes. See `checkOutputs`.
};

inline constexpr Option kModOption{"--mod", "DIR",
                                   "Load a mod's folder or zip too; may be given more than once", true};
inline constexpr Option kDefsOption{"--defs", "DIR",
                                    "Check mods against the game's definitions in this folder", true};
inline constexpr Option kWithOption{"--with", "FILE",
                                    "Lay this file's settings, tables and plan, an export from the game or a "
                                    "level underneath; may be repeated",
                                    true};
inline constexpr Option kJunitOption{
    .flag = "--junit", .valueName = "FILE", .help = "Write the results as JUnit XML", .writes = true};
inline constexpr Option kSeedOption{"--seed", "N", "Use this seed in place of the scenario's"};
inline constexpr Option kSetOption{
    "--set", "PATH=VALUE", "Change a setting, Thief.speed or what a patch query selects; may be repeated",
    true};
inline constexpr Option kBaseOption{"--base", "URL",
                                    "The inspector's address; by default " AGGROSCOPE_LINK_BASE};
inline constexpr Option kStepsOption{"--steps", "N",
                                     "Run so many steps, but never fewer than the last call needs"};
inline constexpr Option kJsonOption{"--json", "", "Print one line of JSON for each scenario"};
inline constexpr Option kTimeoutOption{"--timeout", "SECONDS",
                                       "Give up after so long without progress; 60 by default, 0 for never"};

/// What the user typed after a command's name. Reading an unusable value throws an `Error`.
struct Arguments {
  std::vector<std::string> scenarios;
  std::map<std::string_view, std::vector<std::string>> values;  ///< By flag, for the options that were given.

  [[nodiscard]] bool has(const Option& option) const { return values.contains(option.flag); }
  [[nodiscard]] std::vector<std::string> texts(const Option& option) const;
  [[nodiscard]] std::optional<std::string> text(const Option& option) const;
  /// A whole number from 0 to `most`.
  [[nodiscard]] std::optional<int> count(const Option& option, int most) const;
  [[nodiscard]] double timeoutSeconds() const;
  [[nodiscard]] std::optional<std::int64_t> seed() const;
};

/// A subcommand, such as `run`. To add one, write a function that gives its Command, and list it in
/// command_line.cpp.
struct Command {
  std::string_view name;
  std::string_view help;
  std::size_t mostScenarios = 1;
  std::vector<Option> options;
  /// Gives the exit status. An `Error` that it throws is printed, and means `kUnusable`.
  ExitStatus (*run)(const Arguments&, Platform&) = nullptr;
  /// Called in place of `run` after a timeout, with the checkpoints that it gave to
  /// `Platform::keepCheckpoint`. A command without one fails at a timeout.
  ExitStatus (*resume)(const Arguments&, Platform&, std::vector<std::string> checkpoints) = nullptr;
  /// Its one argument is a recording, and not a scenario.
  bool takesRecording = false;
  /// Its arguments are mods, and not scenarios.
  bool takesMods = false;
};

Command runCommand();
Command lintCommand();
Command linkCommand();
Command exportCommand();
Command explainCommand();
Command compareCommand();
Command shrinkCommand();
Command checkCommand();
Command importCommand();
Command sweepCommand();
Command huntCommand();

/// Throws an `Error` if a file that the command would write (see `Option::writes`) is one of its inputs, one
/// of its other outputs, or any scenario, save, link or file of a mod. It runs before every command.
///
/// The files that are not inputs matter as much: in `run --junit tests/*.json`, the shell makes the first
/// scenario the option's value.
void checkOutputs(const Command& command, const Arguments& arguments, Platform& platform);

/// Applies `--timeout` for as long as it lives. The thread may be abandoned meanwhile, so it must not print
/// or write until this is destroyed.
class TimeoutGuard {
 public:
  TimeoutGuard(const Arguments& arguments, Platform& platform) : platform_(platform) {
    platform_.watch(arguments.timeoutSeconds());
  }
  TimeoutGuard(const TimeoutGuard&) = delete;
  TimeoutGuard& operator=(const TimeoutGuard&) = delete;
  ~TimeoutGuard() { platform_.watch(0); }

 private:
  Platform& platform_;
};

/// What to tell the user after a timeout.
std::string timeRanOut(const Arguments& arguments);

}  // namespace aggroscope::cli
