#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/sim/entities.hpp"

// The things that entities can pick up (G19).
namespace aggroscope::sim {

enum class ObjectPlace : std::uint8_t { Ground, Inventory, Hand, Gone };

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

/// The resource that says where each object is, in the order of `DataTables::objects`.
struct Objects {
  std::vector<ObjectState> all;

  // Each gives an index, or kNoIndex.
  [[nodiscard]] std::uint32_t carriedBy(EntityId entity) const;
  [[nodiscard]] std::uint32_t fetchedBy(EntityId entity) const;
  [[nodiscard]] std::uint32_t indexOf(EntityId object) const;

  [[nodiscard]] std::size_t heapBytes() const { return all.size() * sizeof(ObjectState); }
  void check(const World& world, Decoder& decoder) const;
};

Type describe(Tag<ObjectPlace>);
Type describe(Tag<ObjectState>);
Type describe(Tag<Objects>);

}  // namespace aggroscope::sim
