// Runs the mods' files in the game's order, and makes a script of `Main` and of each binding (L1 to L3).

#include <algorithm>
#include <array>
#include <set>

#include "aggroscope/base/detail/scoped_value.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "api/game_names.hpp"
#include "api/rules.hpp"
#include "api/stand_ins.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "lint/reading.hpp"
#include "mods/chase_action.hpp"
#include "mods/checks.hpp"
#include "mods/globals.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"
#include "mods/scripts.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::array<std::string_view, 6> kBindingTypes{"Zoi",       "Manager",        "Component",
                                                        "Household", "ObjectTemplate", "Vehicle"};

/// The key that binds a script to a manager is the middle of its name: `Aggro` for `FB2AggroManager`.
std::optional<Manager> managerWithKey(std::string_view key) {
  for (std::size_t index = 0; index < kManagerCount; ++index) {
    if (equalsIgnoringCase(kManagerNames.at(index), concat("FB2", key, "Manager")))
      return static_cast<Manager>(index);
  }
  return {};
}

/// The class whose override points a chunk file of this name overrides here.
std::optional<Manager> managerOfChunk(std::string_view module) {
  if (equalsIgnoringCase(module, "Systems.B2AggroManager")) return Manager::Aggro;
  if (equalsIgnoringCase(module, "Systems.B2PseudoSimulationManager")) return Manager::PseudoSimulation;
  if (equalsIgnoringCase(module, "Actions.B2Action_WalkToAggroChase")) return Manager::ChaseAction;
  return {};
}

/// For a binding whose type or key the game does not have. The client's keys are not known.
std::optional<Complaint> checkBinding(const scenario::Binding& binding, Side side) {
  const auto complain = [](std::string_view what, const std::string& name, std::string_view advice) {
    return Complaint{Warning::NoSuchName, name,
                     concat("the game has no ", what, ' ', quote(name), " to bind a script to.", advice)};
  };
  const bool isManager = equalsIgnoringCase(binding.type, "Manager");
  if (!isManager && !equalsIgnoringCase(binding.type, "Component")) {
    const auto isIt = [&](std::string_view type) { return equalsIgnoringCase(type, binding.type); };
    const std::string guess = askIfTypo(binding.type, kBindingTypes);
    if (guess.empty() || std::any_of(kBindingTypes.begin(), kBindingTypes.end(), isIt)) return {};
    return complain("type", binding.type, guess);
  }
  const GameEnum& keys = gameEnum(isManager ? "EB2ManagerType" : "EB2ComponentType");
  if (side == Side::Client || keys.find(binding.key) != nullptr) return {};
  const std::string_view what = isManager ? "manager" : "component";
  for (const Enumerator& key : keys.values) {
    const std::string name = concat("FB2", key.name, binding.type);
    if (name.ends_with(binding.key))
      return complain(what, binding.key, concat(" The key of ", name, " is ", quote(key.name), "."));
  }
  return complain(what, binding.key, didYouMean(binding.key, keys.names()));
}

/// The class of the component that a binding names. It is empty for any other binding.
std::string componentOf(const scenario::Binding& binding) {
  const Enumerator* type = gameEnum("EB2ComponentType").find(binding.key);
  return equalsIgnoringCase(binding.type, "Component") && type != nullptr
             ? scenario::componentClass(type->name)
             : "";
}

class Loader {
 public:
  explicit Loader(Context& context) : context_(context), scripts_(context.registered.scripts) {}

  void setUpTests() {
    for (const Source& source : context_.sources.all()) {
      if (source.isTest() && source.module.starts_with("sandbox.")) run(source, [](lua_State*) {});
    }
  }

  void load() {
    ended_ = std::exchange(scripts_, {});
    for (const Side side : {Side::Simulation, Side::Client}) {
      side_ = side;
      for (const Source& source : context_.sources.all()) {
        if (source.side == side) loadIfChunk(source);
        if (source.isTest()) handled_.insert(&source);
      }
      for (const Source& source : context_.sources.all()) {
        if (source.side == side && equalsIgnoringCase(source.module, "Main")) start(add({}, source), source);
      }
      loadBindings();
    }
    warnOfIdleFiles(context_, handled_);
  }

 private:
  [[nodiscard]] const std::vector<scenario::Binding>& bindingsOf(const scenario::Mod& mod) const {
    return side_ == Side::Client ? mod.clientBindings : mod.bindings;
  }

