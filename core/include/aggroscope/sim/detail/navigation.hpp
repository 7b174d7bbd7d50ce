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
#include "aggroscope/sim/detail/floor_plan.hpp"

namespace aggroscope::sim {

struct DataTables;

/// The component of an entity that is following a path, or waiting for one (N7).
struct Route {
  Vec2 goal;
  Vec2 next;              ///< The corner or the end that it is walking to.
  bool reachable = true;  ///< If not, the route ends short of the goal.
  bool stale = true;      ///< It must be found again before the entity moves.
  std::int32_t stepsWithoutPath = 0;
  std::vector<Vec2> later;  ///< The points after `next`, in order.

  /// It is stale only through doors that cannot change it, so finding it again would give the same points.
  /// Saves leave this out.
  bool isUnaffected = false;

  [[nodiscard]] std::size_t heapBytes() const { return later.size() * sizeof(Vec2); }
};

/// The component of an entity that waits for a way to open (N9).
struct GivenUp {
  std::vector<EntityId> targets;  ///< Those whom it gave up chasing.
  bool site = false;              ///< It gave up the walk to its schedule's site.
  bool walkBack = false;
  std::int32_t stepsWithoutPath =
      0;  ///< Those of chases that were switched or paused, which the next inherits.

  /// A door has been unlocked or the entity moved, so its walks are worth trying again. Saves leave this out.
  bool shouldRetryWalks = true;
};

/// The component that says why an entity's last order or `Follow` came to nothing. Only explanations read it.
struct Setback {
  static constexpr bool kSaved = false;

  Action action =
      Action::None;  ///< A walk had no path, a `Flee` was cornered, or a `Follow` stands at a solid.
  std::int32_t step = 0;
  Vec2 goal;  ///< For `Flee` the threat, and for `Follow` the end of the stride that it tried.
  std::vector<std::size_t> doors;  ///< For a walk, the locked doors that were in its way.
};

/// Somewhere that an entity wants to go.
struct Goal {
  Action action = Action::None;
  Vec2 point;
  bool isGivenUp = false;
};

struct EntityOrPoint {
  std::optional<EntityId> entity;
  Vec2 point;  ///< For an entity, where it last stood.
};

/// The component of an entity that has the order `Flee` (N11, N17).
struct Fleeing {
  std::optional<EntityId> from{};
  Vec2 threat{};  ///< The point that it flees, or where `from` last stood.
  double distance = 0;
  std::int32_t stepsUntilRethink = 0;
  std::optional<std::vector<EntityOrPoint>> threats{};  ///< With these, `from` and `threat` do not count.
  std::vector<Place> places{};
  bool isWaiting = false;  ///< It can make for none of the places, and has nowhere better to be.
};

/// The resource with the state of each door, in the plan's order.
struct Doors {
  struct Status {
    std::string name;
    places::DoorState state = places::DoorState::Open;
  };

  std::vector<Status> all;

  [[nodiscard]] std::size_t heapBytes() const { return all.size() * sizeof(Status); }
  void(check)(const World& world, Decoder& decoder) const;  // The parentheses keep Unreal's macro off it.
};

Type describe(Tag<Route>);
Type describe(Tag<GivenUp>);
Type describe(Tag<EntityOrPoint>);
Type describe(Tag<Fleeing>);
Type describe(Tag<Doors::Status>);
Type describe(Tag<Doors>);

/// The service that joins the planner to the world: it knows the doors' states, and who has a key to which.
/// In a world without a plan, its answers are those of open ground.
class Navigation {
 public:
  /// Throws `InputError` if the plan is too intricate.
  Navigation(const std::optional<FloorPlan>& plan, const DataTables& tables, WorldState& state,
             EventRecorder& events);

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

  /// The locked doors that keep the walker from a point. It is empty if walls do, or nothing does.
  [[nodiscard]] std::vector<std::size_t> doorsInTheWay(EntityId walker, Vec2 to) const;
  [[nodiscard]] std::vector<std::string_view> namesOf(const std::vector<std::size_t>& doors) const;

  /// Where the entity's action takes it, if that is a point which it finds a path to.
  [[nodiscard]] std::optional<Goal> goalOf(EntityId entity) const;

  /// Where it has no path to at this moment: its action's goal, and then what it has given up. Of the targets
  /// that it gave up, only `topTarget` counts.
  [[nodiscard]] std::vector<Goal> blockedGoalsOf(EntityId entity, EntityId topTarget) const;

