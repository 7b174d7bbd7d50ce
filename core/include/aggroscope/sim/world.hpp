#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "aggroscope/places/planner.hpp"
#include "aggroscope/sim/detail/entity_record.hpp"
#include "aggroscope/sim/detail/loop.hpp"
#include "aggroscope/sim/saved_world.hpp"
#include "aggroscope/sim/system.hpp"

namespace aggroscope::sim {

struct WorldOptions {
  /// Without it there is no Lua: `RunLua` gives null and a warning.
  ScriptHostFactory scripts{};

  /// Warnings that came up while the setup was read. They become the first events.
  std::vector<Warning> warnings{};

  /// Save slots that are filled from the start.
  std::vector<SaveSlot> saves{};

  /// Sees each event as it happens, including those that the log later drops. It must not change the world.
  EventObserver onEvent{};

  /// Adds your own systems and state. It runs once the first entities exist, before the scripts load.
  std::function<void(World&)> extend{};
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

  /// Runs the phases of the next step (W3). Throws `Error` at the limit of steps or of the clock.
  void step();

  [[nodiscard]] aggro::Manager& aggro() { return aggro_; }
  [[nodiscard]] const aggro::Manager& aggro() const { return aggro_; }
  [[nodiscard]] pseudo::Manager& pseudo() { return pseudo_; }
  [[nodiscard]] const pseudo::Manager& pseudo() const { return pseudo_; }

  /// Runs `work` and then, if no other call is under way, the effects that it caused (A19). `invoke` and the
  /// world calls do this themselves; C++ that calls a manager directly should too.
  template <class Work>
  auto asOneCall(Work work) {
    if constexpr (std::is_void_v<decltype(work())>) {
      runAsOneCall(std::ref(work));
    } else {
      std::optional<decltype(work())> result;
      runAsOneCall([&] { result.emplace(work()); });
      return *std::move(result);
    }
  }

  // Entities. For a crowd, `Spawn` gives its first member.
  EntityId Spawn(const EntitySpec& spec);
  void Destroy(EntityId entity);
  void DestroyAllEntities();
  [[nodiscard]] std::optional<EntityRecord> GetEntity(EntityId entity) const;

  // Orders.
  void Teleport(EntityId entity, Vec2 point);
  void WalkTo(EntityId entity, const Place& place);
  void SetChase(EntityId entity, EntityId target, double cooldownSeconds = 0);
  void SetPossessed(EntityId entity, bool possessed);
  void SetAutonomy(EntityId entity, bool autonomy);
  void PlayHitReaction(EntityId entity, std::int32_t steps);

  // Walls and doors. A `Value` here is an entity or a point.
  void SetDoor(std::string_view name, places::DoorState state);
  [[nodiscard]] places::DoorState GetDoor(std::string_view name) const;
  [[nodiscard]] places::Path GetPath(const Value& from, const Value& to,
                                     EntityId walker = EntityId::Invalid) const;
  [[nodiscard]] bool HasLineOfSight(const Value& a, const Value& b) const;
  void Flee(EntityId entity, const Value& from, double distance, const std::vector<Place>& places = {});

  // Who ticks.
  void SetSimulationLevel(EntityId entity, pseudo::Level level);
  void SetEntityState(EntityId entity, pseudo::EntityState state);
  void SetTickEnabled(EntityId entity, bool enabled);

  // Howlings and objects (G18, G19). An id or a name that the scenario lacks throws `Error`.
  void AddHowling(EntityId entity, std::string_view id);
  void RemoveHowling(EntityId entity, std::string_view id);
  void PickUp(EntityId entity, std::string_view object);
  void PutDown(EntityId entity);
  [[nodiscard]] ObjectState LocateObject(std::string_view object) const;

  // The whole world.
  void SetSetting(std::string_view name, const Value& value);
  void SkipTime(double gameMinutes);
  void Save(std::string_view slot);
  void Load(std::string_view slot);
  void StartFrom(std::string_view slot, const Value& tasks = {});
  void RunScript(std::string_view id, EntityId self, EntityId target);
  Value RunLua(std::string_view code);
  void SendLuaMessage(EntityId entity, std::string_view kind, std::string_view content);
  void RebindScripts(EntityId entity);
  void SetConfig(std::string_view modId, std::string_view section, std::string_view key,
                 std::string_view value);
  [[nodiscard]] std::optional<std::string> GetConfig(std::string_view modId, std::string_view section,
                                                     std::string_view key) const;
  [[nodiscard]] Value GetProperty(std::string_view name) const;
  [[nodiscard]] std::int64_t CountEvents(const Value& filter) const;
  [[nodiscard]] std::vector<Value> GetEvents(const Value& filter) const;
  [[nodiscard]] std::string GetStateHash() const;

