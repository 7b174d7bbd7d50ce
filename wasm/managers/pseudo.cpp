// `PseudoManager`.
#include <algorithm>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/pseudo/manager.hpp"
#include "binding.hpp"

namespace aggroscope::managers {

template <>
struct Names<pseudo::Level> {
  static constexpr const char* kNames[] = {"Invalid", "SLOD0", "SLOD1", "SLOD2"};
};
template <>
struct Names<pseudo::TaskType> {
  static constexpr const char* kNames[] = {"Invalid", "Timeline", "MobileMessage"};
};

template <>
struct Fields<pseudo::Settings> {
  static void forEach(auto& settings, auto visit) {
    visit("SLOD1Distance", settings.slod1Distance);
    visit("SLOD2Distance", settings.slod2Distance);
    visit("SpreadOutMax", settings.spreadOutMax);
    visit("TasksPerStep", settings.tasksPerStep);
    visit("TickDisabledIntervalSeconds", settings.tickDisabledIntervalSeconds);
    visit("TickDisabledTasksPerUpdate", settings.tickDisabledTasksPerUpdate);
    visit("TemporaryEnableSeconds", settings.temporaryEnableSeconds);
    visit("Focus", Ignored());
  }
};

template <>
struct Fields<pseudo::TaskRequest> {
  static void forEach(auto& request, auto visit) {
    visit("EntityId", request.entityId);
    visit("Type", request.type);
    visit("TriggerTicks", request.triggerTicks);
  }
};

template <>
struct Fields<pseudo::RestoreResult> {
  static void forEach(auto& result, auto visit) {
    visit("Count", result.count);
    visit("OutTotalElapsedTicks", result.totalElapsedTicks);
    visit("OutMaxElapsedTicks", result.maxElapsedTicks);
  }
};

namespace {

/// This manager is ready for any callback to change it, so all its calls have the access of a query.
class PseudoBinding final : public Binding, pseudo::Host {
 public:
  PseudoBinding(const val& host, const val& options)
      : subject(*this, changed(pseudo::Settings(), options["settings"])), host_(host) {}

  static std::span<const Method> table();

  pseudo::Manager subject;

 private:
  [[nodiscard]] std::span<const Method> methods() const override { return table(); }
  void setOverrides(const val& bodies);

  [[nodiscard]] Ticks now() const override { return clock_.now(); }
  [[nodiscard]] bool exists(EntityId entity) const override { return exists_.ask(false, entity); }
  [[nodiscard]] std::vector<EntityId> entitiesAt(pseudo::Level level) const override {
    auto entities = entitiesAt_.ask(std::vector<EntityId>(), level);
    stableSort(entities);
    return entities;
  }
  [[nodiscard]] bool isTickEnabledRaw(EntityId entity) const override {
    return isTickEnabledRaw_.ask(false, entity);
  }
  void setTickEnabled(EntityId entity, bool enabled) override { setTickEnabled_({entity, toJs(enabled)}); }
  Ticks runTask(const pseudo::TaskKey& task) override {
    return runTask_.ask(Seconds(), task.entityId, task.type).ticks;
  }
  void setTemporarilyEnabled(EntityId entity, bool enabled) override {
    setTemporarilyEnabled_({entity, toJs(enabled)});
  }
  [[nodiscard]] std::string_view nameOf(EntityId entity) const override {
    return name_ = nameOf_.ask(std::optional<std::string>(), entity).value_or("");
  }
  void onBadRequest(const pseudo::TaskRequest& request) override { onBadRequest_.ask(Any(), request); }

