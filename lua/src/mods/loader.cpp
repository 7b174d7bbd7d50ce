#include "mods/loader.hpp"

#include <algorithm>

#include "aggroscope/base/text.hpp"
#include "context.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"
#include "mods/scripts.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

struct BoundManager {
  sim::CallGroup group;
  std::string_view key;    ///< In a manifest.
  std::string_view chunk;  ///< The module that loads just by being there.
};

constexpr std::array kManagers{
    BoundManager{sim::CallGroup::Aggro, "Aggro", "Systems.B2AggroManager"},
    BoundManager{sim::CallGroup::PseudoSimulation, "PseudoSimulation", "Systems.B2PseudoSimulationManager"}};

/// The first line that starts to define an override or a callback in `M`, or 0.
int lineOfFirstMember(std::string_view text) {
  std::size_t first = std::string_view::npos;
  for (const char* opening :
       {"\nfunction M.Override_", "\nfunction M:Override_", "\nM.Override_", "\nfunction M.on_tick",
        "\nfunction M:on_tick", "\nfunction M.on_begin", "\nfunction M:on_begin"}) {
    first = std::min(first, text.find(opening));
  }
  return first == std::string_view::npos
             ? 0
             : static_cast<int>(std::count(text.begin(), text.begin() + first, '\n')) + 2;
}

class Loader {
 public:
  explicit Loader(Context& context) : context_(context), scripts_(context.registered.scripts) {}

  void load() {
    const std::span<const Source> sources = context_.sources.all();
    for (const Source& source : sources) {
      if (source.testOnly) run(source, [](lua_State*) {});
    }
    for (const Source& source : sources) loadIfChunk(source);
    for (const Source& source : sources) {
      if (equalsIgnoringCase(source.module, "Main")) start(add({}, source), source);
    }
    // All are known before any begins, since one may hide another.
    std::vector<std::pair<std::size_t, const Source*>> bound;
    for (const scenario::Mod& mod : context_.sources.mods()) {
      for (const scenario::Binding& binding : mod.bindings) {
        const Place manifest{concat(mod.root, scenario::kManifestPath)};
        std::optional<Script> script = readBinding(binding, manifest);
        const Source* source = script ? findScript(binding, mod, manifest) : nullptr;
        if (source != nullptr) bound.emplace_back(add(std::move(*script), *source), source);
      }
    }
    for (const auto& binding : bound) start(binding.first, *binding.second);
    warnOfIdleCode();
  }

 private:
  /// Runs a file and, if it returns a table, `use` with that on top of the stack. Returns whether both
  /// happened.
  template <class Use>
  bool run(const Source& source, Use use) {
    bool used = false;
    attempted_.push_back(&source);
    auto failure = context_.machine.enter([&](lua_State* state) {
      pushModule(state, source);
      if (lua_istable(state, -1)) {
        use(state);
        used = true;
      } else if (const int line = lineOfFirstMember(source.text); line != 0) {
        warn(context_, Warning::OverrideUnknown, {source.file, line},
             "this never runs, since the file does not return its table. End the file with: return M");
      }
    });
    if (failure) reportFailure(context_, std::move(*failure), {"loading the file", {source.file}, false});
    return used;
  }

  void loadIfChunk(const Source& source) {
    for (const BoundManager& manager : kManagers) {
      if (!equalsIgnoringCase(source.module, manager.chunk)) continue;
      run(source, [&](lua_State* state) { takeOverrides(state, manager.group); });
    }
  }

  std::optional<Script> readBinding(const scenario::Binding& binding, const Place& manifest) {
    if (equalsIgnoringCase(binding.type, "Zoi"))
      return Script{.owner = Script::Owner::Zoi, .group = binding.key};
    const bool isManager = equalsIgnoringCase(binding.type, "Manager");
    std::string advice =
        " The bindings here are type \"Zoi\", and type \"Manager\" with key \"Aggro\" or "
        "\"PseudoSimulation\".";
    for (const BoundManager& manager : kManagers) {
      if (isManager && equalsIgnoringCase(binding.key, manager.key)) {
        return Script{.owner = Script::Owner::Manager, .manager = manager.group};
      }
      if (isManager && binding.key.find(manager.key) != std::string::npos) {
        advice = concat(" The key of ", sim::nameOf(manager.group), " is ", quote(manager.key), ".");
      }
    }
    warn(context_, Warning::NotSimulated, manifest,
         concat("the binding of type ", quote(binding.type), " and key ", quote(binding.key),
                " is not simulated, so ", quote(binding.script), " does not run.", advice));
    return {};
  }

