#include <cstdlib>
#include <memory>
#include <thread>

#include "aggroscope/cli/platform.hpp"
#include "native/native_platform.hpp"
#include "native/watchdog.hpp"

int main(int argc, char** argv) {
  using namespace aggroscope::cli;

  const std::vector<std::string> words(argv + 1, argv + argc);
  std::optional<std::vector<std::string>> notes;
  while (true) {
    const auto watchdog = std::make_shared<Watchdog>();
    std::thread worker([words, notes, watchdog] {
      NativePlatform platform(*watchdog);
      watchdog->finish(runCommandLine(words, platform, notes));
    });

    if (const std::optional<int> status = watchdog->wait()) {
      worker.join();
      // An abandoned thread may still be running, so static objects must not be destroyed under it.
      if (notes) std::_Exit(*status);
      return *status;
    }
    worker.detach();
    if (!notes) notes.emplace();
    for (std::string& note : watchdog->takeNotes()) notes->push_back(std::move(note));
  }
}
