#pragma once

#include <cstddef>

namespace aggroscope {

/// Starts bringing memory into the cache, where the platform can. It changes no result.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__) && !defined(__wasm__)
  constexpr std::size_t kCacheLine = 64;
  const char* first = static_cast<const char*>(start);
  for (std::size_t offset = 0; offset < bytes; offset += kCacheLine) __builtin_prefetch(first + offset);
  if (bytes > 0) __builtin_prefetch(first + bytes - 1);
#endif
}

}  // namespace aggroscope
