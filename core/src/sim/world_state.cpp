#include "aggroscope/sim/detail/world_state.hpp"

#include "aggroscope/sim/saved_world.hpp"

namespace aggroscope::sim {

EntityId WorldState::focusEntity() const {
  const EntityId entity = focus.empty() ? EntityId::Invalid : entities.roster().find(focus);
  return entities.exists(entity) ? entity : EntityId::Invalid;
}

Vec2 WorldState::randomPointFor(EntityId entity, Vec2 centre, double radius, std::uint64_t draw) const {
  const std::uint64_t stream = mix(static_cast<std::uint64_t>(seed), static_cast<std::uint64_t>(entity));
  Random own{mix(stream, static_cast<std::uint64_t>(clock)) + draw};
  return motion::keepInWorld(centre + own.pointInUnitDisc() * radius);
}

std::size_t Keyframe::bytes(const Keyframe* earlier) const {
  const WorldState* before = earlier == nullptr ? nullptr : &earlier->world;
  std::size_t total = sizeof(Keyframe) + world.overrides.size() * sizeof(OverrideUse) +
                      world.entities.bytes(before == nullptr ? nullptr : &before->entities) +
                      world.log.bytes(before == nullptr ? nullptr : &before->log) + aggro.graph.bytes() +
                      aggro.agenda.bytes() + pseudo.bytes() + world.resources.bytes();
  if (scripts && (earlier == nullptr || scripts != earlier->scripts)) total += scripts->bytes();
  if (before == nullptr || !world.warnings.sharesWith(before->warnings)) {
    for (const Warning& warning : world.warnings->warnings) total += sizeof(Warning) + warning.text.size();
  }
  if (before == nullptr || !world.config.sharesWith(before->config)) total += world.config->bytes;
  for (const SaveSlot& slot : world.slots->rows()) {
    const SaveSlot* old = before == nullptr ? nullptr : before->slots->find(slot.id);
    if (old != nullptr && old->save == slot.save) continue;
    total += slot.save->entities.size() * sizeof(SavedEntity) +
             slot.save->aggro.size() * (sizeof(aggro::SavedSource) + 2 * sizeof(aggro::EntryRecord));
  }
  return total;
}

}  // namespace aggroscope::sim
