#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "aggroscope/aggro/reason.hpp"
#include "aggroscope/base/detail/force_inline.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/base/time.hpp"

namespace aggroscope::aggro {

/// What one reason contributes to an entry.
struct Bucket {
  std::int32_t value = 0;  ///< Positive.
  ReasonId reason = ReasonId::None;
  Ticks lastUpdate = 0;
  Vec3 origin;  ///< Where the source stood when the bucket was made.
};

/// An entry's buckets, from the least to the most recently added to. Their total and their top reason are
/// always at hand. Most entries have one bucket, which needs no allocation.
class Buckets {
 public:
  Buckets() = default;
  Buckets(const Buckets& other) : summary_(other.summary_), storage_(other.storage_) {
    if (size() > 1) storage_.several = new Several(*other.storage_.several);
  }
  Buckets(Buckets&& other) noexcept : summary_(std::exchange(other.summary_, {})), storage_(other.storage_) {}
  Buckets& operator=(Buckets other) noexcept {
    std::swap(summary_, other.summary_);
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Buckets() {
    if (size() > 1) delete storage_.several;
  }

  [[nodiscard]] const Bucket* begin() const {
    return size() > 1 ? storage_.several->buckets.data() : &storage_.only;
  }
  [[nodiscard]] const Bucket* end() const { return begin() + size(); }
  [[nodiscard]] const Bucket& operator[](std::uint32_t index) const { return begin()[index]; }
  [[nodiscard]] std::uint32_t size() const { return summary_.size; }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// The sum of the values. It passes 31 bits only between an `add` and the cap that follows it.
  [[nodiscard]] std::uint32_t total() const { return summary_.total; }

  /// The reason of the largest bucket; in a tie, of the newest (A10).
  [[nodiscard]] ReasonId topReason() const { return summary_.topReason; }

  /// Null if the reason has no bucket.
  [[nodiscard]] const Bucket* find(ReasonId reason) const;

  /// Adds to the reason's bucket, which becomes the newest. A bucket that was there keeps its origin, and its
  /// value saturates (A2).
  void add(const Bucket& added);

  /// Takes `amountOf(bucket)`, at most its value, from each bucket, oldest first, and drops those that run
  /// out.
  template <class AmountOf>
  AGGROSCOPE_FORCE_INLINE void reduce(AmountOf amountOf) {
    // One loop for both forms, so that `amountOf` has one caller and is inlined.
    Bucket* bucket = size() > 1 ? storage_.several->buckets.data() : &storage_.only;
    for (std::uint32_t left = size(); left > 0; --left, ++bucket) {
      const std::int32_t amount = amountOf(std::as_const(*bucket));
      bucket->value -= amount;
      summary_.total -= static_cast<std::uint32_t>(amount);
    }
    if (size() > 1) return dropEmptyAndRank();
    if (total() == 0) summary_ = {};
  }

  /// Takes less than its whole value from the only bucket.
  void reduceOnly(std::int32_t amount) {
    storage_.only.value -= amount;
    summary_.total -= static_cast<std::uint32_t>(amount);
  }

  /// Asserts that the total and the top reason are those of the buckets.
  void validate() const;

 private:
  struct Summary {
    std::uint32_t total = 0;
    std::uint16_t size = 0;  // There are fewer reasons than that can count.
    ReasonId topReason = ReasonId::None;
  };

  struct Several {
    std::vector<Bucket> buckets;
    std::int32_t topValue = 0;
    /// By reason. It is filled once there are many buckets, so that a new reason needs no search.
    std::vector<bool> mayHaveReason;
  };

  union Storage {
    Bucket only;       // With a size of 1.
    Several* several;  // With more.

    Storage() : only() {}
  };

  void addToSeveral(Bucket added);
  void dropEmptyAndRank();

  Summary summary_;
  Storage storage_;
};

}  // namespace aggroscope::aggro
