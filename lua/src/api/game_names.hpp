#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/sim/type.hpp"

// How the game spells its names. `scenario::GameApi` has the names themselves.
namespace aggroscope::lua {

struct GameEnum {
  std::string_view name;
  std::vector<Enumerator> values;

  /// Letter case is ignored. Null if there is no such value.
  [[nodiscard]] const Enumerator* find(std::string_view valueName) const;
  [[nodiscard]] std::vector<std::string_view> names() const;
};

/// The enums that scripts find under `inzoi`: those whose numbers are known.
[[nodiscard]] std::span<const GameEnum> gameEnums();
[[nodiscard]] const GameEnum* findGameEnum(std::string_view name);
[[nodiscard]] inline const GameEnum& gameEnum(std::string_view knownName) { return *findGameEnum(knownName); }

/// The game's name for one of our enum types, which differs for `EntityState` and `TaskType`.
[[nodiscard]] std::string_view gameNameOf(std::string_view typeName);

/// The ids that `inzoi.event.on` takes in the game.
[[nodiscard]] std::span<const std::string_view> gameEvents();

/// Whether it is spelt as the game's functions and properties are: `GetAge`, `bFollowParent`.
[[nodiscard]] bool looksLikeGameMember(std::string_view name);

/// The class that a module of the game stands for, as `Systems.B2TimeManager` does for `FB2TimeManager`. It
/// is empty if the module is not in one of the game's folders.
[[nodiscard]] std::string classOfModule(std::string_view module);

/// Whether the game would load a mod's file of this name by itself, as the chunk file of one of its classes.
[[nodiscard]] bool isChunkName(std::string_view module);

}  // namespace aggroscope::lua
