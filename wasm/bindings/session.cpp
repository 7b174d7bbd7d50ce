#include "session.hpp"

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/lua/debugger.hpp"
#include "aggroscope/sim/view.hpp"
#include "lint.hpp"

namespace aggroscope::wasm {
namespace {

constexpr sim::Rules kSteps{.min = 0, .max = limits::kSteps, .required = true};

}  // namespace

std::size_t keyframeBudgetOf(const Request& opening) {
  constexpr sim::Rules kBytes{.min = 0, .max = 1 << 30};
  return static_cast<std::size_t>(
      opening.get("keyframeBudget", std::int32_t{scenario::kKeyframeBudget}, kBytes));
}

Session::Session(const Request& opening)
    : run(scenarioToPlay(opening),
          findings.watching({.scripts = scriptsFor(opening), .keyframeBudget = keyframeBudgetOf(opening)})) {}

Session::Session(scenario::Scenario scenario, scenario::SimulationOptions options)
    : run(std::move(scenario), std::move(options)) {}

Answer Session::answer(const Request& request) {
  const std::string_view name = request.name;
  if (name == "currentStep") return Value(run.currentStep());
  if (name == "toScenario") return scenario::toValue(run.scenario());
  if (name == "call") return run.call(request.text("name"), request.get("args", Value::List()));
  if (name == "seek") {
    return Value(run.seekTowards(request.get("step", 0, kSteps), request.get("limit", limits::kSteps)));
  }
  if (name == "step") {
    run.seek(run.currentStep() + request.get("count", 0, kSteps));
    return {};
  }
  if (name == "explain") {
    const auto lookAhead = request.get("lookAhead", std::optional<std::int32_t>(), {.min = 0});
    return inspect::toValue(analysis::explain(run, entity(request, "entity"), {lookAhead}));
  }
  if (name == "watch") return sim::toView(lua::watch(run, request.text("expression")));
  if (name == "replace") {
    run.replace(scenarioToPlay(request));
    return {};
  }
  return answerForInspector(*this, request);
}

EntityId Session::entity(const Request& request, std::string_view key) const {
  return request.get(key, EntityId::Invalid, {}, &run.world().roster());
}

}  // namespace aggroscope::wasm
