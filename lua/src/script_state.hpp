#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/detail/script_host.hpp"
#include "aggroscope/sim/event.hpp"
#include "api/box.hpp"
#include "mods/sources.hpp"

namespace aggroscope::lua {

/// Where an override was written, which decides what it is handed before its own parameters.
enum class Form : std::uint8_t { Global, Chunk, Binding };

struct Override {
  Ref function = LUA_NOREF;
  Ref self = LUA_NOREF;  ///< The `self` table of its binding, if it has that form. The binding owns it.
  Form form = Form::Global;
  bool takesManager = false;
  bool wasRead = false;  ///< A script has fetched the function, perhaps to call it from a later override.
  Place place{};
  std::int64_t serial = 0;  ///< Tells this override from a later one of the same function.
};

/// The functions that the game calls in a script's table (L4, G5).
enum class Callback : std::uint8_t {
  Begin,
  Tick,
  End,
  Save,
  Load,
  Possessed,
  Unpossessed,
  EmotionChanged,
  Message
};
inline constexpr auto kCallbackNames =
    std::to_array<const char*>({"on_begin", "on_tick", "on_end", "on_savegame", "on_loadgame", "on_possessed",
                                "on_unpossessed", "on_emotion_changed", "on_lua_message"});
inline constexpr std::array<std::string_view, 2> kHouseholdCallbacks{"on_member_enter", "on_member_leave"};
using CallbackSet = std::bitset<kCallbackNames.size()>;

/// `Main`, or one binding of a manifest.
struct Script {
  enum class Owner : std::uint8_t { None, Manager, Zoi };

  Owner owner = Owner::None;
  Side side = Side::Simulation;
  Manager manager{};
  std::string group{};      ///< The group of Zois that it is bound to, or `*`.
  std::string component{};  ///< If it is bound to a component of each Zoi, the class of that stand-in.
  std::string file{};
  std::string manifest{};
  Ref table = LUA_NOREF;         ///< What the file returned.
  Ref managersSelf = LUA_NOREF;  ///< Its overrides go on using this `self` after `on_end`.
  CallbackSet defined{};
  CallbackSet called{};
  CallbackSet switchedOff{};
  bool hasHadZoi = false;

  /// The `self` table for each of its Zois. A script without Zois has one, under the invalid id.
  std::map<EntityId, Ref> selves{};
};

/// A function that listens to an event.
struct Handler {
  Ref function = LUA_NOREF;
  bool isOfTest = false;
  bool hasRun = false;
  EntityId zoi = EntityId::Invalid;  ///< Whose callback added it, if any.
  bool outlivedBinding = false;      ///< That Zoi's scripts have ended since.
};

/// Those of one event, by their handles.
using Handlers = std::map<std::int64_t, Handler>;

/// What the host keeps about the scripts outside Lua. Its references point into Lua's heap, so a keyframe
/// copies the two together.
struct ScriptState {
  std::map<std::uint16_t, Override> overrides;          ///< Those in force, by the index of their call.
  std::map<std::uint16_t, std::int64_t> overrideCalls;  ///< How often each call was overridden, in all.
  std::vector<Script> scripts;
  std::set<const Source*> filesRun;
  std::map<std::string_view, Handlers> gameHandlers;  ///< The keys are those of `gameEvents()`.
  std::map<sim::EventType, Handlers> sandboxHandlers;
  std::map<EntityId, Ref> chaseActions;  ///< The action of each chaser that an override has been handed.
  std::set<EntityId> notAiming;          ///< The chasers whose last `OnTick` did not call the original (G24).
  std::set<std::string> standInsUsed;
  std::set<std::string> uncheckedNames;  ///< Of missing parts that have no stand-in.
  std::set<std::string> reliesOn;  ///< What else the run has used that is not known to work in the game.
  /// Whether each listener has run. The keys name a listener's place and event.
  std::map<std::string, bool> listenersRun;
  bool hasRebound = false;
  sim::TestState test = sim::TestState::None;
  std::int64_t testWaitsFor = 0;  ///< The step at which the test goes on.
  std::vector<sim::Warning> findings;
  std::int64_t lastSerial = 0;  ///< Overrides and handlers are numbered from one counter.
  std::int64_t hour = 0;        ///< The last hour that was announced, counted from tick 0.

  /// Roughly the memory that a copy takes.
  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t kBytesPerNode = 64;
    std::size_t nodes = chaseActions.size() + notAiming.size() + filesRun.size() +
                        2 * (overrides.size() + standInsUsed.size() + uncheckedNames.size() +
                             listenersRun.size() + findings.size());
    for (const Script& script : scripts) nodes += script.selves.size();
    for (const auto& event : gameHandlers) nodes += event.second.size();
    for (const auto& event : sandboxHandlers) nodes += event.second.size();
    return sizeof(*this) + scripts.size() * sizeof(Script) + nodes * kBytesPerNode;
  }
};

}  // namespace aggroscope::lua
