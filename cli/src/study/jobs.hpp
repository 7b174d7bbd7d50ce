#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "../command.hpp"
#include "aggroscope/study/hunt.hpp"
#include "aggroscope/study/sweep.hpp"

// Shares the runs of a sweep, or the seeds of a hunt, among the machine's cores.
namespace aggroscope::cli {

inline constexpr Option kJobsOption{"--jobs", "N",
                                    "How many runs to play at once; by default one for each core"};
inline constexpr Option kSeedsOption{"--seeds", "N", "How many seeds to try; 100 by default"};

/// How many seeds `--seeds` asks for, and the first of them, which `--seed` may move.
struct Seeds {
  explicit Seeds(const Arguments& arguments);

  std::int32_t count;
  std::int64_t first;
};

/// Throws `Error` if `--jobs` or `--timeout` will not do. Call it before any file is written.
void checkJobOptions(const Arguments& arguments);

/// Task N is the shard's Nth run, and its result is the run's line.
std::string sweepJob(const study::Sweep& sweep, study::Shard shard);

/// Task N is the round of the Nth seed, and its result is a `study::HuntRound` or `{"error": ...}`.
std::string huntJob(const scenario::Scenario& scenario, std::int64_t firstSeed,
                    const study::HuntOptions& options);

struct JobListener {
  /// Gets each task's result, in order of task. A task without a result has `failure` instead.
  std::function<void(std::int32_t task, const std::string& result, const std::string& failure)> onResult;

  /// Called after each batch of results, and many times a second. False stops the work: the tasks in hand are
  /// still delivered.
  std::function<bool()> shouldContinue;
};

/// Works through the tasks with `--jobs` workers. One that makes no progress for `--timeout` is replaced.
void runJobs(const Arguments& arguments, Platform& platform, std::string job, std::int32_t tasks,
             const JobListener& listener);

/// A line on a terminal that shows how far the work has got. Elsewhere it prints nothing.
class ProgressBar {
 public:
  explicit ProgressBar(Platform& platform) : platform_(platform), start_(platform.now()) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// `share` is from 0 to 1.
  void show(double share, std::string_view detail);

  /// Call it before printing anything else.
  void clear();

 private:
  Platform& platform_;
  double start_;
  std::string shown_;
};

}  // namespace aggroscope::cli
