#pragma once

#include <string_view>
#include <vector>

#include "aggroscope/pseudo/levels.hpp"
#include "aggroscope/pseudo/task.hpp"

namespace aggroscope::pseudo {

/// The game around the manager: its clock, its entities' tick flags, and their timelines.
/// Each of these functions may register and unregister tasks.
class Host {
 public:
  virtual ~Host() = default;

  /// The game clock, at `kTicksPerSecond`.
  [[nodiscard]] virtual Ticks now() const = 0;

  /// False also while the entity is being destroyed.
  [[nodiscard]] virtual bool exists(EntityId entity) const = 0;

  /// The entities at that level, in ascending id. It is asked only as the cheat is switched on.
  [[nodiscard]] virtual std::vector<EntityId> entitiesAt(Level level) const = 0;

  /// The entity's own tick flag, whether or not it is temporarily enabled. The game calls it the raw flag.
  [[nodiscard]] virtual bool isTickEnabledRaw(EntityId entity) const = 0;
  virtual void setTickEnabled(EntityId entity, bool enabled) = 0;

  /// Catch the entity up on its timeline or its messages. Returns when the task is next due, or kNever if
  /// there is nothing more or the entity is not parked (P8).
  virtual Ticks runTask(const TaskKey& task) = 0;

  /// Lets an entity whose tick flag is off tick for a while, so that it can catch up, or ends that (P10).
  virtual void setTemporarilyEnabled(EntityId /*entity*/, bool /*enabled*/) {}

  /// The name that `GetExportData` writes for the entity. Without one, it writes the id.
  [[nodiscard]] virtual std::string_view nameOf(EntityId /*entity*/) const { return {}; }

  /// The request named a missing entity or an invalid type, and was ignored (P9).
  virtual void onBadRequest(const TaskRequest& /*request*/) {}
};

}  // namespace aggroscope::pseudo
