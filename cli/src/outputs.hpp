#pragma once

#include "command.hpp"

namespace aggroscope::cli {

/// Throws an `Error` if a file that the command would write (see `Option::writes`) is one of its inputs, one
/// of its other outputs, or any scenario, save, link or file of a mod. It runs before every command.
///
/// The files that are not inputs matter as much: in `run --junit tests/*.json`, the shell makes the first
/// scenario the option's value.
void checkOutputs(const Command& command, const Arguments& arguments, Platform& platform);

}  // namespace aggroscope::cli
