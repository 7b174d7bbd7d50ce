#include "streams.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace aggroscope::cli {
namespace {

std::atomic<int> outputError = 0;

#ifdef _WIN32

/// The C library reports a closed pipe only as EINVAL. But a pipe cannot fill up as a disk does.
bool readerHasLeft() { return GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE; }

#else

bool readerHasLeft() { return errno == EPIPE; }

#endif

}  // namespace

#ifdef _WIN32

void prepareStandardStreams() {
  // In text mode, Windows changes line ends and stops reading at a Ctrl+Z byte, which breaks UTF-16.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The code page belongs to the console, and would outlast this program.
  static const UINT usersCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(usersCodePage); });
}

bool standardOutputTakesColour() {
  const HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool standardErrorIsTerminal() { return _isatty(_fileno(stderr)) != 0; }

#else

void prepareStandardStreams() { std::signal(SIGPIPE, SIG_IGN); }

bool standardOutputTakesColour() { return isatty(STDOUT_FILENO) == 1; }

bool standardErrorIsTerminal() { return isatty(STDERR_FILENO) == 1; }

#endif

void writeStandardOutput(std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  if (!written && !readerHasLeft()) outputError = errno;
}

std::optional<std::string> standardOutputFailure() {
  if (outputError == 0) return std::nullopt;
  return std::generic_category().message(outputError);
}

}  // namespace aggroscope::cli
