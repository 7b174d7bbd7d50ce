#pragma once

#include <cstddef>
#include <new>
#include <optional>
#include <span>
#include <vector>

#include "aggroscope/aggro/host.hpp"
#include "aggroscope/base/detail/force_inline.hpp"

namespace aggroscope::aggro {

/// The positions that the manager is about to need, asked of the host all at once so that the waits for its
/// memory overlap. It saves time and changes no result: what it does not hold comes from `Host::locate`.
class PositionBatch {
 public:
  explicit PositionBatch(const Host& host) : host_(&host) {}

  /// Forgets the batch, because the game may now move or destroy an entity.
  void clear() { next_ = fetched_ = 0; }

  /// Starts a batch of at most so many entities. Write them there in the order in which `locate` will be
  /// asked about them, and then call `fetch` with their end.
  [[nodiscard]] EntityId* begin(std::size_t room) {
    if (ids_.size() < room) grow(room);
    return ids_.data();
  }

  void fetch(const EntityId* end) {
    const std::span<const EntityId> ids(ids_.data(), end);
    clear();
    if (host_->locateAll(ids, {positions_.data(), ids.size()})) {
      fetched_ = ids.size();
    } else {
      for (const EntityId entity : ids) host_->willLocate(entity);
    }
  }

  /// The result is in the batch until the next `begin`, or else in `spare`. Copying it would cost as much as
  /// using it.
  [[nodiscard]] AGGROSCOPE_FORCE_INLINE const std::optional<Vec3>& locate(EntityId entity,
                                                                          std::optional<Vec3>& spare) {
    if (next_ < fetched_ && ids_[next_] == entity) return positions_[next_++];
    return *::new (&spare) std::optional<Vec3>(host_->locate(entity));
  }

 private:
  void grow(std::size_t room) {
    ids_ = std::vector<EntityId>(2 * room);
    positions_ = std::vector<std::optional<Vec3>>(2 * room);
  }

  const Host* host_;
  std::vector<EntityId> ids_;
  std::vector<std::optional<Vec3>> positions_;
  std::size_t fetched_ = 0;
  std::size_t next_ = 0;
};

}  // namespace aggroscope::aggro
