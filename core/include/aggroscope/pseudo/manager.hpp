#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/override_point.hpp"
#include "aggroscope/pseudo/detail/round_robin.hpp"
#include "aggroscope/pseudo/host.hpp"
#include "aggroscope/pseudo/settings.hpp"

namespace aggroscope::pseudo {

/// The 6 functions that a mod can replace. Each takes the parameters of the `Manager` function of its name.
struct Overrides {
  OverridePoint<void()> ClearTickDisableStateOnAllEntitiesDestroy;
  OverridePoint<std::int32_t()> DisableB2TickForSLOD2Entities;
  OverridePoint<void(EntityId, Level, Level)> OnEntitySimulationLevelChanged_ForTickDisable;
  OverridePoint<void()> ReapplyB2TickForTrackedAfterSave;
  OverridePoint<void(EntityId)> StaticUnregisterTimelineSimulateOnlyTask;
  OverridePoint<void()> TemporarilyRestoreB2TickForSave;
};

/// What switching the cheat off did: how many entities tick again, and how long they had been off (P13).
struct RestoreResult {
  std::int32_t count = 0;
  Ticks totalElapsedTicks = 0;
  Ticks maxElapsedTicks = 0;
};

/// The game's `FB2PseudoSimulationManager`: it keeps the lives of entities going while they do not tick, at
/// a cost that does not grow with their number, and runs the cheat that stops `SLOD2` entities ticking.
///
/// It knows its game only as a `Host`. Call `Update` once a frame and `forgetEntity` when an entity goes.
/// The capitalised functions are the game's, and those in `Overrides` go through their override.
class Manager {
 public:
  /// Everything that changes, as plain values: a copy is a keyframe. A saved game keeps none of the tasks
  /// or the cheat (W13).
  struct State {
    Settings settings;

    RoundRobin<TaskKey, Task> tasks;
    RoundRobin<EntityId, Task> tickDisabledTasks;
    RoundRobin<EntityId, double> temporarilyEnabled;  ///< The value is the real seconds left.
    double accumulatedRealSeconds = 0;

    bool cheatActive = false;
    RoundRobin<EntityId, Ticks> tracked;    ///< Whom the cheat turned off, and when.
    std::vector<EntityId> restoredForSave;  ///< Those of them who tick again while a save is written.

    /// Roughly the memory that a copy takes.
    [[nodiscard]] std::size_t bytes() const;
  };

  /// The host must outlive the manager.
  explicit Manager(Host& host, const Settings& settings = {}) : host_(host) { setSettings(settings); }
  Manager(const Manager&) = delete;
  Manager& operator=(const Manager&) = delete;

  /// Gives the next few tasks of both kinds their turn (P8, P10). `realSeconds` is the frame's length.
  void Update(Ticks now, double realSeconds);

  /// Call these as an entity is parked and unparked. A second task of the same type replaces the first (P9).
  void StaticRegisterTimelineSimulateOnlyTask(const TaskRequest& request);
  void StaticUnregisterTimelineSimulateOnlyTask(EntityId entity);

  /// Switches the cheat on: every `SLOD2` entity that ticks is stopped and tracked. Returns how many (P11).
  std::int32_t DisableB2TickForSLOD2Entities();

  /// Switches it off. Only the tracked tick again, so one that the game itself stopped stays so (P13).
  RestoreResult RestoreB2TickForDisabledEntities();

  /// While the cheat is on, this stops one who enters `SLOD2` and restarts one who leaves it (P12).
  void OnEntitySimulationLevelChanged_ForTickDisable(EntityId entity, Level previous, Level current);

  /// Call these round the writing of a save. It keeps the tick flags but not the cheat, so without them the
  /// tracked would stay frozen after a load (P14).
  void TemporarilyRestoreB2TickForSave();
  void ReapplyB2TickForTrackedAfterSave();

  /// Ends the cheat as the world is torn down (P15).
  void ClearTickDisableStateOnAllEntitiesDestroy();
  [[nodiscard]] bool IsDisableTickForSLOD2Active() const { return state_.cheatActive; }
  [[nodiscard]] std::int32_t GetTickDisabledTrackedCount() const;

  /// The 11 properties as JSON text (P16). An entity is written as its `Host::nameOf`, or else its number.
  [[nodiscard]] std::string GetExportData() const;

  // The 11 properties, as copies. The maps are in ascending id, but for `TaskListMap`.
  [[nodiscard]] bool DisableTickForSLOD2Active() const { return state_.cheatActive; }
  [[nodiscard]] std::int32_t NextTickDisabledTaskUpdateIndex() const;
  [[nodiscard]] std::int32_t NextUpdateIndex() const;
  [[nodiscard]] std::vector<TaskKey> TaskKeyLookupList() const;
  [[nodiscard]] std::vector<TaskRequest> TaskListMap() const;
  [[nodiscard]] std::vector<std::pair<EntityId, double>> TemporarilyEnabledTickDisabledEntityMap() const;
  [[nodiscard]] std::vector<std::pair<EntityId, bool>> TickDisabledByCommand() const;
  [[nodiscard]] double TickDisabledTaskAccumulatedRealSeconds() const;
  [[nodiscard]] std::vector<EntityId> TickDisabledTaskKeyLookupList() const;
  [[nodiscard]] std::vector<std::pair<EntityId, Task>> TickDisabledTaskMap() const;
  [[nodiscard]] bool bProcessingTickDisabledTask() const { return processingTickDisabledTask_; }

  /// For an entity that is not parked but has its tick flag off: says when its schedule next changes, so that
  /// it can be let tick then. kNever drops the task, and ends any temporary enabling (P10).
  void setTickDisabledTask(EntityId entity, Ticks due);

  /// The entity is gone: stop tracking it and drop its tick-disabled task (W6).
  void forgetEntity(EntityId entity);

  [[nodiscard]] const Settings& settings() const { return state_.settings; }

  /// `problemWith` must find nothing in them.
  void setSettings(const Settings& settings);
  [[nodiscard]] Overrides& overrides() { return overrides_; }

  /// For rollback and replay. `setState` tells the host nothing, so the host must restore its own flags.
  [[nodiscard]] const State& state() const { return state_; }
  void setState(State state) { state_ = std::move(state); }

  /// Asserts that each list agrees with its index and its cursor. It reads every task, so it is for tests.
  void validate() const;

 private:
  void runDueTasks(Ticks now);
  void countDownTemporaryEnables(double realSeconds);
  void enableDueEntities(Ticks now);

  bool disableAndTrack(EntityId entity);
  bool disable(EntityId entity);
  bool enable(EntityId entity);

  Host& host_;
  Overrides overrides_;
  State state_;
  bool updating_ = false;
  bool processingTickDisabledTask_ = false;
  std::vector<std::pair<TaskKey, std::uint32_t>>
      dueTasks_;  // With their indexes. Reused to avoid allocating.
};

}  // namespace aggroscope::pseudo
