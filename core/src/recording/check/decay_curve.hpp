#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <vector>

namespace aggroscope::recording {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The numbers from `min` to `max`. The default one is empty.
struct Interval {
  double min = kInfinity;
  double max = -kInfinity;

  [[nodiscard]] bool empty() const { return min > max; }
  [[nodiscard]] bool contains(double number) const { return number >= min && number <= max; }
  [[nodiscard]] double middle() const { return (min + max) / 2; }
  void include(double number) { *this = {std::min(min, number), std::max(max, number)}; }
};

/// Decay over distance is flat up to the near distance, flat from the far distance on, and straight in
/// between (A12).
struct DecayCurve {
  double nearRate = 0;
  double farRate = kInfinity;
  double nearDistance = 0;
  double farDistance = 0;
};

/// All the curves that agree with the evidence. An end that the evidence leaves open is infinite.
struct DecayCurves {
  Interval nearRate;
  Interval farRate;
  Interval nearDistance;
  Interval farDistance;
  DecayCurve plainest;       ///< The one whose two rates stay closest to those that were seen.
  std::int32_t ignored = 0;  ///< How many bounds had to be left out for any curve to agree.
};

/// Bounds on the rate of decay, which is `DecayPerMinute` times the multiplier, before it is rounded.
class DecayEvidence {
 public:
  /// Somewhere within `distance` the rate is at least `rate.min`, and somewhere within it at most `rate.max`.
  void add(Interval rate, Interval distance);

  [[nodiscard]] bool empty() const { return rising_.atMost.empty(); }

  /// Decay is taken to grow with distance, unless only a falling curve agrees. Nothing, if no curve does.
  [[nodiscard]] std::optional<DecayCurves> solve() const;

  /// For a curve that never falls: from each rate to the few distances that bound it most tightly, tightest
  /// first.
  struct Bounds {
    std::map<double, std::vector<double>> atLeast;  ///< The curve has reached the rate by this distance.
    std::map<double, std::vector<double>> atMost;   ///< The curve has not passed the rate at this distance.
  };

 private:
  Bounds rising_;
  Bounds falling_;  // With the rates negated, so that it rises too.
};

}  // namespace aggroscope::recording
