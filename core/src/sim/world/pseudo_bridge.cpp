#include "pseudo_bridge.hpp"

#include <algorithm>

#include "aggroscope/base/detail/sort.hpp"
#include "routines.hpp"

namespace aggroscope::sim {

std::vector<EntityId> PseudoBridge::entitiesAt(pseudo::Level level) const {
  std::vector<EntityId> ids = entities_.living();
  std::erase_if(ids, [&](EntityId id) { return entities_.status[indexOf(id)].level != level; });
  return ids;
}

bool PseudoBridge::isTickEnabledRaw(EntityId entity) const {
  return entities_.status[indexOf(entity)].tickEnabled;
}

std::string_view PseudoBridge::nameOf(EntityId entity) const { return entities_.roster().nameOf(entity); }

void PseudoBridge::setTickEnabled(EntityId entity, bool enabled) {
  if (std::exchange(entities_.statusOf(entity).tickEnabled, enabled) == enabled) return;
  if (quiet_) return flips_.push_back(entity);
  onTickFlagChanged(entity);
}

void PseudoBridge::onTickFlagChanged(EntityId entity) {
  context_.events.emit(
      {.type = EventType::TickChanged, .source = entity, .value = isTickEnabledRaw(entity) ? 1 : 0});
  context_.aggro.wake(entity);
  refreshTickDisabledTask(entity);
}

void PseudoBridge::quietly(const std::function<void()>& work) {
  if (quiet_) return work();
  {
    const ScopedValue quiet(quiet_, true);
    work();
  }
  std::vector<EntityId> flips = std::exchange(flips_, {});
  stableSort(flips);
  for (auto flip = flips.begin(); flip != flips.end();) {
    const auto others = std::upper_bound(flip, flips.end(), *flip);
    if ((others - flip) % 2 == 1 && exists(*flip)) onTickFlagChanged(*flip);
    flip = others;
  }
}

void PseudoBridge::setTemporarilyEnabled(EntityId entity, bool enabled) {
  entities_.statusOf(entity).temporarilyEnabled = enabled;
  context_.aggro.wake(entity);
}

Ticks PseudoBridge::runTask(const pseudo::TaskKey& task) {
  Routines& routines = *context_.routines;
  const EntityIndex index = indexOf(task.entityId);
  const bool isTimeline = task.type == pseudo::TaskType::Timeline;
  const Ticks next = isTimeline ? routines.catchUpSchedules(index) : routines.catchUpMessages(index);
  if (!entities_.statusOf(task.entityId).parked) {
    refreshTickDisabledTask(task.entityId);
    return kNever;
  }
  if (isTimeline) routines.putOnSite(index);
  return next;
}

void PseudoBridge::setLevel(EntityId entity, pseudo::Level level) {
  const pseudo::Level previous = std::exchange(entities_.statusOf(entity).level, level);
  if (previous == level) return;
  context_.events.emit({.type = EventType::LevelChanged, .source = entity, .value = static_cast<int>(level)});
  if (context_.pseudo.IsDisableTickForSLOD2Active())
    context_.pseudo.OnEntitySimulationLevelChanged_ForTickDisable(entity, previous, level);
}

void PseudoBridge::registerTasks(EntityId entity) {
  refreshTickDisabledTask(entity);
  if (!entities_.statusOf(entity).parked) return;
  const auto request = [&](pseudo::TaskType type, Ticks due) {
    if (due != kNever) context_.pseudo.StaticRegisterTimelineSimulateOnlyTask({entity, type, due});
  };
  request(pseudo::TaskType::Timeline, entities_.character[indexOf(entity)].nextBoundary);
  request(pseudo::TaskType::MobileMessage, entities_.character[indexOf(entity)].nextMessage);
}

void PseudoBridge::refreshTickDisabledTask(EntityId entity) {
  const StatusComponent& status = entities_.statusOf(entity);
  context_.pseudo.setTickDisabledTask(entity, status.parked || status.tickEnabled ? kNever : status.nextDue);
}

void PseudoBridge::onBadRequest(const pseudo::TaskRequest& request) {
  const std::string fault =
      exists(request.entityId)
          ? "its Type is neither Timeline (1) nor MobileMessage (2)"
          : concat("entity ", entities_.roster().label(request.entityId), " does not exist");
  context_.events.warn(
      {"bad-request", concat("StaticRegisterTimelineSimulateOnlyTask ignored a request: ", fault, ".")});
}

}  // namespace aggroscope::sim
