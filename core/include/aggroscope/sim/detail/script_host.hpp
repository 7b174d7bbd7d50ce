#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/event.hpp"

namespace aggroscope::sim {

class World;
struct Call;

/// One entity's turn in a step.
struct Tick {
  EntityId entity = EntityId::Invalid;
  std::int32_t steps = 1;  ///< How many steps the turn covers: a distant entity ticks less often (P2).
};

/// How a script's override ended. If it failed or gave no result, the world falls back on the native body or
/// its result (L7).
struct OverrideOutcome {
  enum class Kind : std::uint8_t {
    Returned,  ///< `result` is of the call's result type, if it has one.
    NoResult,  ///< It gave nothing, or the wrong type, where a result is needed.
    Failed,    ///< It raised an error or passed a limit.
  };

  Kind kind = Kind::Returned;
  Value result{};
};

/// Where an override that is in force was written.
struct OverrideSource {
  const Call* call = nullptr;
  std::string_view form;  ///< `global`, `chunk` or `binding`.
  std::string file;
  std::int32_t line = 0;
  std::string_view owner{};  ///< The game's class. The chase action's override points are not in `calls()`.
  std::int64_t timesCalled = 0;
};

/// What reading the mods finds without running them (G28).
struct Lint {
  std::vector<Warning> warnings;
  std::vector<std::string> uncheckedNames;
};

/// How far the test of a spec has come, in a run that one drives.
enum class TestState : std::uint8_t { None, Running, Passed, Failed, Pending };

/// What the world needs from Lua. The world calls each function inside `World::asOneCall`, so effects wait
/// until the script is done. None of them throws: a script's failure becomes a warning.
class ScriptHost {
 public:
  /// All of the scripts' state at one moment.
  class Snapshot {
   public:
    virtual ~Snapshot() = default;
    [[nodiscard]] virtual std::size_t bytes() const = 0;
  };

  virtual ~ScriptHost() = default;

  /// Called once, after the first entities exist and before the calls of step 0 (L3).
  virtual void load() = 0;

  /// Whether any Lua has run so far.
  [[nodiscard]] virtual bool isRunning() const { return false; }

  /// Lets a test go on, once its step's calls have been made. It alone is called outside any call, so that a
  /// test sees the effects of each of its own calls, and can load.
  virtual void continueTest() {}
  [[nodiscard]] virtual TestState testState() const { return TestState::None; }

  /// The last phase of each step.
  virtual void tick() = 0;

  /// `RunLua`: the chunk's first result, or null if it failed.
  virtual Value run(std::string_view code) = 0;

  /// Only for the calls given to `World::setOverridden`, and never from inside the same override (L5).
  virtual OverrideOutcome callOverride(const Call& call, std::span<const Value> arguments) = 0;

  /// The overrides that are in force, in the order of `calls()`.
  [[nodiscard]] virtual std::vector<OverrideSource> overrides() const = 0;

  /// What the run's result depends on: a few words for each stand-in that a script has used, and for each
  /// feature that is documented but not known to work.
  [[nodiscard]] virtual std::vector<std::string> standInsUsed() const { return {}; }

  /// Likely mistakes that fail no run. Their codes are `global-clash` and `dangling-id`.
  [[nodiscard]] virtual std::vector<Warning> findings() const { return {}; }

  /// It leaves out the warnings that the run has given.
  [[nodiscard]] virtual Lint lint() const { return {}; }

  /// A sentence for each callback that a script has for some happening, and that has not been called.
  [[nodiscard]] virtual std::vector<std::string> idleCallbacks() const { return {}; }

  /// Called only for the types given to `World::setWatched`. It waits in the queue of effects (A19), and the
  /// event has the form that `describeEvent` gives.
  virtual void onEvent(EventType type, const Value& event) = 0;

  /// Whether the scripts have a hook of the chase action (G24). If not, the next two are never called.
  [[nodiscard]] virtual bool watchesChases() const { return false; }

  /// Whether the chaser takes a new path, or a new target, when one is due.
  [[nodiscard]] virtual bool isAiming(EntityId /*chaser*/) const { return true; }

  /// A hook may replace `original`, which notifies the aggro manager.
  virtual void onChaseEnded(EntityId /*chaser*/, EntityId /*target*/, Why /*why*/,
                            const std::function<void()>& original) {
    original();
  }

  /// Ends the entity's scripts and begins them again.
  virtual void rebind(EntityId /*entity*/) {}

  /// An arrival's interaction is starting.
  virtual void onInteraction(EntityId source, EntityId target, std::string_view interaction) = 0;

  /// Called only for entities that are spawned after `load` began.
  virtual void onSpawned(EntityId entity) = 0;

  /// Called just before the entity is removed. A script may destroy the entity from in here, and is then not
  /// told a second time.
  virtual void onDestroying(EntityId entity) = 0;

  /// A player has taken control of the entity, or given it up.
  virtual void onPossessed(EntityId /*entity*/, bool /*possessed*/) {}

  /// A message for the entity's scripts or, with the invalid id, for the scripts that have no entity (G6).
  virtual void onMessage(EntityId /*entity*/, std::string_view /*kind*/, std::string_view /*content*/,
                         MessageRoute /*route*/) {}

  /// Before a save is written.
  virtual void onSave() = 0;

  /// Before a load replaces the world, the mods end and are dropped. After it, they start afresh (G22).
  virtual void unload() {}
  virtual void onLoad() = 0;

  /// Called only while no script runs. A host with no state yet may give null as its snapshot. The world's
  /// own keyframe records which calls are overridden and which events are watched.
  [[nodiscard]] virtual std::shared_ptr<const Snapshot> snapshot() const = 0;
  virtual void restore(const Snapshot* snapshot) = 0;
};

/// The host must not use the world before `load`.
using ScriptHostFactory = std::function<std::unique_ptr<ScriptHost>(World&)>;

}  // namespace aggroscope::sim
