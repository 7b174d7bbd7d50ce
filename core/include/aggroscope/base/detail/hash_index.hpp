#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "aggroscope/base/detail/prefetch.hpp"

namespace aggroscope {

/// The index that means "none", in any array.
inline constexpr std::uint32_t kNoIndex = UINT32_MAX;

/// A hash table of indexes into an array that its owner keeps. It is one flat block of memory, so copying it
/// is cheap. It cannot be iterated, so its order can never affect a result.
class HashIndex {
 public:
  /// The index with this hash for which `matches(index)` is true, or kNoIndex.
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

  [[nodiscard]] std::size_t size() const { return count_; }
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
