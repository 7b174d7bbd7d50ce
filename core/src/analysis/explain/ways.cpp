// What keeps an entity from where it wants to go: walls and doors, or a target that is gone.
#include <cmath>

#include "../wording.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

using sim::Action;

class Ways {
 public:
  Ways(const sim::World& world, EntityId entity, Explanation& explanation)
      : world_(world), entity_(entity), explanation_(explanation) {
    words_.set("self", explanation.entity);
    words_.set("target", explanation.target);
  }

  void tell() {
    for (const sim::Goal& goal : navigation_.blockedGoalsOf(entity_, world_.aggro().GetTopTarget(entity_)))
      tellBlocked(goal);
    if (const sim::Setback* setback = entities_.components<sim::Setback>().find(entity_))
      tellSetback(*setback);
    if (entities_.status[index_].walkingBack && entities_.status[index_].possessed)
      say("{self} does not walk back to where the pursuit began while possessed (W7).");
    tellLostLeader();
    explanation_.reasons.insert(explanation_.reasons.begin(), sentences_.begin(), sentences_.end());
  }

 private:
  void say(std::string_view pattern) { sentences_.push_back(words_(pattern)); }

  void nameObstruction(const std::vector<std::size_t>& doors, bool isPast) {
    const bool isOne = doors.size() == 1;
    const std::string_view verb = isPast ? (isOne ? " was" : " were") : (isOne ? " is" : " are");
    words_.set("obstruction", doors.empty()
                                  ? (isPast ? "Walls closed the way" : "Walls close the way")
                                  : concat("The ", doorsNamed(navigation_.namesOf(doors)), verb, " locked"));
  }

  void namePoint(Vec2 point) { words_.set("point", pointText(point)); }

  void tellBlocked(const sim::Goal& goal) {
    nameObstruction(navigation_.doorsInTheWay(entity_, goal.point), false);
    namePoint(goal.point);
    if (goal.action == Action::Schedule) {
      words_.set("site", world_.tables().sites[entities_.character[index_].site].id);
      say("{obstruction}, so {self} has no path to the site {site}, and goes there once a way opens (N9).");
    } else if (goal.action == Action::WalkBack) {
      say("{obstruction}, so {self} has no path back to {point}, and walks back once a way opens (N9).");
    } else if (goal.action != Action::Chase) {
      say("{obstruction}, so {self} has no path to {point} (N9).");
    } else {
      say("{obstruction}, so {self} has no path (N9).");
      if (!goal.isGivenUp) explanation_.headline = words_("{self} is after {target}, but cannot get there.");
    }
  }

  void tellSetback(const sim::Setback& setback) {
    if (action_ != Action::Follow && setback.action == Action::Follow) return;
    if (action_ == Action::Chase || entities_.status[index_].order != sim::Order::None) return;
    words_.set("step", setback.step);
    namePoint(setback.goal);
    if (setback.action == Action::Follow) return tellStopped(setback.goal);
    if (setback.action == Action::Flee)
      return say(
          "{self} was cornered at step {step} and stopped fleeing: no safe way led further from {point} "
          "(N11).");
    nameObstruction(setback.doors, true);
    say("{obstruction}, so at step {step} {self} gave up the walk to {point} (N9).");
  }

  /// `ahead` is where the follower's last stride would have taken it.
  void tellStopped(Vec2 ahead) {
    const Vec2 position = entities_.bodies.position(index_);
    const auto isStoppedBy = [&](const places::DoorSet& doors) {
      const Vec2 stop = navigation_.planner().walkStraight(position, ahead, doors);
      return stop != ahead && length(stop - position) < 1;  // It may have been moved since.
    };
    const places::DoorSet locked = navigation_.lockedTo(entity_);
    if (!isStoppedBy(locked)) return;
    words_.set("solid", "A wall");
    for (const std::size_t door : isStoppedBy({}) ? std::vector<std::size_t>() : locked.differenceFrom({})) {
      places::DoorSet alone;
      alone.add(door);
      if (!isStoppedBy(alone)) continue;
      words_.set("solid", concat("The locked ", doorsNamed(navigation_.namesOf({door}))));
      break;
    }
    say("{solid} has stopped {self} since step {step}: SetChase steers straight at its target, and finds no "
        "path (N7).");
  }

  void tellLostLeader() {
    const sim::EntityIndex leader = entities_.bodies.follow[index_].target;
    if (leader == kNoIndex || entities_.bodies.has(leader)) return;
    words_.set("leader", world_.roster().label(sim::idAt(leader)));
    say("{self} follows nobody, since {leader}, whom SetChase gave, no longer exists (W7).");
  }

  const sim::World& world_;
  EntityId entity_;
  Explanation& explanation_;
  const sim::Entities& entities_ = world_.entities();
  const sim::Navigation& navigation_ = world_.navigation();
  sim::EntityIndex index_ = sim::indexOf(entity_);
  Action action_ = world_.actionOf(index_);
  Wording words_;
  std::vector<std::string> sentences_;
};

}  // namespace

std::string pointText(Vec2 point) {
  return concat('(', std::llround(point.x), ", ", std::llround(point.y), ')');
}

void explainWays(const sim::World& world, EntityId entity, Explanation& explanation) {
  Ways(world, entity, explanation).tell();
}

}  // namespace aggroscope::analysis
