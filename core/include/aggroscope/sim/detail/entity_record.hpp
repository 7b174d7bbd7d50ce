#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "aggroscope/sim/entities.hpp"

namespace aggroscope::sim {

struct ChaseRecord {
  EntityId target = EntityId::Invalid;
  std::int32_t timer = 0;   ///< Steps since it last aimed.
  std::optional<Vec2> aim;  ///< Only an aggro chase has one.
  Vec2 intent;
};

/// What `GetEntity` gives.
struct EntityRecord {
  std::string name;
  std::int64_t id = -1;
  Vec2 position;
  double facing = 0;
  Action action = Action::None;
  bool autonomy = true;  ///< Its switch is on, and it is not blocked.
  bool possessed = false;
  std::string emotion;
  pseudo::Level level = pseudo::Level::SLOD0;
  pseudo::EntityState state = pseudo::EntityState::Simulate;
  bool tickEnabled = true;  ///< The raw flag, which `SetTickEnabled` sets.
  std::optional<std::string> site;
  std::optional<ChaseRecord> chase;
  std::optional<std::string> carried;  ///< The name of the object in its hand.
};

enum class ObjectPlace : std::uint8_t { Ground, Inventory, Hand, Gone };

/// What `LocateObject` gives.
struct ObjectState {
  std::string name;
  ObjectPlace place = ObjectPlace::Ground;
  Vec2 position{};                       ///< Where it lies, or last lay.
  EntityId holder = EntityId::Invalid;   ///< While it is in a hand or an inventory.
  EntityId fetcher = EntityId::Invalid;  ///< The chaser on its way to it. No other chooses it meanwhile.

  /// Where it is now: with its holder, if it has one.
  [[nodiscard]] Vec2 positionAmong(const Entities& entities) const {
    return entities.wasMade(holder) ? entities.bodies.position(indexOf(holder)) : position;
  }
};

}  // namespace aggroscope::sim
