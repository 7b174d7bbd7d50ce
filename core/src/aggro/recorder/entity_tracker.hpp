#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/base/detail/hash_index.hpp"
#include "line_writer.hpp"

namespace aggroscope::aggro {

/// Remembers what the recording has said of each living entity, and writes a line whenever the game says
/// otherwise.
class EntityTracker {
 public:
  EntityTracker(const Host& game, const RecorderOptions& options, LineWriter& writer)
      : game_(game), options_(options), writer_(writer) {}

  /// The game has just given the manager this answer.
  void sawPosition(EntityId id, const std::optional<Vec3>& position);
  void sawCondition(EntityId id, Condition condition);
  void sawGivingUp(EntityId source, EntityId target, bool hasGivenUp);

  /// Asks the game about the next `count` entities in turn. Those that have gone, or whose condition has
  /// changed, are added to `changed`.
  void sample(std::size_t count, std::vector<EntityId>& changed);

  /// Tells another recording all that this one has said of the living.
  void writeAllTo(LineWriter& other) const;

  [[nodiscard]] std::vector<EntityId> ids() const;

 private:
  struct Tracked {
    EntityId id = EntityId::Invalid;
    EntityState state;
    EntityId givenUpOn = EntityId::Invalid;
  };

  [[nodiscard]] std::uint32_t placeOf(EntityId id) const;
  [[nodiscard]] std::string nameOf(EntityId id) const { return options_.nameOf ? options_.nameOf(id) : ""; }
  [[nodiscard]] EntityState stateOf(EntityId id, const Vec3& position) const;
  void update(Tracked& tracked, const EntityState& state);
  void remove(std::uint32_t place);

  const Host& game_;
  const RecorderOptions& options_;
  LineWriter& writer_;
  std::vector<Tracked> tracked_;
  HashIndex index_;
  std::uint32_t nextToSample_ = 0;
};

}  // namespace aggroscope::aggro
