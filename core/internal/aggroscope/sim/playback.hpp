#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {

/// The only way for another layer to change a world without its rules. It makes the world show what another
/// program did. It logs nothing by itself, and tells neither the managers nor the scripts.
class Playback {
 public:
  explicit Playback(World& world);

  /// Takes out the world's own systems, so that it changes only as it is told.
  void removeSystems();

  /// As a step does, it renews the allowance of script runs.
  void setTime(std::int32_t step, Ticks clock);

  /// Gives out the next id, without making its entity exist.
  void introduce(std::string name);
  void rename(EntityId entity, std::string name);
  void spawn(EntityId entity);
  void remove(EntityId entity);
  [[nodiscard]] bool hasEverSpawned(EntityId entity) const;

  void move(EntityId entity, Vec2 position);
  void face(EntityId entity, Vec2 unitVector);

  /// What is left out stays as it is.
  void setCondition(EntityId entity, std::optional<bool> possessed, std::optional<bool> stunned,
                    std::optional<bool> disabled);

  /// With the invalid id as its target, the source stops chasing.
  void setChase(EntityId source, EntityId target, double arrivalDistance);

  void log(const Event& event, std::string_view text = {});

 private:
  Context& context_;
  Entities& entities_;
};

/// Whether `StartFrom` takes this key of an entity from the scenario, and not from the save.
bool isKeptByStartFrom(std::string_view key);

/// The `tasks` argument with which `StartFrom` puts the pseudo-simulation manager back as it is now.
Value tasksOf(const World& world);

}  // namespace aggroscope::sim
