#include "mods/checks.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/text.hpp"
#include "api/game_names.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// The first line that starts to define an override or a callback, or 0.
int lineOfFirstMember(const Source& source) {
  const std::string text = concat('\n', source.text);
  std::size_t first = std::min(text.find("\nfunction on_begin"), text.find("\nfunction on_tick"));
  for (const char* opening : {"\nfunction M.", "\nfunction M:", "\nM."}) {
    for (const char* member : {"Override_", "on_begin", "on_tick"})
      first = std::min(first, text.find(concat(opening, member)));
  }
  if (first == std::string::npos) return 0;
  const std::string_view before = std::string_view(text).substr(0, first + 1);
  return static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

/// Whether another file holds this one's module name, and so may require it later.
bool isMentioned(const Sources& sources, const Source& source) {
  return std::any_of(sources.all().begin(), sources.all().end(), [&](const Source& other) {
    return &other != &source && other.text.find(source.module) != std::string_view::npos;
  });
}

void warnOfUnloaded(Context& context, const Source& source) {
  if (source.module.starts_with("Systems.B2")) {
    const std::array<std::string_view, 2> chunks{"Systems.B2AggroManager",
                                                 "Systems.B2PseudoSimulationManager"};
    const std::string guess = askIfTypo(source.module, chunks);
    warn(context, {source.file},
         {guess.empty() ? Warning::NotSimulated : Warning::NoSuchName, classOfModule(source.module),
          "this is not the chunk file of a manager, so it does not run." + guess});
  } else if (const int line = lineOfFirstMember(source); line != 0 && !isMentioned(context.sources, source)) {
    warn(
        context, Warning::OverrideUnknown, {source.file, line},
        concat(
            "this never runs, since nothing loads the file. Bind ", quote(source.module),
            " in lua/lua_manifest.json, or make it a chunk file such as lua/B2/Systems/B2AggroManager.lua."));
  }
}

}  // namespace

void warnOfUnreturnedTable(Context& context, const Source& source) {
  if (const int line = lineOfFirstMember(source); line != 0) {
    warn(context, Warning::OverrideUnknown, {source.file, line},
         "this never runs, since the file returns no table. Define it in a table M, and end the file with: "
         "return M");
  }
}

void checkCallbacks(lua_State* state) {
  const std::vector<std::string_view> callbacks(kCallbackNames.begin(), kCallbackNames.end());
  const std::vector<std::string_view> names = namesIn(state, -1);
  for (const std::string_view name : names) {
    pushString(state, name);
    if (lua_rawget(state, -2) == LUA_TFUNCTION) {
      const std::string_view meant = nameMeantBy(name, callbacks);
      const bool isCallback = std::count(callbacks.begin(), callbacks.end(), name) != 0;
      if (std::count(kHouseholdCallbacks.begin(), kHouseholdCallbacks.end(), name) != 0) {
        warn(Context::of(state), Warning::NotSimulated, placeOfFunction(state, -1),
             concat(name,
                    " never runs: it is for the script of a household, and households are not simulated."));
      } else if (!isCallback && !meant.empty() && !std::binary_search(names.begin(), names.end(), meant)) {
        warn(
            Context::of(state), Warning::UnknownKey, placeOfFunction(state, -1),
            concat(quote(name), " is no callback, so the game never calls it.", didYouMean(name, callbacks)));
      }
    }
    lua_pop(state, 1);
  }
}

void warnOfIdleFiles(Context& context, const std::set<const Source*>& handled) {
  for (const std::string& file : context.sources.misplacedFiles()) {
    warn(context, Warning::NotSimulated, {file}, "this file never runs. Simulation code goes under lua/B2/.");
  }
  auto failure = context.machine.enter([&](lua_State* state) {
    lua_pushglobaltable(state);
    rejectOverrides(state, "global functions");
    for (const Source& source : context.sources.all()) {
      if (!handled.contains(&source) && !isLoaded(state, source)) warnOfUnloaded(context, source);
    }
  });
  if (failure) reportFailure(context, std::move(*failure), {"checking the mods", {}, false});
}

}  // namespace aggroscope::lua
