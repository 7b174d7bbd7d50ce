#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "aggroscope/aggro/host.hpp"

namespace aggroscope::aggro {

/// The positions that the manager is about to need, asked of the host all at once so that the waits for its
/// memory overlap. It saves time and changes no result: what it does not hold comes from `Host::locate`.
class PositionBatch {
 public:
  explicit PositionBatch(const Host& host) : host_(&host) {}

  /// Starts a new batch, or forgets this one because the game may now move or destroy an entity.
  void clear() {
    ids_.clear();
    next_ = fetched_ = 0;
  }

  /// Entities are added in the order in which `locate` will be asked about them.
  void add(EntityId entity) { ids_.push_back(entity); }

  void fetch() {
    if (positions_.size() < ids_.size()) positions_.resize(ids_.size());
    if (host_->locateAll(ids_, {positions_.data(), ids_.size()})) {
      fetched_ = ids_.size();
    } else {
      for (const EntityId entity : ids_) host_->willLocate(entity);
    }
  }

  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) {
    return next_ < fetched_ && ids_[next_] == entity ? positions_[next_++] : host_->locate(entity);
  }

 private:
  const Host* host_;
  std::vector<EntityId> ids_;
  std::vector<std::optional<Vec3>> positions_;
  std::size_t fetched_ = 0;
  std::size_t next_ = 0;
};

}  // namespace aggroscope::aggro
