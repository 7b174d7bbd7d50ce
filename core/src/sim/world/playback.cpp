#include "aggroscope/sim/playback.hpp"

#include <utility>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/motion/chase_system.hpp"
#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

Playback::Playback(World& world) : context_(Context::of(world)), entities_(context_.state.entities) {}

void Playback::removeSystems() { context_.loop = Loop(); }

void Playback::setTime(std::int32_t step, Ticks clock) {
  context_.state.step = step;
  context_.state.clock = clock;
  context_.state.effectRuns = 0;
}

void Playback::introduce(std::string name) {
  entities_.grow(1);
  entities_.setName(idAt(entities_.size() - 1), std::move(name));
}

void Playback::rename(EntityId entity, std::string name) { entities_.setName(entity, std::move(name)); }

void Playback::spawn(EntityId entity) {
  entities_.character[indexOf(entity)].group = entities_.intern(EntitySpec().group);
  entities_.add(indexOf(entity));
}

void Playback::remove(EntityId entity) {
  entities_.remove(indexOf(entity));
  entities_.statusOf(entity) = {};
}

bool Playback::hasEverSpawned(EntityId entity) const {
  return entities_.character[indexOf(entity)].group != kNoIndex;
}

void Playback::move(EntityId entity, Vec2 position) { entities_.moveTo(indexOf(entity), position); }

void Playback::face(EntityId entity, Vec2 unitVector) {
  motion::SteeringComponent& steering = entities_.bodies.steering[indexOf(entity)];
  steering.facing = steering.intent = unitVector;
}

void Playback::setCondition(EntityId entity, std::optional<bool> possessed, std::optional<bool> stunned,
                            std::optional<bool> disabled) {
  StatusComponent& status = entities_.statusOf(entity);
  if (possessed) status.possessed = *possessed;
  if (stunned) status.stunnedThrough = *stunned ? limits::kSteps : -1;
  if (disabled) status.tickEnabled = !*disabled;
}

void Playback::setChase(EntityId source, EntityId target, double arrivalDistance) {
  entities_.statusOf(source).chasing = target != EntityId::Invalid;
  if (target != EntityId::Invalid)
    motion::startPursuit(entities_.bodies, indexOf(source), indexOf(target), 0, arrivalDistance);
}

void Playback::log(const Event& event, std::string_view text) { context_.events.emit(event, text); }

}  // namespace aggroscope::sim
