#include "aggroscope/aggro/detail/decay_curve.hpp"

#include <cmath>

#include "aggroscope/base/math.hpp"

namespace aggroscope::aggro {

double decayMultiplierAt(const Settings& settings, double gap) {
  if (!(gap > settings.nearDistance)) return settings.nearDecayMultiplier;
  if (gap >= settings.farDistance) return settings.farDecayMultiplier;
  const double along = (gap - settings.nearDistance) / (settings.farDistance - settings.nearDistance);
  return settings.nearDecayMultiplier + (settings.farDecayMultiplier - settings.nearDecayMultiplier) * along;
}

std::int32_t decayAt(const Settings& settings, double gap, bool leashed) {
  const double rate = settings.decayPerMinute * decayMultiplierAt(settings, gap);
  return roundAmount(leashed ? rate * settings.originLeashDecayMultiplier : rate);
}

/// The least distance in the cell.
double DecayTable::startOf(std::uint64_t cell) {
  return std::sqrt(bitCast<double>((cell + kFirstCell) << kDroppedBits));
}

std::int32_t DecayTable::workOut(const Settings& settings, double squaredGap) {
  if (const std::uint64_t cell = cellOf(squaredGap); cell < kCells && cells_[cell] == kUnknown) {
    // The amount only rises or only falls, so the ends speak for all between them. The exception is the far
    // distance, just short of which rounding can overshoot.
    const double start = startOf(cell);
    const double end = startOf(cell + 1);
    const std::int32_t amount = decayAt(settings, start, false);
    const bool isConstant = amount == decayAt(settings, end, false) &&
                            (start < settings.farDistance) == (end < settings.farDistance);
    cells_[cell] = isConstant && amount <= INT16_MAX ? static_cast<std::int16_t>(amount) : kVaries;
  }
  return decayAt(settings, std::sqrt(squaredGap), false);
}

}  // namespace aggroscope::aggro
