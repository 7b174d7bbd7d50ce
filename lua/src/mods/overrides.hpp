#pragma once

#include <span>
#include <string_view>

#include "aggroscope/sim/script_host.hpp"
#include "script_state.hpp"

// The three forms of override (L5 to L9).
namespace aggroscope::lua {

struct Context;

inline constexpr std::string_view kOverridePrefix = "Override_";

/// Whether a script meant the name for an override, however it spelt it.
[[nodiscard]] bool looksLikeOverride(std::string_view name);

/// The global form: the value at `index`, a function or nil, is assigned to a manager. Returns false, with a
/// warning, if the name is no override point of that manager.
bool assignOverride(lua_State* state, sim::CallGroup manager, std::string_view name, int index);

/// Pushes the override in force if it has the global form. Returns how many values that is.
int pushGlobalOverride(lua_State* state, const sim::Call& call);

/// The chunk form or, with a `self`, the binding form: takes the overrides of the table on top of the stack.
void takeOverrides(lua_State* state, sim::CallGroup manager, Ref self = LUA_NOREF);

/// Warns of the overrides in the table on top of the stack, which is one that the game takes none from.
void rejectOverrides(lua_State* state, std::string_view where);

[[nodiscard]] std::vector<sim::OverrideSource> overridesInForce(const Context& context);

sim::OverrideOutcome runOverride(Context& context, const sim::Call& call, std::span<const Value> arguments);

}  // namespace aggroscope::lua
