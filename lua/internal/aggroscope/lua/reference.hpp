#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/base/value.hpp"

namespace aggroscope::lua {

/// What Aggroscope does about one name of the game's reference.
enum class Support : std::uint8_t {
  Simulated,
  StandIn,  ///< It is not simulated, but a test can stand in for it.
  Ignored,  ///< A field about something that a run does not have, such as animation.
  Missing,  ///< Using it gives the warning `not-simulated`.
};

struct ReferenceEntry {
  std::string owner;  ///< Its class, table or list.
  std::string kind;   ///< Such as `function`, `override point` or `field`.
  std::string name;
  Support support = Support::Simulated;
};

/// The names of the game's reference that concern aggro, the chase and pseudo-simulation, taken from the
/// lists that the simulation itself runs on. Entries with one owner are adjacent.
std::vector<ReferenceEntry> referenceEntries();

/// The entries and the game's enums, for the generators of the manual and of the editor definitions.
Value describeReference();

}  // namespace aggroscope::lua
