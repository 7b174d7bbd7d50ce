// `Planner`, which takes a scenario's `plan` and knows doors by name.
#include "aggroscope/places/planner.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "binding.hpp"

namespace aggroscope::managers {

template <>
struct Names<places::DoorState> {
  static constexpr const char* kNames[] = {"Open", "Closed", "Locked"};
};

template <>
struct Fields<places::Wall> {
  static void forEach(auto& wall, auto visit) {
    visit("points", wall.points);
    visit("thickness", wall.thickness);
    visit("closed", wall.closed);
    visit("blocksSight", wall.blocksSight);
  }
};

template <>
struct Fields<places::Door> {
  static void forEach(auto& door, auto visit) {
    visit("name", door.name);
    visit("points", door.points);
    visit("thickness", door.thickness);
    visit("state", door.state);
    visit("allow", Ignored());
  }
};

template <>
struct Fields<places::Grid> {
  static void forEach(auto& grid, auto visit) {
    visit("cell", grid.cell);
    visit("origin", grid.origin);
    visit("rows", grid.rows);
  }
};

template <>
struct Fields<places::Plan> {
  static void forEach(auto& plan, auto visit) {
    visit("radius", plan.radius);
    visit("walls", plan.walls);
    visit("doors", plan.doors);
    visit("grid", plan.grid);
    for (const char* key : {"unreachable", "giveUpSteps", "dropUnreachable"}) visit(key, Ignored());
  }
};

template <>
struct Fields<places::Path> {
  static void forEach(auto& path, auto visit) {
    visit("reachable", path.reachable);
    visit("length", path.length);
    visit("points", path.points);
  }
};

namespace {

using DoorNames = std::optional<std::vector<std::string>>;

class PlannerBinding final : public Binding {
 public:
  explicit PlannerBinding(places::Planner planner) : subject(std::move(planner)) {
    for (std::size_t door = 0; door < doors().size(); ++door) {
      if (doors()[door].state == places::DoorState::Locked) lockedInPlan_.add(door);
      if (doors()[door].state != places::DoorState::Open) shutInPlan_.add(door);
    }
  }

  static std::span<const Method> table();

  places::Planner subject;

 private:
  [[nodiscard]] std::span<const Method> methods() const override { return table(); }
  [[nodiscard]] const std::vector<places::Door>& doors() const { return subject.plan().doors; }
  [[nodiscard]] places::DoorSet locked(const DoorNames& names) const {
    return names ? named(*names) : lockedInPlan_;
  }
  [[nodiscard]] places::DoorSet shut(const DoorNames& names) const {
    return names ? named(*names) : shutInPlan_;
  }

  [[nodiscard]] places::DoorSet named(const std::vector<std::string>& names) const {
    places::DoorSet set;
    for (const std::string& name : names) {
      const auto door = std::find_if(doors().begin(), doors().end(), [&](const places::Door& one) {
        return equalsIgnoringCase(one.name, name);
      });
      if (door == doors().end()) {
        noteProblem(concat("the plan has no door named ", quote(name), '.'));
      } else {
        set.add(static_cast<std::size_t>(door - doors().begin()));
      }
    }
    return set;
  }

  places::DoorSet lockedInPlan_;
  places::DoorSet shutInPlan_;
};

std::span<const Binding::Method> PlannerBinding::table() {
  using Self = PlannerBinding;
  using Table = MethodsOf<Self>;
  using enum Access;
  static constexpr Method kMethods[] = {
      Table::row<+[](Self& self, Vec2 from, Vec2 to, const DoorNames& doors) {
        return self.subject.path(from, to, self.locked(doors));
      }>("path", Query),
      Table::row<+[](Self& self, Vec2 from, Vec2 to, const DoorNames& doors) {
        return self.subject.canReach(from, to, self.locked(doors));
      }>("canReach", Query),
      Table::row<+[](Self& self, Vec2 from, Vec2 to, const DoorNames& doors) {
        return self.subject.hasLineOfSight(from, to, self.shut(doors));
      }>("hasLineOfSight", Query),
      Table::row<+[](Self& self, Vec2 from, Vec2 to, const DoorNames& doors) {
        return self.subject.walkStraight(from, to, self.locked(doors));
      }>("walkStraight", Query),
      Table::row<+[](Self& self, Vec2 point, const DoorNames& doors) {
        return self.subject.nearestFree(point, self.locked(doors));
      }>("nearestFree", Query),
  };
  return kMethods;
}

}  // namespace

const BoundClass kPlanner{PlannerBinding::table, [](const val& arguments) -> std::unique_ptr<Binding> {
                            auto plan = readAs<places::Plan>(arguments[0], "the plan");
                            std::string problem;
                            const auto planner =
                                hasProblem() ? nullptr : places::Planner::create(std::move(plan), problem);
                            noteProblem(problem);
                            return planner ? std::make_unique<PlannerBinding>(std::move(*planner)) : nullptr;
                          }};

}  // namespace aggroscope::managers
