#pragma once

#include <array>
#include <string>

#include "aggroscope/scenario/level.hpp"
#include "command.hpp"

namespace aggroscope::cli {

inline constexpr Option kSolidOption{"--solid", "LAYER",
                                     "A level's layer or group that is solid; may be repeated", true};
inline constexpr Option kLevelOption{"--level", "NAME",
                                     "Take this level of an LDtk project, and not its first"};
inline constexpr Option kCellOption{"--cell", "CM", "The side of a level's tile; 100 by default"};

/// Every command that has `--with` has these too.
inline constexpr std::array kLevelOptions{kSolidOption, kLevelOption, kCellOption};

/// Whether a path names a level. A pipe is judged by its name alone, since it can be read only once.
bool isLevelFile(const std::string& path, Platform& platform);

/// Reads a level as the options ask, with the files that it refers to, and prints its warnings. Throws an
/// `Error` that names the file.
scenario::LevelReading readLevel(const std::string& path, std::string_view bytes, const Arguments& arguments,
                                 Platform& platform);

/// Throws an `Error` if one of `kLevelOptions` was given, for a command that has found no level.
void refuseLevelOptions(const Arguments& arguments);

/// The `import` command, for a level.
ExitStatus printLevel(const Arguments& arguments, Platform& platform);

}  // namespace aggroscope::cli
