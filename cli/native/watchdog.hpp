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
  /// For the working thread. Once that is abandoned these never return, so it can print nothing more.
  void watch(double seconds);
  void progress();
  void keepNote(std::string note);
  void finish(int status);

  /// For the watching thread: the status given to `finish`, or nothing if the work stalled and is abandoned.
  std::optional<int> wait();
  std::vector<std::string> takeNotes();

 private:
  std::unique_lock<std::mutex> lockUnlessAbandoned();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> progressed_ = false;
  std::atomic<bool> abandoned_ = false;
  double seconds_ = 0;
  std::optional<int> status_;
  std::vector<std::string> notes_;
};

}  // namespace aggroscope::cli
