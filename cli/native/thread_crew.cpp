#include "thread_crew.hpp"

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

/// What all workers share. An abandoned worker keeps it alive after the crew has gone.
struct Board {
  std::string brief;
  std::int32_t tasks = 0;
  std::atomic<std::int32_t> nextTask = 0;
  std::atomic<bool> stopped = false;

  std::mutex mutex;
  std::condition_variable workerEnded;
  std::vector<Crew::Result> results;
  bool hasNewlyEnded = false;
};

/// It has a cache line to itself, since its worker writes to it at every step.
struct alignas(64) Desk {
  std::atomic<std::int32_t> task = Crew::kStarting;
  std::atomic<std::int32_t> beats = 0;
  std::atomic<bool> abandoned = false;
};

void work(const std::shared_ptr<Board>& board, const std::shared_ptr<Desk>& desk) {
  const TaskRunner run = makeTaskRunner(board->brief);
  std::uint32_t beats = 0;
  const std::function<bool()> goesOn = [&] {
    desk->beats.store(static_cast<std::int32_t>(++beats), std::memory_order_relaxed);
    return !board->stopped.load(std::memory_order_relaxed) &&
           !desk->abandoned.load(std::memory_order_relaxed);
  };
  while (goesOn()) {
    const std::int32_t task = board->nextTask++;
    if (task >= board->tasks) break;
    desk->task = task;
    std::string text = run(task, goesOn);
    const std::lock_guard lock(board->mutex);
    board->results.push_back({task, std::move(text)});
  }
  const std::lock_guard lock(board->mutex);
  desk->task = Crew::kEnded;
  board->hasNewlyEnded = true;
  board->workerEnded.notify_all();
}

class ThreadCrew final : public Crew {
 public:
  ThreadCrew(std::string brief, std::int32_t tasks) {
    board_->brief = std::move(brief);
    board_->tasks = tasks;
  }

  ~ThreadCrew() override {
    board_->stopped = true;
    for (std::size_t i = 0; i < threads_.size(); ++i) {
      if (!threads_[i].joinable()) continue;
      desks_[i]->task == kEnded ? threads_[i].join() : ThreadCrew::abandon(i);
    }
  }

  void addWorker() override {
    desks_.push_back(std::make_shared<Desk>());
    threads_.emplace_back(work, board_, desks_.back());
  }

  Pulse pulseOf(std::size_t worker) override {
    const Desk& desk = *desks_[worker];
    return {desk.abandoned ? kEnded : desk.task.load(), desk.beats};
  }

  void abandon(std::size_t worker) override {
    anyWorkerAbandoned = true;
    desks_[worker]->abandoned = true;
    threads_[worker].detach();
  }

  std::vector<Result> collect() override {
    std::unique_lock lock(board_->mutex);
    // The caller learns of an end from `pulseOf`, and collects once more. That last call must not wait.
    const bool allHaveEnded =
        std::all_of(desks_.begin(), desks_.end(), [](const auto& desk) { return desk->task == kEnded; });
    board_->workerEnded.wait_for(lock, std::chrono::milliseconds(50),
                                 [&] { return allHaveEnded || board_->hasNewlyEnded; });
    board_->hasNewlyEnded = false;
    return std::exchange(board_->results, {});
  }

  void stop() override { board_->stopped = true; }

 private:
  std::shared_ptr<Board> board_ = std::make_shared<Board>();
  std::vector<std::shared_ptr<Desk>> desks_;
  std::vector<std::thread> threads_;
};

}  // namespace

std::unique_ptr<Crew> makeThreadCrew(std::string brief, std::int32_t tasks) {
  return std::make_unique<ThreadCrew>(std::move(brief), tasks);
}

bool hasAbandonedWorkers() { return anyWorkerAbandoned; }

}  // namespace aggroscope::cli
