#pragma once

#include <optional>
#include <vector>

#include "aggro_values.hpp"
#include "binding.hpp"

namespace aggroscope::managers {

/// Passes each of the manager's questions on to the user's object.
class AggroHost : protected aggro::Host, public Binding {
 protected:
  explicit AggroHost(const val& host)
      : host_(host),
        array_(isNothing(host["positions"]) ? std::nullopt : std::optional(PositionArray(host))) {}

  [[nodiscard]] Ticks now() const final { return clock_.now(); }

  /// The manager's rows, and their ids as JavaScript has them.
  const std::vector<aggro::Reason>* rows_ = nullptr;
  std::vector<val> ids_;

 private:
  using Id = EntityId;
  using ReasonId = aggro::ReasonId;

  [[nodiscard]] const val& idOf(ReasonId reason) const { return ids_[static_cast<std::size_t>(reason)]; }
  [[nodiscard]] const aggro::Reason& rowOf(ReasonId reason) const {
    return (*rows_)[static_cast<std::size_t>(reason)];
  }

  [[nodiscard]] std::optional<Vec3> locate(Id entity) const final {
    return array_ ? array_->locate(entity) : locate_.locate(entity);
  }
  bool locateAll(std::span<const Id> entities, std::span<std::optional<Vec3>> positions) const final {
    if (array_) array_->locateAll(entities, positions);
    return array_.has_value();
  }
  [[nodiscard]] aggro::Condition conditionOf(Id entity) const final {
    if (!conditionOf_) return {};
    const val flags = conditionOf_.ask(Any(), entity).value;
    if (isNothing(flags)) return {};
    return {
        .possessed = !!flags["possessed"], .stunned = !!flags["stunned"], .disabled = !!flags["disabled"]};
  }
  [[nodiscard]] bool hasGivenUpOn(Id source, Id target) const final {
    return hasGivenUpOn_ && hasGivenUpOn_({source, target}) > 0;
  }

  void startChase(Id source, Id target, double distance) final { startChase_({source, target, distance}); }
  void setArrivalDistance(Id source, double distance) final { setArrivalDistance_({source, distance}); }
  bool endChase(Id source, aggro::ChaseEnd why) final {
    const double wasChasing = endChase_({source, toJs(why)});
    if (std::isnan(wasChasing)) fail("endChase must give true or false: whether the source was chasing.");
    // After an error it counts as ended, or the manager would wait for this chase for ever.
    return wasChasing != 0;
  }
  void fireArrival(Id source, Id target, ReasonId reason) final {
    const auto opened = open();
    fireArrival_({source, target, idOf(reason)});
  }
  std::optional<Id> choosePickup(Id source, ReasonId reason) final {
    if (!choosePickup_) return std::nullopt;
    return choosePickup_.ask(std::optional<Id>(), source, rowOf(reason).autoPickupId).value_or(Id::Invalid);
  }
  void fetchFirst(Id source, Id object) final { fetchFirst_({source, object}); }
  void setAutonomyBlocked(Id source, bool blocked) final { setAutonomyBlocked_({source, toJs(blocked)}); }
  void setWalkBack(Id source, std::optional<Vec3> point) final { setWalkBack_.ask(Any(), source, point); }
  void applyEmotion(Id source, ReasonId reason) final {
    if (applyEmotion_) applyEmotion_({source, toJs(rowOf(reason).onTriggeredEmotionId)});
  }

  void onAdded(Id source, Id target, ReasonId reason, int value) final {
    if (onAdded_) onAdded_({source, target, idOf(reason), value});
  }
  void onRefused(Id source, Id target, std::string_view reason, aggro::Refusal why) final {
    if (onRefused_) onRefused_({source, target, toJs(reason), toJs(why)});
  }
  void onReduced(Id source, Id target, ReasonId reason, int value, aggro::Reduction why) final {
    if (onReduced_) onReduced_({source, target, idOf(reason), value, toJs(why)});
  }
  void onEntryRemoved(Id source, Id target, int totalLeft) final {
    onEntryRemoved_({source, target, totalLeft});
  }
  void onTopTargetChanged(Id source, Id target) final {
    if (onTopTargetChanged_) onTopTargetChanged_({source, target});
  }
  void onArrivalDeferred(Id source, Id target, ReasonId reason) final {
    onArrivalDeferred_({source, target, idOf(reason)});
  }
  void onRunaway(Id source, Id target, ReasonId reason) final { onRunaway_({source, target, idOf(reason)}); }
  void onDangling(Id entity) final { onDangling_({entity}); }

  val host_;
  std::optional<PositionArray> array_;
  Clock clock_{host_};
  Callback locate_{host_, "locate", !array_};
  Callback startChase_{host_, "startChase", true};
  Callback endChase_{host_, "endChase", true};
  Callback fireArrival_{host_, "fireArrival", true};
  Callback conditionOf_{host_, "conditionOf"};
  Callback hasGivenUpOn_{host_, "hasGivenUpOn"};
  Callback setArrivalDistance_{host_, "setArrivalDistance"};
  Callback choosePickup_{host_, "choosePickup"};
  Callback fetchFirst_{host_, "fetchFirst"};
  Callback setAutonomyBlocked_{host_, "setAutonomyBlocked"};
  Callback setWalkBack_{host_, "setWalkBack"};
  Callback applyEmotion_{host_, "applyEmotion"};
  Callback onAdded_{host_, "onAdded"};
  Callback onRefused_{host_, "onRefused"};
  Callback onReduced_{host_, "onReduced"};
  Callback onEntryRemoved_{host_, "onEntryRemoved"};
  Callback onTopTargetChanged_{host_, "onTopTargetChanged"};
  Callback onArrivalDeferred_{host_, "onArrivalDeferred"};
  Callback onRunaway_{host_, "onRunaway"};
  Callback onDangling_{host_, "onDangling"};
};

}  // namespace aggroscope::managers
