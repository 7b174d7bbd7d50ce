#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "aggroscope/analysis/day.hpp"

namespace aggroscope::analysis {

/// What happens in one run that a player could notice: schedules, messages, arrivals and places reached.
class Story {
 public:
  void read(const sim::World& world, sim::EventId id);

  /// Call it after each step. A parked person gets to a site without an event.
  void noteSitesReached(const sim::World& world);

  /// How this story departs from that of the full run.
  [[nodiscard]] std::vector<StoryDifference> differencesFrom(const Story& full) const;

 private:
  /// The kind, the entity's name, and what it does in words. Ids may differ between the runs.
  using Key = std::tuple<StoryDifference::Kind, std::string, std::string>;

  /// The steps at which each thing happens. The nth time in one run goes with the nth in the other.
  std::map<Key, std::vector<std::int32_t>> steps_;

  Key lastFinish_;
  std::pair<EntityId, Ticks> lastFinishDue_{EntityId::Invalid, 0};
  std::vector<Ticks> reachedUntil_;  // By entity: the end of the last schedule whose site it reached.
};

}  // namespace aggroscope::analysis
