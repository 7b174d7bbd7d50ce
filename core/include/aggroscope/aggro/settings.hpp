#pragma once

#include <cstdint>
#include <string>

namespace aggroscope::aggro {

/// The game's `UB1AggroDataAsset`. The fields are documented; the defaults are ours. Distances are
/// centimetres, and no number is negative.
struct Settings {
  std::int32_t maxAggro = 300;           ///< The most that one entry can total. At least 1.
  std::int32_t maxTargetsPerSource = 8;  ///< At least 1.

  double decayPerMinute = 2;  ///< Before the multipliers.
  double nearDistance = 500;
  double nearDecayMultiplier = 1;
  double farDistance = 3000;
  double farDecayMultiplier = 4;
  double originLeashDistance = 2000;
  double originLeashDecayMultiplier = 3;

  double offsetDistance = 100;  ///< How near a chaser must come, unless its reason says otherwise.
  double pathRefreshIntervalGameMinutes = 1;
  double targetMoveThresholdCm = 200;
  std::string chaseInteractionBagId = "Aggro_Chase";  ///< Empty switches chasing off.

  std::string autoPickupInteractionBagId;  ///< While it is `None`, nothing is picked up (G20).
  double autoPickupWorldSearchRadiusCm = 500;

  /// Ours, not the game's. A running chase keeps its target until a rival's total passes this multiple of
  /// it. 0 is off; 1.1 to 1.3 is usual.
  double targetSwitchRatio = 0;
};

}  // namespace aggroscope::aggro
