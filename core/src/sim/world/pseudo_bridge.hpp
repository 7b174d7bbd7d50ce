#pragma once

#include <functional>

#include "aggroscope/pseudo/host.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {

/// The world as the pseudo-simulation manager's host. It keeps each entity's tasks in step with its state.
class PseudoBridge final : public pseudo::Host {
 public:
  explicit PseudoBridge(World& world) : world_(world), entities_(world.state_.entities) {}

  [[nodiscard]] Ticks now() const override { return world_.now(); }
  [[nodiscard]] bool exists(EntityId entity) const override { return entities_.exists(entity); }
  [[nodiscard]] std::vector<EntityId> entitiesAt(pseudo::Level level) const override;
  [[nodiscard]] bool isTickEnabledRaw(EntityId entity) const override;
  [[nodiscard]] std::string_view nameOf(EntityId entity) const override;
  void setTickEnabled(EntityId entity, bool enabled) override;
  Ticks runTask(const pseudo::TaskKey& task) override;
  void setTemporarilyEnabled(EntityId entity, bool enabled) override;
  void onBadRequest(const pseudo::TaskRequest& request) override;

  /// Gives the entity the tasks that its state and its raw flag call for (P9, P10).
  void registerTasks(EntityId entity);
  void refreshTickDisabledTask(EntityId entity);

  /// Raw flags that `work` flips and flips back leave no trace: no event, and no change of task (W13).
  void quietly(const std::function<void()>& work);

 private:
  void onTickFlagChanged(EntityId entity);

  World& world_;
  Entities& entities_;
  bool quiet_ = false;
  std::vector<EntityId> flips_;
};

}  // namespace aggroscope::sim
