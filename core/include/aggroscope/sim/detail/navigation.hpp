#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/places/planner.hpp"
#include "aggroscope/sim/detail/event_recorder.hpp"
#include "aggroscope/sim/floor_plan.hpp"

namespace aggroscope::sim {

/// The component of an entity that is following a path, or waiting for one (N7).
struct Route {
  Vec2 goal;
  Vec2 next;              ///< The corner or the end that it is walking to.
  bool reachable = true;  ///< If not, the route ends short of the goal.
  bool stale = true;      ///< It must be found again before the entity moves.
  std::int32_t stepsWithoutPath = 0;
  std::vector<Vec2> later;  ///< The points after `next`, in order.

  [[nodiscard]] std::size_t heapBytes() const { return later.size() * sizeof(Vec2); }
};

/// The component of an entity that gave up chasing these targets, and waits for a path to open (N9).
struct GivenUp {
  std::vector<EntityId> targets;
};

/// The component of an entity that has the order `Flee` (N11).
struct Fleeing {
  std::optional<EntityId> from;
  Vec2 threat;  ///< The point that it flees, or where `from` last stood.
  double distance = 0;
  std::int32_t stepsUntilRethink = 0;
};

/// The resource with the state of each door, in the plan's order.
struct Doors {
  struct Status {
    std::string name;
    places::DoorState state = places::DoorState::Open;
  };

  std::vector<Status> all;

  [[nodiscard]] std::size_t heapBytes() const { return all.size() * sizeof(Status); }
  void check(const World& world, Decoder& decoder) const;
};

Type describe(Tag<Route>);
Type describe(Tag<GivenUp>);
Type describe(Tag<Fleeing>);
Type describe(Tag<Doors::Status>);
Type describe(Tag<Doors>);

/// The service that joins the planner to the world: it knows the doors' states, and who has a key to which.
/// In a world without a plan, its answers are those of open ground.
class Navigation {
 public:
  /// Throws `InputError` if the plan is too intricate.
  Navigation(const std::optional<FloorPlan>& plan, WorldState& state, EventRecorder& events);

  /// Null if the world has none.
  [[nodiscard]] const FloorPlan* plan() const { return plan_ ? &*plan_ : nullptr; }
  [[nodiscard]] places::Planner& planner() const { return *planner_; }

  /// Throws `Error` if the plan has no door of that name.
  [[nodiscard]] std::size_t doorNamed(std::string_view name) const;
  [[nodiscard]] places::DoorState stateOf(std::size_t door) const;
  void setDoor(std::size_t door, places::DoorState state);

  /// The doors that are walls to the entity, or to one without keys. It is good until the next such question.
  [[nodiscard]] const places::DoorSet& lockedTo(EntityId walker) const;
  [[nodiscard]] const places::DoorSet& shutDoors() const;

  [[nodiscard]] bool hasLineOfSight(Vec2 from, Vec2 to) const;

  /// Nothing if there is no path.
  [[nodiscard]] std::optional<double> pathLength(Vec2 from, Vec2 to,
                                                 EntityId walker = EntityId::Invalid) const;

  /// Whether the walker has a path to where the target stands. Both must exist.
  [[nodiscard]] bool canReach(EntityId walker, EntityId target) const;

  /// The names of the locked doors that keep the walker from a point. It is empty if walls do, or nothing
  /// does.
  [[nodiscard]] std::vector<std::string_view> doorsInTheWay(EntityId walker, Vec2 to) const;

  /// The point, or if it is inside a solid the nearest free one, with the warning `inside-wall` (N5).
  [[nodiscard]] Vec2 freePointFor(EntityId entity, Vec2 point);

  /// Puts the entity on that free point at once.
  void teleport(EntityId entity, Vec2 point);

  /// A seeded point within the radius that the entity could walk to from the centre (N5).
  [[nodiscard]] Vec2 randomPointFor(EntityId entity, Vec2 centre, double radius) const;

  /// The entity's walk or chase is over, or another has begun.
  void forgetRoute(EntityId entity);

  [[nodiscard]] bool hasGivenUp(EntityId source, EntityId target) const;
  void forgetGivingUp(EntityId source, EntityId target);

  /// Fits the state to the plan, at the start and after a `Load`: the save may come from another plan.
  void fitStateToPlan();

  /// Those who have gone without a path for long enough, in this step. `giveUp` deals with them.
  std::vector<EntityId> givingUp;

 private:
  void sortDoors();
  void stepOutOfSolids(EntityId entity);
  [[nodiscard]] bool isWalkable(EntityId entity, const Route& route) const;

  std::optional<FloorPlan> plan_;
  std::unique_ptr<places::Planner> planner_;
  WorldState& state_;
  EventRecorder& events_;
  mutable places::DoorSet lockedToWalker_;
};

}  // namespace aggroscope::sim
