#include "session.hpp"

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/lua/debugger.hpp"
#include "aggroscope/sim/view.hpp"
#include "lint.hpp"

namespace aggroscope::wasm {
namespace {

constexpr sim::Rules kSteps{.min = 0, .max = limits::kSteps, .required = true};

Answer seek(Session& session, const Request& request) {
  return Value(session.run.seekTowards(request.get("step", 0, kSteps), request.get("limit", limits::kSteps)));
}

Answer step(Session& session, const Request& request) {
  session.run.seek(session.run.currentStep() + request.get("count", 0, kSteps));
  return {};
}

Answer explain(Session& session, const Request& request) {
  const auto lookAhead = request.get("lookAhead", std::optional<std::int32_t>(), {.min = 0});
  return inspect::toValue(analysis::explain(session.run, session.entity(request, "entity"), {lookAhead}));
}

Answer replace(Session& session, const Request& request) {
  session.run.replace(scenarioToPlay(request.attachment));
  return {};
}

const Requests<Session> kSessionRequests{
    {"currentStep", [](Session& s, const Request&) -> Answer { return Value(s.run.currentStep()); }},
    {"toScenario", [](Session& s, const Request&) -> Answer { return scenario::toValue(s.run.scenario()); }},
    {"call",
     [](Session& s, const Request& r) -> Answer {
       return s.run.call(r.text("name"), r.get("args", Value::List()));
     }},
    {"watch",
     [](Session& s, const Request& r) -> Answer {
       return sim::toView(lua::watch(s.run, r.text("expression")));
     }},
    {"seek", seek},
    {"step", step},
    {"explain", explain},
    {"replace", replace},
};

}  // namespace

std::size_t keyframeBudgetOf(const Request& opening) {
  constexpr sim::Rules kBytes{.min = 0, .max = 1 << 30};
  return static_cast<std::size_t>(
      opening.get("keyframeBudget", std::int32_t{scenario::kKeyframeBudget}, kBytes));
}

Session::Session(const Request& opening)
    : run(scenarioToPlay(opening.attachment),
          findings.watching({.scripts = scriptsFor(opening), .keyframeBudget = keyframeBudgetOf(opening)})) {}

Session::Session(scenario::Scenario scenario, scenario::SimulationOptions options)
    : run(std::move(scenario), std::move(options)) {}

Answer Session::answer(const Request& request) { return Requests<Session>::answer(*this, request); }

EntityId Session::entity(const Request& request, std::string_view key) const {
  return request.get(key, EntityId::Invalid, {}, &run.world().roster());
}

}  // namespace aggroscope::wasm