  const Source* findScript(const scenario::Binding& binding, const scenario::Mod& mod,
                           const Place& manifest) {
    const Source* source = context_.sources.findModule(binding.script, &mod);
    if (source == nullptr || source->testOnly) {
      warn(context_, Warning::LuaError, manifest,
           concat("there is no script ", quote(binding.script), " under lua/B2/ to bind.",
                  source == nullptr ? context_.sources.adviseOnModule(binding.script) : ""));
      return nullptr;
    }
    if (source->module != binding.script) {
      warn(context_, Warning::GameWouldRefuse, manifest,
           concat("a script's name has dots and its file's letter case. Write ", quote(source->module), "."));
    }
    return source;
  }

  std::size_t add(Script script, const Source& source) {
    script.file = source.file;
    scripts_.push_back(std::move(script));
    return scripts_.size() - 1;
  }

  void start(std::size_t index, const Source& source) {
    const bool ready = run(source, [&](lua_State* state) {
      Script& script = scripts_[index];
      warnOfMisspeltHooks(state);
      if (script.owner != Script::Owner::Zoi) lua_newtable(state);
      const Ref self = script.owner != Script::Owner::Zoi ? keep(state) : LUA_NOREF;
      if (script.owner == Script::Owner::Manager) {
        takeOverrides(state, script.manager, self);
      } else {
        rejectOverrides(
            state, script.owner == Script::Owner::Zoi ? "a Zoi's script" : "the table that Main returns");
      }
      script.table = keep(state);
      if (self != LUA_NOREF) script.selves.emplace(EntityId::Invalid, self);
    });
    if (ready) beginScript(context_, index);
  }

  void warnOfMisspeltHooks(lua_State* state) {
    const std::vector<std::string_view> hooks(kHookNames.begin(), kHookNames.end());
    const std::vector<std::string_view> names = namesIn(state, -1);
    for (const std::string_view name : names) {
      const std::string_view meant = nearestName(name, hooks);
      if (meant.empty() || std::find(names.begin(), names.end(), meant) != names.end()) continue;
      pushString(state, name);
      if (lua_rawget(state, -2) == LUA_TFUNCTION) {
        warn(context_, Warning::UnknownKey, placeOfFunction(state, -1),
             concat(quote(name), " is no callback, so the game never calls it. Did you mean ", quote(meant),
                    "?"));
      }
      lua_pop(state, 1);
    }
  }

  /// Code that looks as if it should run, and never will.
  void warnOfIdleCode() {
    for (const std::string& file : context_.sources.strays()) {
      warn(context_, Warning::NotSimulated, {file},
           "this file never runs. Simulation code goes under lua/B2/.");
    }
    const bool manifestIsSound = std::none_of(
        context_.world.warnings().begin(), context_.world.warnings().end(),
        [](const sim::Warning& warning) { return warning.file.ends_with(scenario::kManifestPath); });
    auto failure = context_.machine.enter([&](lua_State* state) {
      lua_pushglobaltable(state);
      rejectOverrides(state, "global functions");
      for (const Source& source : context_.sources.all()) {
        const int line = manifestIsSound ? lineOfFirstMember(source.text) : 0;
        if (line == 0 || isLoaded(state, source) ||
            std::find(attempted_.begin(), attempted_.end(), &source) != attempted_.end())
          continue;
        warn(context_, Warning::OverrideUnknown, {source.file, line},
             concat("this never runs, since nothing loads the file. Bind ", quote(source.module),
                    " in lua/lua_manifest.json, or make it a chunk file such as "
                    "lua/B2/Systems/B2AggroManager.lua."));
      }
    });
    if (failure) reportFailure(context_, std::move(*failure), {"checking the mods", {}, false});
  }

  Context& context_;
  std::vector<Script>& scripts_;
  std::vector<const Source*> attempted_;
};

}  // namespace

void loadMods(Context& context) { Loader(context).load(); }

}  // namespace aggroscope::lua
