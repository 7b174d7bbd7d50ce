#pragma once

#include <cstddef>
#include <cstdint>

#include "aggroscope/base/time.hpp"

/// Input past one of these is refused.
namespace aggroscope::limits {

inline constexpr std::size_t kFileBytes = std::size_t{64} << 20U;
/// What a link holds, once it is decompressed.
inline constexpr std::size_t kLinkBytes = std::size_t{16} << 20U;
inline constexpr std::size_t kNesting = 64;
inline constexpr std::int32_t kEntities = 1'000'000;  ///< All that one run spawns, destroyed ones included.
inline constexpr std::int32_t kSteps = 100'000'000;
inline constexpr std::int32_t kSkipMinutes = 7 * 24 * 60;
inline constexpr Ticks kClock = kTicksPerDay * 365 * 25;
inline constexpr double kCoordinate = 1e9;
inline constexpr std::int32_t kTargetsPerSource = 4096;
/// Arrivals that set each other off: how deep a chain of them goes, and how many it has with all its
/// branches.
inline constexpr int kArrivalChainDepth = 16;
inline constexpr int kArrivalChainSize = 100'000;
inline constexpr std::size_t kNameBytes = 256;
inline constexpr std::size_t kTableRows = 65'000;
inline constexpr std::size_t kObjects = 2000;
inline constexpr std::size_t kSaveSlots = 256;

/// The entities and aggro entries in all slots together. One save alone may have more.
inline constexpr std::size_t kSavedRecords = 1'000'000;

/// The text that the compressed saves of one file may unpack to.
inline constexpr std::size_t kUnpackedSaveBytes = std::size_t{512} << 20U;

}  // namespace aggroscope::limits
