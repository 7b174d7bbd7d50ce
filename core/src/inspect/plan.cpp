// The walls and doors, and what they mean to one entity.
#include <algorithm>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

/// How far the field of view reaches where nothing blocks it, in centimetres.
constexpr double kHorizon = 1e6;

/// A large map may have thousands of closed pockets. Only the nearest are sent, up to this many points.
constexpr std::size_t kMaxOutlinePoints = 4000;

struct Obstruction {
  Vec2 goal;
  std::vector<std::string_view> doors;
};

sim::Type describe(sim::Tag<Obstruction> /*tag*/) {
  using O = Obstruction;
  return sim::record<O>("Obstruction",
                        {{&O::goal, "goal", "Where it has no path to."},
                         {&O::doors, "doors", "The locked doors in its way. With none, walls are."}});
}

struct Surroundings {
  std::vector<Vec2> path;
  std::optional<Obstruction> obstruction;
  std::vector<Vec2> sight;
  std::vector<std::vector<Vec2>> outOfReach;
};

sim::Type describe(sim::Tag<Surroundings> /*tag*/) {
  using S = Surroundings;
  return sim::record<S>(
      "Surroundings",
      {{&S::path, "path", "The points that it has yet to walk to."},
       {&S::obstruction, "obstruction"},
       {&S::sight, "sight", "What it can see. Each two points make a triangle with its position."},
       {&S::outOfReach, "outOfReach",
        "The outlines of the floor that it cannot reach, by the even-odd rule."}});
}

struct PlanView {
  double radius = 0;
  std::vector<places::Wall> walls;
  std::vector<places::Door> doors;
  std::optional<places::Grid> grid;
};

sim::Type describe(sim::Tag<PlanView> /*tag*/) {
  using P = PlanView;
  return sim::record<P>("PlanView",
                        {{&P::radius, "radius"},
                         {&P::walls, "walls"},
                         {&P::doors, "doors", "Each `state` is the one at step 0."},
                         {&P::grid, "grid", "Its rows hold only `#` for solid and `.` for floor."}});
}

std::vector<std::vector<Vec2>> nearestOutlines(std::vector<std::vector<Vec2>> outlines, Vec2 centre) {
  std::vector<std::pair<std::int64_t, std::uint32_t>> ranking;
  for (const std::vector<Vec2>& outline : outlines) {
    double nearest = length(outline.front() - centre);
    for (const Vec2 point : outline) nearest = std::min(nearest, length(point - centre));
    // The outline of the open ground is far away, but without it the others would be drawn inside out.
    ranking.emplace_back(nearest > limits::kCoordinate ? 0 : static_cast<std::int64_t>(nearest),
                         ranking.size());
  }
  stableSort(ranking);
  std::vector<std::vector<Vec2>> kept;
  std::size_t points = 0;
  for (std::size_t i = 0; i < ranking.size() && points < kMaxOutlinePoints; ++i) {
    kept.push_back(std::move(outlines[ranking[i].second]));
    points += kept.back().size();
  }
  return kept;
}

}  // namespace

Value plan(const sim::World& world) {
  const sim::FloorPlan* plan = world.navigation().plan();
  if (plan == nullptr) return {};
  PlanView view{plan->radius, plan->walls, plan->doors, plan->grid};
  if (view.grid) {
    view.grid->rows.clear();
    for (const std::string_view line : plan->grid->lines()) {
      std::string& row = view.grid->rows.emplace_back();
      for (const bool solid : places::solidCells(line)) row += solid ? '#' : '.';
    }
  }
  return sim::toView(view);
}

Value doorStates(const sim::World& world) {
  std::vector<places::DoorState> states;
  for (const sim::Doors::Status& door : world.state().resources.get<sim::Doors>().all)
    states.push_back(door.state);
  return sim::toView(states);
}

Value surroundings(const sim::World& world, EntityId entity) {
  const sim::Navigation& navigation = world.navigation();
  if (navigation.plan() == nullptr || !world.exists(entity)) return {};
  const Vec2 position = world.entities().bodies.position(sim::indexOf(entity));
  Surroundings view{.sight = navigation.planner().fieldOfView(position, kHorizon, navigation.shutDoors()),
                    .outOfReach = nearestOutlines(
                        navigation.planner().outOfReach(position, navigation.lockedTo(entity)), position)};
  const sim::Route* route = world.entities().components<sim::Route>().find(entity);
  if (route != nullptr && !route->stale && world.actionOf(sim::indexOf(entity)) != sim::Action::None) {
    view.path = route->later;
    view.path.insert(view.path.begin(), route->next);
  }
  const std::vector<sim::Goal> blocked =
      navigation.blockedGoalsOf(entity, world.aggro().GetTopTarget(entity));
  if (!blocked.empty())
    view.obstruction = {blocked[0].point,
                        navigation.namesOf(navigation.doorsInTheWay(entity, blocked[0].point))};
  return sim::toView(view);
}

}  // namespace aggroscope::inspect
