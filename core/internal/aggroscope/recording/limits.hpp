#pragma once

#include <cstddef>

#include "aggroscope/base/detail/limits.hpp"

/// The limits that only recordings have. Those of a file, of entities, of steps and of names hold for them
/// too.
namespace aggroscope::limits {

inline constexpr double kRecordedSeconds = 1e11;  ///< How far from 0 a line's `t` may be.
inline constexpr std::size_t kRecordedLineValues = 4'000'000;
inline constexpr std::size_t kRecordsOnALine = 100;    ///< In a log that has lost line breaks.
inline constexpr std::size_t kRecordedReasons = 1024;  ///< In one entry.

/// The memory of a recording that is held whole, as the inspector holds it. Checking and importing hold none
/// of it.
inline constexpr std::size_t kHeldRecordingBytes = std::size_t{512} << 20U;
inline constexpr std::size_t kWrittenRecordingBytes = std::size_t{256} << 20U;

}  // namespace aggroscope::limits
