// The manager's state as the game's properties show it.
#include "aggroscope/pseudo/manager.hpp"

namespace aggroscope::pseudo {
namespace {

template <class Key, class Mapped>
std::vector<Key> keysOf(const RoundRobin<Key, Mapped>& map) {
  std::vector<Key> keys;
  keys.reserve(map.size());
  for (const auto& item : map.items()) keys.push_back(item.key);
  return keys;
}

}  // namespace

std::int32_t Manager::GetTickDisabledTrackedCount() const {
  return static_cast<std::int32_t>(state_.tracked.size());
}

std::int32_t Manager::NextTickDisabledTaskUpdateIndex() const {
  return static_cast<std::int32_t>(state_.tickDisabledTasks.cursor());
}

std::int32_t Manager::NextUpdateIndex() const { return static_cast<std::int32_t>(state_.tasks.cursor()); }

std::vector<TaskKey> Manager::TaskKeyLookupList() const { return keysOf(state_.tasks); }

std::vector<TaskRequest> Manager::TaskListMap() const {
  std::vector<TaskRequest> tasks;
  tasks.reserve(state_.tasks.size());
  for (const auto& [key, task] : state_.tasks.items())
    tasks.push_back({key.entityId, key.type, task.triggerTicks});
  return tasks;
}

std::vector<std::pair<EntityId, double>> Manager::TemporarilyEnabledTickDisabledEntityMap() const {
  return byEntity(state_.temporarilyEnabled);
}

std::vector<std::pair<EntityId, bool>> Manager::TickDisabledByCommand() const {
  std::vector<std::pair<EntityId, bool>> tracked;
  for (const auto& [entity, since] : byEntity(state_.tracked)) tracked.emplace_back(entity, true);
  return tracked;
}

double Manager::TickDisabledTaskAccumulatedRealSeconds() const { return state_.accumulatedRealSeconds; }

std::vector<EntityId> Manager::TickDisabledTaskKeyLookupList() const {
  return keysOf(state_.tickDisabledTasks);
}

std::vector<std::pair<EntityId, Task>> Manager::TickDisabledTaskMap() const {
  return byEntity(state_.tickDisabledTasks);
}

std::size_t Manager::State::bytes() const {
  return tasks.bytes() + tickDisabledTasks.bytes() + temporarilyEnabled.bytes() + tracked.bytes() +
         restoredForSave.size() * sizeof(EntityId);
}

}  // namespace aggroscope::pseudo
