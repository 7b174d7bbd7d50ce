#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace aggroscope::aggro {

/// Aggro need not be a fight. All three chase and fire alike, and only `HasHostileAggroTarget` tells them
/// apart.
enum class Disposition : std::uint8_t { Hostile, Neutral, Friendly };

/// Why aggro is held: a row of the game's `Aggro` table (`FB1AggroTableRow`). An empty name is the game's
/// `None`.
struct Reason {
  std::string id{};       ///< What `AddAggro` calls it. Letter case does not matter.
  std::string comment{};  ///< A note for people.

  /// True sends the source after its target, and fires on arrival. False makes an instant reason, such as a
  /// flinch, which fires as it is added.
  bool autoChase = true;
  Disposition disposition = Disposition::Hostile;

  /// A possessed source neither chases nor fires for this reason, so that the player keeps control.
  bool possessManualControl = true;

  /// Decays faster far from where it was first added: see `Settings::originLeashDistance`.
  bool useOriginLeashDecay = false;

  /// The arrival distance in centimetres, if it is above 0 (G16): about 100 for a punch, 1,000 for a shout.
  double offsetDistanceOverride = -1;

  /// What an arrival does. The manager only keeps these three for `Host::fireArrival` to read.
  std::string onArrivedInteractionId{};
  std::vector<std::string> onArrivedScriptIds{};
  std::string onArrivedHowlingId{};

  std::string onTriggeredEmotionId{};  ///< If it is set, an add calls `Host::applyEmotion`.
  std::string autoPickupId{};          ///< If it is set, `Host::choosePickup` is asked as a chase starts.
};

/// A row's index in a manager's table. It stays good for the manager's life.
enum class ReasonId : std::uint16_t { None = UINT16_MAX };

/// Five rows to start from. They are ours: the game's table is not public.
std::vector<Reason> starterReasons();

}  // namespace aggroscope::aggro
