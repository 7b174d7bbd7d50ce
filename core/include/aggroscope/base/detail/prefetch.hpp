#pragma once

#include <cstddef>
#include <cstdint>

#include "aggroscope/base/detail/bit_cast.hpp"

namespace aggroscope {

inline constexpr std::size_t kCacheLine = 64;

/// Starts bringing memory into the cache, where the platform can. It changes no result, and the address need
/// not be valid.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__) && !defined(__wasm__)
  // It counts in integers, because adding to a null or stale pointer is undefined.
  const auto at = [&](std::size_t offset) {
    return bitCast<const void*>(bitCast<std::uintptr_t>(start) + offset);
  };
  for (std::size_t offset = 0; offset < bytes; offset += kCacheLine) __builtin_prefetch(at(offset));
  if (bytes > 0) __builtin_prefetch(at(bytes - 1));
  __asm__ volatile("");  // GCC deletes a loop or a call that does nothing but prefetch.
#endif
}

/// The same for memory that may be read, and it works everywhere. Without a prefetch instruction, as in
/// WebAssembly, it reads a byte of each cache line: the processor overlaps many such reads in a row.
inline void preload(const void* start, std::size_t bytes) {
#if defined(__GNUC__) && !defined(__wasm__)
  prefetch(start, bytes);
#else
  const auto* first = static_cast<const volatile char*>(start);
  for (std::size_t offset = 0; offset < bytes; offset += kCacheLine) static_cast<void>(first[offset]);
  if (bytes > 0) static_cast<void>(first[bytes - 1]);
#endif
}

}  // namespace aggroscope
