#pragma once

#include <array>
#include <functional>
#include <span>
#include <string_view>

#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/event.hpp"

struct lua_State;

// `FB2Action_WalkToAggroChase`: the chase as scripts see it (G13). Each of its four override points
// replaces a native body that the world hands over, so they are no calls of the world (G24).
namespace aggroscope::lua {

struct Context;

/// The first two are the action's own, and the others are inherited.
inline constexpr std::array<std::string_view, 4> kChaseProperties{
    "LastPathRefreshTicks", "LastTargetLocation", "SelfEntityId", "TargetEntityId"};

/// Each gives the property of its name.
inline constexpr std::array<std::string_view, 2> kChaseGetters{"GetSelfEntityId", "GetTargetEntityId"};

/// The game's class inherits this override point from the action that it extends. We lack it.
inline constexpr std::string_view kInheritedChaseHook = "Override_OnPlay";

/// `OnTick`, `OnFinish`, `OnPaused` and `OnCanceled`. Their indexes follow those of `sim::calls()`.
[[nodiscard]] std::span<const sim::Call> chaseHooks();

/// Gives the class its functions.
void openChaseAction(lua_State* state);

/// Runs `OnTick` for each chaser that ticked in this step.
void tickChaseActions(Context& context);

/// Whether a script has a hook in force, or holds an action.
[[nodiscard]] bool watchesChases(const Context& context);

/// Whether the chaser takes a new path, and a new target, when one is due. That is the work of `OnTick`.
[[nodiscard]] bool isAiming(const Context& context, EntityId chaser);

/// Runs the hook for this end of a chase in place of `original`, or else `original`.
void endChaseAction(Context& context, EntityId chaser, EntityId target, sim::Why why,
                    const std::function<void()>& original);

/// After a load, no action is the one that it was.
void forgetChaseActions(Context& context);

}  // namespace aggroscope::lua
