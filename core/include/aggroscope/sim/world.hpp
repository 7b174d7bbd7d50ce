#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "aggroscope/base/scoped_value.hpp"
#include "aggroscope/sim/entity_record.hpp"
#include "aggroscope/sim/loop.hpp"
#include "aggroscope/sim/saved_world.hpp"
#include "aggroscope/sim/world_state.hpp"

namespace aggroscope::sim {

class AggroBridge;
class PseudoBridge;
class Effects;

struct Tick {
  EntityId entity = EntityId::Invalid;
  std::int32_t steps = 1;  ///< How many it covered (P2).
};

struct WorldOptions {
  /// Without it there is no Lua: `RunLua` gives null and a warning.
  ScriptHostFactory scripts{};

  /// Found while the setup was read. They become the first events.
  std::vector<Warning> warnings{};

  /// Slots that are filled from the start.
  std::vector<SaveSlot> saves{};

  /// Sees each event as it happens, also those that the log will drop. It must only look.
  std::function<void(const World&, EventId)> onEvent{};
};

/// The small game that hosts both managers and the chase system. A run is a pure function of the setup and
/// the calls. Use it from one thread at a time; separate worlds share nothing.
///
/// The capitalised functions are the world calls of a scenario. On an entity that does not exist they do
/// nothing. One that throws `Error` has changed nothing.
class World {
 public:
  /// Spawns the entities and loads the scripts. Throws `InputError` if `validate` finds problems.
  explicit World(const WorldSetup& setup, WorldOptions options = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  /// Goes on to the next step (W3). Throws `Error` at the limit of steps or of the clock.
  void step();

  [[nodiscard]] Loop& loop() { return loop_; }
  [[nodiscard]] aggro::Manager& aggro() { return aggro_; }
  [[nodiscard]] const aggro::Manager& aggro() const { return aggro_; }
  [[nodiscard]] pseudo::Manager& pseudo() { return pseudo_; }
  [[nodiscard]] const pseudo::Manager& pseudo() const { return pseudo_; }

  /// Runs `work` and then, if no other call is under way, the effects that it caused (A19). `invoke` and the
  /// world calls do this themselves; C++ that calls a manager directly should too.
  template <class Work>
  auto asOneCall(Work work) {
    if constexpr (std::is_void_v<decltype(work())>) {
      nested(work);
      finishCall();
    } else {
      auto result = nested(work);
      finishCall();
      return result;
    }
  }

  // Entities. A crowd's `Spawn` gives its first member.
  EntityId Spawn(const EntitySpec& spec);
  void Destroy(EntityId entity);
  void DestroyAllEntities();
  [[nodiscard]] std::optional<EntityRecord> GetEntity(EntityId entity) const;

  // Orders.
  void Teleport(EntityId entity, Vec2 point);
  void WalkTo(EntityId entity, Vec2 point);
  void SetChase(EntityId entity, EntityId target, double cooldownSeconds = 0);
  void SetPossessed(EntityId entity, bool possessed);
  void SetAutonomy(EntityId entity, bool autonomy);
  void PlayHitReaction(EntityId entity, std::int32_t steps);

  // Who ticks.
  void SetSimulationLevel(EntityId entity, pseudo::Level level);
  void SetEntityState(EntityId entity, pseudo::EntityState state);
  void SetTickEnabled(EntityId entity, bool enabled);

  // The whole world.
  void SetSetting(std::string_view name, const Value& value);
  void SkipTime(double gameMinutes);
  void Save(std::string_view slot);
  void Load(std::string_view slot);
  void RunScript(std::string_view id, EntityId self, EntityId target);
  Value RunLua(std::string_view code);
  [[nodiscard]] Value GetProperty(std::string_view name) const;
  [[nodiscard]] std::int64_t CountEvents(const Value& filter) const;
  [[nodiscard]] std::vector<Value> GetEvents(const Value& filter) const;
  [[nodiscard]] std::string GetStateHash() const;

  // Looking. None of these reaches a script.
  [[nodiscard]] const WorldState& state() const { return state_; }
  [[nodiscard]] std::int32_t currentStep() const { return state_.step; }
  [[nodiscard]] Ticks now() const { return state_.clock; }
  [[nodiscard]] const Entities& entities() const { return state_.entities; }
  [[nodiscard]] const Roster& roster() const { return state_.entities.roster(); }
  [[nodiscard]] bool exists(EntityId entity) const { return state_.entities.exists(entity); }
  [[nodiscard]] bool isLeaving(EntityId entity) const;  ///< Being destroyed: it can still be read (W6).
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const EventLog& log() const { return state_.log; }
  [[nodiscard]] std::span<const Warning> warnings() const { return state_.warnings->warnings; }
  [[nodiscard]] SimulationSettings simulationSettings() const;
  [[nodiscard]] EntityId focus() const;  ///< Invalid unless it exists.
  [[nodiscard]] Action actionOf(EntityIndex index) const;
  [[nodiscard]] bool isStunned(EntityIndex index) const {
    return state_.entities.status[index].isStunnedAt(state_.step);
  }

  /// The world as a save would have it, without the save hooks: the cheat's flags stay off.
  [[nodiscard]] SavedWorld capture() const;

  /// Time travel (W15). Only between calls.
  [[nodiscard]] Keyframe keyframe() const;
  void restore(const Keyframe& keyframe);

  /// Runs `work`, which may step and make calls, unseen by `onEvent`, and then puts everything back.
  void rehearse(const std::function<void(World&)>& work);

  // For scripts and added systems.
  [[nodiscard]] ScriptHost* scripts() const { return scripts_.get(); }
  void setOverridden(const Call& call, bool overridden);
  void setWatched(EventType type, bool watched) { state_.watched[static_cast<std::size_t>(type)] = watched; }

  /// Who ticked in this step, in ascending id. It is kept only for scripts, from the main phase on.
  [[nodiscard]] std::span<const Tick> ticked() const { return ticked_; }

  void print(std::string_view text);

  /// Gives the warning, unless one with its code and `cause` was given before. The cause defaults to the
  /// text.
  void warn(Warning warning, std::string_view cause = {});

  /// What the events made in the scope are put down to.
  [[nodiscard]] ScopedValue<Origin> attributeTo(Origin origin) { return {origin_, origin}; }
  [[nodiscard]] Origin origin() const { return origin_; }

 private:
  // The parts of the world, in `src/sim/world/`.
  friend class AggroBridge;
  friend class PseudoBridge;
  friend class Effects;
  friend class Routine;
  friend class ScriptRunner;
  friend class LevelSystem;
  friend class AggroSystem;
  friend class PlanningSystem;
  friend class ArrivalSystem;
  friend class ScriptedOverride;

  template <class Work>
  auto nested(Work& work) {
    const ScopedValue depth(callDepth_, callDepth_ + 1);
    return work();
  }
  void finishCall();
  void addSystems();
  void checkClock(Ticks advance) const;
  EventId emit(Event event, std::string_view text = {});

  /// Does nothing without a script host.
  void tellScripts(const std::function<void(ScriptHost&)>& tell);

  [[nodiscard]] Status& statusOf(EntityId entity) { return state_.entities.status[indexOf(entity)]; }
  void spawnAll(std::span<const EntitySpec> specs);
  void place(EntityIndex index, const EntitySpec& spec, std::int32_t member);
  void announce(EntityId entity);
  void changeLevel(EntityId entity, pseudo::Level level);
  [[nodiscard]] Vec2 randomPoint(EntityId entity, Vec2 centre, double radius) const;

  Catalog catalog_;
  WorldState state_;
  std::unique_ptr<AggroBridge> aggroBridge_;
  std::unique_ptr<PseudoBridge> pseudoBridge_;
  std::unique_ptr<Effects> effects_;
  aggro::Manager aggro_;
  pseudo::Manager pseudo_;
  motion::Frame frame_;
  std::vector<Tick> ticked_;
  Loop loop_;
  std::function<void(const World&, EventId)> onEvent_;
  std::unique_ptr<ScriptHost> scripts_;

  // Only while a call is under way.
  int callDepth_ = 0;
  Origin origin_;
  EventId cause_ = kNoEvent;
  std::vector<EntityId> destroying_;
};

/// An event that the log still has, as `GetEvents` gives it before `toPlain`.
Value describeEvent(const World& world, EventId id);

/// The same, from the log of one of the world's keyframes.
Value describeEvent(const World& world, const WorldState& state, EventId id);

}  // namespace aggroscope::sim