  // Reading the world. None of these runs a script.
  [[nodiscard]] const WorldState& state() const { return state_; }
  [[nodiscard]] std::int32_t currentStep() const { return state().step; }
  [[nodiscard]] Ticks now() const { return state().clock; }
  [[nodiscard]] const Entities& entities() const { return state().entities; }
  [[nodiscard]] const Roster& roster() const { return entities().roster(); }
  [[nodiscard]] bool exists(EntityId entity) const { return entities().exists(entity); }
  [[nodiscard]] bool isLeaving(EntityId entity) const;  ///< It is being destroyed, but can be read (W6).
  [[nodiscard]] const DataTables& tables() const { return tables_; }
  [[nodiscard]] const Navigation& navigation() const;
  [[nodiscard]] const EventLog& log() const { return state().log; }
  [[nodiscard]] std::span<const Warning> warnings() const { return state().warnings->warnings; }
  [[nodiscard]] SimulationSettings simulationSettings() const { return {pseudo().settings(), state().focus}; }
  [[nodiscard]] EntityId focus() const { return state().focusEntity(); }
  [[nodiscard]] Action actionOf(EntityIndex index) const;
  [[nodiscard]] bool isStunned(EntityIndex index) const {
    return entities().status[index].isStunnedAt(currentStep());
  }

  /// The world as a save would have it, but without running the save hooks, so ticks that the cheat turned
  /// off stay off.
  [[nodiscard]] SavedWorld capture() const;

  /// Time travel (W15). Use these only between calls.
  [[nodiscard]] Keyframe keyframe() const;
  void restore(const Keyframe& keyframe);

  /// Runs `work`, which may step and make calls, unseen by `onEvent`, and then puts everything back.
  void rehearse(const std::function<void(World&)>& work);

  /// The same for work that only reads, at a cost that does not grow with the world. A call that would change
  /// the world throws instead, and this then returns false, even if the work has caught that.
  [[nodiscard]] bool peek(const std::function<void(World&)>& work);
  [[nodiscard]] bool isPeeking() const { return refusals_ != nullptr; }
  void requireWritable();

  /// Adds a function or a lambda to the end of a phase. `sim/system.hpp` lists what its parameters may be.
  template <class System>
  void addSystem(Phase phase, System system) {
    loop().add(phase, detail::bindParts(*context_, std::move(system)));
  }

  /// Adds a system that runs after each `Load`, before the scripts hear of it. It can rebuild state that
  /// saves do not keep, or fit a save from another scenario to this one.
  template <class System>
  void afterLoad(System system) {
    addLoadHook(detail::bindParts(*context_, std::move(system)));
  }

  // Your own state, outside a system: see `sim/components.hpp`.
  template <class T>
  [[nodiscard]] Components<T>& components() {
    detail::declare(*context_, Components<T>::kind());
    return state_.entities.components<T>();
  }
  template <class T>
  [[nodiscard]] T& resource() {
    detail::declare(*context_, Resource<T>::kind());
    return state_.resources.edit<T>();
  }
  [[nodiscard]] Loop& loop();

  // For the script host and for triggers. `EventRecorder` explains the last four.
  [[nodiscard]] ScriptHost* scripts() const;
  void setOverridden(const Call& call, bool overridden);
  void setWatched(EventType type, bool watched) { state_.watched[static_cast<std::size_t>(type)] = watched; }
  [[nodiscard]] std::span<const Tick> ticked() const;  ///< Who ticked in this step, in ascending id.
  void sendMessage(EntityId entity, std::string_view kind, std::string_view content, MessageRoute route);
  void showToast(std::string_view text);
  void print(std::string_view text) { events_.emit({.type = EventType::Log}, text); }
  void warn(Warning warning, std::string_view cause = {}) { events_.warn(std::move(warning), cause); }
  [[nodiscard]] ScopedValue<Origin> attributeTo(Origin origin) { return events_.attributeTo(origin); }
  [[nodiscard]] ScopedValue<EventId> causedBy(EventId cause) { return events_.causedBy(cause); }
  [[nodiscard]] Origin origin() const { return events_.origin(); }

 private:
  friend class Context;

  [[nodiscard]] const SavedWorld& savedIn(std::string_view slot) const;
  void load(const SavedWorld& save, std::string_view slot);
  void runAsOneCall(const std::function<void()>& work);
  void addLoadHook(std::function<void()> hook);

  std::unique_ptr<Context> context_;
  int* refusals_ = nullptr;  ///< Counts them during `peek`.

  // These parts of it are read so often that reaching them should cost no call.
  WorldState& state_;
  const DataTables& tables_;
  aggro::Manager& aggro_;
  pseudo::Manager& pseudo_;
  EventRecorder& events_;
};

/// An event that the log still has, as `GetEvents` gives it before `toPlain`.
Value describeEvent(const World& world, EventId id);

/// The same, from the log of one of the world's keyframes.
Value describeEvent(const World& world, const WorldState& state, EventId id);

}  // namespace aggroscope::sim
