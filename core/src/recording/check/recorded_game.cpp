#include "recorded_game.hpp"

#include <algorithm>

namespace aggroscope::recording {

const EntryHistory* RecordedEntity::historyOf(EntityId target) const {
  const auto found = std::find_if(history.begin(), history.end(),
                                  [&](const EntryHistory& entry) { return entry.target == target; });
  return found == history.end() ? nullptr : &*found;
}

bool RecordedGame::apply(const EntityLine& line) {
  RecordedEntity& entity = (*this)[line.id];
  entity.hasLine = true;
  entity.exists = !line.gone;
  if (line.position) {
    entity.stride = entity.position ? distance(*entity.position, *line.position) : 0;
    entity.odometer += entity.stride;
    entity.position = line.position;
  }
  const aggro::Condition was = entity.condition;
  entity.condition =
      line.gone ? aggro::Condition()
                : aggro::Condition{line.possessed.value_or(was.possessed), line.stunned.value_or(was.stunned),
                                   line.disabled.value_or(was.disabled)};
  entity.givenUpOn = line.gone ? EntityId::Invalid : line.givenUpOn.value_or(entity.givenUpOn);
  return line.gone || line.givenUpOn.has_value() || entity.condition != was;
}

EntryHistory RecordedGame::startHistory(EntityId source, EntityId target) const {
  return {.target = target,
          .since = now_,
          .distance = distanceBetween(source, target),
          .travelled = (*this)[source].odometer + (*this)[target].odometer};
}

double RecordedGame::distanceBetween(EntityId source, EntityId target) const {
  return distance((*this)[source].position.value_or(Vec3()), (*this)[target].position.value_or(Vec3()));
}

bool RecordedGame::hasClearWay(EntityId source, EntityId target) const {
  if (!plan_) return true;
  if (!planner_) planner_.emplace(*plan_);
  places::DoorSet allDoors;
  for (std::size_t door = 0; door < plan_->doors.size(); ++door) allDoors.add(door);
  const Vec2 to = toVec2((*this)[target].position.value_or(Vec3()));
  return planner_->walkStraight(toVec2((*this)[source].position.value_or(Vec3())), to, allDoors) == to;
}

std::optional<Vec3> RecordedGame::locate(EntityId entity) const {
  if (static_cast<std::size_t>(entity) - 1 >= entities_.size() || !(*this)[entity].exists)
    return std::nullopt;
  return (*this)[entity].position.value_or(Vec3());
}

bool RecordedGame::endChase(EntityId source, aggro::ChaseEnd why) {
  using enum aggro::ChaseEnd;
  if (why == Paused || why == Switched) (*this)[source].chaseEndedAt = now_;
  return true;
}

void RecordedGame::onAdded(EntityId source, EntityId target, aggro::ReasonId reason, int value) {
  EntryHistory* history = historyOf(source, target);
  if (history == nullptr || history->ranOut) {
    if (history == nullptr) history = &(*this)[source].history.emplace_back();
    *history = startHistory(source, target);
    history->lastDecay = now_;
  }
  history->added += value;
  history->hasLeash = history->hasLeash || manager_->reason(reason).useOriginLeashDecay;
}

void RecordedGame::onReduced(EntityId source, EntityId target, aggro::ReasonId /*reason*/, int value,
                             aggro::Reduction why) {
  EntryHistory* history = historyOf(source, target);
  if (history == nullptr) return;
  if (why == aggro::Reduction::Cap) {
    history->capped = true;
  } else if (why == aggro::Reduction::Call) {
    history->decreased = true;
  } else {
    history->leashed = history->leashed || why == aggro::Reduction::Leash;
    history->decayed += value;
    history->firstDecayAt = std::min(history->firstDecayAt, now_);
    history->decayDistances.include(distanceBetween(source, target));
    history->strides = std::max(history->strides, (*this)[source].stride + (*this)[target].stride);
  }
}

void RecordedGame::onEntryRemoved(EntityId source, EntityId target, int totalLeft) {
  EntryHistory* history = historyOf(source, target);
  if (history == nullptr) return;
  // An entry that decayed away here may have lasted a little longer in the game, so its history is still
  // needed.
  history->ranOut = true;
  if (totalLeft == 0 && !history->decreased) return;
  RecordedEntity& holder = (*this)[source];
  if (!locate(source) || !locate(target)) holder.lastRule = "A20";
  holder.history.erase(holder.history.begin() + (history - holder.history.data()));
}

EntryHistory* RecordedGame::historyOf(EntityId source, EntityId target) {
  return const_cast<EntryHistory*>((*this)[source].historyOf(target));
}

}  // namespace aggroscope::recording
