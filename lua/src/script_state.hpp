#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/event.hpp"
#include "vm/stack.hpp"

namespace aggroscope::lua {

enum class Form : std::uint8_t { Global, Chunk, Binding };

struct Override {
  Ref function = LUA_NOREF;  ///< None is in force without one.
  Ref self = LUA_NOREF;      ///< Of its binding, which owns it.
  Form form = Form::Global;
  bool takesManager = false;
  Place place{};
  std::int64_t serial = 0;  ///< Tells it from one that has taken its place.
};

/// The callbacks of a script (L4).
enum class Hook : std::uint8_t { Begin, Tick, End, Save, Load };
inline constexpr std::array<const char*, 5> kHookNames{"on_begin", "on_tick", "on_end", "on_savegame",
                                                       "on_loadgame"};

/// `Main`, or one binding of the manifest.
struct Script {
  enum class Owner : std::uint8_t { None, Manager, Zoi };

  Owner owner = Owner::None;
  sim::CallGroup manager{};
  std::string group{};  ///< Of its Zois, or `*`.
  std::string file{};
  Ref table = LUA_NOREF;
  std::array<bool, kHookNames.size()> switchedOff{};
  std::map<EntityId, Ref> selves{};  ///< One for each Zoi, or a single one under the invalid id.
};

/// The functions that listen to one event, by handle.
using Handlers = std::map<std::int64_t, Ref>;
inline constexpr std::size_t kGameEventCount = 3;

/// What the host has registered. Its references point into the arena, so the two are copied together.
struct ScriptState {
  std::vector<Override> overrides = std::vector<Override>(sim::calls().size());  ///< By the call's index.
  std::vector<Script> scripts;
  std::array<Handlers, kGameEventCount> gameHandlers;
  std::array<Handlers, sim::kEventTypeCount> sandboxHandlers;
  std::int64_t lastSerial = 0;  ///< Of overrides and handlers.
  std::int64_t hour = 0;        ///< Since tick 0, as last announced.

  /// Roughly the memory that a copy takes.
  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t kBytesPerNode = 64;
    std::size_t nodes = 0;
    for (const Script& script : scripts) nodes += script.selves.size();
    for (const Handlers& handlers : gameHandlers) nodes += handlers.size();
    for (const Handlers& handlers : sandboxHandlers) nodes += handlers.size();
    return sizeof(*this) + overrides.size() * sizeof(Override) + scripts.size() * sizeof(Script) +
           nodes * kBytesPerNode;
  }
};

}  // namespace aggroscope::lua
