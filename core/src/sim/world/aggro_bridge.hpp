#pragma once

#include "aggroscope/aggro/host.hpp"
#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

/// The aggro manager's host: it answers the manager's questions about entities, carries out its orders, and
/// logs what it reports.
class AggroBridge final : public aggro::Host {
 public:
  explicit AggroBridge(Context& context) : context_(context), entities_(context.state.entities) {}

  [[nodiscard]] Ticks now() const override { return context_.state.clock; }
  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const override;
  void willLocate(EntityId entity) const override;
  bool locateAll(std::span<const EntityId> entities, std::span<std::optional<Vec3>> positions) const override;
  [[nodiscard]] aggro::Condition conditionOf(EntityId entity) const override;
  [[nodiscard]] bool hasGivenUpOn(EntityId source, EntityId target) const override {
    return context_.navigation.hasGivenUp(source, target);
  }
  [[nodiscard]] bool mayRetarget(EntityId source) const override { return context_.scripts.isAiming(source); }

  void startChase(EntityId source, EntityId target, double arrivalDistance) override;
  void setArrivalDistance(EntityId source, double arrivalDistance) override;
  std::optional<EntityId> choosePickup(EntityId source, aggro::ReasonId reason) override;
  void fetchFirst(EntityId source, EntityId object) override;
  bool endChase(EntityId source, aggro::ChaseEnd why) override;
  void fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) override;
  void setAutonomyBlocked(EntityId source, bool blocked) override;
  void setWalkBack(EntityId source, std::optional<Vec3> point) override;
  void applyEmotion(EntityId source, aggro::ReasonId reason) override;

  void onAdded(EntityId source, EntityId target, aggro::ReasonId reason, int value) override;
  void onRefused(EntityId source, EntityId target, std::string_view reason, aggro::Refusal why) override;
  void onReduced(EntityId source, EntityId target, aggro::ReasonId reason, int value,
                 aggro::Reduction why) override;
  void onEntryRemoved(EntityId source, EntityId target, int totalLeft) override;
  void onTopTargetChanged(EntityId source, EntityId target) override;
  void onArrivalDeferred(EntityId source, EntityId target, aggro::ReasonId reason) override;
  void onDangling(EntityId entity) override;

  /// Ends a chase that the world has seen end, if one is running. The action then notifies the manager (A17).
  void endAction(EntityId source, aggro::ChaseEnd why);

  /// `PathRefreshIntervalGameMinutes` in whole steps: the cooldown of an aggro chase (W12).
  [[nodiscard]] std::int32_t repathSteps() const;

 private:
  /// Gives the target, or nothing if no chase was running.
  std::optional<EntityId> stopChasing(EntityId source, aggro::ChaseEnd why);
  [[nodiscard]] aggro::ReasonId topReasonOf(EntityId source, EntityId target) const;

  Context& context_;
  Entities& entities_;
};

}  // namespace aggroscope::sim
