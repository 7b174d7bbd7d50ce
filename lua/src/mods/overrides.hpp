#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "aggroscope/sim/detail/script_host.hpp"
#include "script_state.hpp"

// Overrides: a script's functions that run in place of the game's. `Form` says how one may be written (L5 to
// L9).
namespace aggroscope::lua {

struct Context;

inline constexpr std::string_view kOverridePrefix = "Override_";

/// Whether a script meant this name as an override, even if it spelt the prefix wrongly.
[[nodiscard]] bool looksLikeOverride(std::string_view name);

/// The global form: the value at `index`, a function or nil, is assigned to a manager. Returns false, with a
/// warning, if the name is no override point of that manager.
bool assignOverride(lua_State* state, Manager manager, std::string_view name, int index);

/// Pushes the override of that name, if it is in force in the global form. Returns how many values it pushed.
int pushGlobalOverride(lua_State* state, Manager manager, std::string_view name);

/// The chunk form or, with a `self`, the binding form: takes the overrides of the table on top of the stack.
void takeOverrides(lua_State* state, Manager manager, Ref self = LUA_NOREF);

/// Warns of the overrides in the table on top of the stack, which has none that run here. In the game a
/// bound script can override its owner's functions. `ownerWithPoints` names such an owner: "an entity".
void rejectOverrides(lua_State* state, std::string_view where, std::string_view ownerWithPoints = {});

/// Leaves only those of test code in force.
void takeOffModsOverrides(Context& context);

[[nodiscard]] std::vector<sim::OverrideSource> overridesInForce(const Context& context);

/// `pushOwner` pushes the object that the function was called on, where that is not the manager itself.
sim::OverrideOutcome runOverride(Context& context, const sim::Call& call, std::span<const Value> arguments,
                                 const std::function<void(lua_State*)>& pushOwner = {});

}  // namespace aggroscope::lua
