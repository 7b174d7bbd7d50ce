#pragma once

#include <cstdint>
#include <span>

#include "aggroscope/aggro/detail/buckets.hpp"
#include "aggroscope/base/entity_id.hpp"

namespace aggroscope::aggro {

/// One source's aggro on one target, as the manager stores it. `EntryRecord` is its portable copy.
struct Entry {
  EntityId target = EntityId::Invalid;
  Ticks lastDecay = 0;           ///< When it was made or last decayed. It is next due a game minute later.
  std::uint32_t holderSlot = 0;  ///< Its place in the target's reverse index.
  ReasonId deferredReason = ReasonId::None;  ///< What fires once the source's hit reaction is over.
  bool arrivalFired : 1 = false;             ///< It is not chased again until more aggro is added.
  bool chaseRunning : 1 = false;             ///< At most one of a source's entries has this.
  bool userAborted : 1 = false;  ///< A player called the chase off, which also lasts until the next add.
  bool pickupDecisionMade : 1 = false;  ///< The graph keeps what was chosen.
  Buckets buckets;  ///< One for each reason, oldest first. Loop over them as `const Bucket&`.

  [[nodiscard]] bool arrivalDeferred() const { return deferredReason != ReasonId::None; }
  [[nodiscard]] const Bucket* bucketOf(ReasonId reason) const { return buckets.find(reason); }

  /// From 1 to the `maxAggro` of its latest add. An entry that runs out is removed.
  [[nodiscard]] std::int32_t total() const { return static_cast<std::int32_t>(buckets.total()); }

  /// The largest bucket's reason, which decides whether the entry is chased and what its arrival does (A10).
  [[nodiscard]] ReasonId topReason() const { return buckets.topReason(); }
};

/// The entry with the largest total; in a tie, the first made (A9). Null if there are none.
inline const Entry* topOf(std::span<const Entry> entries) {
  const Entry* top = nullptr;
  std::int32_t most = 0;
  for (const Entry& entry : entries) {
    const std::int32_t total = entry.total();
    top = total > most ? &entry : top;
    most = total > most ? total : most;
  }
  return top;
}

/// The invalid id if there is no entry.
inline EntityId targetOf(const Entry* entry) { return entry == nullptr ? EntityId::Invalid : entry->target; }

}  // namespace aggroscope::aggro
