#include "mods/idle_code.hpp"

#include <algorithm>

#include "aggroscope/base/text.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "mods/loader.hpp"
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

/// A file that is named somewhere may yet be required.
bool isMentioned(const Sources& sources, const Source& source) {
  return std::any_of(sources.all().begin(), sources.all().end(), [&](const Source& other) {
    return &other != &source && other.text.find(source.module) != std::string_view::npos;
  });
}

void warnOfUnloaded(Context& context, const Source& source) {
  if (source.module.starts_with("Systems.B2")) {
    const std::array chunks{kScriptedManagers[0].chunk, kScriptedManagers[1].chunk};
    warn(context, Warning::NotSimulated, {source.file},
         concat("this is the chunk file of a manager that is not simulated, so it does not run.",
                askIfMeant(source.module, chunks)));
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

void warnOfMisspeltCallbacks(lua_State* state) {
  const std::vector<std::string_view> hooks(kHookNames.begin(), kHookNames.end());
  const std::vector<std::string_view> names = namesIn(state, -1);
  for (const std::string_view name : names) {
    const std::string_view meant = nameMeantBy(name, hooks);
    if (meant.empty() || std::binary_search(names.begin(), names.end(), meant)) continue;
    pushString(state, name);
    if (lua_rawget(state, -2) == LUA_TFUNCTION) {
      warn(Context::of(state), Warning::UnknownKey, placeOfFunction(state, -1),
           concat(quote(name), " is no callback, so the game never calls it.", didYouMean(name, hooks)));
    }
    lua_pop(state, 1);
  }
}

void warnOfIdleFiles(Context& context, const std::set<const Source*>& touched) {
  for (const std::string& file : context.sources.strays()) {
    warn(context, Warning::NotSimulated, {file}, "this file never runs. Simulation code goes under lua/B2/.");
  }
  auto failure = context.machine.enter([&](lua_State* state) {
    lua_pushglobaltable(state);
    rejectOverrides(state, "global functions");
    for (const Source& source : context.sources.all()) {
      if (!touched.contains(&source) && !isLoaded(state, source)) warnOfUnloaded(context, source);
    }
  });
  if (failure) reportFailure(context, std::move(*failure), {"checking the mods", {}, false});
}

}  // namespace aggroscope::lua
