#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"
#include "aggroscope/sim/event_filter.hpp"
#include "aggroscope/sim/triggers.hpp"

namespace aggroscope::scenario {

/// Makes a scenario's calls that wait for an event (N14). Whatever a replay needs is in the world's
/// `TriggerState`: this holds only the filters, and the results to report.
///
/// Triggers run before a step's other calls, and again after each of them. So a call that is added at the end
/// of a step does the same at once as it will in a replay.
class Triggers {
 public:
  struct Run {
    std::int32_t step = 0;
    std::size_t callsBefore = 0;  ///< How many of the scenario's other calls had been made.
    CallResult result;
  };

  /// It takes the triggers among the calls.
  explicit Triggers(std::span<const Call> calls);

  [[nodiscard]] std::size_t size() const { return all_.size(); }

  /// Runs those whose wait is over, and those that the step's systems have set off.
  void beginStep(sim::World& world, std::size_t callsBefore);

  /// Runs those that the events since the last look have set off.
  void catchUp(sim::World& world, std::size_t callsBefore);

  /// The trigger's first run that failed, or else its first run. Null if it has not run.
  [[nodiscard]] const Run* runToReport(std::size_t trigger) const;

  /// Forgets the runs that came after that many calls, or after that step.
  void forgetAfter(std::size_t calls, std::int32_t step);

 private:
  using Waiting = sim::TriggerState::Waiting;

  struct Trigger {
    Call call;
    sim::EventFilter filter;
    std::string key;
    std::optional<Run> first{};
    std::optional<Run> firstFailed{};
  };

  void findCandidates(const sim::Event& event, const sim::Roster& roster,
                      std::vector<std::size_t>& found) const;
  std::vector<Waiting> readLog(sim::World& world);
  void run(sim::World& world, const Waiting& due, std::size_t callsBefore);

  std::vector<Trigger> all_;
  std::map<std::string, std::size_t> byKey_;
  // An event is tried only on the triggers that ask for one of its two names, or for no name.
  std::multimap<std::uint64_t, std::size_t> byName_;
  std::vector<std::size_t> forAnyone_;
  sim::EventId nextEvent_ = 0;
};

}  // namespace aggroscope::scenario
