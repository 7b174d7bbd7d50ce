// The pseudo-simulation manager's functions.
#include <cmath>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "aggroscope/pseudo/manager.hpp"
#include "boundary.hpp"

using namespace aggroscope;
using namespace aggroscope::capi;

static_assert(AGS_SLOD0 == static_cast<int>(pseudo::Level::SLOD0) &&
              AGS_SLOD2 == static_cast<int>(pseudo::Level::SLOD2) &&
              AGS_TASK_TIMELINE == static_cast<int>(pseudo::TaskType::Timeline) &&
              AGS_TASK_MOBILE_MESSAGE == static_cast<int>(pseudo::TaskType::MobileMessage) &&
              AGS_NEVER == kNever);

/// The handle is the manager's host, and passes each question on to the caller's callbacks.
struct ags_pseudo final : pseudo::Host {
  ags_pseudo(const ags_pseudo_host& callbacks, const pseudo::Settings& settings)
      : game(callbacks), manager(*this, settings) {}

  [[nodiscard]] Ticks now() const override { return call(game.now); }
  [[nodiscard]] bool exists(EntityId entity) const override { return call(game.exists, toNumber(entity)); }

  [[nodiscard]] std::vector<EntityId> entitiesAt(pseudo::Level level) const override {
    const auto list = [&](ags_entity* room, std::size_t capacity) {
      return call(game.entities_at, static_cast<int32_t>(level), room, capacity);
    };
    std::vector<ags_entity> numbers(list(nullptr, 0));
    numbers.resize(std::min(numbers.size(), list(numbers.data(), numbers.size())));
    std::sort(numbers.begin(), numbers.end());
    std::vector<EntityId> entities;
    entities.reserve(numbers.size());
    for (const ags_entity number : numbers) entities.push_back(EntityId{number});
    return entities;
  }

  [[nodiscard]] bool isTickEnabledRaw(EntityId entity) const override {
    return call(game.is_tick_enabled, toNumber(entity));
  }
  void setTickEnabled(EntityId entity, bool enabled) override {
    call(game.set_tick_enabled, toNumber(entity), enabled);
  }
  Ticks runTask(const pseudo::TaskKey& task) override {
    return call(game.run_task, toNumber(task.entityId), static_cast<int32_t>(task.type));
  }
  void setTemporarilyEnabled(EntityId entity, bool enabled) override {
    if (game.set_temporarily_enabled) call(game.set_temporarily_enabled, toNumber(entity), enabled);
  }

  template <class Result, class... Parameters>
  Result call(Result (*callback)(void*, Parameters...), std::type_identity_t<Parameters>... arguments) const {
    const ScopedValue calling(isInCallback, true);
    return callback(game.user, arguments...);
  }

  ags_pseudo_host game;
  pseudo::Manager manager;
  mutable bool isInCallback = false;
};

namespace {

pseudo::Settings settingsFrom(const ags_pseudo_settings* settings) {
  const ags_pseudo_settings s = givenStruct(settings);
  const pseudo::Settings ours{.slod1Distance = s.slod1_distance,
                              .slod2Distance = s.slod2_distance,
                              .spreadOutMax = s.spread_out_max,
                              .tasksPerStep = s.tasks_per_step,
                              .tickDisabledIntervalSeconds = s.tick_disabled_interval_seconds,
                              .tickDisabledTasksPerUpdate = s.tick_disabled_tasks_per_update,
                              .temporaryEnableSeconds = s.temporary_enable_seconds};
  requireNo(problemWith(ours));
  return ours;
}

pseudo::Level levelFrom(int32_t level) {
  require(level >= AGS_SLOD0 && level <= AGS_SLOD2, "A level must be AGS_SLOD0, AGS_SLOD1 or AGS_SLOD2.");
  return static_cast<pseudo::Level>(level);
}

}  // namespace

ags_status ags_pseudo_settings_init(ags_pseudo_settings* settings, size_t size) {
  return guarded([&] {
    const pseudo::Settings s;
    giveStruct({.slod1_distance = s.slod1Distance,
                .slod2_distance = s.slod2Distance,
                .tick_disabled_interval_seconds = s.tickDisabledIntervalSeconds,
                .temporary_enable_seconds = s.temporaryEnableSeconds,
                .spread_out_max = s.spreadOutMax,
                .tasks_per_step = s.tasksPerStep,
                .tick_disabled_tasks_per_update = s.tickDisabledTasksPerUpdate},
               settings, size);
  });
}

