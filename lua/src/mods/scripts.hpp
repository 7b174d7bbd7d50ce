#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "script_state.hpp"

namespace aggroscope::sim {
class World;
}

// Loading the mods, and calling the callbacks of `Main` and the bound scripts (L4).
namespace aggroscope::lua {

struct Context;

/// Runs the files under `sandbox/`, once for the whole run.
void setUpTests(Context& context);

/// Runs the chunk files, then `Main`, then the bindings: first the simulation's, and then the client's. Each
/// kind is run for all mods, in their order (L3).
void loadMods(Context& context);

/// Drops all that the mods have made, once their scripts have ended (G22).
void unloadMods(Context& context);

/// Calls `on_begin` of the script at this index in `ScriptState::scripts`. A Zoi's script begins once for
/// each Zoi.
void beginScript(Context& context, std::size_t index);

/// Calls `on_end` of every script, as when the game unloads the mods. No callback runs after that.
void endScripts(Context& context);

void beginZoi(Context& context, EntityId entity);
void endZoi(Context& context, EntityId entity);

/// Ends the Zoi's scripts and begins them again.
void rebindZoi(Context& context, EntityId entity);

/// Calls a callback of the scripts that are bound to one Zoi, other than those of its components.
void tellScriptsOf(Context& context, EntityId entity, Callback callback);

/// The invalid id stands for the simulation's `Main` and the managers' scripts.
void deliverMessage(Context& context, EntityId entity, std::string_view kind, std::string_view content,
                    sim::MessageRoute route);

void tickScripts(Context& context);
void tellOfSave(Context& context);
void tellOfLoad(Context& context);

/// A sentence for each callback that waits for something to happen, and has not been called.
[[nodiscard]] std::vector<std::string> idleCallbacks(const Context& context);

/// A `dangling-id` for each binding to a group that has had no Zoi.
[[nodiscard]] std::vector<sim::Warning> unmatchedBindings(const Context& context);

[[nodiscard]] std::string_view groupOfEntity(const sim::World& world, EntityId entity);

}  // namespace aggroscope::lua
