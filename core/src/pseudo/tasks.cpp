// The two queues of tasks (P8 to P10).
#include "aggroscope/pseudo/manager.hpp"

namespace aggroscope::pseudo {

void Manager::Update(Ticks now, double realSeconds) {
  AGGROSCOPE_ASSERT(realSeconds >= 0, "A frame's length is never negative");
  if (updating_) return;
  const ScopedValue updating(updating_, true);
  runDueTasks(now);
  countDownTemporaryEnables(realSeconds);

  // Allowing half a frame rounds the interval to whole frames, so rounding errors in the sum cannot add one.
  state_.accumulatedRealSeconds += realSeconds;
  if (state_.accumulatedRealSeconds + realSeconds / 2 > settings().tickDisabledIntervalSeconds) {
    state_.accumulatedRealSeconds = 0;
    enableDueEntities(now);
  }
}

void Manager::StaticRegisterTimelineSimulateOnlyTask(const TaskRequest& request) {
  const bool typeIsValid = request.type == TaskType::Timeline || request.type == TaskType::MobileMessage;
  if (!typeIsValid || !host_.exists(request.entityId)) return host_.onBadRequest(request);
  state_.tasks.put({request.entityId, request.type}, {request.triggerTicks});
}

void Manager::StaticUnregisterTimelineSimulateOnlyTask(EntityId entity) {
  overrides_.StaticUnregisterTimelineSimulateOnlyTask.dispatch(
      [&] {
        state_.tasks.erase({entity, TaskType::Timeline});
        state_.tasks.erase({entity, TaskType::MobileMessage});
      },
      entity);
}

void Manager::runDueTasks(Ticks now) {
  // The due tasks are listed before any of them runs, because running one may add or remove tasks.
  dueTasks_.clear();
  state_.tasks.advance(static_cast<std::uint32_t>(settings().tasksPerStep),
                       [&](const auto& task, std::uint32_t place) {
                         if (task.value.triggerTicks <= now) dueTasks_.emplace_back(task.key, place);
                       });
  for (const auto& [key, place] : dueTasks_) {
    if (state_.tasks.find(key, place) == nullptr) continue;
    const Ticks next = host_.exists(key.entityId) ? host_.runTask(key) : kNever;
    if (next == kNever) {
      state_.tasks.erase(key);
    } else if (Task* task = state_.tasks.find(key, place)) {
      task->triggerTicks = next;
    }
  }
}

void Manager::setTickDisabledTask(EntityId entity, Ticks due) {
  if (due != kNever) return state_.tickDisabledTasks.put(entity, {due});
  state_.tickDisabledTasks.erase(entity);
  if (state_.temporarilyEnabled.erase(entity)) host_.setTemporarilyEnabled(entity, false);
}

void Manager::countDownTemporaryEnables(double realSeconds) {
  auto& enabled = state_.temporarilyEnabled;
  // From the back, since a removal moves the last item into the hole.
  for (std::uint32_t left = enabled.size(); left > 0; left = std::min(left - 1, enabled.size())) {
    const auto [entity, seconds] = enabled.items()[left - 1];
    if (seconds - realSeconds >= realSeconds / 2) {
      enabled.put(entity, seconds - realSeconds);
    } else {
      enabled.erase(entity);
      host_.setTemporarilyEnabled(entity, false);
    }
  }
}

void Manager::enableDueEntities(Ticks now) {
  const ScopedValue processing(processingTickDisabledTask_, true);
  std::vector<EntityId> due;
  const auto turns = static_cast<std::uint32_t>(settings().tickDisabledTasksPerUpdate);
  state_.tickDisabledTasks.advance(turns, [&](const auto& task, std::uint32_t /*place*/) {
    if (task.value.triggerTicks <= now) due.push_back(task.key);
  });
  for (const EntityId entity : due) {
    if (state_.tickDisabledTasks.find(entity) == nullptr) continue;
    state_.temporarilyEnabled.put(entity, settings().temporaryEnableSeconds);
    host_.setTemporarilyEnabled(entity, true);
  }
}

void Manager::forgetEntity(EntityId entity) {
  state_.tracked.erase(entity);
  setTickDisabledTask(entity, kNever);
}

void Manager::setSettings(const Settings& settings) {
  AGGROSCOPE_ASSERT(problemWith(settings).empty(), "A setting is out of its range");
  state_.settings = settings;
}

void Manager::validate() const {
  state_.tasks.validate();
  state_.tickDisabledTasks.validate();
  state_.temporarilyEnabled.validate();
  state_.tracked.validate();
  for (const auto& item : state_.temporarilyEnabled.items()) {
    AGGROSCOPE_ASSERT(state_.tickDisabledTasks.find(item.key) != nullptr,
                      "An entity is temporarily enabled without a task");
  }
  AGGROSCOPE_ASSERT(state_.cheatActive || state_.tracked.size() == 0,
                    "The cheat is off but still tracks someone");
}

}  // namespace aggroscope::pseudo
