#include "aggroscope/aggro/detail/buckets.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

#include "aggroscope/base/assert.hpp"

namespace aggroscope::aggro {
namespace {

/// Up to this many buckets, a search is as quick as an index.
constexpr std::size_t kFewBuckets = 32;

/// `added` with the value and the origin of the bucket that its reason already has.
Bucket merged(const Bucket& known, Bucket added) {
  added.value = known.value + std::min(added.value, std::numeric_limits<std::int32_t>::max() - known.value);
  added.origin = known.origin;
  return added;
}

void mark(std::vector<bool>& reasons, ReasonId reason) {
  const auto index = static_cast<std::size_t>(reason);
  if (index >= reasons.size()) reasons.resize(index + 1);
  reasons[index] = true;
}

}  // namespace

const Bucket* Buckets::find(ReasonId reason) const {
  if (size() > kFewBuckets) {
    const std::vector<bool>& marks = storage_.several->mayHaveReason;
    const auto index = static_cast<std::size_t>(reason);
    if (index >= marks.size() || !marks[index]) return nullptr;
  }
  for (const Bucket& bucket : *this) {
    if (bucket.reason == reason) return &bucket;
  }
  return nullptr;
}

void Buckets::add(const Bucket& added) {
  AGGROSCOPE_ASSERT(added.value > 0 && added.reason != ReasonId::None, "A bucket needs a value and a reason");
  if (size() > 1 || (size() == 1 && storage_.only.reason != added.reason)) return addToSeveral(added);
  storage_.only = empty() ? added : merged(storage_.only, added);
  summary_ = {static_cast<std::uint32_t>(storage_.only.value), 1, added.reason};
}

void Buckets::addToSeveral(Bucket added) {
  const Bucket* known = find(added.reason);
  if (size() == 1) storage_.several = new Several{{storage_.only}, storage_.only.value, {}};
  auto& [buckets, topValue, mayHaveReason] = *storage_.several;
  if (known != nullptr) {
    added = merged(*known, added);
    summary_.total -= static_cast<std::uint32_t>(known->value);
    buckets.erase(buckets.begin() + (known - buckets.data()));
  }
  buckets.push_back(added);
  summary_.total += static_cast<std::uint32_t>(added.value);
  summary_.size = static_cast<std::uint16_t>(buckets.size());
  if (added.value >= topValue) {
    topValue = added.value;
    summary_.topReason = added.reason;
  }
  if (buckets.size() == kFewBuckets + 1) {
    for (const Bucket& bucket : buckets) mark(mayHaveReason, bucket.reason);
  } else if (buckets.size() > kFewBuckets) {
    mark(mayHaveReason, added.reason);
  }
}

void Buckets::dropEmptyAndRank() {
  Several* several = storage_.several;
  std::erase_if(several->buckets, [](const Bucket& bucket) { return bucket.value == 0; });
  Bucket top;
  for (const Bucket& bucket : several->buckets) {
    if (bucket.value >= top.value) top = bucket;
  }
  several->topValue = top.value;
  summary_.topReason = top.reason;
  summary_.size = static_cast<std::uint16_t>(several->buckets.size());
  if (size() > 1) return;
  storage_.only = top;
  delete several;
}

void Buckets::validate() const {
  std::int64_t sum = 0;
  Bucket top;
  for (const Bucket& bucket : *this) {
    AGGROSCOPE_ASSERT(bucket.value > 0, "A bucket that has run out was kept");
    AGGROSCOPE_ASSERT(find(bucket.reason) == &bucket, "A reason has two buckets, or cannot be found");
    sum += bucket.value;
    if (bucket.value >= top.value) top = bucket;
  }
  AGGROSCOPE_ASSERT(sum > 0 && sum == total(), "The total is not the sum of the buckets");
  AGGROSCOPE_ASSERT(top.reason == topReason(), "The top reason is not that of the largest bucket");
}

}  // namespace aggroscope::aggro
