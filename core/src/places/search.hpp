#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "floor.hpp"

namespace aggroscope::places {

/// An A* search backwards from one goal over a floor's corners. It can go on for another start, and keeps the
/// corners that it has settled, so a crowd shares its work.
///
/// Costs are exact, and a tie goes to the corner with the lower index. So a path does not depend on which
/// starts were asked about before it.
class Search {
 public:
  [[nodiscard]] bool leadsTo(const Floor& floor, const Spot& goal) const {
    return floor_ == &floor && goal_ == goal;
  }

  void restart(Floor& floor, const Spot& goal);

  /// Drops the search if it is on this floor, whose doors are about to change.
  void forget(const Floor& floor) {
    if (floor_ == &floor) floor_ = nullptr;
  }

  /// The cost and the first corner of the best way from a spot that turns at any. If there is none, the corner
  /// is `kNothing`.
  std::pair<Cost, VertexIndex> bestWayFrom(const Spot& start);

  /// Appends the corners of the shortest path from a spot of the goal's region that cannot see the goal.
  void appendCorners(const Spot& start, std::vector<Vec2>& points);

  /// Asserts that the open list is a heap of all unsettled corners, and that costs fall along every way.
  void validate() const;

 private:
  struct Node {
    Cost cost = 0;                ///< To the goal.
    VertexIndex next = kNothing;  ///< The next corner on the way, or `kNothing` if that is straight.
    std::uint32_t state = 0;      ///< `reached_` or `settled()`. Anything lower is left from an earlier goal.
  };

  [[nodiscard]] std::uint32_t settled() const { return reached_ + 1; }
  [[nodiscard]] Cost estimateFor(VertexIndex corner) const;
  void aimAt(Vec2 start);
  void offer(VertexIndex corner, Cost cost, VertexIndex next);
  VertexIndex settleNext();

  Floor* floor_ = nullptr;
  Spot goal_;
  Vec2 start_;
  std::vector<Node> nodes_;
  std::uint32_t reached_ = 0;
  std::vector<std::pair<Cost, VertexIndex>>
      open_;                 ///< A heap by estimated total. It may hold settled corners.
  std::size_t reaimed_ = 0;  ///< How many estimates have been redone for new starts.
  std::vector<Link> links_;
  std::vector<Cost> fromStart_;  ///< For each corner that the start sees, its cost from there. Otherwise 0.
};

}  // namespace aggroscope::places
