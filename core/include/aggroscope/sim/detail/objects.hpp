#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/sim/detail/entity_record.hpp"

// The things that entities can pick up (G19).
namespace aggroscope::sim {

/// The resource that says where each object is, in the order of `DataTables::objects`.
struct Objects {
  std::vector<ObjectState> all;

  // Each gives an index, or kNoIndex.
  [[nodiscard]] std::uint32_t carriedBy(EntityId entity) const;
  [[nodiscard]] std::uint32_t fetchedBy(EntityId entity) const;
  [[nodiscard]] std::uint32_t indexOf(EntityId object) const;

  [[nodiscard]] std::size_t heapBytes() const { return all.size() * sizeof(ObjectState); }
  void(check)(const World& world, Decoder& decoder) const;  // The parentheses keep Unreal's macro off it.
};

Type describe(Tag<ObjectPlace>);
Type describe(Tag<ObjectState>);
Type describe(Tag<Objects>);

}  // namespace aggroscope::sim
