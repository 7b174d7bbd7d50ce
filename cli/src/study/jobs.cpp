#include "jobs.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/lua/tracing.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/view.hpp"

namespace aggroscope::cli {
namespace {

constexpr int kMaxJobs = 256;

/// Natively each stuck run keeps a thread spinning, so the work is given up after so many.
constexpr int kMaxStuckTasks = 32;

std::int64_t integerIn(const Value& job, std::string_view key) {
  return static_cast<std::int64_t>(job.find(key)->number().value_or(0));
}

Value definitionFilesOf(const scenario::Scenario& scenario) {
  Value::Object files;
  if (!scenario.definitions) return files;
  for (const auto& [path, text] : scenario.definitions->files()) files.push_back({path, text});
  return files;
}

std::shared_ptr<const scenario::GameApi> definitionsIn(const Value& job) {
  scenario::Files files;
  for (const auto& [path, text] : *job.find("definitions")->as<Value::Object>())
    files.push_back({path, *text.as<std::string>()});
  return files.empty() ? nullptr : scenario::GameApi::withDefinitions(files);
}

TaskRunner sweepRunner(const Value& job) {
  const auto sweep = std::make_shared<study::Sweep>(study::Sweep::fromDefinition(*job.find("sweep")));
  sweep->useDefinitions(definitionsIn(job));
  const study::Shard shard{integerIn(job, "shard"), integerIn(job, "shards")};
  return [sweep, shard](std::int32_t task, const std::function<bool()>& shouldContinue) {
    return sweep->toLine(sweep->play(shard.run(task), lua::makeHost, [&] { shouldContinue(); }));
  };
}

TaskRunner huntRunner(const Value& job) {
  study::HuntOptions options{lua::reportingLines, *job.find("keep")->as<std::string>()};
  sim::Decoder().read(*job.find("modFiles"), options.modFiles);
  scenario::Scenario hunted = scenario::readScenario(*job.find("hunt")).valueOrThrow();
  hunted.definitions = definitionsIn(job);
  const auto hunter = std::make_shared<study::Hunter>(std::move(hunted), std::move(options));
  return [hunter, firstSeed = integerIn(job, "firstSeed")](std::int32_t task,
                                                           const std::function<bool()>& shouldContinue) {
    try {
      return scenario::toJson(sim::toView(hunter->search(firstSeed + task, shouldContinue)));
    } catch (const Error& error) {
      return scenario::toJson(Value::Object{{"error", error.what()}});
    }
  };
}

/// Notices workers that have stopped making progress.
class Supervisor {
 public:
  Supervisor(WorkerPool& pool, Platform& platform, double timeout)
      : pool_(pool), platform_(platform), timeout_(timeout) {}

  void spawn() {
    pool_.addWorker();
    lastSeen_.push_back({{}, platform_.now()});
  }

  /// Replaces the workers that are stuck, and gives the tasks that they had in hand.
  std::vector<std::int32_t> replaceStuckWorkers() {
    std::vector<std::int32_t> lost;
    allHaveEnded_ = true;
    for (std::size_t worker = 0; worker < lastSeen_.size(); ++worker) {
      const WorkerPool::Heartbeat heartbeat = pool_.heartbeatOf(worker);
      if (heartbeat.task == WorkerPool::kEnded) continue;
      allHaveEnded_ = false;
      if (heartbeat != lastSeen_[worker].heartbeat) lastSeen_[worker] = {heartbeat, platform_.now()};
      if (timeout_ == 0 || heartbeat.task == WorkerPool::kStarting ||
          platform_.now() - lastSeen_[worker].time < timeout_)
        continue;
      pool_.abandon(worker);
      lost.push_back(heartbeat.task);
      spawn();
    }
    return lost;
  }

  /// As of the last `replaceStuckWorkers`.
  [[nodiscard]] bool allHaveEnded() const { return allHaveEnded_; }

 private:
  struct LastHeartbeat {
    WorkerPool::Heartbeat heartbeat;
    double time = 0;
  };

