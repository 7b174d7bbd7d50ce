#pragma once

#include <string_view>

#include "aggroscope/base/time.hpp"
#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/event.hpp"
#include "api/box.hpp"

// The game's API as scripts see it: the table `inzoi`, the managers and their values.
namespace aggroscope::lua {

struct Context;

/// Makes the globals `inzoi`, `UE` and `sandbox`, and one for each manager.
void openGameApi(lua_State* state);

// Each of these adds its part to the `inzoi` table, which is on top of the stack.
void openIdsAndVectors(lua_State* state);
void openCopies(lua_State* state);
void openManagers(lua_State* state);
void openEntities(lua_State* state);
void openTime(lua_State* state);
void openEvents(lua_State* state);
void openCommands(lua_State* state);
void openSandbox(lua_State* state);

/// Makes the table on top of the stack answer a name that it lacks with a stand-in, or with `not-simulated`.
void guardNamespace(lua_State* state, std::string_view name);

// Managers.
void pushManager(lua_State* state, Manager manager);

/// Pushes one of our managers and returns true, or pushes nothing.
bool pushManagerNamed(lua_State* state, std::string_view name);

/// Pushes the table that holds a manager's functions.
void pushMembersOf(lua_State* state, Manager manager);

/// Removes the manager from the front of a function's arguments. It warns if the manager is not there.
void takeManager(lua_State* state, Manager manager, std::string_view function, bool isStatic = false);

/// The first argument of a function that takes an id or its number.
[[nodiscard]] EntityId readIdOrNumber(lua_State* state, std::string_view function);

/// Pushes the entity's own copy of the stand-in for this class of component, or nil.
void pushComponentOf(lua_State* state, EntityId owner, std::string_view className);

// What works without a stand-in, of the parts of the game that we have only some of.
[[nodiscard]] Functions entityMethods();
[[nodiscard]] Functions entityManagerFunctions();
[[nodiscard]] Functions entityQuestions();
[[nodiscard]] std::vector<std::string_view> timeGetters();
[[nodiscard]] std::vector<std::string_view> simulatedCommands();
inline constexpr std::string_view kHourChanged = "time.hour_changed";
inline constexpr std::string_view kDayChanged = "time.day_changed";
inline constexpr std::string_view kInteractionStarted = "interaction.started";
inline constexpr std::array kSimulatedEvents{kHourChanged, kDayChanged, kInteractionStarted};

/// The `FDateTime` of a moment of game time.
Value dateTimeOf(Ticks ticks);

// Events: the game's own (L14) and those of our log (L15).

/// `sandbox.on` and `sandbox.emit`.
int listenToWorld(lua_State* state);
int emitGameEvent(lua_State* state);

/// Leaves only the listeners of test code.
void dropModsHandlers(Context& context);

/// Raises the events of a new hour and a new day, once each however far the clock has gone.
void announceTime(Context& context);
void announceInteraction(Context& context, EntityId source, EntityId target, std::string_view interaction);
void announceWorldEvent(Context& context, sim::EventType type, const Value& event);

}  // namespace aggroscope::lua
