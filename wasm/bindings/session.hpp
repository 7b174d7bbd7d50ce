#pragma once

#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/inspect/event_browser.hpp"
#include "aggroscope/inspect/plotter.hpp"
#include "request.hpp"

namespace aggroscope::wasm {

/// One simulation of the JS API.
struct Session {
  /// The attachment is the scenario.
  explicit Session(const Request& opening);
  Session(scenario::Scenario scenario, scenario::SimulationOptions options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  Answer answer(const Request& request);

  /// An entity argument, by name or id. Invalid if it is missing or null.
  [[nodiscard]] EntityId entity(const Request& request, std::string_view key) const;

  analysis::Findings findings;
  scenario::Simulation run;
  inspect::EventBrowser events{run};
  inspect::Plotter plots{run};
};

std::size_t keyframeBudgetOf(const Request& opening);

}  // namespace aggroscope::wasm