  WorkerPool& pool_;
  Platform& platform_;
  double timeout_;
  std::vector<LastHeartbeat> lastSeen_;
  bool allHaveEnded_ = false;
};

std::string timeLeft(double seconds) {
  if (seconds < 100) return concat(std::ceil(seconds), " s");
  return seconds < 6000 ? concat(std::round(seconds / 60), " min") : concat(std::round(seconds / 3600), " h");
}

}  // namespace

Seeds::Seeds(const Arguments& arguments)
    : count(arguments.count(kSeedsOption, study::kMaxRuns).value_or(study::kDefaultSeeds)),
      first(arguments.seed().value_or(1)) {
  if (count == 0) throw Error("--seeds: Expected at least 1, but found 0.");
}

void checkJobOptions(const Arguments& arguments) {
  static_cast<void>(arguments.count(kJobsOption, kMaxJobs));
  static_cast<void>(arguments.timeoutSeconds());
}

std::string sweepJob(const study::Sweep& sweep, study::Shard shard) {
  return scenario::toJson(Value::Object{{"sweep", sweep.definition()},
                                        {"shard", shard.index},
                                        {"shards", shard.count},
                                        {"definitions", definitionFilesOf(sweep.scenario())}});
}

std::string huntJob(const scenario::Scenario& scenario, std::int64_t firstSeed,
                    const study::HuntOptions& options) {
  return scenario::toJson(Value::Object{{"hunt", toValue(scenario)},
                                        {"firstSeed", firstSeed},
                                        {"keep", options.keep},
                                        {"definitions", definitionFilesOf(scenario)},
                                        {"modFiles", sim::encode(options.modFiles)}});
}

TaskRunner makeTaskRunner(std::string_view job) {
  // It is built inside the first task, so that a failure there too is one task's and not the program's.
  return [job = std::string(job), runner = TaskRunner()](
             std::int32_t task, const std::function<bool()>& shouldContinue) mutable {
    try {
      if (!runner) {
        const Value parsed = scenario::parseJson(job).valueOrThrow();
        runner = parsed.find("sweep") != nullptr ? sweepRunner(parsed) : huntRunner(parsed);
      }
      return runner(task, shouldContinue);
    } catch (const std::exception&) {
      return std::string();
    }
  };
}

void runJobs(const Arguments& arguments, Platform& platform, std::string job, std::int32_t tasks,
             const JobListener& listener) {
  const int asked = arguments.count(kJobsOption, kMaxJobs).value_or(0);
  const std::unique_ptr<WorkerPool> pool = platform.makeWorkerPool(std::move(job), tasks);
  Supervisor supervisor(*pool, platform, arguments.timeoutSeconds());
  for (int i = 0; i < std::min(asked > 0 ? asked : platform.coreCount(), tasks); ++i) supervisor.spawn();

  std::map<std::int32_t, std::optional<std::string>>
      waiting;  // For the tasks before them. A stuck one has none.
  std::int32_t next = 0;
  int stuck = 0;
  bool wasStopped = false;
  while (!supervisor.allHaveEnded()) {
    for (const std::int32_t task : supervisor.replaceStuckWorkers()) {
      waiting.emplace(task, std::nullopt);
      if (++stuck == kMaxStuckTasks) pool->stop();
    }
    for (WorkerPool::Result& result : pool->collect()) waiting.emplace(result.task, std::move(result.text));
    for (; !waiting.empty() && waiting.begin()->first <= next; waiting.erase(waiting.begin())) {
      const auto& [task, text] = *waiting.begin();
      if (task < next) continue;  // An abandoned worker has finished after all.
      listener.onResult(next++, text.value_or(""),
                        !text           ? timeRanOut(arguments)
                        : text->empty() ? "The engine crashed or ran out of memory."
                                        : "");
    }
    wasStopped = !listener.shouldContinue() || wasStopped;
    if (wasStopped) pool->stop();
  }
  if (next == tasks || wasStopped) return;
  throw Error(stuck >= kMaxStuckTasks
                  ? concat("Gave up after ", stuck, " runs got stuck. ", timeRanOut(arguments))
                  : concat("The workers ended after ", next, " of ", tasks, " tasks."));
}

void ProgressBar::show(double share, std::string_view detail) {
  constexpr std::size_t kWidth = 24;
  const double elapsed = platform_.now() - start_;
  if (!platform_.showsProgress() || elapsed < 0.25) return;
  const auto filled = static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * kWidth);
  std::string line =
      concat('[', std::string(filled, '#'), std::string(kWidth - filled, '.'), "] ", detail,
             share > 0 && share < 1 ? concat(", ", timeLeft(elapsed * (1 - share) / share), " left") : "");
  line.resize(std::max(line.size(), shown_.size()), ' ');
  if (line != shown_) platform_.printError('\r' + line);
  shown_ = std::move(line);
}

void ProgressBar::clear() {
  if (!shown_.empty()) platform_.printError(concat('\r', std::string(shown_.size(), ' '), '\r'));
  shown_.clear();
}

}  // namespace aggroscope::cli
