#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace aggroscope::cli {

/// A command to run or, with no command, a text to print: the help or the version.
struct Request {
  const Command* command = nullptr;
  Arguments arguments;
  std::string text;
};

/// Throws an `Error` for words that make no sense.
Request parseWords(const std::vector<std::string>& words, const std::vector<Command>& commands);

}  // namespace aggroscope::cli
