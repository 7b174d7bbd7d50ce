#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "aggroscope/aggro/settings.hpp"
#include "aggroscope/base/value.hpp"
#include "aggroscope/recording/detail/fit.hpp"
#include "decay_curve.hpp"

namespace aggroscope::recording {

/// Gathers what the lines of a recording say about the cap and about decay. It keeps only the tightest
/// bounds, so its memory does not grow with the recording.
class Fitter {
 public:
  void sawTotal(std::int32_t total) { largestTotal_ = std::max(largestTotal_, total); }
  [[nodiscard]] std::int32_t largestTotal() const { return largestTotal_; }

  /// Adds should have brought an entry to `uncapped`, but after at most `minutes` of decay it had `total`.
  void sawShortfall(std::int64_t uncapped, std::int32_t total, std::int64_t minutes);

  /// An entry lost this much and nothing else happened to it.
  void sawDecay(std::int64_t loss, Interval minutes, Interval distance);

  /// `stated` holds the settings that the recording or the user gave, and `settings` adds our defaults to
  /// them.
  [[nodiscard]] Fit fit(const aggro::Settings& settings, const Value& stated) const;

 private:
  struct Shortfall {
    std::int64_t uncapped = 0;
    std::int32_t total = 0;
    std::int64_t minutes = 0;
  };

  [[nodiscard]] std::optional<Estimate> fitCap(double mostDecayPerMinute) const;

  std::int32_t largestTotal_ = 0;
  std::vector<Shortfall> shortfalls_;
  DecayEvidence decay_;
};

}  // namespace aggroscope::recording
