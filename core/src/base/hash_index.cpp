#include "aggroscope/base/detail/hash_index.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/assert.hpp"

namespace aggroscope {

void HashIndex::insert(std::uint64_t hash, std::uint32_t place) {
  if ((count_ + 1) * 5 > slots_.size() * 4) {
    const std::vector<Slot> old =
        std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(16, slots_.size() * 2)));
    for (const Slot slot : old) {
      if (slot.place != kNoIndex) put(slot);
    }
  }
  put({static_cast<std::uint32_t>(hash), place});
  ++count_;
}

void HashIndex::erase(std::uint64_t hash, std::uint32_t place) {
  const auto tag = static_cast<std::uint32_t>(hash);
  std::size_t hole = wrap(tag);
  for (; slots_[hole].place != place || slots_[hole].tag != tag; hole = wrap(hole + 1)) {
    AGGROSCOPE_ASSERT(slots_[hole].place != kNoIndex, "Only what was inserted can be erased");
  }
  // Later items move up into the gap. Leaving a tombstone instead would make lookups ever slower as items
  // come and go.
  for (std::size_t at = wrap(hole + 1); slots_[at].place != kNoIndex; at = wrap(at + 1)) {
    if (wrap(at - slots_[at].tag) >= wrap(at - hole)) slots_[std::exchange(hole, at)] = slots_[at];
  }
  slots_[hole] = {};
  --count_;
}

void HashIndex::put(Slot slot) {
  std::size_t at = wrap(slot.tag);
  while (slots_[at].place != kNoIndex) at = wrap(at + 1);
  slots_[at] = slot;
}

}  // namespace aggroscope
