#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::inspect {

/// Gives one entity's aggro totals at every step up to the horizon. It remembers the last entity that it was
/// asked about, so a later call reads only the steps that are new.
///
/// The totals come from the logs of the keyframes. A stretch that those do not explain, as after a `Load`, is
/// played again, and the run then seeks back to where it was.
class Plotter {
 public:
  /// The run must outlive the plotter.
  explicit Plotter(scenario::Simulation& run) : run_(run) {}

  Value plot(EntityId entity);

 private:
  /// By target. One without an entry is left out.
  using Totals = std::map<EntityId, std::int64_t>;

  struct Change {
    std::int32_t step = 0;
    std::int64_t total = 0;
  };

  struct History {
    EntityId source = EntityId::Invalid;
    std::int64_t revision = 0;
    std::int32_t through = -1;  ///< The last step that it covers.
    Totals totals{};            ///< At that step.
    std::map<EntityId, std::vector<Change>> changes{};
    std::vector<sim::Event> marks{};
  };

  bool readLog(const sim::WorldState& state, const aggro::Manager::State* aggro, std::int32_t through);
  void replay(std::int32_t through);
  void record(std::int32_t step, const Totals& totals);
  void mark(const sim::Event& event);
  [[nodiscard]] std::vector<EntityId> targetsToShow() const;

  scenario::Simulation& run_;
  History history_;
};

}  // namespace aggroscope::inspect
