#include "mods/loader.hpp"

#include <set>

#include "aggroscope/base/text.hpp"
#include "context.hpp"
#include "mods/idle_code.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"
#include "mods/scripts.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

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
        touched_.insert(context_.sources.findModule(binding.script, &mod));
        std::optional<Script> script = readBinding(binding, manifest);
        const Source* source = script ? findScript(binding, mod, manifest) : nullptr;
        if (source != nullptr) bound.emplace_back(add(std::move(*script), *source), source);
      }
    }
    for (const auto& binding : bound) start(binding.first, *binding.second);
    warnOfIdleFiles(context_, touched_);
  }

 private:
  /// Runs a file and, if it returns a table, `use` with that on top of the stack. Returns whether both
  /// happened.
  template <class Use>
  bool run(const Source& source, Use use) {
    bool used = false;
    touched_.insert(&source);
    auto failure = context_.machine.enter([&](lua_State* state) {
      pushModule(state, source);
      if (lua_istable(state, -1)) {
        use(state);
        used = true;
      } else {
        warnOfUnreturnedTable(context_, source);
      }
    });
    if (failure) reportFailure(context_, std::move(*failure), {"loading the file", {source.file}, false});
    return used;
  }

  void loadIfChunk(const Source& source) {
    for (const ScriptedManager& manager : kScriptedManagers) {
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
    for (const ScriptedManager& manager : kScriptedManagers) {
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
      warnOfMisspeltCallbacks(state);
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

  Context& context_;
  std::vector<Script>& scripts_;
  std::set<const Source*> touched_;  ///< Run, or named by a binding.
};

}  // namespace

void loadMods(Context& context) { Loader(context).load(); }

}  // namespace aggroscope::lua
