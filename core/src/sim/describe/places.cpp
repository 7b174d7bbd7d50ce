// A scenario's plan, and the state that walls and doors bring.
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "rules.hpp"

namespace aggroscope::sim {
namespace {

constexpr Rules kPlanSize{.min = 0, .max = limits::kPlanThickness};

}  // namespace

Type describe(Tag<places::Wall> /*tag*/) {
  using W = places::Wall;
  return record<W>("Wall",
                   {{&W::points, "points", "Two or more, joined by straight segments.", {.required = true}},
                    {&W::thickness, "thickness", "In cm. Half of it also reaches past each end.", kPlanSize},
                    {&W::closed, "closed", "Joins the last point to the first."},
                    {&W::blocksSight, "blocksSight", "False for a fence or a window."}});
}

Type describe(Tag<places::DoorState> /*tag*/) {
  using S = places::DoorState;
  return enumeration<S>("DoorState", {{S::Open, "Open"}, {S::Closed, "Closed"}, {S::Locked, "Locked"}});
}

Type describe(Tag<places::Door> /*tag*/) {
  using D = places::Door;
  return record<D>("Door",
                   {{&D::name, "name", "What SetDoor calls it.", kOwnName},
                    {&D::points, "points", "Its two ends, in a gap between walls.", {.required = true}},
                    {&D::thickness, "thickness", "In cm.", kPlanSize},
                    {&D::state, "state", "At step 0. Closed blocks sight, and Locked the way too."},
                    {&D::allow,
                     "allow",
                     "Who may pass while it is locked. A * stands for any text.",
                     {.names = "Entity"}}});
}

Type describe(Tag<places::Grid> /*tag*/) {
  using G = places::Grid;
  return record<G>(
      "Grid", {{&G::cell, "cell", "The side of a cell, in cm.", {.min = 1, .max = limits::kPlanThickness}},
               {&G::origin, "origin", "Where the top left corner is."},
               {&G::rows,
                "rows",
                "From the top. #, @, O, T and W are solid, and the rest is floor.",
                {.required = true}}});
}

Type describe(Tag<Unreachable> /*tag*/) {
  return enumeration<Unreachable>("Unreachable",
                                  {{Unreachable::Stand, "Stand"}, {Unreachable::Approach, "Approach"}});
}

Type describe(Tag<FloorPlan> /*tag*/) {
  using P = FloorPlan;
  return record<P>(
      "FloorPlan",
      {{&P::radius, "radius", "How far walkers keep from every solid, in cm.", kPlanSize},
       {&P::walls, "walls", "They may cross and overlap."},
       {&P::doors, "doors", "Walls that can be opened, closed and locked."},
       {&P::grid, "grid", "A map written as text."},
       {&P::unreachable, "unreachable", "Whether a walker with no path stands, or goes as near as it can."},
       {&P::giveUpSteps, "giveUpSteps",
        "How long a walker goes without a path before it gives up. 0 is for ever.", kSteps},
       {&P::dropUnreachable, "dropUnreachable",
        "A chaser that gives up also loses its aggro on that target."}});
}

Type describe(Tag<places::Path> /*tag*/) {
  using P = places::Path;
  return record<P>("Path", {{&P::reachable, "reachable", "If not, it leads to the nearest point that is."},
                            {&P::length, "length", "In cm."},
                            {&P::points, "points", "Both ends, and the corners between them."}});
}

Type describe(Tag<Route> /*tag*/) {
  return record<Route>("Route",
                       {{&Route::goal, "goal", "Where it wants to go."},
                        {&Route::next, "next", "The corner or the end that it is walking to."},
                        {&Route::later, "later", "The points after that."},
                        {&Route::reachable, "reachable", "Whether there is a path to the goal."},
                        {&Route::stale, "stale", "The path must be found again before it moves."},
                        {&Route::stepsWithoutPath, "stepsWithoutPath", "How long it has had none.", kSteps}});
}

Type describe(Tag<GivenUp> /*tag*/) {
  using G = GivenUp;
  return record<G>("GivenUp",
                   {{&G::targets, "targets", "It chases these again once it has a path."},
                    {&G::site, "site", "It goes to its schedule's site once it has a path.", {.format = 3}},
                    {&G::walkBack, "walkBack", "It walks back once it has a path.", {.format = 3}},
                    {&G::stepsWithoutPath,
                     "stepsWithoutPath",
                     "Those that its next chase starts with.",
                     {.min = 0, .max = limits::kSteps, .format = 3}}});
}

Type describe(Tag<EntityOrPoint> /*tag*/) {
  return record<EntityOrPoint>("Threat", {{&EntityOrPoint::entity, "entity", "Unless it is a point."},
                                          {&EntityOrPoint::point, "point", "Where it is."}});
}

Type describe(Tag<Fleeing> /*tag*/) {
  using F = Fleeing;
  return record<F>("Fleeing",
                   {{&F::from, "from", "Whom it flees, unless it flees a point."},
                    {&F::threat, "threat", "Where that is."},
                    {&F::distance, "distance", "How far it wants to get, in cm.", kAmount},
                    {&F::stepsUntilRethink, "stepsUntilRethink", "When it looks for a better place.", kSteps},
                    {&F::threats, "threats", "All that it flees, if that is not just one.", {.format = 3}},
                    {&F::places, "places", "What it makes for.", {.names = "Site", .format = 3}},
                    {&F::isWaiting,
                     "isWaiting",
                     "It can make for none of them, and has nowhere better to be.",
                     {.format = 3}}});
}

Type describe(Tag<Doors::Status> /*tag*/) {
  using S = Doors::Status;
  return record<S>("DoorStatus",
                   {{&S::name, "name", "A door of the plan.", kOwnName}, {&S::state, "state", "Its state."}});
}

Type describe(Tag<Doors> /*tag*/) { return record<Doors>("Doors", {{&Doors::all, "all", "Every door."}}); }

}  // namespace aggroscope::sim