ags_status ags_pseudo_create(const ags_pseudo_host* host, const ags_pseudo_settings* settings,
                             ags_pseudo** pseudo) {
  return guarded([&] {
    given(pseudo) = nullptr;
    const ags_pseudo_host game = givenStruct(host);
    require(game.now && game.exists && game.entities_at && game.is_tick_enabled && game.set_tick_enabled &&
                game.run_task,
            "The host needs now, exists, entities_at, is_tick_enabled, set_tick_enabled and run_task.");
    *pseudo =
        new ags_pseudo(game, settings == nullptr ? aggroscope::pseudo::Settings() : settingsFrom(settings));
  });
}

ags_status ags_pseudo_destroy(ags_pseudo* pseudo) {
  return guarded([&] {
    require(pseudo == nullptr || !pseudo->isInCallback, "A callback may not destroy the manager.");
    delete pseudo;
  });
}

ags_status ags_pseudo_set_settings(ags_pseudo* pseudo, const ags_pseudo_settings* settings) {
  return guarded([&] { given(pseudo).manager.setSettings(settingsFrom(settings)); });
}

ags_status ags_pseudo_update(ags_pseudo* pseudo, double real_seconds) {
  return guarded([&] {
    require(std::isfinite(real_seconds) && real_seconds >= 0, "A frame's length must not be negative.");
    require(!given(pseudo).isInCallback, "A callback may not update the manager.");
    pseudo->manager.Update(pseudo->now(), real_seconds);
  });
}

ags_status ags_pseudo_register_task(ags_pseudo* pseudo, ags_entity entity, int32_t type, ags_ticks due) {
  return guarded([&] {
    require(type == AGS_TASK_TIMELINE || type == AGS_TASK_MOBILE_MESSAGE,
            "A task's type must be AGS_TASK_TIMELINE or AGS_TASK_MOBILE_MESSAGE.");
    given(pseudo).manager.StaticRegisterTimelineSimulateOnlyTask(
        {EntityId{entity}, static_cast<aggroscope::pseudo::TaskType>(type), due});
  });
}

ags_status ags_pseudo_unregister_tasks(ags_pseudo* pseudo, ags_entity entity) {
  return guarded([&] { given(pseudo).manager.StaticUnregisterTimelineSimulateOnlyTask(EntityId{entity}); });
}

ags_status ags_pseudo_set_tick_disabled_task(ags_pseudo* pseudo, ags_entity entity, ags_ticks due) {
  return guarded([&] { given(pseudo).manager.setTickDisabledTask(EntityId{entity}, due); });
}

ags_status ags_pseudo_level_changed(ags_pseudo* pseudo, ags_entity entity, int32_t previous,
                                    int32_t current) {
  return guarded([&] {
    given(pseudo).manager.OnEntitySimulationLevelChanged_ForTickDisable(EntityId{entity}, levelFrom(previous),
                                                                        levelFrom(current));
  });
}

ags_status ags_pseudo_entity_removed(ags_pseudo* pseudo, ags_entity entity) {
  return guarded([&] {
    given(pseudo).manager.StaticUnregisterTimelineSimulateOnlyTask(EntityId{entity});
    pseudo->manager.forgetEntity(EntityId{entity});
  });
}

ags_status ags_pseudo_set_cheat(ags_pseudo* pseudo, ags_bool on, int32_t* changed) {
  return guarded([&] {
    auto& manager = given(pseudo).manager;
    giveIfAsked(changed, on ? manager.DisableB2TickForSLOD2Entities()
                            : manager.RestoreB2TickForDisabledEntities().count);
  });
}

ags_status ags_pseudo_before_save(ags_pseudo* pseudo) {
  return guarded([&] { given(pseudo).manager.TemporarilyRestoreB2TickForSave(); });
}

ags_status ags_pseudo_after_save(ags_pseudo* pseudo) {
  return guarded([&] { given(pseudo).manager.ReapplyB2TickForTrackedAfterSave(); });
}

ags_status ags_pseudo_level_at(const ags_pseudo* pseudo, double distance, int32_t current, int32_t* level) {
  return guarded([&] {
    given(level) =
        static_cast<int32_t>(levelAt(distance, levelFrom(current), given(pseudo).manager.settings()));
  });
}

ags_status ags_pseudo_has_turn(const ags_pseudo* pseudo, ags_entity entity, ags_bool* has_turn) {
  return guarded([&] {
    const Ticks now = given(pseudo).now();
    given(has_turn) = hasStaggeredTurn(EntityId{entity}, now, pseudo->manager.settings());
  });
}

ags_status ags_pseudo_export(const ags_pseudo* pseudo, char* json, size_t capacity, size_t* count) {
  return guarded([&] {
    giveList(given(pseudo).manager.GetExportData() + '\0', json, capacity, count, std::identity());
    if (capacity > 0) json[std::min(capacity, *count) - 1] = '\0';
  });
}
