// The cheat that stops SLOD2 entities ticking (P11 to P15).
#include <algorithm>
#include <limits>

#include "aggroscope/pseudo/manager.hpp"

namespace aggroscope::pseudo {

std::int32_t Manager::DisableB2TickForSLOD2Entities() {
  return overrides_.DisableB2TickForSLOD2Entities.dispatch([&] {
    state_.cheatActive = true;
    std::int32_t count = 0;
    for (const EntityId entity : host_.entitiesAt(Level::SLOD2)) count += disableAndTrack(entity) ? 1 : 0;
    return count;
  });
}

void Manager::OnEntitySimulationLevelChanged_ForTickDisable(EntityId entity, Level previous, Level current) {
  overrides_.OnEntitySimulationLevelChanged_ForTickDisable.dispatch(
      [&] {
        if (!state_.cheatActive || previous == current) return;
        if (current == Level::SLOD2) disableAndTrack(entity);
        if (previous == Level::SLOD2 && state_.tracked.erase(entity)) enable(entity);
      },
      entity, previous, current);
}

RestoreResult Manager::RestoreB2TickForDisabledEntities() {
  const auto tracked = byEntity(state_.tracked);
  state_.tracked = {};
  state_.restoredForSave.clear();
  state_.cheatActive = false;

  RestoreResult result;
  for (const auto& [entity, since] : tracked) {
    if (!enable(entity)) continue;
    const Ticks elapsed = host_.now() - since;
    ++result.count;
    result.totalElapsedTicks +=
        std::min(elapsed, std::numeric_limits<Ticks>::max() - result.totalElapsedTicks);
    result.maxElapsedTicks = std::max(result.maxElapsedTicks, elapsed);
  }
  return result;
}

void Manager::ClearTickDisableStateOnAllEntitiesDestroy() {
  overrides_.ClearTickDisableStateOnAllEntitiesDestroy.dispatch([&] { RestoreB2TickForDisabledEntities(); });
}

void Manager::TemporarilyRestoreB2TickForSave() {
  overrides_.TemporarilyRestoreB2TickForSave.dispatch([&] {
    for (const auto& [entity, since] : byEntity(state_.tracked)) {
      if (enable(entity)) state_.restoredForSave.push_back(entity);
    }
  });
}

void Manager::ReapplyB2TickForTrackedAfterSave() {
  overrides_.ReapplyB2TickForTrackedAfterSave.dispatch([&] {
    for (const EntityId entity : std::exchange(state_.restoredForSave, {})) {
      if (state_.tracked.find(entity) != nullptr) disable(entity);
    }
  });
}

/// An entity that is already off is not tracked, so ending the cheat never switches on one that someone else
/// switched off.
bool Manager::disableAndTrack(EntityId entity) {
  if (!disable(entity)) return false;
  state_.tracked.put(entity, host_.now());
  return true;
}

bool Manager::disable(EntityId entity) {
  if (!host_.exists(entity) || !host_.isTickEnabledRaw(entity)) return false;
  host_.setTickEnabled(entity, false);
  return true;
}

bool Manager::enable(EntityId entity) {
  if (!host_.exists(entity) || host_.isTickEnabledRaw(entity)) return false;
  host_.setTickEnabled(entity, true);
  return true;
}

}  // namespace aggroscope::pseudo
