#include "aggroscope/lua/host.hpp"

#include <algorithm>

#include "api/api.hpp"
#include "api/stand_ins.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "library/library.hpp"
#include "lint/reading.hpp"
#include "mods/chase_action.hpp"
#include "mods/globals.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"
#include "mods/scripts.hpp"
#include "observed_host.hpp"
#include "specs/runner.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

struct LuaSnapshot final : sim::ScriptHost::Snapshot {
  explicit LuaSnapshot(const Context& context)
      : heap(context.machine.snapshot()), registered(context.registered) {}

  [[nodiscard]] std::size_t bytes() const override { return heap.byteSize() + registered.bytes(); }

  void restoreInto(Context& context) const {
    context.machine.restore(heap);
    context.registered = registered;
  }

  Heap::Image heap;
  ScriptState registered;
};

class Host final : public sim::ScriptHost {
 public:
  Host(sim::World& world, std::vector<scenario::Mod> mods, std::shared_ptr<Observer> observer)
      : world_(world), sources_(std::move(mods)), observer_(std::move(observer)) {}

  void load() override {
    start_ = world_.now();
    const auto mods = sources_.mods();
    const bool binds = std::any_of(mods.begin(), mods.end(), [](const auto& mod) {
      return !mod.bindings.empty() || !mod.clientBindings.empty();
    });
    if (!binds && sources_.all().empty() && sources_.misplacedFiles().empty()) return;
    setUpTests(ensureRunning());
    if (const scenario::Test* test = sources_.test()) {
      // The mods wait for `sandbox.start`, so that a test can first give them its own stand-ins.
      if (test->name.empty()) return;  // This world only lists the spec's tests.
      defineTests(*context_, test->file);
      if (!beginTest(*context_, test->file, test->name)) return;
    }
    loadMods(*context_);
  }

  [[nodiscard]] bool isRunning() const override { return running_; }

  void continueTest() override {
    if (running_) lua::continueTest(*context_);
  }

  [[nodiscard]] sim::TestState testState() const override {
    return running_ ? context_->registered.test : sim::TestState::None;
  }

  void tick() override {
    if (!running_) return;
    announceTime(*context_);
    tickChaseActions(*context_);
    tickScripts(*context_);
  }

  Value run(std::string_view code) override {
    Context& context = ensureRunning();
    Value result;
    auto failure = context.machine.enter([&](lua_State* state) {
      pushChunk(state, kConsoleFile, code);
      lua_call(state, 0, 1);
      result = readValue(state, -1);
    });
    if (!failure) return result;
    reportFailure(context, std::move(*failure), {"the code", {std::string(kConsoleFile)}, false});
    return {};
  }

  sim::OverrideOutcome callOverride(const sim::Call& call, std::span<const Value> arguments) override {
    return runOverride(*context_, call, arguments);
  }

  [[nodiscard]] std::vector<sim::OverrideSource> overrides() const override {
    return running_ ? overridesInForce(*context_) : std::vector<sim::OverrideSource>();
  }

  [[nodiscard]] std::vector<std::string> standInsUsed() const override {
    if (!running_) return {};
    std::vector<std::string> texts = describeStandInsUsed(*context_);
    texts.insert(texts.end(), context_->registered.reliesOn.begin(), context_->registered.reliesOn.end());
    return texts;
  }

  [[nodiscard]] std::vector<sim::Warning> findings() const override {
    if (!running_) return {};
    std::vector<sim::Warning> all = unmatchedBindings(*context_);
    all.insert(all.end(), context_->registered.findings.begin(), context_->registered.findings.end());
    return all;
  }

  [[nodiscard]] sim::Lint lint() const override {
    if (!lint_) lint_ = readMods(sources_).lint;
    sim::Lint rest = *lint_;
    dropRepeats(rest.warnings, world_.warnings());
    std::erase_if(rest.uncheckedNames, [&](const std::string& name) {
      return running_ && (context_->registered.standInsUsed.contains(name) ||
                          context_->registered.uncheckedNames.contains(name));
    });
    return rest;
  }

  [[nodiscard]] std::vector<std::string> idleCallbacks() const override {
    return running_ ? lua::idleCallbacks(*context_) : std::vector<std::string>();
  }

