#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aggroscope/aggro/settings.hpp"
#include "aggroscope/base/detail/bit_cast.hpp"
#include "aggroscope/base/detail/force_inline.hpp"

// How decay grows with the distance to the target (A12, A13).
namespace aggroscope::aggro {

double decayMultiplierAt(const Settings& settings, double gap);

/// What an entry loses in a game minute or, with `leashed`, what a leashed one does.
std::int32_t decayAt(const Settings& settings, double gap, bool leashed);

/// Remembers `decayAt` without the leash, which spares a decay its square root, division and rounding.
///
/// The amount is a whole number, so it stays the same over long stretches of distance. A cell of the table is
/// a narrow range of squared distances, and holds an amount only if all of them have it. So no result
/// changes.
class DecayTable {
 public:
  DecayTable() { clear(); }

  [[nodiscard]] AGGROSCOPE_FORCE_INLINE std::int32_t amountAt(const Settings& settings, double squaredGap) {
    const std::uint64_t cell = cellOf(squaredGap);
    if (cell < kCells && cells_[cell] >= 0) [[likely]]
      return cells_[cell];
    return workOut(settings, squaredGap);
  }

  /// Call it when the settings have changed.
  void clear() { cells_.fill(kUnknown); }

 private:
  // The bits of a positive number grow with it, so its exponent and next 7 bits number the cells. The first
  // begins at 8 cm and the last ends at 5 km.
  static constexpr int kDroppedBits = 45;
  static constexpr std::uint64_t kFirstCell = (1023 + 6) << 7;  // The exponent of 64.
  static constexpr std::size_t kCells = 4096;
  static constexpr std::int16_t kUnknown = -1;
  static constexpr std::int16_t kVaries = -2;

  static std::uint64_t cellOf(double squaredGap) {
    return (bitCast<std::uint64_t>(squaredGap) >> kDroppedBits) - kFirstCell;
  }
  static double startOf(std::uint64_t cell);
  std::int32_t workOut(const Settings& settings, double squaredGap);

  std::array<std::int16_t, kCells> cells_;
};

}  // namespace aggroscope::aggro
