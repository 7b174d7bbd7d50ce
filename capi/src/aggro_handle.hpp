#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/aggro/recorder.hpp"
#include "aggroscope/aggroscope.h"

namespace aggroscope::capi {

/// An aggro manager with its host, which passes each question on to the caller's callbacks.
class AggroHandle : aggro::Host {
 public:
  AggroHandle(const ags_aggro_host& game, aggro::Settings settings, std::vector<aggro::Reason> reasons);

  [[nodiscard]] Ticks now() const override;

  /// Where the thread is, which decides what the caller may do.
  enum class Inside : std::uint8_t { Nothing, Manager, Arrival };
  Inside inside = Inside::Nothing;

 private:
  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const override;
  bool locateAll(std::span<const EntityId> entities, std::span<std::optional<Vec3>> positions) const override;
  [[nodiscard]] aggro::Condition conditionOf(EntityId entity) const override;
  void startChase(EntityId source, EntityId target, double arrivalDistance) override;
  void setArrivalDistance(EntityId source, double arrivalDistance) override;
  bool endChase(EntityId source, aggro::ChaseEnd why) override;
  void fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) override;
  void onRunaway(EntityId source, EntityId target, aggro::ReasonId reason) override;
  [[nodiscard]] bool hasGivenUpOn(EntityId source, EntityId target) const override;
  std::optional<EntityId> choosePickup(EntityId source, aggro::ReasonId reason) override;
  void fetchFirst(EntityId source, EntityId object) override;
  void setAutonomyBlocked(EntityId source, bool blocked) override;
  void setWalkBack(EntityId source, std::optional<Vec3> point) override;
  void applyEmotion(EntityId source, aggro::ReasonId reason) override;

  ags_aggro_host game_;

  // What `locate_all` is handed, kept for its memory.
  mutable std::vector<ags_entity> asked_;
  mutable std::vector<ags_vec3> positions_;
  mutable std::vector<ags_bool> found_;

 public:
  // These come last, because a recorder that is being destroyed still uses the manager and its host.
  aggro::Manager manager;
  std::unique_ptr<aggro::Recorder> recorder;
};

}  // namespace aggroscope::capi

struct ags_aggro final : aggroscope::capi::AggroHandle {
  using AggroHandle::AggroHandle;
};
