#pragma once

#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/event.hpp"

struct lua_State;

// The game's events (L14) and our own (L15).
namespace aggroscope::lua {

struct Context;

/// `sandbox.on`.
int listenToWorld(lua_State* state);

/// Raises the events of a new hour and a new day, once each however far the clock has gone.
void announceTime(Context& context);
void announceInteraction(Context& context, EntityId source, EntityId target, std::string_view interaction);
void announceWorldEvent(Context& context, sim::EventType type, const Value& event);

}  // namespace aggroscope::lua
