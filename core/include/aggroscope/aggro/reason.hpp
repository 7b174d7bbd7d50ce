#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace aggroscope::aggro {

enum class Disposition : std::uint8_t { Hostile, Neutral, Friendly };

/// A row of the game's `Aggro` table (`FB1AggroTableRow`). An empty name is the game's `None`.
struct Reason {
  std::string id{};
  std::string comment{};
  bool autoChase = true;  ///< False makes an instant reason, which fires as it is added.
  Disposition disposition = Disposition::Hostile;
  bool possessManualControl = true;    ///< A possessed source starts nothing by itself.
  bool useOriginLeashDecay = false;    ///< Decays faster far from where it was first added.
  double offsetDistanceOverride = -1;  ///< The arrival distance, if it is above 0 (G16).
  std::string onArrivedInteractionId{};
  std::vector<std::string> onArrivedScriptIds{};
  std::string onArrivedHowlingId{};
  std::string onTriggeredEmotionId{};
  std::string autoPickupId{};  ///< If it is set, `Host::choosePickup` is asked as a chase starts.
};

/// A row's index in a manager's table. It stays good for the manager's life.
enum class ReasonId : std::uint16_t { None = UINT16_MAX };

/// Five rows to start from. They are ours: the game's table is not public.
std::vector<Reason> starterReasons();

}  // namespace aggroscope::aggro
