#include "entity_tracker.hpp"

#include <algorithm>

#include "aggroscope/base/detail/random.hpp"

namespace aggroscope::aggro {
namespace {

std::uint64_t hashOfEntity(EntityId id) { return mix(static_cast<std::uint64_t>(id)); }

}  // namespace

void EntityTracker::sawPosition(EntityId id, const std::optional<Vec3>& position) {
  const std::uint32_t place = placeOf(id);
  if (!position) {
    if (place != kNoIndex) remove(place);
  } else if (place == kNoIndex) {
    index_.insert(hashOfEntity(id), static_cast<std::uint32_t>(tracked_.size()));
    tracked_.push_back({id, stateOf(id, *position)});
    writer_.entity(id, nullptr, tracked_.back().state, nameOf(id));
  } else {
    Tracked& tracked = tracked_[place];
    update(tracked, {RoundedPoint(*position), tracked.state.facing, tracked.state.condition});
  }
}

void EntityTracker::sawCondition(EntityId id, Condition condition) {
  const std::uint32_t place = placeOf(id);
  if (place == kNoIndex) return sawPosition(id, game_.locate(id));
  Tracked& tracked = tracked_[place];
  update(tracked, {tracked.state.position, tracked.state.facing, condition});
}

void EntityTracker::sawGivingUp(EntityId source, EntityId target, bool hasGivenUp) {
  const std::uint32_t place = placeOf(source);
  if (place == kNoIndex || hasGivenUp == (tracked_[place].givenUpOn == target)) return;
  tracked_[place].givenUpOn = hasGivenUp ? target : EntityId::Invalid;
  writer_.givenUpOn(source, tracked_[place].givenUpOn);
}

void EntityTracker::sample(std::size_t count, std::vector<EntityId>& changed) {
  for (count = std::min(count, tracked_.size()); count > 0; --count) {
    if (nextToSample_ >= tracked_.size()) nextToSample_ = 0;
    Tracked& tracked = tracked_[nextToSample_];
    if (const std::optional<Vec3> position = game_.locate(tracked.id)) {
      const EntityState state = stateOf(tracked.id, *position);
      if (state.condition != tracked.state.condition) changed.push_back(tracked.id);
      update(tracked, state);
      ++nextToSample_;
    } else {
      changed.push_back(tracked.id);
      remove(nextToSample_);
    }
  }
}

void EntityTracker::writeAllTo(LineWriter& other) const {
  for (const Tracked& tracked : tracked_)
    other.entity(tracked.id, nullptr, tracked.state, nameOf(tracked.id));
  for (const Tracked& tracked : tracked_) {
    if (tracked.givenUpOn != EntityId::Invalid) other.givenUpOn(tracked.id, tracked.givenUpOn);
  }
}

std::vector<EntityId> EntityTracker::ids() const {
  std::vector<EntityId> all(tracked_.size());
  std::transform(tracked_.begin(), tracked_.end(), all.begin(),
                 [](const Tracked& tracked) { return tracked.id; });
  return all;
}

std::uint32_t EntityTracker::placeOf(EntityId id) const {
  return index_.find(hashOfEntity(id), [&](std::uint32_t place) { return tracked_[place].id == id; });
}

EntityState EntityTracker::stateOf(EntityId id, const Vec3& position) const {
  return {RoundedPoint(position), Hundredths(options_.facingOf ? options_.facingOf(id) : 0),
          game_.conditionOf(id)};
}

void EntityTracker::update(Tracked& tracked, const EntityState& state) {
  writer_.entity(tracked.id, &tracked.state, state);
  tracked.state = state;
}

void EntityTracker::remove(std::uint32_t place) {
  const auto last = static_cast<std::uint32_t>(tracked_.size() - 1);
  writer_.gone(tracked_[place].id);
  index_.erase(hashOfEntity(tracked_[place].id), place);
  if (place != last) {
    tracked_[place] = tracked_[last];
    index_.erase(hashOfEntity(tracked_[place].id), last);
    index_.insert(hashOfEntity(tracked_[place].id), place);
  }
  tracked_.pop_back();
}

}  // namespace aggroscope::aggro
