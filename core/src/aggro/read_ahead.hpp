#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

// The manager's work is mostly waiting for memory. It therefore goes in blocks, and starts the reads of the
// blocks further on before it works on this one.
namespace aggroscope::aggro {

#ifdef __wasm__
// Without a prefetch instruction, reads overlap only within a block, so it has to be large.
inline constexpr std::size_t kReadAhead = 16;
inline constexpr std::size_t kStageDistance = 16;
#else
/// The size of a block. A larger one starts more reads at once than the processor can have under way.
inline constexpr std::size_t kReadAhead = 8;
/// How many items lie between one read and the read that needs it: enough work to cover the wait.
inline constexpr std::size_t kStageDistance = 8;
#endif

/// The block that is so many stages ahead. It is short or empty at the end.
template <class Item>
std::span<const Item> block(std::span<const Item> items, std::size_t stage) {
  const std::size_t first = std::min(stage * kStageDistance, items.size());
  return items.subspan(first, std::min(kReadAhead, items.size() - first));
}

}  // namespace aggroscope::aggro
