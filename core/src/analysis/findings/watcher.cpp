#include "aggroscope/analysis/detail/watcher.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/detail/navigation.hpp"

namespace aggroscope::analysis {
namespace {

using sim::EventType;
using sim::Why;

constexpr int kPatienceSweeps = Watcher::kPatienceSteps / Watcher::kScanSteps;

/// A chase must get this many centimetres nearer to count as making progress.
constexpr float kLeastHeadway = 1;

/// Adds one, unless the count is at its maximum.
int countUp(std::uint8_t& count) { return count < UINT8_MAX ? ++count : count; }

/// Whether the user turned the tick off on purpose, as opposed to the SLOD2 cheat doing so.
bool isDoneByHand(const sim::World& world, const sim::Event& event) {
  if (world.pseudo().state().tracked.find(event.source) != nullptr) return false;
  if (event.type == EventType::Spawned) return true;
  if (event.origin.kind != sim::Origin::Kind::Call) return event.origin.kind != sim::Origin::Kind::World;
  return sim::calls()[event.origin.index].name == "SetTickEnabled";
}

Vec2 positionOf(const sim::World& world, EntityId entity) {
  return world.entities().bodies.position(sim::indexOf(entity));
}

Occurrence unreachable(const sim::World& world, EntityId chaser, EntityId target) {
  return {.kind = RuntimeFinding::UnreachableTarget,
          .entity = chaser,
          .target = target,
          .doors = world.navigation().doorsInTheWay(chaser, positionOf(world, target))};
}

/// The doors that were locked or unlocked while the chase stalled, and that decide how long its path is.
/// There are none if the target is fast enough to explain the stall.
std::vector<std::size_t> doorsBehindStall(const sim::World& world, EntityId chaser, EntityId target) {
  const auto speedOf = [&](EntityId entity) {
    return world.entities().bodies.steering[sim::indexOf(entity)].speed;
  };
  const bool targetMoves = world.actionOf(sim::indexOf(target)) != sim::Action::None;
  if (speedOf(chaser) <= (targetMoves ? speedOf(target) : 0)) return {};

  const sim::EventLog& log = world.log();
  places::DoorSet changed;
  places::DoorSet locked = world.navigation().lockedTo(chaser);
  const std::int32_t since = world.currentStep() - Watcher::kPatienceSteps;
  for (sim::EventId id = log.endId() - 1; id >= log.firstId() && log[id].step >= since; --id) {
    if (log[id].type == EventType::DoorChanged &&
        log[id].value == static_cast<int>(places::DoorState::Locked) &&
        !world.navigation().plan()->doors[log[id].detail].allows(world.roster().nameOf(chaser))) {
      changed.add(log[id].detail);
    }
  }

  // A door decides if locking it lengthens the path, with the others all open or all locked.
  const std::vector<std::size_t> left = changed.differenceFrom({});
  for (const std::size_t door : left) locked.remove(door);
  const auto lengthWith = [&](const places::DoorSet& doors) {
    const places::Path path =
        world.navigation().planner().path(positionOf(world, chaser), positionOf(world, target), doors);
    return path.reachable ? path.length : std::numeric_limits<double>::infinity();
  };
  std::vector<std::size_t> doors;
  for (const std::size_t door : left) {
    places::DoorSet others = locked;
    for (const std::size_t other : left) {
      if (other != door) others.add(other);
    }
    places::DoorSet all = others;
    all.add(door);
    places::DoorSet alone = locked;
    alone.add(door);
    if (lengthWith(others) < lengthWith(all) - kLeastHeadway ||
        lengthWith(locked) < lengthWith(alone) - kLeastHeadway)
      doors.push_back(door);
  }
  return doors;
}

}  // namespace

int Watcher::Streak::note(std::uint32_t value, std::int32_t step) {
  const bool shouldContinue = length > 0 && step - lastStep <= kStreakSteps;
  const bool comesBack = value == earlier[0] || value == earlier[1];
  length = !shouldContinue ? 1 : comesBack ? length + 1 : 2;
  earlier = {value, shouldContinue ? earlier[0] : kNoIndex};
  lastStep = step;
  return length;
}

void Watcher::look(const sim::World& world) {
  step_ = world.currentStep();
  const sim::EventLog& log = world.log();
  for (read_ = std::max(read_, log.firstId()); read_ < log.endId(); ++read_) read(world, log[read_]);
  if (step_ > 0 && world.state().loadedAtStep == step_ - 1) lookAfterLoad(world);
  if (step_ % kScanSteps != 0) return;
  for (const aggro::Node& node : world.aggro().state().graph.nodes()) {
    if (!node.entries.empty() || node.autonomyBlocked) scan(world, node);
  }
}

void Watcher::read(const sim::World& world, const sim::Event& event) {
  switch (event.type) {
    case EventType::AggroAdded:
      noteUse(event.reason);
      return followLeash(event);
    case EventType::AggroReduced:
    case EventType::EntryRemoved:
      return followLeash(event);
    case EventType::ChaseEnded:
      return readChaseEnd(world, event);
    case EventType::ArrivalFired:
    case EventType::ArrivalDeferred:
      recordOf(event.source).swallowedArrivals = 0;
      return;
    case EventType::ChaseStarted:
    case EventType::AutonomyRestored:
      recordOf(event.source).idleSweeps = 0;
      return;
    case EventType::LevelChanged:
      if (recordOf(event.source).levels.note(static_cast<std::uint32_t>(event.value), event.step) >=
          kChangesInAFlicker)
        report({.kind = RuntimeFinding::LevelFlickering, .entity = event.source});
      return;
    case EventType::Spawned:
    case EventType::TickChanged: {
      const bool isOn = event.type == EventType::TickChanged
                            ? event.value != 0
                            : world.entities().status[sim::indexOf(event.source)].tickEnabled;
      if (!isOn && isDoneByHand(world, event)) recordOf(event.source).switchedOffByHand = true;
      return;
    }
    default:
      return;
  }
}

void Watcher::readChaseEnd(const sim::World& world, const sim::Event& event) {
  if (event.why == Why::Paused) return;  // The same chase goes on afterwards.
  Record& record = recordOf(event.source);
  record.nearest = 0;
  record.stalledSweeps = 0;
  if (event.why != Why::Arrived) record.swallowedArrivals = 0;
  if (event.why == Why::NoPath && (record.seen & bitOf(RuntimeFinding::UnreachableTarget)) == 0)
    report(unreachable(world, event.source, event.target));

  // To give up on one target and take up another is a turn too.
  const bool turns = event.why == Why::Switched ||
                     (event.why == Why::NoPath && world.aggro().GetTopTarget(event.source) != event.target &&
                      world.aggro().GetTopTarget(event.source) != EntityId::Invalid);
  if (!turns) record.switches = {};
  const int streak = turns ? record.switches.note(sim::indexOf(event.target), event.step) : 0;
  record.gaveUp = (streak > 1 && record.gaveUp) || (turns && event.why == Why::NoPath);
  if (streak >= kSwitchesInAFlip) {
    const EntityId before = sim::idAt(record.switches.earlier[1]);
    report({.kind = RuntimeFinding::TargetFlipping,
            .entity = event.source,
            .target = event.target,
            .rival = before != event.target ? before : world.aggro().GetTopTarget(event.source),
            .gaveUp = record.gaveUp});
  }
  if (event.why == Why::Arrived && countUp(record.swallowedArrivals) > kSwallowedArrivals)
    report({.kind = RuntimeFinding::EndlessChase,
            .entity = event.source,
            .target = event.target,
            .swallowed = true});
}

void Watcher::followLeash(const sim::Event& event) {
  const sim::EntityIndex source = sim::indexOf(event.source);
  const sim::EntityIndex target = sim::indexOf(event.target);
  const bool isFollowed = source < records_->size() && (*records_)[source].leashed.target == target;
  if (!isFollowed && event.why != Why::Leash) return;

  Leashed& leashed = recordOf(event.source).leashed;
  if (event.why == Why::Leash) {
    leashed = {
        .target = target, .lastStep = event.step, .rounds = isFollowed ? leashed.rounds : std::uint8_t{0}};
  } else if (event.type == EventType::EntryRemoved) {
    // Normal decay comes off first, so it may take the last of what the leash left a minute before.
    leashed.lost = event.value == 0 && event.step - leashed.lastStep <= kStepsPerGameMinute;
  } else if (event.type == EventType::AggroAdded && std::exchange(leashed.lost, false) &&
             countUp(leashed.rounds) >= kRoundsInALeashLoop) {
    report({.kind = RuntimeFinding::LeashLoop, .entity = event.source, .target = event.target});
  }
}

void Watcher::noteUse(aggro::ReasonId reason) {
  const auto index = static_cast<std::size_t>(reason);
  if (index < firstUses_->size() && (*firstUses_)[index] != kNeverUsed) return;
  std::vector<std::int32_t>& steps = firstUses_.edit();
  steps.resize(std::max(steps.size(), index + 1), kNeverUsed);
  steps[index] = step_;
}

void Watcher::lookAfterLoad(const sim::World& world) {
  for (const aggro::Node& node : world.aggro().state().graph.nodes()) {
    for (const aggro::Entry& entry : node.entries) {
      for (const aggro::Bucket& bucket : entry.buckets) noteUse(bucket.reason);
    }
  }
  for (Record& record : records_.edit()) {
    record = {.switchedOffByHand = record.switchedOffByHand, .seen = record.seen};
  }
  for (const EntityId entity : world.entities().living()) {
    const sim::StatusComponent& status = world.entities().status[sim::indexOf(entity)];
    if (status.tickEnabled || world.pseudo().state().tracked.find(entity) != nullptr) continue;
    if (!recordOf(entity).switchedOffByHand)
      report({.kind = RuntimeFinding::FrozenAfterLoad, .entity = entity});
  }
}

void Watcher::scan(const sim::World& world, const aggro::Node& node) {
  if (!world.exists(node.id)) return;
  const sim::EntityIndex index = sim::indexOf(node.id);
  const sim::StatusComponent& status = world.entities().status[index];
  const aggro::Entry* chased = node.chasedEntry();
  const sim::Route* route = world.entities().components<sim::Route>().find(node.id);
  Record& record = recordOf(node.id);

  if (chased != nullptr && !status.chasing) {
    report({.kind = RuntimeFinding::StuckChaseFlag, .entity = node.id, .target = chased->target});
  } else if (chased != nullptr && route != nullptr && !route->reachable) {
    if (route->stepsWithoutPath >= kPatienceSteps &&
        (record.seen & bitOf(RuntimeFinding::UnreachableTarget)) == 0)
      report(unreachable(world, node.id, chased->target));
  } else if (chased != nullptr) {
    // The way round a wall may lead away from the target, so headway is measured along the path.
    const Vec2 from = world.entities().bodies.position(index);
    const Vec2 to = world.entities().bodies.position(sim::indexOf(chased->target));
    const auto gap =
        static_cast<float>(world.navigation().pathLength(from, to, node.id).value_or(length(to - from)));
    if (record.nearest == 0 || gap < record.nearest - kLeastHeadway) {
      record.nearest = gap;
      record.stalledSweeps = 0;
    } else if (countUp(record.stalledSweeps) == kPatienceSweeps) {
      report({.kind = RuntimeFinding::EndlessChase,
              .entity = node.id,
              .target = chased->target,
              .doors = doorsBehindStall(world, node.id, chased->target)});
    }
  } else if (!status.autonomyBlocked || !status.autonomy || status.possessed || !status.enabled() ||
             world.isStunned(index) || world.actionOf(index) != sim::Action::None ||
             world.navigation().hasGivenUp(node.id, world.aggro().GetTopTarget(node.id))) {
    record.idleSweeps = 0;
  } else if (countUp(record.idleSweeps) > kPatienceSweeps) {
    report({.kind = RuntimeFinding::IdleWithoutAutonomy,
            .entity = node.id,
            .target = world.aggro().GetTopTarget(node.id)});
  }
}

void Watcher::report(Occurrence occurrence) {
  Record& record = recordOf(occurrence.entity);
  if ((record.seen & bitOf(occurrence.kind)) != 0) return;
  record.seen |= bitOf(occurrence.kind);
  seen_ |= bitOf(occurrence.kind);
  occurrence.step = step_;
  occurrences_.edit().push_back(std::move(occurrence));
}

Watcher::Record& Watcher::recordOf(EntityId entity) {
  std::vector<Record>& records = records_.edit();
  if (sim::indexOf(entity) >= records.size()) records.resize(sim::indexOf(entity) + 1);
  return records[sim::indexOf(entity)];
}

}  // namespace aggroscope::analysis
