#include "aggroscope/lua/host.hpp"

#include <algorithm>

#include "api/api.hpp"
#include "api/events.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "library/library.hpp"
#include "mods/loader.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"
#include "mods/scripts.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

struct Moment final : sim::ScriptHost::Snapshot {
  explicit Moment(const Context& context)
      : heap(context.machine.snapshot()), registered(context.registered) {}

  [[nodiscard]] std::size_t bytes() const override { return heap.byteSize() + registered.bytes(); }

  void putBack(Context& context) const {
    context.machine.restore(heap);
    context.registered = registered;
  }

  Heap::Image heap;
  ScriptState registered;
};

class Host final : public sim::ScriptHost {
 public:
  Host(sim::World& world, std::vector<scenario::Mod> mods) : world_(world), sources_(std::move(mods)) {}

  void load() override {
    start_ = world_.now();
    const auto mods = sources_.mods();
    const bool binds =
        std::any_of(mods.begin(), mods.end(), [](const auto& mod) { return !mod.bindings.empty(); });
    if (binds || !sources_.all().empty() || !sources_.strays().empty()) loadMods(wake());
  }

  void tick() override {
    if (!awake_) return;
    announceTime(*context_);
    tickScripts(*context_);
  }

  Value run(std::string_view code) override {
    Context& context = wake();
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
    return awake_ ? overridesInForce(*context_) : std::vector<sim::OverrideSource>();
  }

  void onEvent(sim::EventType type, const Value& event) override {
    announceWorldEvent(*context_, type, event);
  }

  void onInteraction(EntityId source, EntityId target, std::string_view interaction) override {
    if (awake_) announceInteraction(*context_, source, target, interaction);
  }

  void onSpawned(EntityId entity) override {
    if (awake_) beginZoi(*context_, entity);
  }

  void onDestroying(EntityId entity) override {
    if (awake_) endZoi(*context_, entity);
  }

  void onSave() override {
    if (awake_) tellOfSave(*context_);
  }

  void onLoad() override {
    if (!awake_) return;
    noteHour();
    tellOfLoad(*context_);
  }

  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot() const override {
    return awake_ ? std::make_shared<Moment>(*context_) : nullptr;
  }

  void restore(const Snapshot* snapshot) override {
    awake_ = snapshot != nullptr;
    if (awake_) static_cast<const Moment*>(snapshot)->putBack(*context_);
  }

 private:
  /// Starts Lua if it is not running. The arena outlives a seek to before that, since later keyframes point
  /// into it.
  Context& wake() {
    if (awake_) return *context_;
    if (fresh_) {
      fresh_->putBack(*context_);
    } else {
      context_ = std::make_unique<Context>(world_, sources_, start_);
      const auto failure = context_->machine.enter([&](lua_State* state) {
        openStandardLibrary(state, world_.state().seed);
        openModules(state);
        openGameApi(state);
      });
      if (failure) throw Error("Lua could not start: " + failure->message);
      fresh_.emplace(*context_);
    }
    awake_ = true;
    noteHour();
    return *context_;
  }

  void noteHour() { context_->registered.hour = world_.now() / kTicksPerHour; }

  sim::World& world_;
  Sources sources_;
  Ticks start_ = 0;
  std::unique_ptr<Context> context_;
  std::optional<Moment> fresh_;  ///< Lua before any script has run.
  bool awake_ = false;
};

}  // namespace

std::unique_ptr<sim::ScriptHost> makeHost(sim::World& world, std::vector<scenario::Mod> mods) {
  return std::make_unique<Host>(world, std::move(mods));
}

}  // namespace aggroscope::lua
