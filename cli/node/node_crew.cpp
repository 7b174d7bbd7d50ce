#include "node_crew.hpp"

#include <emscripten/bind.h>

#include <utility>

namespace aggroscope::cli {
namespace {

class NodeCrew final : public Crew {
 public:
  explicit NodeCrew(emscripten::val crew) : crew_(std::move(crew)) {}
  ~NodeCrew() override { crew_.call<void>("dispose"); }

  void addWorker() override { crew_.call<void>("addWorker"); }
  Pulse pulseOf(std::size_t worker) override {
    return {crew_.call<std::int32_t>("taskOf", worker), crew_.call<std::int32_t>("beatsOf", worker)};
  }
  void abandon(std::size_t worker) override { crew_.call<void>("abandon", worker); }
  void stop() override { crew_.call<void>("stop"); }

  std::vector<Result> collect() override {
    std::vector<Result> results;
    for (const emscripten::val& one :
         emscripten::vecFromJSArray<emscripten::val>(crew_.call<emscripten::val>("collect")))
      results.push_back({one["task"].as<std::int32_t>(), one["text"].as<std::string>()});
    return results;
  }

 private:
  emscripten::val crew_;
};

/// A worker's side: see crew-worker.ts.
class NodeTaskRunner {
 public:
  explicit NodeTaskRunner(const std::string& brief) : run_(makeTaskRunner(brief)) {}

  std::string run(std::int32_t task, const emscripten::val& goesOn) {
    return run_(task, [&] { return goesOn().isTrue(); });
  }

 private:
  TaskRunner run_;
};

}  // namespace

std::unique_ptr<Crew> makeNodeCrew(emscripten::val crew) {
  return std::make_unique<NodeCrew>(std::move(crew));
}

EMSCRIPTEN_BINDINGS(aggroscope_crew) {
  emscripten::class_<NodeTaskRunner>("TaskRunner")
      .constructor<std::string>()
      .function("run", &NodeTaskRunner::run);
}

}  // namespace aggroscope::cli