  void loadBindings() {
    // All scripts are added before any begins, since a binding to a group hides that group from one to `*`.
    std::vector<std::pair<std::size_t, const Source*>> bound;
    std::vector<std::pair<const scenario::Binding*, const scenario::Mod*>> foreign;
    for (const scenario::Mod& mod : context_.sources.mods()) {
      for (const scenario::Binding& binding : bindingsOf(mod)) {
        const Place manifest{concat(mod.root, scenario::kManifestPath)};
        handled_.insert(context_.sources.findModule(binding.script, &mod, side_));
        if (std::optional<Script> script = readBinding(binding, manifest); !script) {
          foreign.emplace_back(&binding, &mod);
        } else if (const Source* source = findScript(binding, mod, manifest)) {
          bound.emplace_back(add(std::move(*script), *source), source);
        }
      }
    }
    for (const auto& script : bound) start(script.first, *script.second);
    for (const auto& binding : foreign) loadForeignBinding(*binding.first, *binding.second);
  }

  /// Runs a file. If it returns a table, this calls `use` with that on top of the stack, and returns true.
  template <class Use>
  bool run(const Source& source, Use use) {
    bool used = false;
    handled_.insert(&source);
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

  /// Runs a file for a class that we lack. It may well fail for want of that class, so a failure is no error
  /// (G8). Returns the rest of the one warning that the file gets.
  std::string runForeign(const Source& source) {
    handled_.insert(&source);
    const ScopedValue<std::string_view> quiet(context_.foreignFile, source.file);
    const auto failure = context_.machine.enter([&](lua_State* state) { pushModule(state, source); });
    if (!failure)
      return concat(" A test can call its functions through sandbox.script(",
                    quote(concat(side_ == Side::Client ? "B1." : "", source.module)), ").");
    constexpr std::size_t kLongestCause = 300;
    return concat(" It did not load to its end: ", failure->message.empty()
                                                       ? "it ran past a limit"
                                                       : shorten(failure->message, kLongestCause));
  }

  void loadIfChunk(const Source& source) {
    if (const std::optional<Manager> manager = managerOfChunk(source.module);
        manager && side_ != Side::Client) {
      run(source, [&](lua_State* state) { takeOverrides(state, *manager); });
    } else if (isChunkName(source.module) && !isBound(source)) {
      const std::string type = classOfModule(source.module);
      const std::string advice = runForeign(source);
      const NameCheck check = context_.sources.api().checkType(type);
      warn(context_, {source.file},
           check.isWrong() && side_ != Side::Client
               ? complainOfName("class", type, check)
               : Complaint{Warning::NotSimulated, type,
                           concat("the override points of ", type,
                                  " are not simulated, so nothing calls this chunk file.", advice)});
    }
  }

  [[nodiscard]] bool isBound(const Source& source) const {
    const std::vector<scenario::Binding>& bindings = bindingsOf(*source.mod);
    return std::any_of(bindings.begin(), bindings.end(),
                       [&](const scenario::Binding& binding) { return source.isSpelt(binding.script); });
  }

  void loadForeignBinding(const scenario::Binding& binding, const scenario::Mod& mod) {
    const Source* source = context_.sources.findModule(binding.script, &mod, side_);
    std::string outcome =
        source != nullptr ? runForeign(*source) : " There is no script of that name either.";
    if (const std::string component = componentOf(binding); !component.empty() && side_ != Side::Client) {
      outcome += concat(" It runs for every Zoi if a file under sandbox/ stands in for the component: ",
                        "sandbox.provide(", quote(component), ", { ... })");
    }
    const Place manifest{concat(mod.root, scenario::kManifestPath)};
    warn(context_, manifest,
         checkBinding(binding, side_)
             .value_or(Complaint{
                 Warning::NotSimulated, binding.script,
                 concat("the binding of type ", quote(binding.type), " and key ", quote(binding.key),
                        " is not simulated, so ", quote(binding.script), " gets no callbacks.", outcome)}));
  }

  /// Nothing for a binding to something that we lack.
  std::optional<Script> readBinding(const scenario::Binding& binding, const Place& manifest) {
    if (equalsIgnoringCase(binding.type, "Zoi")) {
      checkGroup(binding.key, manifest);
      return Script{.owner = Script::Owner::Zoi, .group = binding.key, .manifest = manifest.file};
    }
    if (side_ == Side::Client) return {};
    if (std::string component = componentOf(binding); !component.empty() && hasStandIn(component, manifest))
      return Script{.owner = Script::Owner::Zoi, .group = "*", .component = std::move(component)};
    const std::optional<Manager> manager = managerWithKey(binding.key);
    if (!equalsIgnoringCase(binding.type, "Manager") || !manager) return {};
    return Script{.owner = Script::Owner::Manager, .manager = *manager};
  }

  bool hasStandIn(std::string_view component, const Place& manifest) {
    bool found = false;
    auto failure = context_.machine.enter(
        [&](lua_State* state) { found = pushStandIn(state, component) && lua_istable(state, -1); });
    if (failure) reportFailure(context_, std::move(*failure), {"the stand-in", manifest, false});
    return found;
  }

  void checkGroup(std::string_view key, const Place& manifest) {
    const GameEnum& groups = gameEnum("EB1CharacterGroupType");
    const Enumerator* group = groups.find(key);
    if (key == "*" || (group != nullptr && group->number != 0)) return;
    std::string keys = "*";
    for (const Enumerator& value : groups.values) keys += value.number != 0 ? concat(", ", value.name) : "";
    warn(
        context_, Warning::GameWouldRefuse, manifest,
        concat("the game has no group ", quote(key), " to bind a Zoi's script to. The keys are ", keys, "."));
  }

  const Source* findScript(const scenario::Binding& binding, const scenario::Mod& mod,
                           const Place& manifest) {
    const Source* source = context_.sources.findModule(binding.script, &mod, side_);
    if (source == nullptr || source->isTest()) {
      warn(context_, Warning::LuaError, manifest,
           concat("there is no script ", quote(binding.script), " under ", folderOf(side_), " to bind.",
                  source == nullptr ? context_.sources.adviseOnModule(binding.script, side_) : ""));
      return nullptr;
    }
    if (!source->isSpelt(binding.script)) {
      warn(context_, Warning::GameWouldRefuse, manifest,
           concat("a script's name has dots and its file's letter case. Write ", quote(source->module), "."));
    }
    return source;
  }

  std::size_t add(Script script, const Source& source) {
    script.side = side_;
    script.file = source.file;
    // The report tells of the whole run, and not only of the time since the last load.
    for (const Script& earlier : ended_) {
      if (earlier.file != script.file || earlier.group != script.group) continue;
      script.called = earlier.called;
      script.hasHadZoi = earlier.hasHadZoi;
    }
    scripts_.push_back(std::move(script));
    return scripts_.size() - 1;
  }

  void start(std::size_t index, const Source& source) {
    if (run(source, [&](lua_State* state) { takeTable(state, scripts_[index]); }))
      beginScript(context_, index);
  }

  /// Makes the table on top of the stack the script's own.
  static void takeTable(lua_State* state, Script& script) {
    checkCallbacks(state);
    for (std::size_t callback = 0; callback < kCallbackNames.size(); ++callback) {
      script.defined[callback] = lua_getfield(state, -1, kCallbackNames.at(callback)) != LUA_TNIL;
      lua_pop(state, 1);
    }
    if (script.owner == Script::Owner::Zoi) {
      script.component.empty() ? rejectOverrides(state, "a Zoi's script", "an entity")
                               : rejectOverrides(state, "a component's script", "a component");
      script.table = keep(state);
      return;
    }
    lua_newtable(state);
    const Ref self = keep(state);
    if (script.owner == Script::Owner::Manager) script.managersSelf = self;
    script.owner == Script::Owner::Manager ? takeOverrides(state, script.manager, self)
                                           : rejectOverrides(state, "the table that Main returns");
    script.table = keep(state);
    script.selves.emplace(EntityId::Invalid, self);
  }

  Context& context_;
  std::vector<Script>& scripts_;
  std::vector<Script> ended_;  ///< Those from before a load.
  Side side_ = Side::Simulation;
  std::set<const Source*> handled_;  ///< The files that were run, or named by a binding.
};

}  // namespace

void setUpTests(Context& context) {
  checkGlobals(context);
  Loader(context).setUpTests();
  if (auto failure = context.machine.enter(keepTestSetUp))
    reportFailure(context, std::move(*failure), {"setting up the tests", {}, false});
}

void loadMods(Context& context) { Loader(context).load(); }

void unloadMods(Context& context) {
  takeOffModsOverrides(context);
  dropModsHandlers(context);
  forgetChaseActions(context);
  for (Script& script : context.registered.scripts) {
    context.machine.drop(std::exchange(script.table, LUA_NOREF));
    context.machine.drop(std::exchange(script.managersSelf, LUA_NOREF));
  }
  if (auto failure = context.machine.enter(forgetModules))
    reportFailure(context, std::move(*failure), {"unloading the mods", {}, false});
}

}  // namespace aggroscope::lua
