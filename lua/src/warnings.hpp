#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "aggroscope/sim/event.hpp"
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
  ListenerLeak,
  NoSuchName,
  LuaError,
  LuaLimit,
  TestFailed,
};

/// A warning that has no place yet.
struct Complaint {
  Warning code{};
  std::string subject;  ///< What it is about, whatever the place: the part after `CODE:` in `allowWarnings`.
  std::string text;
};

[[nodiscard]] sim::Warning warningAt(const Place& place, const Complaint& complaint);

/// Gives a warning once for each place and cause. The cause defaults to the text.
void warn(Context& context, Warning warning, const Place& place, std::string_view text,
          std::string_view cause = {});
void warn(Context& context, const Place& place, const Complaint& complaint, std::string_view cause = {});

/// The same, at the line that is running. Test code never gets `GameWouldRefuse`, as the game never runs it.
void warn(lua_State* state, Warning warning, std::string_view text);
void warn(lua_State* state, const Complaint& complaint);

/// Notes a likely mistake that fails no run: `global-clash` or `dangling-id`.
void noteFinding(Context& context, std::string_view code, const Place& place, std::string_view text);

/// For reading a member that is not there. Scripts probe for members, so only a near miss gets a warning.
void warnOfMisspelling(lua_State* state, std::string_view owner, std::string_view name,
                       std::span<const std::string_view> known);

/// Why C++ called into Lua, for the message if that call fails.
struct Purpose {
  std::string_view name;   ///< Such as `Override_AddAggro` or `loading the file`.
  Place place{};           ///< Used when the failure has no place of its own.
  bool isCallback = true;  ///< If so, passing a limit switches it off.
};

/// Warns of a failure, and returns whether it was past a limit (L17).
bool reportFailure(Context& context, Failure failure, const Purpose& purpose);

}  // namespace aggroscope::lua
