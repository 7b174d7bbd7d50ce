#pragma once

#include <string_view>
#include <vector>

#include "aggroscope/pseudo/levels.hpp"
#include "aggroscope/pseudo/task.hpp"

namespace aggroscope::pseudo {

/// The game around the manager: its clock, its entities' tick flags, and their timelines.
/// Any of these may register and unregister tasks.
class Host {
 public:
  virtual ~Host() = default;

  [[nodiscard]] virtual Ticks now() const = 0;

  /// False also while the entity is being destroyed.
  [[nodiscard]] virtual bool exists(EntityId entity) const = 0;

  /// In ascending id.
  [[nodiscard]] virtual std::vector<EntityId> entitiesAt(Level level) const = 0;

  [[nodiscard]] virtual bool isTickEnabledRaw(EntityId entity) const = 0;
  virtual void setTickEnabled(EntityId entity, bool enabled) = 0;

  /// Catch the entity up on its timeline or its messages. Returns when the task is next due, or kNever if
  /// there is nothing more or the entity is not parked (P8).
  virtual Ticks runTask(const TaskKey& task) = 0;

  /// Let the entity tick for now though its raw flag is off, or no longer (P10).
  virtual void setTemporarilyEnabled(EntityId /*entity*/, bool /*enabled*/) {}

  /// For `GetExportData`.
  [[nodiscard]] virtual std::string_view nameOf(EntityId /*entity*/) const { return {}; }

  /// The request named a missing entity or an invalid type, and was ignored (P9).
  virtual void onBadRequest(const TaskRequest& /*request*/) {}
};

}  // namespace aggroscope::pseudo
