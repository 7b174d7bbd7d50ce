#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace aggroscope::recording {

/// The values that a recording allows for a setting, and the one that goes with the other settings' values.
struct Estimate {
  double value = 0;
  double min = 0;
  double max = 0;
};

/// The settings that explain a recording. One is empty if the recording does not tell.
struct Fit {
  std::optional<Estimate> maxAggro;
  std::optional<Estimate> decayPerMinute;
  std::optional<Estimate> nearDistance;
  std::optional<Estimate> nearDecayMultiplier;
  std::optional<Estimate> farDistance;
  std::optional<Estimate> farDecayMultiplier;

  /// `DecayPerMinute` times each multiplier. A game shows only these two products, so splitting them into
  /// three settings takes one value from elsewhere. `remarks` says which was taken.
  std::optional<Estimate> nearDecayPerMinute;
  std::optional<Estimate> farDecayPerMinute;

  std::vector<std::string> remarks;
};

}  // namespace aggroscope::recording
