#pragma once

#include <cstdint>
#include <span>

#include "aggroscope/aggro/reason.hpp"
#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/base/small_vector.hpp"
#include "aggroscope/base/time.hpp"

namespace aggroscope::aggro {

/// What one reason contributes to an entry.
struct Bucket {
  std::int32_t value = 0;  ///< Positive.
  ReasonId reason = ReasonId::None;
  Ticks lastUpdate = 0;
  Vec3 origin;  ///< Where the source stood when the bucket was made.
};

/// One source's aggro on one target, as the manager stores it. `EntryRecord` is its portable copy.
struct Entry {
  EntityId target = EntityId::Invalid;
  Ticks lastDecay = 0;
  std::uint32_t holderSlot = 0;              ///< Its place in the target's reverse index.
  ReasonId deferredReason = ReasonId::None;  ///< What fires once the source's hit reaction is over.
  bool arrivalFired : 1 = false;
  bool chaseRunning : 1 = false;
  bool userAborted : 1 = false;
  SmallVector<Bucket, 1> buckets;  ///< From least to most recently added to.

  [[nodiscard]] bool arrivalDeferred() const { return deferredReason != ReasonId::None; }

  [[nodiscard]] const Bucket* bucketOf(ReasonId reason) const {
    for (const Bucket& bucket : buckets) {
      if (bucket.reason == reason) return &bucket;
    }
    return nullptr;
  }
  [[nodiscard]] Bucket* bucketOf(ReasonId reason) {
    return const_cast<Bucket*>(static_cast<const Entry*>(this)->bucketOf(reason));
  }

  /// The cap keeps this within 32 bits.
  [[nodiscard]] std::int32_t total() const {
    if (buckets.size() == 1) return buckets[0].value;
    std::int32_t sum = 0;
    for (const Bucket& bucket : buckets) sum += bucket.value;
    return sum;
  }

  /// The largest bucket's reason; in a tie, the newest (A10).
  [[nodiscard]] ReasonId topReason() const {
    const Bucket* top = buckets.begin();
    if (buckets.size() == 1) return top->reason;
    for (const Bucket& bucket : buckets) {
      if (bucket.value >= top->value) top = &bucket;
    }
    return top->reason;
  }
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
