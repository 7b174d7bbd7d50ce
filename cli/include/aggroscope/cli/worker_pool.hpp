#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Work on several cores. Node's workers share no objects, so work and results cross as text.
namespace aggroscope::cli {

/// Does one numbered task and gives its result. It calls `shouldContinue` often, to show that it is alive,
/// and may cut its work short once that gives false. It throws nothing.
using TaskRunner = std::function<std::string(std::int32_t task, const std::function<bool()>& shouldContinue)>;

/// Each worker calls this once, on its own thread, with the job that the pool was started with.
TaskRunner makeTaskRunner(std::string_view job);

/// Workers on threads of their own. Each takes the lowest task that none has taken, until none is left.
/// Destroying the pool stops it.
class WorkerPool {
 public:
  static constexpr std::int32_t kStarting = -1;
  static constexpr std::int32_t kEnded = -2;

  struct Heartbeat {
    std::int32_t task = kStarting;  ///< The one in hand, or one of the two constants above.
    std::int32_t beats = 0;         ///< Changes whenever the worker makes progress.

    friend bool operator==(const Heartbeat&, const Heartbeat&) = default;
  };

  struct Result {
    std::int32_t task = 0;
    std::string text;  ///< Empty if the worker crashed.
  };

  virtual ~WorkerPool() = default;

  /// Workers are numbered from 0, in the order in which they were added.
  virtual void addWorker() = 0;
  virtual Heartbeat heartbeatOf(std::size_t worker) = 0;

  /// Gives up on a worker that is stuck. It counts as ended from then on.
  virtual void abandon(std::size_t worker) = 0;

  /// Waits a moment, and gives the results that have come in. A worker's results come before it has ended.
  virtual std::vector<Result> collect() = 0;

  /// No further task is taken, and `shouldContinue` gives false to those in hand.
  virtual void stop() = 0;
};

}  // namespace aggroscope::cli
