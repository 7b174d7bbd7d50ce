#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "vm/machine.hpp"

namespace aggroscope::lua {

struct Context;

enum class Warning : std::uint8_t {
  GameWouldRefuse,
  NotSimulated,
  UnknownKey,
  UnstableOrder,
  OverrideArguments,
  OverrideResult,
  OverrideShadowed,
  OverrideUnknown,
  LuaError,
  LuaLimit,
};

/// Gives a warning once for each place and cause. The cause defaults to the text.
void warn(Context& context, Warning warning, const Place& place, std::string_view text,
          std::string_view cause = {});

/// The same at the line that is running. Test-only code never gets `GameWouldRefuse` (L15).
void warn(lua_State* state, Warning warning, std::string_view text);

/// For a part of the game that we lack (L14). `known` holds what we have in its place.
void warnOfMissingPart(lua_State* state, std::string_view prefix, std::string_view name,
                       std::span<const std::string_view> known);

/// For reading a member that is not there. Scripts probe for members, so only a near miss gets a warning.
void warnOfMisspelling(lua_State* state, std::string_view owner, std::string_view name,
                       std::span<const std::string_view> known);

/// What an entry into Lua was for.
struct Errand {
  std::string_view name;   ///< Such as `Override_AddAggro` or `loading the file`.
  Place place{};           ///< Serves when the failure has none.
  bool isCallback = true;  ///< So a limit switches it off.
};

/// Warns of a failure, and returns whether it was past a limit (L17).
bool reportFailure(Context& context, Failure failure, const Errand& errand);

}  // namespace aggroscope::lua
