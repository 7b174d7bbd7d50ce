#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace aggroscope::cli {

/// Lets one thread notice that another has stopped making progress. It serves one working thread.
class Watchdog {
 public:
  /// The working thread calls these. Once it is abandoned they block for ever, so it prints nothing more.
  void watch(double seconds);
  void progress();
  void keepCheckpoint(std::string checkpoint);
  void finish(int status);

  /// The watching thread calls these. `wait` returns the status that was given to `finish`, or nothing if the
  /// work has stalled and is now abandoned.
  std::optional<int> wait();
  std::vector<std::string> takeCheckpoints();

 private:
  std::unique_lock<std::mutex> lockUnlessAbandoned();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> progressed_ = false;
  std::atomic<bool> abandoned_ = false;
  double seconds_ = 0;
  std::optional<int> status_;
  std::vector<std::string> checkpoints_;
};

}  // namespace aggroscope::cli