  val host_;
  Clock clock_{host_};
  Callback exists_{host_, "exists", true};
  Callback entitiesAt_{host_, "entitiesAt", true};
  Callback isTickEnabledRaw_{host_, "isTickEnabledRaw", true};
  Callback setTickEnabled_{host_, "setTickEnabled", true};
  Callback runTask_{host_, "runTask", true};
  Callback setTemporarilyEnabled_{host_, "setTemporarilyEnabled"};
  Callback nameOf_{host_, "nameOf"};
  Callback onBadRequest_{host_, "onBadRequest"};
  mutable std::string name_;
};

constexpr const char* kPseudoOverrides[] = {
    "ClearTickDisableStateOnAllEntitiesDestroy",     "DisableB2TickForSLOD2Entities",
    "OnEntitySimulationLevelChanged_ForTickDisable", "ReapplyB2TickForTrackedAfterSave",
    "StaticUnregisterTimelineSimulateOnlyTask",      "TemporarilyRestoreB2TickForSave"};

void PseudoBinding::setOverrides(const val& bodies) {
  pseudo::Overrides& points = subject.overrides();
  setOverride(points.ClearTickDisableStateOnAllEntitiesDestroy, bodies,
              "ClearTickDisableStateOnAllEntitiesDestroy");
  setOverride(points.DisableB2TickForSLOD2Entities, bodies, "DisableB2TickForSLOD2Entities");
  setOverride(points.OnEntitySimulationLevelChanged_ForTickDisable, bodies,
              "OnEntitySimulationLevelChanged_ForTickDisable");
  setOverride(points.ReapplyB2TickForTrackedAfterSave, bodies, "ReapplyB2TickForTrackedAfterSave");
  setOverride(points.StaticUnregisterTimelineSimulateOnlyTask, bodies,
              "StaticUnregisterTimelineSimulateOnlyTask");
  setOverride(points.TemporarilyRestoreB2TickForSave, bodies, "TemporarilyRestoreB2TickForSave");
}

std::span<const Binding::Method> PseudoBinding::table() {
  using pseudo::Manager;
  using Self = PseudoBinding;
  using Table = MethodsOf<Self>;
  using enum Access;
  static constexpr Method kMethods[] = {
      Table::row<+[](Self& self, double realSeconds) {
        if (realSeconds < 0) return refuse("the frame's length", "0 or more real seconds", toJs(realSeconds));
        self.subject.Update(self.now(), realSeconds);
      }>("Update", BetweenCalls),
      Table::row<&Manager::StaticRegisterTimelineSimulateOnlyTask>("StaticRegisterTimelineSimulateOnlyTask",
                                                                   Query),
      Table::row<&Manager::StaticUnregisterTimelineSimulateOnlyTask>(
          "StaticUnregisterTimelineSimulateOnlyTask", Query),
      Table::row<&Manager::DisableB2TickForSLOD2Entities>("DisableB2TickForSLOD2Entities", Query),
      Table::row<&Manager::RestoreB2TickForDisabledEntities>("RestoreB2TickForDisabledEntities", Query),
      Table::row<&Manager::OnEntitySimulationLevelChanged_ForTickDisable>(
          "OnEntitySimulationLevelChanged_ForTickDisable", Query),
      Table::row<&Manager::TemporarilyRestoreB2TickForSave>("TemporarilyRestoreB2TickForSave", Query),
      Table::row<&Manager::ReapplyB2TickForTrackedAfterSave>("ReapplyB2TickForTrackedAfterSave", Query),
      Table::row<&Manager::ClearTickDisableStateOnAllEntitiesDestroy>(
          "ClearTickDisableStateOnAllEntitiesDestroy", Query),
      Table::row<&Manager::IsDisableTickForSLOD2Active>("IsDisableTickForSLOD2Active", Query),
      Table::row<&Manager::GetTickDisabledTrackedCount>("GetTickDisabledTrackedCount", Query),
      Table::row<&Manager::GetExportData>("GetExportData", Query),
      Table::row<&Manager::TaskListMap>("TaskListMap", Query),
      Table::row<&Manager::forgetEntity>("forgetEntity", Query),
      Table::row<&Manager::settings>("settings", Query),
      Table::row<+[](Self& self, EntityId entity, Seconds due) {
        self.subject.setTickDisabledTask(entity, due.ticks);
      }>("setTickDisabledTask", Query),
      Table::row<+[](Self& self, const Any& changes) {
        self.subject.setSettings(changed(self.subject.settings(), changes.value));
      }>("setSettings", Query),
      Table::row<+[](Self& self, double distance, pseudo::Level current) {
        return levelAt(distance, current, self.subject.settings());
      }>("levelAt", Query),
      Table::row<+[](Self& self, EntityId entity) {
        return hasStaggeredTurn(entity, self.now(), self.subject.settings());
      }>("hasStaggeredTurn", Query),
      Table::row<+[](Self& self, const Any& bodies) { self.setOverrides(bodies.value); }>(
          "PseudoManager.overrides", Query),
  };
  return kMethods;
}

}  // namespace

const BoundClass kPseudoManager{PseudoBinding::table,
                                [](const val& arguments) -> std::unique_ptr<Binding> {
                                  return std::make_unique<PseudoBinding>(
                                      hostOf(arguments[0]), optionsOf(arguments[1], {"settings"}));
                                },
                                kPseudoOverrides};

}  // namespace aggroscope::managers
