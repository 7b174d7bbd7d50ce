#include "node_pool.hpp"

#include <emscripten/bind.h>

#include <utility>

namespace aggroscope::cli {
namespace {

class NodePool final : public WorkerPool {
 public:
  explicit NodePool(emscripten::val pool) : pool_(std::move(pool)) {}
  ~NodePool() override { pool_.call<void>("dispose"); }

  void addWorker() override { pool_.call<void>("addWorker"); }
  Heartbeat heartbeatOf(std::size_t worker) override {
    return {pool_.call<std::int32_t>("taskOf", worker), pool_.call<std::int32_t>("beatsOf", worker)};
  }
  void abandon(std::size_t worker) override { pool_.call<void>("abandon", worker); }
  void stop() override { pool_.call<void>("stop"); }

  std::vector<Result> collect() override {
    std::vector<Result> results;
    for (const emscripten::val& one :
         emscripten::vecFromJSArray<emscripten::val>(pool_.call<emscripten::val>("collect")))
      results.push_back({one["task"].as<std::int32_t>(), one["text"].as<std::string>()});
    return results;
  }

 private:
  emscripten::val pool_;
};

/// A worker's side: see pool-worker.ts.
class NodeTaskRunner {
 public:
  explicit NodeTaskRunner(const std::string& job) : run_(makeTaskRunner(job)) {}

  std::string run(std::int32_t task, const emscripten::val& shouldContinue) {
    return run_(task, [&] { return shouldContinue().isTrue(); });
  }

 private:
  TaskRunner run_;
};

}  // namespace

std::unique_ptr<WorkerPool> makeNodePool(emscripten::val pool) {
  return std::make_unique<NodePool>(std::move(pool));
}

EMSCRIPTEN_BINDINGS(aggroscope_pool) {
  emscripten::class_<NodeTaskRunner>("TaskRunner")
      .constructor<std::string>()
      .function("run", &NodeTaskRunner::run);
}

}  // namespace aggroscope::cli
