#include "watchdog.hpp"

#include <chrono>
#include <utility>

namespace aggroscope::cli {

std::unique_lock<std::mutex> Watchdog::lockUnlessAbandoned() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !abandoned_; });
  return lock;
}

void Watchdog::watch(double seconds) {
  const auto lock = lockUnlessAbandoned();
  seconds_ = seconds;
  progressed_ = true;
}

void Watchdog::progress() {
  progressed_.store(true, std::memory_order_relaxed);
  if (abandoned_.load(std::memory_order_relaxed)) lockUnlessAbandoned();
}

void Watchdog::keepCheckpoint(std::string checkpoint) {
  const auto lock = lockUnlessAbandoned();
  checkpoints_.push_back(std::move(checkpoint));
}

void Watchdog::finish(int status) {
  const auto lock = lockUnlessAbandoned();
  status_ = status;
  changed_.notify_all();
}

std::optional<int> Watchdog::wait() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kPollInterval(50);

  std::unique_lock lock(mutex_);
  Clock::time_point lastProgress = Clock::now();
  while (!changed_.wait_for(lock, kPollInterval, [this] { return status_.has_value(); })) {
    if (progressed_.exchange(false) || seconds_ == 0) {
      lastProgress = Clock::now();
    } else if (std::chrono::duration<double>(Clock::now() - lastProgress).count() >= seconds_) {
      abandoned_ = true;
      break;
    }
  }
  return status_;
}

std::vector<std::string> Watchdog::takeCheckpoints() {
  const std::lock_guard lock(mutex_);
  return std::move(checkpoints_);
}

}  // namespace aggroscope::cli
