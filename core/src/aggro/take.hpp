#pragma once

#include <algorithm>

#include "aggroscope/aggro/manager.hpp"

// Taking from an entry's buckets, which the cap, a decrease and decay share. Inline, for decay's sake.
namespace aggroscope::aggro {

inline void Manager::takeOldestFirst(EntityId source, Entry& entry, std::int64_t amount, Reduction why,
                                     const Vec3* onlyLeashedFrom) {
  for (Bucket* bucket = entry.buckets.begin(); amount > 0 && bucket != entry.buckets.end();) {
    if (onlyLeashedFrom != nullptr && !isLeashed(*bucket, *onlyLeashedFrom)) {
      ++bucket;
      continue;
    }
    const auto taken = static_cast<std::int32_t>(std::min<std::int64_t>(amount, bucket->value));
    amount -= taken;
    take(source, entry, bucket, taken, why);  // Either the amount is spent, or the next bucket slides here.
  }
}

inline void Manager::take(EntityId source, Entry& entry, Bucket* bucket, std::int32_t amount, Reduction why) {
  host_.onReduced(source, entry.target, bucket->reason, amount, why);
  bucket->value -= amount;
  if (bucket->value == 0) entry.buckets.erase(bucket);
}

}  // namespace aggroscope::aggro
