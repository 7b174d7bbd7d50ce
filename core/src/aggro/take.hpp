#pragma once

#include <algorithm>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/detail/force_inline.hpp"

// Taking from an entry's buckets, which the cap and decay share. It is inline because decay runs so often.
namespace aggroscope::aggro {

AGGROSCOPE_FORCE_INLINE void Manager::takeOldestFirst(EntityId source, Entry& entry, std::int64_t amount,
                                                      Reduction why, const Vec3* onlyLeashedFrom) {
  if (amount <= 0) return;
  if (onlyLeashedFrom == nullptr && entry.buckets.size() == 1 && amount < entry.total()) {
    // Nearly all decay is of this kind.
    host_->onReduced(source, entry.target, entry.topReason(), static_cast<int>(amount), why);
    return entry.buckets.reduceOnly(static_cast<std::int32_t>(amount));
  }
  entry.buckets.reduce([&](const Bucket& bucket) {
    if (amount == 0 || (onlyLeashedFrom != nullptr && !isLeashed(bucket, *onlyLeashedFrom))) return 0;
    const auto taken = static_cast<std::int32_t>(std::min<std::int64_t>(amount, bucket.value));
    amount -= taken;
    host_->onReduced(source, entry.target, bucket.reason, taken, why);
    return taken;
  });
}

}  // namespace aggroscope::aggro
