// The native program. The command runs on a thread of its own, so that the main thread can give up on one
// whose Lua is stuck.
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <memory>
#include <thread>

#include "aggroscope/cli/platform.hpp"
#include "native/native_platform.hpp"
#include "native/streams.hpp"
#include "native/thread_pool.hpp"
#include "native/watchdog.hpp"

namespace aggroscope::cli {
namespace {

int statusAfterOutput(int status) {
  const std::optional<std::string> failure = standardOutputFailure();
  if (!failure) return status;
  std::cerr << "aggroscope: Standard output cannot be written: " << *failure << '\n';
  return kUnusable;
}

int runProgram(const std::vector<std::string>& args) {
  prepareStandardStreams();
  std::optional<std::vector<std::string>> checkpoints;
  while (true) {
    const auto watchdog = std::make_shared<Watchdog>();
    std::thread worker([args, checkpoints, watchdog] {
      NativePlatform platform(*watchdog);
      watchdog->finish(runCommandLine(args, platform, checkpoints));
    });

    if (const std::optional<int> status = watchdog->wait()) {
      worker.join();
      // An abandoned thread may still be running, so static objects must not be destroyed under it.
      if (checkpoints || hasAbandonedWorkers()) std::_Exit(statusAfterOutput(*status));
      return statusAfterOutput(*status);
    }
    worker.detach();
    if (!checkpoints) checkpoints.emplace();
    for (std::string& checkpoint : watchdog->takeCheckpoints()) checkpoints->push_back(std::move(checkpoint));
  }
}

}  // namespace
}  // namespace aggroscope::cli

#ifdef _WIN32

// Windows gives `main` its arguments in the ANSI code page, which cannot hold every path.
int wmain(int argc, wchar_t** argv) {
  std::vector<std::string> args;
  for (int i = 1; i < argc; ++i) args.push_back(aggroscope::cli::toUtf8(std::filesystem::path(argv[i])));
  return aggroscope::cli::runProgram(args);
}

#else

int main(int argc, char** argv) { return aggroscope::cli::runProgram({argv + 1, argv + argc}); }

#endif
