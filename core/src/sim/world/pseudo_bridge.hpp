#pragma once

#include <functional>

#include "aggroscope/pseudo/host.hpp"
#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

/// The pseudo-simulation manager's host. It also keeps each entity's tasks in line with its state.
class PseudoBridge final : public pseudo::Host {
 public:
  explicit PseudoBridge(Context& context) : context_(context), entities_(context.state.entities) {}

  [[nodiscard]] Ticks now() const override { return context_.state.clock; }
  [[nodiscard]] bool exists(EntityId entity) const override { return entities_.exists(entity); }
  [[nodiscard]] std::vector<EntityId> entitiesAt(pseudo::Level level) const override;
  [[nodiscard]] bool isTickEnabledRaw(EntityId entity) const override;
  [[nodiscard]] std::string_view nameOf(EntityId entity) const override;
  void setTickEnabled(EntityId entity, bool enabled) override;
  Ticks runTask(const pseudo::TaskKey& task) override;
  void setTemporarilyEnabled(EntityId entity, bool enabled) override;
  void onBadRequest(const pseudo::TaskRequest& request) override;

  /// Changes the entity's simulation level and tells the manager, which may run an override.
  void setLevel(EntityId entity, pseudo::Level level);

  /// Gives the entity the tasks that its state and its raw flag call for (P9, P10).
  void registerTasks(EntityId entity);
  void refreshTickDisabledTask(EntityId entity);

  /// Runs `work`. A tick flag that it turns on and off again logs no event and changes no task. The hooks
  /// around a save do just that (W13).
  void quietly(const std::function<void()>& work);

 private:
  void onTickFlagChanged(EntityId entity);

  Context& context_;
  Entities& entities_;
  bool quiet_ = false;
  std::vector<EntityId> flips_;
};

}  // namespace aggroscope::sim