  void onEvent(sim::EventType type, const Value& event) override {
    if (type == sim::EventType::EmotionApplied)
      tellScriptsOf(*context_, *event.find("source")->as<EntityId>(), Callback::EmotionChanged);
    announceWorldEvent(*context_, type, event);
  }

  [[nodiscard]] bool watchesChases() const override { return running_ && lua::watchesChases(*context_); }

  [[nodiscard]] bool isAiming(EntityId chaser) const override {
    return !running_ || lua::isAiming(*context_, chaser);
  }

  void onChaseEnded(EntityId chaser, EntityId target, sim::Why why,
                    const std::function<void()>& original) override {
    endChaseAction(*context_, chaser, target, why, original);
  }

  void onInteraction(EntityId source, EntityId target, std::string_view interaction) override {
    if (running_) announceInteraction(*context_, source, target, interaction);
  }

  void onSpawned(EntityId entity) override {
    if (running_) beginZoi(*context_, entity);
  }

  void onDestroying(EntityId entity) override {
    if (running_) endZoi(*context_, entity);
  }

  void onPossessed(EntityId entity, bool possessed) override {
    if (running_) tellScriptsOf(*context_, entity, possessed ? Callback::Possessed : Callback::Unpossessed);
  }

  void rebind(EntityId entity) override {
    if (running_) rebindZoi(*context_, entity);
  }

  void onMessage(EntityId entity, std::string_view kind, std::string_view content,
                 sim::MessageRoute route) override {
    if (running_) deliverMessage(*context_, entity, kind, content, route);
  }

  void onSave() override {
    if (running_) tellOfSave(*context_);
  }

  void unload() override {
    if (!running_) return;
    endScripts(*context_);
    unloadMods(*context_);
  }

  void onLoad() override {
    if (!running_) return;
    noteHour();
    loadMods(*context_);
    tellOfLoad(*context_);
  }

  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot() const override {
    return running_ ? std::make_shared<LuaSnapshot>(*context_) : nullptr;
  }

  void restore(const Snapshot* snapshot) override {
    running_ = snapshot != nullptr;
    if (running_) static_cast<const LuaSnapshot*>(snapshot)->restoreInto(*context_);
  }

  /// Starts Lua if it is not running. A seek to before its start keeps the heap, since later keyframes point
  /// into it.
  Context& ensureRunning() {
    if (running_) return *context_;
    if (beforeScripts_) {
      beforeScripts_->restoreInto(*context_);
    } else {
      context_ = std::make_unique<Context>(world_, sources_, start_);
      context_->machine.setObserver(observer_.get());
      const auto failure = context_->machine.enter([&](lua_State* state) {
        openStandardLibrary(state, world_.state().seed);
        openModules(state);
        openGameApi(state);
        trackGlobals(state);
      });
      if (failure) throw Error("Lua could not start: " + failure->message);
      context_->machine.heap().restartNumbering();
      beforeScripts_.emplace(*context_);
    }
    running_ = true;
    noteHour();
    return *context_;
  }

 private:
  void noteHour() { context_->registered.hour = world_.now() / kTicksPerHour; }

  sim::World& world_;
  Sources sources_;
  std::shared_ptr<Observer> observer_;
  Ticks start_ = 0;
  std::unique_ptr<Context> context_;
  std::optional<LuaSnapshot> beforeScripts_;  ///< Lua before any script has run.
  mutable std::optional<sim::Lint> lint_;
  bool running_ = false;
};

}  // namespace

std::unique_ptr<sim::ScriptHost> makeHost(sim::World& world, std::vector<scenario::Mod> mods) {
  return makeObservedHost(world, std::move(mods), nullptr);
}

std::unique_ptr<sim::ScriptHost> makeObservedHost(sim::World& world, std::vector<scenario::Mod> mods,
                                                  std::shared_ptr<Observer> observer) {
  return std::make_unique<Host>(world, std::move(mods), std::move(observer));
}

Context& contextOf(sim::ScriptHost& host) { return static_cast<Host&>(host).ensureRunning(); }

}  // namespace aggroscope::lua
