#include "aggroscope/sim/detail/navigation.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/sim/decoder.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

using places::DoorState;

/// The doors sorted by their state. It follows from `Doors`, so only keyframes keep it.
struct SortedDoors {
  static constexpr bool kSaved = false;

  places::DoorSet shut;
  places::DoorSet locked;
  std::vector<std::size_t> lockedWithKeys;
  places::DoorSet lockedToAll;
};

/// After this many random points that cannot be reached, a walker takes the nearest one that can.
constexpr std::uint64_t kMaxDraws = 32;

std::unique_ptr<places::Planner> plannerFor(const std::optional<FloorPlan>& plan) {
  std::string problem;
  auto planner =
      places::Planner::create(plan ? static_cast<const places::Plan&>(*plan) : places::Plan(), problem);
  if (!planner) throw InputError({{"plan", problem}});
  return planner;
}

std::string wholeCentimetres(Vec2 point) {
  return concat("(", std::round(point.x) + 0.0, ", ", std::round(point.y) + 0.0, ")");
}

}  // namespace

void Doors::check(const World& world, Decoder& decoder) const {
  for (const Status& door : all) {
    try {
      static_cast<void>(world.navigation().doorNamed(door.name));
    } catch (const Error& error) {
      return decoder.fail(error.what());
    }
  }
}

Navigation::Navigation(const std::optional<FloorPlan>& plan, WorldState& state, EventRecorder& events)
    : plan_(plan), planner_(plannerFor(plan)), state_(state), events_(events) {
  fitStateToPlan();
}

std::size_t Navigation::doorNamed(std::string_view name) const {
  const std::vector<places::Door>& doors = planner_->plan().doors;
  std::vector<std::string_view> names;
  for (const places::Door& door : doors) {
    if (equalsIgnoringCase(door.name, name)) return names.size();
    names.push_back(door.name);
  }
  throw Error(concat("No door is named ", quote(name), ".",
                     doors.empty() ? " The scenario's plan has no doors." : didYouMean(name, names)));
}

DoorState Navigation::stateOf(std::size_t door) const {
  return state_.resources.get<Doors>().all[door].state;
}

void Navigation::setDoor(std::size_t door, DoorState state) {
  const DoorState old = std::exchange(state_.resources.edit<Doors>().all[door].state, state);
  if (old == state) return;
  sortDoors();
  events_.emit({.type = EventType::DoorChanged,
                .detail = static_cast<std::uint32_t>(door),
                .value = static_cast<int>(state)});
  if (old != DoorState::Locked && state != DoorState::Locked) return;

  Components<Route>& routes = state_.entities.components<Route>();
  for (const EntityId entity : state_.entities.living()) {
    if (planner_->plan().doors[door].allows(state_.entities.roster().nameOf(entity))) continue;
    if (Route* route = routes.find(entity)) route->stale = true;
    if (state == DoorState::Locked) stepOutOfSolids(entity);
  }
}

void Navigation::sortDoors() {
  SortedDoors sorted;
  const std::vector<Doors::Status>& doors = state_.resources.get<Doors>().all;
  for (std::size_t door = 0; door < doors.size(); ++door) {
    if (doors[door].state != DoorState::Open) sorted.shut.add(door);
    if (doors[door].state != DoorState::Locked) continue;
    sorted.locked.add(door);
    planner_->plan().doors[door].allow.empty() ? sorted.lockedToAll.add(door)
                                               : sorted.lockedWithKeys.push_back(door);
  }
  state_.resources.edit<SortedDoors>() = std::move(sorted);
}

const places::DoorSet& Navigation::lockedTo(EntityId walker) const {
  const auto& sorted = state_.resources.get<SortedDoors>();
  if (sorted.lockedWithKeys.empty() || !state_.entities.wasMade(walker)) return sorted.locked;
  lockedToWalker_ = sorted.lockedToAll;
  const std::string_view name = state_.entities.roster().nameOf(walker);
  for (const std::size_t door : sorted.lockedWithKeys) {
    if (!planner_->plan().doors[door].allows(name)) lockedToWalker_.add(door);
  }
  return lockedToWalker_;
}

const places::DoorSet& Navigation::shutDoors() const { return state_.resources.get<SortedDoors>().shut; }

bool Navigation::hasLineOfSight(Vec2 from, Vec2 to) const {
  return !plan_ || planner_->hasLineOfSight(from, to, shutDoors());
}

std::optional<double> Navigation::pathLength(Vec2 from, Vec2 to, EntityId walker) const {
  if (!plan_) return length(to - from);
  const places::DoorSet& locked = lockedTo(walker);
  if (!planner_->canReach(from, to, locked)) return std::nullopt;
  return planner_->distanceBetween(from, to, locked);
}

