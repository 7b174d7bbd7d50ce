#pragma once

#include <cstddef>

#include "script_state.hpp"

// The life of `Main` and the bound scripts (L4). A script is named by its index in `ScriptState::scripts`.
namespace aggroscope::lua {

struct Context;

/// Calls `on_begin` once or, for a Zoi's script, for each of its Zois.
void beginScript(Context& context, std::size_t script);

void beginZoi(Context& context, EntityId entity);
void endZoi(Context& context, EntityId entity);

void tickScripts(Context& context);
void tellOfSave(Context& context);

/// Zois that the save does not have are forgotten, and those that it brings back begin anew.
void tellOfLoad(Context& context);

}  // namespace aggroscope::lua
