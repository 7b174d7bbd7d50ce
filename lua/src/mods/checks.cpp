#include "mods/checks.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"
#include "vm/bytecode.hpp"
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
    warn(context, Warning::NotSimulated, {source.file},
         concat("this is not the chunk file of a manager that is simulated, so it does not run.",
                askIfChunkTypo(source)));
  } else if (const int line = lineOfFirstMember(source); line != 0 && !isMentioned(context.sources, source)) {
    warn(
        context, Warning::OverrideUnknown, {source.file, line},
        concat(
            "this never runs, since nothing loads the file. Bind ", quote(source.module),
            " in lua/lua_manifest.json, or make it a chunk file such as lua/B2/Systems/B2AggroManager.lua."));
  }
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// How to name this use in a message, if the ModKit rejects it. Otherwise it is empty.
std::string blockedUse(const GlobalUse& use) {
  using Kind = GlobalUse::Kind;
  const bool isMember =
      use.kind == Kind::ReadField || use.kind == Kind::CallMethod || use.kind == Kind::Index;
  const bool isAllowedInOs =
      use.kind == Kind::ReadField && isOneOf(use.member, {"time", "clock", "date", "difftime"});
  if (isMember && (isOneOf(use.name, {"io", "debug", "File"}) || (use.name == "os" && !isAllowedInOs)))
    return use.kind == Kind::Index ? use.name + "[...]"
                                   : concat(use.name, use.kind == Kind::CallMethod ? ':' : '.', use.member);
  if (use.kind == Kind::Read && isOneOf(use.name, {"dofile", "loadfile", "loadstring"})) return use.name;
  if (use.kind == Kind::PassString && use.name == "require" &&
      isOneOf(use.member, {"http", "socket", "socket.http", "ssl", "ssl.https"}))
    return concat("require(", quote(use.member), ")");
  return {};
}

/// A file that does not compile uses none. Its error is reported when it is loaded.
std::vector<GlobalUse> globalsUsedIn(Context& context, const Source& source) {
  std::vector<GlobalUse> uses;
  const auto failure = context.machine.enter([&](lua_State* state) {
    pushChunk(state, source.file, source.text);
    uses = globalsUsedBy(state);
  });
  return failure ? std::vector<GlobalUse>() : uses;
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

std::string askIfChunkTypo(const Source& source) {
  const std::array<std::string_view, 2> chunks{"Systems.B2AggroManager", "Systems.B2PseudoSimulationManager"};
  return askIfTypo(source.module, chunks);
}

void checkGlobals(Context& context) {
  std::map<std::string, std::pair<const scenario::Mod*, Place>> firstAssigned;
  std::set<std::pair<std::string, const scenario::Mod*>> reported;
  for (const Source& source : context.sources.all()) {
    if (source.testOnly) continue;
    for (const GlobalUse& use : globalsUsedIn(context, source)) {
      const Place place{source.file, use.line};
      if (const std::string blocked = blockedUse(use); !blocked.empty()) {
        warn(context, Warning::GameWouldRefuse, place,
             concat("the ModKit rejects a mod that uses ", blocked, ", even on a line that never runs."));
      }
      if (use.kind != GlobalUse::Kind::Assign) continue;
      const auto& first = firstAssigned.try_emplace(use.name, source.mod, place).first->second;
      if (first.first == source.mod || !reported.emplace(use.name, source.mod).second) continue;
      noteFinding(context, "global-clash", place,
                  concat("this assigns the global ", use.name, ", which another mod assigns at ",
                         first.second.text(), "."));
    }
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
