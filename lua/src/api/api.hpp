#pragma once

#include <string_view>

#include "api/box.hpp"

// The game's API (L10 to L15). Each `open` function adds its part to the `inzoi` table on top of the stack.
namespace aggroscope::lua {

/// Where the registry keeps `inzoi`, whatever a script does to the global.
inline constexpr const char* kInzoi = "inzoi";

/// Makes `inzoi`, `UE`, `sandbox` and the managers' globals.
void openGameApi(lua_State* state);

void openIdsAndVectors(lua_State* state);
void openCopies(lua_State* state);
void openManagers(lua_State* state);
void openEntities(lua_State* state);
void openEvents(lua_State* state);
void openSandbox(lua_State* state);

/// Makes the table on top of the stack answer a name that it lacks with warning `not-simulated`.
void guardNamespace(lua_State* state, std::string_view prefix);

void pushManager(lua_State* state, Manager manager);

/// Pushes one of ours, or a stand-in, or nil. Returns whether there is one.
bool pushManagerNamed(lua_State* state, std::string_view name);

/// Pops a stand-in for a manager (L15).
void provideManager(lua_State* state, std::string_view name);

/// Adds functions to a manager that `openManagers` has made.
void addToManager(lua_State* state, Manager manager, Functions functions);

/// Takes the manager off the front of a function's arguments, where the game wants it.
void takeManager(lua_State* state, Manager manager, std::string_view function, bool isStatic = false);

}  // namespace aggroscope::lua
