#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

// The manager's work is mostly waiting for memory. It therefore goes in blocks, and starts the reads of the
// next blocks before it works on this one.
namespace aggroscope::aggro {

/// The size of a block: enough to keep the memory busy, and little enough to stay in the nearest cache.
inline constexpr std::size_t kReadAhead = 16;

/// The block of that number, counted from 0. It is short or empty at the end.
template <class Item>
std::span<const Item> block(std::span<const Item> items, std::size_t number) {
  const std::size_t first = std::min(number * kReadAhead, items.size());
  return items.subspan(first, std::min(kReadAhead, items.size() - first));
}

}  // namespace aggroscope::aggro
