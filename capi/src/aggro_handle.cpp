#include "aggro_handle.hpp"

#include <algorithm>
#include <utility>

namespace aggroscope::capi {

static_assert(AGS_CHASE_ARRIVED == static_cast<int>(aggro::ChaseEnd::Arrived) &&
              AGS_CHASE_FINISHED == static_cast<int>(aggro::ChaseEnd::Finished) &&
              AGS_NO_ENTITY == toNumber(EntityId::Invalid) && AGS_TICKS_PER_SECOND == kTicksPerSecond);

AggroHandle::AggroHandle(const ags_aggro_host& game, aggro::Settings settings,
                         std::vector<aggro::Reason> reasons)
    : game_(game), manager(*this, std::move(settings), std::move(reasons)) {}

// The manager indexes its agenda by the time, so a wild clock must not reach it.
Ticks AggroHandle::now() const { return std::clamp<Ticks>(game_.now(game_.user), 0, kNever / 2); }

std::optional<Vec3> AggroHandle::locate(EntityId entity) const {
  ags_vec3 position{};
  if (!game_.locate(game_.user, toNumber(entity), &position)) return std::nullopt;
  return Vec3{position.x, position.y, position.z};
}

bool AggroHandle::locateAll(std::span<const EntityId> entities,
                            std::span<std::optional<Vec3>> positions) const {
  if (game_.locate_all == nullptr) return false;
  asked_.clear();
  for (const EntityId entity : entities) asked_.push_back(toNumber(entity));
  positions_.resize(entities.size());
  found_.assign(entities.size(), 0);
  game_.locate_all(game_.user, asked_.data(), asked_.size(), positions_.data(), found_.data());
  for (std::size_t i = 0; i < entities.size(); ++i) {
    const auto [x, y, z] = positions_[i];
    positions[i] = found_[i] ? std::optional(Vec3{x, y, z}) : std::nullopt;
  }
  return true;
}

aggro::Condition AggroHandle::conditionOf(EntityId entity) const {
  const uint32_t bits = game_.condition_of ? game_.condition_of(game_.user, toNumber(entity)) : 0;
  return {.possessed = (bits & AGS_POSSESSED) != 0,
          .stunned = (bits & AGS_STUNNED) != 0,
          .disabled = (bits & AGS_DISABLED) != 0};
}

void AggroHandle::startChase(EntityId source, EntityId target, double arrivalDistance) {
  game_.start_chase(game_.user, toNumber(source), toNumber(target), arrivalDistance);
}

void AggroHandle::setArrivalDistance(EntityId source, double arrivalDistance) {
  if (game_.set_arrival_distance) game_.set_arrival_distance(game_.user, toNumber(source), arrivalDistance);
}

bool AggroHandle::endChase(EntityId source, aggro::ChaseEnd why) {
  return game_.end_chase(game_.user, toNumber(source), static_cast<int32_t>(why));
}

void AggroHandle::fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) {
  const ScopedValue firing(inside, Inside::Arrival);
  game_.fire_arrival(game_.user, toNumber(source), toNumber(target), manager.reason(reason).id.c_str());
}

void AggroHandle::onRunaway(EntityId source, EntityId target, aggro::ReasonId reason) {
  if (game_.on_runaway == nullptr) return;
  game_.on_runaway(game_.user, toNumber(source), toNumber(target), manager.reason(reason).id.c_str());
}

bool AggroHandle::hasGivenUpOn(EntityId source, EntityId target) const {
  return game_.has_given_up_on && game_.has_given_up_on(game_.user, toNumber(source), toNumber(target));
}

std::optional<EntityId> AggroHandle::choosePickup(EntityId source, aggro::ReasonId reason) {
  if (game_.decide_pickup == nullptr) return std::nullopt;
  return EntityId{
      game_.decide_pickup(game_.user, toNumber(source), manager.reason(reason).autoPickupId.c_str())};
}

void AggroHandle::fetchFirst(EntityId source, EntityId object) {
  if (game_.fetch_first) game_.fetch_first(game_.user, toNumber(source), toNumber(object));
}

void AggroHandle::setAutonomyBlocked(EntityId source, bool blocked) {
  if (game_.set_autonomy_blocked) game_.set_autonomy_blocked(game_.user, toNumber(source), blocked);
}

void AggroHandle::setWalkBack(EntityId source, std::optional<Vec3> point) {
  if (game_.set_walk_back == nullptr) return;
  const auto [x, y, z] = point.value_or(Vec3());
  const ags_vec3 place{x, y, z};
  game_.set_walk_back(game_.user, toNumber(source), point ? &place : nullptr);
}

void AggroHandle::applyEmotion(EntityId source, aggro::ReasonId reason) {
  if (game_.apply_emotion == nullptr) return;
  game_.apply_emotion(game_.user, toNumber(source), manager.reason(reason).onTriggeredEmotionId.c_str());
}

}  // namespace aggroscope::capi
