#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/game_api.hpp"

struct lua_State;

// Stand-ins: what a test gives, with `sandbox.provide`, in place of a part of the game that we lack (G9).
//
// Each `push` function pushes one value and returns true, or pushes nothing and returns false. Finding a
// stand-in counts as using it, for the report of what a run relies on.
namespace aggroscope::lua {

struct Context;

/// A script can make up names of any length, so messages cut them off here.
inline constexpr std::size_t kLongestPartName = 100;

/// `sandbox.provide(name, standIn)`. A table keeps those members of the name's earlier tables that it lacks.
int provideStandIn(lua_State* state);

/// What the test provided under this name, or that member of it.
bool pushProvided(lua_State* state, std::string_view name);
bool pushProvidedMember(lua_State* state, std::string_view owner, std::string_view member);

/// What the test's function for the name `*` gives for this name, or for that member of it.
bool askForAnything(lua_State* state, std::string_view owner, std::string_view member = {});

/// What the test provided under this name or, failing that, what its function for the name `*` gives.
bool pushStandIn(lua_State* state, std::string_view name);

/// These two answer a script that asked for something we lack: with its stand-in, or else with nil and the
/// warning `not-simulated` or `no-such-name`. `known` holds further names that the script may have meant.
/// They return 1, for Lua.
int answerMissingClass(lua_State* state, std::string_view name);
int answerMissingMember(lua_State* state, std::string_view owner, std::string_view member,
                        std::span<const std::string_view> known = {});

/// The warning `not-simulated`, with `example` as the arguments of `sandbox.provide`.
void warnOfMissingPart(lua_State* state, const std::string& part, const scenario::NameCheck& check,
                       std::string_view opening, std::string_view example);

/// A few words for each stand-in that was used, and for each missing part whose name is unchecked.
[[nodiscard]] std::vector<std::string> describeStandInsUsed(const Context& context);

}  // namespace aggroscope::lua
