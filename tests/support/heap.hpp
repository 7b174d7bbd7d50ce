#pragma once

#include <cstdint>

namespace aggroscope::test {

/// What this thread has done with `new` and `delete`. Only the difference of two readings means anything.
struct HeapUse {
  std::int64_t allocations = 0;
  std::int64_t bytes = 0;  ///< Still held, as the allocator rounded them up.
};

HeapUse heapUse();

/// What `work` allocated, and how much of it is still held.
template <class Work>
HeapUse heapUsedBy(Work work) {
  const HeapUse before = heapUse();
  work();
  const HeapUse after = heapUse();
  return {after.allocations - before.allocations, after.bytes - before.bytes};
}

}  // namespace aggroscope::test
