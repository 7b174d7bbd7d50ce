#pragma once

#include <cstdint>
#include <span>

#include "aggroscope/aggro/detail/buckets.hpp"
#include "aggroscope/base/entity_id.hpp"

namespace aggroscope::aggro {

/// One source's aggro on one target, as the manager stores it. `EntryRecord` is its portable copy.
struct Entry {
  EntityId target = EntityId::Invalid;
  Ticks lastDecay = 0;
  std::uint32_t holderSlot = 0;              ///< Its place in the target's reverse index.
  ReasonId deferredReason = ReasonId::None;  ///< What fires once the source's hit reaction is over.
  bool arrivalFired : 1 = false;
  bool chaseRunning : 1 = false;
  bool userAborted : 1 = false;
  bool pickupDecisionMade : 1 = false;  ///< The graph keeps what was chosen.
  Buckets buckets;

  [[nodiscard]] bool arrivalDeferred() const { return deferredReason != ReasonId::None; }
  [[nodiscard]] const Bucket* bucketOf(ReasonId reason) const { return buckets.find(reason); }
  [[nodiscard]] std::int32_t total() const { return static_cast<std::int32_t>(buckets.total()); }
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

}  // namespace aggroscope::aggro