  [[nodiscard]] Vec2 pointOf(const Place& place) const { return sim::pointOf(place, tables_.sites); }

  /// Logs that a walk has got to its point (N13).
  void logReached(EntityId entity, Action walk, const Place& place);
  void logReachedSite(EntityId entity);

  /// Whether it stands on the goal or, for one beside a solid, as near as it can (N6).
  [[nodiscard]] bool isAt(EntityId entity, Vec2 goal) const;

  /// The same for the site of its schedule, which it must have.
  [[nodiscard]] bool isAtSite(EntityIndex index) const {
    const Vec2 position = state_.entities.bodies.position(index);
    const Vec2 point = sitePoints_[state_.entities.character[index].site];
    return position == point ||
           (lengthSquared(position - point) < nearSiteSquared_ && isAt(idAt(index), siteOf(index)));
  }
  [[nodiscard]] Vec2 siteOf(EntityIndex index) const;
  [[nodiscard]] bool hasPath(EntityId entity, Vec2 goal) const;

  /// Does at once what the walk to its schedule's site would come to. This is how the parked travel (P5).
  void putOnSite(EntityId entity);

  /// The point, or if it is inside a solid the nearest free one, with the warning `inside-wall` (N5).
  [[nodiscard]] Vec2 freePointFor(EntityId entity, Vec2 point);

  /// Puts the entity on that free point at once.
  void teleport(EntityId entity, Vec2 point);

  /// A seeded point within the radius that the entity could walk to from the centre (N5).
  [[nodiscard]] Vec2 randomPointFor(EntityId entity, Vec2 centre, double radius) const;

  /// The entity's walk or chase is over, or another has begun.
  void forgetRoute(EntityId entity);

  /// A chase begins or ends. One that is only switched or paused passes its time without a path on (N9).
  void startChase(EntityId source, EntityId target);
  void endChase(EntityId source, bool isInterrupted);
  std::int32_t takeInheritedSteps(EntityId source);

  [[nodiscard]] bool hasGivenUp(EntityId source, EntityId target) const;
  void forgetGivingUp(EntityId source, EntityId target);

  /// `walk` is `Schedule` or `WalkBack`.
  [[nodiscard]] bool hasGivenUp(EntityId entity, Action walk) const;
  void giveUp(EntityId entity, Action walk);
  void forgetGivingUp(EntityId entity, Action walk);

  void noteSetback(EntityId entity, Action action, Vec2 goal);

  /// Warns of a grid or a door that cannot be meant (N1, N2).
  void warnOfUselessParts();

  /// Fits the state to the plan, at the start and after a `Load`: the save may come from another plan.
  void fitStateToPlan();

  /// Those who have gone without a path for long enough, in this step. `giveUp` deals with them.
  std::vector<EntityId> givingUp;

 private:
  /// The doors that allow a name.
  struct Keys {
    std::string name;
    std::vector<std::size_t> doors;
  };

  [[nodiscard]] const std::vector<std::size_t>& keysOf(EntityId walker) const;
  [[nodiscard]] Vec2 positionOf(EntityId entity) const {
    return state_.entities.bodies.position(indexOf(entity));
  }
  [[nodiscard]] const GivenUp* givenUpBy(EntityId entity) const;
  void dropIfEmpty(EntityId entity);
  void sortDoors();
  void reconsiderWays(EntityId entity, std::size_t door);
  void stepOutOfSolids(EntityId entity);
  [[nodiscard]] bool isWalkable(EntityId entity, const Route& route) const;

  std::optional<FloorPlan> plan_;
  std::unique_ptr<places::Planner> planner_;
  const DataTables& tables_;
  WorldState& state_;
  EventRecorder& events_;
  std::vector<Vec2> sitePoints_;  ///< Where a walker stands at each site while no door is locked.
  double nearSiteSquared_ = 0;    ///< A locked door moves that point by less than the root of this.
  std::vector<std::size_t> doorsWithKeys_;
  mutable std::vector<Keys> keys_;  ///< By entity index. A `Load` can change a name, so each holds its own.
  mutable places::DoorSet lockedToWalker_;
  std::vector<Vec2> points_;  ///< Scratch space.
};

}  // namespace aggroscope::sim
