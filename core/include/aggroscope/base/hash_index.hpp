#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "aggroscope/base/prefetch.hpp"

namespace aggroscope {

/// "No such place" in any dense array.
inline constexpr std::uint32_t kNoIndex = UINT32_MAX;

/// Finds the places of items that live in someone else's array. It is one flat block, so a copy of it is a
/// memcpy, and it cannot be iterated, so its order never reaches a result.
class HashIndex {
 public:
  /// The place with this hash for which `matches(place)` holds, or kNoIndex.
  template <class Matches>
  [[nodiscard]] std::uint32_t find(std::uint64_t hash, Matches matches) const {
    if (slots_.empty()) return kNoIndex;
    const auto tag = static_cast<std::uint32_t>(hash);
    for (std::size_t at = wrap(tag);; at = wrap(at + 1)) {
      const Slot slot = slots_[at];
      if (slot.place == kNoIndex || (slot.tag == tag && matches(slot.place))) return slot.place;
    }
  }

  /// Starts bringing the memory that `find` will read first into the cache.
  void preload(std::uint64_t hash) const {
    if (!slots_.empty()) aggroscope::preload(&slots_[wrap(static_cast<std::uint32_t>(hash))], 1);
  }

  void insert(std::uint64_t hash, std::uint32_t place);

  /// The pair must have been inserted.
  void erase(std::uint64_t hash, std::uint32_t place);

  [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t place = kNoIndex;
  };

  [[nodiscard]] std::size_t wrap(std::size_t at) const { return at & (slots_.size() - 1); }
  void put(Slot slot);

  std::vector<Slot> slots_;  // Linear probing; the size is a power of two.
  std::size_t count_ = 0;
};

}  // namespace aggroscope
