#pragma once

#include <vector>

#include "aggroscope/sim/world.hpp"

// The world's own systems. `World::addSystems` puts them in order.
namespace aggroscope::sim {

/// Levels follow the focus (P3).
class LevelSystem {
 public:
  explicit LevelSystem(World& world) : world_(world) {}
  void update();

 private:
  [[nodiscard]] pseudo::Level levelFor(EntityIndex index, EntityId focus) const;

  World& world_;
  std::vector<EntityIndex> moved_;
};

/// Updates the aggro manager (A15), and asks an overridden `HasActiveChaseAggro` about everyone (A11).
class AggroSystem {
 public:
  explicit AggroSystem(World& world) : world_(world) {}
  void update();

 private:
  World& world_;
};

/// Finds who ticks (P2), catches them up, and hands their actions to `motion` (W7).
class PlanningSystem {
 public:
  explicit PlanningSystem(World& world) : world_(world), entities_(world.state_.entities) {}
  void update();

 private:
  void catchUp(EntityIndex index);
  void plan(EntityIndex index, std::int32_t steps);
  Vec2 wanderPointOf(EntityIndex index);

  World& world_;
  Entities& entities_;
};

/// Ends the walks and chases that got there (W7, A17).
class ArrivalSystem {
 public:
  explicit ArrivalSystem(World& world) : world_(world) {}
  void update();

 private:
  void endWalk(EntityId entity);
  void endChase(EntityId entity);

  World& world_;
};

}  // namespace aggroscope::sim
