#pragma once

#include <array>
#include <span>
#include <string_view>

#include "aggroscope/sim/calls.hpp"

struct lua_State;

// `FB2Action_WalkToAggroChase`: the chase as scripts see it (G13). Its four override points only tell a
// script what happened, so they are no calls of the world, and the world runs the same with or without them.
namespace aggroscope::lua {

struct Context;

/// The first two are the action's own, and the others are inherited.
inline constexpr std::array<std::string_view, 4> kChaseProperties{
    "LastPathRefreshTicks", "LastTargetLocation", "SelfEntityId", "TargetEntityId"};

/// The game's class inherits this override point from the action that it extends. We lack it.
inline constexpr std::string_view kInheritedChaseHook = "Override_OnPlay";

/// `OnTick`, `OnFinish`, `OnPaused` and `OnCanceled`. Their indexes follow those of `sim::calls()`.
[[nodiscard]] std::span<const sim::Call> chaseHooks();

/// Gives the class its functions.
void openChaseAction(lua_State* state);

/// Runs `OnTick` for each chaser that ticked in this step.
void tickChaseActions(Context& context);

/// Runs the hook that a `ChaseEnded` event calls for, if any.
void endChaseAction(Context& context, const Value& event);

/// After a load, no action is the one that it was.
void forgetChaseActions(Context& context);

}  // namespace aggroscope::lua
