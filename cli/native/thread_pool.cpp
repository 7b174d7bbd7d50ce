#include "thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace aggroscope::cli {
namespace {

std::atomic<bool> anyWorkerAbandoned = false;

/// What all workers share. An abandoned worker keeps it alive after the pool has gone.
struct SharedState {
  std::string job;
  std::int32_t tasks = 0;
  std::atomic<std::int32_t> nextTask = 0;
  std::atomic<bool> stopped = false;

  std::mutex mutex;
  std::condition_variable workerEnded;
  std::vector<WorkerPool::Result> results;
  bool hasNewlyEnded = false;
};

/// It has a cache line to itself, since its worker writes to it at every step.
struct alignas(64) WorkerState {
  std::atomic<std::int32_t> task = WorkerPool::kStarting;
  std::atomic<std::int32_t> beats = 0;
  std::atomic<bool> abandoned = false;
};

void work(const std::shared_ptr<SharedState>& shared, const std::shared_ptr<WorkerState>& state) {
  const TaskRunner run = makeTaskRunner(shared->job);
  std::uint32_t beats = 0;
  const std::function<bool()> shouldContinue = [&] {
    state->beats.store(static_cast<std::int32_t>(++beats), std::memory_order_relaxed);
    return !shared->stopped.load(std::memory_order_relaxed) &&
           !state->abandoned.load(std::memory_order_relaxed);
  };
  while (shouldContinue()) {
    const std::int32_t task = shared->nextTask++;
    if (task >= shared->tasks) break;
    state->task = task;
    std::string text = run(task, shouldContinue);
    const std::lock_guard lock(shared->mutex);
    shared->results.push_back({task, std::move(text)});
  }
  const std::lock_guard lock(shared->mutex);
  state->task = WorkerPool::kEnded;
  shared->hasNewlyEnded = true;
  shared->workerEnded.notify_all();
}

class ThreadPool final : public WorkerPool {
 public:
  ThreadPool(std::string job, std::int32_t tasks) {
    shared_->job = std::move(job);
    shared_->tasks = tasks;
  }

  ~ThreadPool() override {
    shared_->stopped = true;
    for (std::size_t i = 0; i < threads_.size(); ++i) {
      if (!threads_[i].joinable()) continue;
      states_[i]->task == kEnded ? threads_[i].join() : ThreadPool::abandon(i);
    }
  }

  void addWorker() override {
    states_.push_back(std::make_shared<WorkerState>());
    threads_.emplace_back(work, shared_, states_.back());
  }

  Heartbeat heartbeatOf(std::size_t worker) override {
    const WorkerState& state = *states_[worker];
    return {state.abandoned ? kEnded : state.task.load(), state.beats};
  }

  void abandon(std::size_t worker) override {
    anyWorkerAbandoned = true;
    states_[worker]->abandoned = true;
    threads_[worker].detach();
  }

  std::vector<Result> collect() override {
    std::unique_lock lock(shared_->mutex);
    // The caller learns of an end from `heartbeatOf`, and collects once more. That last call must not wait.
    const bool allHaveEnded =
        std::all_of(states_.begin(), states_.end(), [](const auto& state) { return state->task == kEnded; });
    shared_->workerEnded.wait_for(lock, std::chrono::milliseconds(50),
                                  [&] { return allHaveEnded || shared_->hasNewlyEnded; });
    shared_->hasNewlyEnded = false;
    return std::exchange(shared_->results, {});
  }

  void stop() override { shared_->stopped = true; }

 private:
  std::shared_ptr<SharedState> shared_ = std::make_shared<SharedState>();
  std::vector<std::shared_ptr<WorkerState>> states_;
  std::vector<std::thread> threads_;
};

}  // namespace

std::unique_ptr<WorkerPool> makeThreadPool(std::string job, std::int32_t tasks) {
  return std::make_unique<ThreadPool>(std::move(job), tasks);
}

bool hasAbandonedWorkers() { return anyWorkerAbandoned; }

}  // namespace aggroscope::cli