bool Navigation::canReach(EntityId walker, EntityId target) const {
  const motion::Bodies& bodies = state_.entities.bodies;
  return planner_->canReach(bodies.position(indexOf(walker)), bodies.position(indexOf(target)),
                            lockedTo(walker));
}

std::vector<std::string_view> Navigation::doorsInTheWay(EntityId walker, Vec2 to) const {
  std::vector<std::string_view> names;
  const Vec2 from = state_.entities.bodies.position(indexOf(walker));
  for (const std::size_t door : planner_->doorsInTheWay(from, to, lockedTo(walker)))
    names.push_back(planner_->plan().doors[door].name);
  return names;
}

Vec2 Navigation::freePointFor(EntityId entity, Vec2 point) {
  if (!plan_) return point;
  const Vec2 free = planner_->nearestFree(point, lockedTo(entity));
  if (free == point) return point;
  const std::string where = wholeCentimetres(point);
  events_.warn(
      {"inside-wall",
       concat(state_.entities.roster().label(entity), " was placed at ", where,
              ", which is inside a wall or a locked door, or within the plan's radius of one. It stands at ",
              wholeCentimetres(free), " instead.")},
      where);
  return free;
}

void Navigation::teleport(EntityId entity, Vec2 point) {
  state_.entities.moveTo(indexOf(entity), freePointFor(entity, point));
  if (!plan_) return;
  if (Route* route = state_.entities.components<Route>().find(entity)) route->stale = true;
}

Vec2 Navigation::randomPointFor(EntityId entity, Vec2 centre, double radius) const {
  if (!plan_) return state_.randomPointFor(entity, centre, radius);
  const places::DoorSet& locked = lockedTo(entity);
  for (std::uint64_t draw = 0;; ++draw) {
    const Vec2 point = state_.randomPointFor(entity, centre, radius, draw);
    if (planner_->canReach(centre, point, locked) && planner_->standingPointFor(point, locked) == point)
      return point;
    if (draw == kMaxDraws) return planner_->path(centre, point, locked).points.back();
  }
}

void Navigation::forgetRoute(EntityId entity) {
  if (plan_) state_.entities.components<Route>().remove(entity);
}

bool Navigation::hasGivenUp(EntityId source, EntityId target) const {
  if (!plan_) return false;
  const GivenUp* given = std::as_const(state_.entities).components<GivenUp>().find(source);
  return given != nullptr &&
         std::find(given->targets.begin(), given->targets.end(), target) != given->targets.end();
}

void Navigation::forgetGivingUp(EntityId source, EntityId target) {
  if (!hasGivenUp(source, target)) return;
  Components<GivenUp>& all = state_.entities.components<GivenUp>();
  std::erase(all.edit(source).targets, target);
  if (all.edit(source).targets.empty()) all.remove(source);
}

void Navigation::stepOutOfSolids(EntityId entity) {
  const Vec2 position = state_.entities.bodies.position(indexOf(entity));
  const Vec2 free = planner_->nearestFree(position, lockedTo(entity));
  if (free != position) teleport(entity, free);
}

bool Navigation::isWalkable(EntityId entity, const Route& route) const {
  Vec2 from = state_.entities.bodies.position(indexOf(entity));
  const auto isStraightTo = [&](Vec2 to) {
    const Vec2 start = std::exchange(from, to);
    const std::optional<double> walk = pathLength(start, to, entity);
    return walk && *walk <= length(to - start) + places::kTouching;
  };
  return isStraightTo(route.next) && std::all_of(route.later.begin(), route.later.end(), isStraightTo) &&
         route.reachable == planner_->canReach(from, route.goal, lockedTo(entity));
}

void Navigation::fitStateToPlan() {
  Entities& entities = state_.entities;
  if (!plan_) {
    for (const EntityId entity : std::as_const(entities).components<Route>().owners())
      entities.components<Route>().remove(entity);
    for (const EntityId entity : std::as_const(entities).components<GivenUp>().owners())
      entities.components<GivenUp>().remove(entity);
    return;
  }
  std::vector<Doors::Status> doors;
  for (const places::Door& door : plan_->doors) doors.push_back({door.name, door.state});
  for (const Doors::Status& saved : state_.resources.get<Doors>().all)
    doors[doorNamed(saved.name)].state = saved.state;
  state_.resources.edit<Doors>().all = std::move(doors);
  sortDoors();
  for (const EntityId entity : entities.living()) {
    stepOutOfSolids(entity);
    Route* route = entities.components<Route>().find(entity);
    if (route != nullptr && !route->stale && !isWalkable(entity, *route)) route->stale = true;
  }
}

}  // namespace aggroscope::sim
