#pragma once

#include <optional>
#include <string>
#include <string_view>

// The three standard streams, made to behave alike on every system.
namespace aggroscope::cli {

/// Call it first. Bytes then pass through unchanged, a console shows UTF-8, and a closed pipe ends nothing.
void prepareStandardStreams();

/// Writes to standard output. A failure is kept for `standardOutputFailure`.
void writeStandardOutput(std::string_view text);

/// Why output was lost, if any was. A reader that closed the pipe, as `head` does, is no failure.
std::optional<std::string> standardOutputFailure();

/// Whether standard output is a terminal that understands colour codes.
bool standardOutputTakesColour();

bool standardErrorIsTerminal();

}  // namespace aggroscope::cli
