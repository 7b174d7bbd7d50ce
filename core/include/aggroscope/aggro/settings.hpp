#pragma once

#include <cstdint>
#include <string>

namespace aggroscope::aggro {

/// The game's `UB1AggroDataAsset`. The fields are documented; the defaults are ours, because the game's are
/// not public. Distances are centimetres, times are game time, and no number is negative.
struct Settings {
  /// The most that one entry can total, at least 1. It bounds how long a grudge lasts: at the default decay,
  /// a full entry is gone after 38 to 150 game minutes. A usual add is 10 to 100.
  std::int32_t maxAggro = 300;

  /// From 1 to 4,096. A source that has this many turns a new target away. Every add looks through the
  /// source's entries, so keep it small: 4 to 16 is usual.
  std::int32_t maxTargetsPerSource = 8;

  /// What an entry loses in each game minute, before the multipliers. The product is rounded to a whole
  /// number, so below 0.5 nothing decays.
  double decayPerMinute = 2;

  /// Decay is multiplied by `nearDecayMultiplier` up to `nearDistance` from the target, by
  /// `farDecayMultiplier` from `farDistance` on, and by a straight line between them. So running away works.
  double nearDistance = 500;
  double nearDecayMultiplier = 1;
  double farDistance = 3000;
  double farDecayMultiplier = 4;

  /// A reason with `useOriginLeashDecay` decays this many times as fast once the source is this far from
  /// where it was provoked. That keeps a shopkeeper from following a thief across the map.
  double originLeashDistance = 2000;
  double originLeashDecayMultiplier = 3;

  /// How near a chaser must come, unless its reason says otherwise. It should be more than the two bodies'
  /// radii together, or they touch and the chaser never arrives.
  double offsetDistance = 100;

  /// A chaser aims again after this long, and only if its target has moved this far. The manager moves
  /// nobody, so these two are for the host to read.
  double pathRefreshIntervalGameMinutes = 1;
  double targetMoveThresholdCm = 200;

  /// In the game, the interaction that carries a chase. Here only empty or `None` matters: nobody gives
  /// chase.
  std::string chaseInteractionBagId = "Aggro_Chase";

  /// While it is empty or `None`, `Host::choosePickup` is not asked (G20). The radius is for the host to
  /// read.
  std::string autoPickupInteractionBagId;
  double autoPickupWorldSearchRadiusCm = 500;

  /// Ours, not the game's. A running chase keeps its target until a rival's total passes this multiple of
  /// it, which stops a chaser flipping between two. 0 is off; 1.1 to 1.3 is usual.
  double targetSwitchRatio = 0;
};

/// Names a setting that is out of its range, or returns an empty text. A manager takes only good settings, so
/// ask this of any that come from a file.
std::string problemWith(const Settings& settings);

}  // namespace aggroscope::aggro
