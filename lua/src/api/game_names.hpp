#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/sim/type.hpp"

// What the game calls things, including the many that we do not simulate. The names and numbers are those of
// the ModKit's reference.
namespace aggroscope::lua {

struct GameEnum {
  std::string_view name;
  std::vector<Enumerator> values;

  /// Letter case is ignored. Null if there is no such value.
  [[nodiscard]] const Enumerator* find(std::string_view valueName) const;
  [[nodiscard]] std::vector<std::string_view> names() const;
};

/// Every enum that scripts find under `inzoi`.
[[nodiscard]] std::span<const GameEnum> gameEnums();
[[nodiscard]] const GameEnum* findGameEnum(std::string_view name);
[[nodiscard]] inline const GameEnum& gameEnum(std::string_view knownName) { return *findGameEnum(knownName); }

/// The game's name for one of our enum types, which differs for `EntityState` and `TaskType`.
[[nodiscard]] std::string_view gameNameOf(std::string_view typeName);

/// The ids that `inzoi.event.on` takes in the game.
[[nodiscard]] std::span<const std::string_view> gameEvents();

/// Why the game may not run this command for a mod's simulation code. It is empty if no reason is known.
[[nodiscard]] std::string restrictionOn(std::string_view command);

/// Whether it is spelt as the game's functions and properties are: `GetAge`, `bFollowParent`.
[[nodiscard]] bool looksLikeGameMember(std::string_view name);

/// `FB2BuffComponent`, for the value `Buff` of `EB2ComponentType`.
[[nodiscard]] std::string componentClass(std::string_view type);

/// The class that a module of the game stands for, as `Systems.B2TimeManager` does for `FB2TimeManager`. It
/// is empty if the module is not in one of the game's folders.
[[nodiscard]] std::string classOfModule(std::string_view module);

/// Whether the game would load a mod's file of this name by itself, as the chunk file of one of its classes.
[[nodiscard]] bool isChunkName(std::string_view module);

}  // namespace aggroscope::lua
