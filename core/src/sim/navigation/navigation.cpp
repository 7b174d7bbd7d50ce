#include "aggroscope/sim/detail/navigation.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

using places::DoorState;

/// The doors sorted by their state. It follows from `Doors`, so only keyframes keep it.
struct SortedDoors {
  static constexpr bool kSaved = false;

  places::DoorSet shut;
  places::DoorSet locked;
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

Navigation::Navigation(const std::optional<FloorPlan>& plan, const DataTables& tables, WorldState& state,
                       EventRecorder& events)
    : plan_(plan), planner_(plannerFor(plan)), tables_(tables), state_(state), events_(events) {
  for (const Site& site : tables.sites.rows())
    sitePoints_.push_back(planner_->standingPointFor(site.position).value_or(site.position));
  for (std::size_t door = 0; plan && door < plan->doors.size(); ++door) {
    if (!plan->doors[door].allow.empty()) doorsWithKeys_.push_back(door);
    nearSiteSquared_ = 16 * plan->radius * plan->radius;
  }
  fitStateToPlan();
}

void Navigation::warnOfUselessParts() {
  if (!plan_) return;
  const auto hasSolid = [](std::string_view line) {
    const std::vector<bool> cells = places::solidCells(line);
    return std::find(cells.begin(), cells.end(), true) != cells.end();
  };
  if (plan_->grid && std::none_of(plan_->grid->rows.begin(), plan_->grid->rows.end(), hasSolid)) {
    events_.warn(
        {"empty-grid", "The plan's grid has no solid cell, so it blocks nothing. Write a solid cell as #."});
  }
  for (std::size_t door = 0; door < plan_->doors.size(); ++door) {
    if (!planner_->liesOnWall(door)) continue;
    events_.warn({"door-on-wall",
                  concat("The door ", quote(plan_->doors[door].name),
                         " lies wholly on a wall, so nobody can use it. Leave a gap in the wall for it.")});
  }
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
  const DoorState old = stateOf(door);
  if (old == state) return;
  Entities& entities = state_.entities;
  std::vector<std::pair<EntityId, Vec2>> lockedOut;
  for (const EntityIndex index :
       old == DoorState::Locked ? entities.unparked() : std::span<const EntityIndex>()) {
    if (entities.status[index].outstandingSteps == 0) continue;
    if (const std::optional<Goal> goal = goalOf(idAt(index)); goal && !hasPath(idAt(index), goal->point))
      lockedOut.emplace_back(idAt(index), goal->point);
  }

  state_.resources.edit<Doors>().all[door].state = state;
  sortDoors();
  events_.emit({.type = EventType::DoorChanged,
                .detail = static_cast<std::uint32_t>(door),
                .value = static_cast<int>(state)});
  if (old != DoorState::Locked && state != DoorState::Locked) return;
  for (const EntityId entity : entities.living()) reconsiderWays(entity, door);

  // A distant entity would otherwise spend, in its next tick, the steps for which it stood locked out (N9).
  for (const auto& [entity, goal] : lockedOut) {
    if (hasPath(entity, goal)) entities.statusOf(entity).outstandingSteps = 0;
  }
}

/// The door has just been locked or unlocked.
void Navigation::reconsiderWays(EntityId entity, std::size_t door) {
  if (const std::vector<std::size_t>& keys = keysOf(entity);
      std::binary_search(keys.begin(), keys.end(), door))
    return;
  if (Route* route = state_.entities.components<Route>().find(entity)) {
    points_ = {positionOf(entity), route->next};
    points_.insert(points_.end(), route->later.begin(), route->later.end());
    route->isUnaffected = (!route->stale || route->isUnaffected) && route->reachable &&
                          points_.back() == route->goal &&
                          planner_->staysShortest(points_, door, lockedTo(entity));
    route->stale = true;
  }
  if (GivenUp* given = state_.entities.components<GivenUp>().find(entity)) given->shouldRetryWalks = true;
  if (stateOf(door) == DoorState::Locked) stepOutOfSolids(entity);
}

void Navigation::sortDoors() {
  SortedDoors sorted;
  const std::vector<Doors::Status>& doors = state_.resources.get<Doors>().all;
  for (std::size_t door = 0; door < doors.size(); ++door) {
    if (doors[door].state != DoorState::Open) sorted.shut.add(door);
    if (doors[door].state == DoorState::Locked) sorted.locked.add(door);
  }
  state_.resources.edit<SortedDoors>() = std::move(sorted);
}

const std::vector<std::size_t>& Navigation::keysOf(EntityId walker) const {
  if (doorsWithKeys_.empty()) return doorsWithKeys_;
  if (indexOf(walker) >= keys_.size()) keys_.resize(state_.entities.size());
  Keys& keys = keys_[indexOf(walker)];
  if (const std::string_view name = state_.entities.roster().nameOf(walker); name != keys.name) {
    keys = {std::string(name), doorsWithKeys_};
    std::erase_if(keys.doors, [&](std::size_t door) { return !plan_->doors[door].allows(name); });
  }
  return keys.doors;
}

const places::DoorSet& Navigation::lockedTo(EntityId walker) const {
  const places::DoorSet& locked = state_.resources.get<SortedDoors>().locked;
  if (locked.empty() || !state_.entities.wasMade(walker) || keysOf(walker).empty()) return locked;
  lockedToWalker_ = locked;
  for (const std::size_t door : keysOf(walker)) lockedToWalker_.remove(door);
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

bool Navigation::hasPath(EntityId entity, Vec2 goal) const {
  return !plan_ || planner_->canReach(positionOf(entity), goal, lockedTo(entity));
}

bool Navigation::canReach(EntityId walker, EntityId target) const {
  return hasPath(walker, positionOf(target));
}

bool Navigation::isAt(EntityId entity, Vec2 goal) const {
  const Vec2 position = positionOf(entity);
  return position == goal || (plan_ && planner_->standingPointFor(goal, lockedTo(entity)) == position);
}

void Navigation::logReached(EntityId entity, Action walk, const Place& place) {
  std::uint32_t site = place.site.empty() ? kNoIndex : tables_.sites.indexOf(place.site);
  for (std::uint32_t i = 0; site == kNoIndex && i < tables_.sites.size(); ++i) {
    if (tables_.sites[i].position == place.point) site = i;
  }
  events_.emit(
      {.type = EventType::Reached, .source = entity, .detail = site, .value = static_cast<int>(walk)});
}

void Navigation::logReachedSite(EntityId entity) {
  events_.emit({.type = EventType::Reached,
                .source = entity,
                .detail = state_.entities.character[indexOf(entity)].site,
                .value = static_cast<int>(Action::Schedule)});
}

Vec2 Navigation::siteOf(EntityIndex index) const {
  AGGROSCOPE_ASSERT(state_.entities.character[index].site != kNoIndex, "The entity is in no schedule");
  return tables_.sites[state_.entities.character[index].site].position;
}

std::vector<std::size_t> Navigation::doorsInTheWay(EntityId walker, Vec2 to) const {
  return planner_->doorsInTheWay(positionOf(walker), to, lockedTo(walker));
}

std::vector<std::string_view> Navigation::namesOf(const std::vector<std::size_t>& doors) const {
  std::vector<std::string_view> names(doors.size());
  for (std::size_t i = 0; i < doors.size(); ++i) names[i] = planner_->plan().doors[doors[i]].name;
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
  if (Route* route = state_.entities.components<Route>().find(entity)) {
    route->stale = true;
    route->isUnaffected = false;
  }
  if (GivenUp* given = state_.entities.components<GivenUp>().find(entity)) given->shouldRetryWalks = true;
}

void Navigation::putOnSite(EntityId entity) {
  const Vec2 site = siteOf(indexOf(entity));
  if (hasPath(entity, site) && !isAt(entity, site)) logReachedSite(entity);
  if (!plan_) return teleport(entity, site);
  if (hasPath(entity, site)) {
    if (hasGivenUp(entity, Action::Schedule)) state_.entities.statusOf(entity).reachedSite = false;
    forgetGivingUp(entity, Action::Schedule);
    return teleport(entity, planner_->standingPointFor(site, lockedTo(entity)).value_or(site));
  }
  if (plan_->unreachable == Unreachable::Approach)
    teleport(entity, planner_->path(positionOf(entity), site, lockedTo(entity)).points.back());
  if (!hasGivenUp(entity, Action::Schedule)) events_.emit({EventType::PathFailed, entity});
  giveUp(entity, Action::Schedule);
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
    for (const EntityId entity : std::as_const(entities).components<GivenUp>().owners()) {
      if (entities.components<GivenUp>().edit(entity).site) entities.statusOf(entity).reachedSite = false;
      entities.components<GivenUp>().remove(entity);
    }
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
    if (entities.character[indexOf(entity)].site == kNoIndex) forgetGivingUp(entity, Action::Schedule);
    if (!entities.statusOf(entity).walkingBack) forgetGivingUp(entity, Action::WalkBack);
    if (hasGivenUp(entity, Action::WalkBack)) entities.statusOf(entity).walkingBack = false;
    Route* route = entities.components<Route>().find(entity);
    if (route != nullptr && !route->stale && !isWalkable(entity, *route)) route->stale = true;
  }
}

}  // namespace aggroscope::sim
