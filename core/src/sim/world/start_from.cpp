// The world call `StartFrom`, with which a scenario plays on from a moment of another run.
#include <algorithm>
#include <utility>

#include "aggro_bridge.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/playback.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

/// One item of a list of the pseudo-simulation manager. Its entity is a number, since only the save has it.
struct ListedTask {
  std::int64_t entity = 0;
  pseudo::TaskType type = pseudo::TaskType::Invalid;
  Ticks ticks = 0;
  double seconds = 0;
};

Type describe(Tag<ListedTask> /*tag*/) {
  using T = ListedTask;
  return record<T>("ListedTask", {{&T::entity, "entity"},
                                  {&T::type, "type"},
                                  {&T::ticks, "ticks", {}, {.min = 0}},
                                  {&T::seconds, "seconds", {}, {.min = 0}}});
}

/// What the pseudo-simulation manager holds, which a save leaves out.
struct TaskLists {
  std::vector<ListedTask> parked;
  std::int32_t nextParked = 0;
  std::vector<ListedTask> tickDisabled;
  std::int32_t nextTickDisabled = 0;
  std::vector<ListedTask> temporarilyEnabled;
  bool cheat = false;
  std::vector<ListedTask> tracked;
};

Type describe(Tag<TaskLists> /*tag*/) {
  using L = TaskLists;
  return record<L>("TaskLists", {{&L::parked, "parked"},
                                 {&L::nextParked, "nextParked", {}, {.min = 0}},
                                 {&L::tickDisabled, "tickDisabled"},
                                 {&L::nextTickDisabled, "nextTickDisabled", {}, {.min = 0}},
                                 {&L::temporarilyEnabled, "temporarilyEnabled"},
                                 {&L::cheat, "cheat"},
                                 {&L::tracked, "tracked"}});
}

pseudo::Manager::State readTasks(const Value& tasks, const SavedWorld& save) {
  TaskLists lists;
  Decoder decoder;
  decoder.refuseUnknownKeys = true;
  const Decoder::PathScope place(decoder, "tasks");
  decoder.read(tasks, lists);
  decoder.throwIfFailed();

  std::vector<EntityId> living;
  for (const SavedEntity& entity : save.entities) living.push_back(entity.id);
  stableSort(living);
  const auto idOf = [&](const ListedTask& task) {
    const auto id = static_cast<EntityId>(task.entity);
    if (std::binary_search(living.begin(), living.end(), id)) return id;
    throw Error(concat("tasks: The save has no entity ", task.entity, "."));
  };

  pseudo::Manager::State state;
  for (const ListedTask& task : lists.parked) {
    if (task.type == pseudo::TaskType::Invalid)
      throw Error("tasks: The task of a parked entity needs a type.");
    state.tasks.put({idOf(task), task.type}, {task.ticks});
  }
  for (const ListedTask& task : lists.tickDisabled) state.tickDisabledTasks.put(idOf(task), {task.ticks});
  for (const ListedTask& task : lists.temporarilyEnabled)
    state.temporarilyEnabled.put(idOf(task), task.seconds);
  for (const ListedTask& task : lists.tracked) state.tracked.put(idOf(task), task.ticks);
  const auto pass = [](const auto& /*item*/, std::uint32_t /*place*/) {};
  state.tasks.advance(static_cast<std::uint32_t>(lists.nextParked), pass);
  state.tickDisabledTasks.advance(static_cast<std::uint32_t>(lists.nextTickDisabled), pass);
  state.cheatActive = lists.cheat;
  return state;
}

/// Puts a copy of `value` into the object, or takes the member out if it is null.
void replaceMember(Value& object, std::string_view key, const Value* value) {
  if (object.isNull()) object = Value::Object();
  Value::Object& members = *object.as<Value::Object>();
  std::erase_if(members, [&](const Value::Member& member) { return equalsIgnoringCase(member.key, key); });
  if (value != nullptr) members.push_back({std::string(key), *value});
}

/// Gives a saved entity what a scenario sets and no call can change, as it has it in the world.
void keepSetup(SavedEntity& saved, const SavedEntity& present) {
  saved.turnRate = present.turnRate;
  saved.wander = present.wander;
  if (saved.wander == 0) saved.wanderPoint.reset();

  for (const StateKind* kind : builtInState()) {
    if (kind->specType != nullptr)
      replaceMember(saved.components, kind->type->name, present.components.find(kind->type->name));
  }
  if (saved.components.find("Sight") == nullptr) replaceMember(saved.components, "Awareness", nullptr);

  // A sprinter's `speed` is that of its last step, and what scripts have told it is part of the moment.
  Value* sprint = saved.components.find("Sprint");
  const Value* presentSprint = present.components.find("Sprint");
  if (sprint != nullptr && presentSprint != nullptr) {
    for (const char* key : {"speed", "sprintSpeed"}) replaceMember(*sprint, key, presentSprint->find(key));
  } else {
    saved.speed = present.speed;
    replaceMember(saved.components, "Sprint", presentSprint);
  }
}

}  // namespace

bool isKeptByStartFrom(std::string_view key) {
  const auto kinds = builtInState();
  return key == "speed" || key == "sprintSpeed" || key == "turnRate" || key == "wander" ||
         std::any_of(kinds.begin(), kinds.end(),
                     [&](const StateKind* kind) { return kind->specKey.name == key; });
}

Value tasksOf(const World& world) {
  const pseudo::Manager::State& state = world.pseudo().state();
  TaskLists lists;
  lists.nextParked = world.pseudo().NextUpdateIndex();
  lists.nextTickDisabled = world.pseudo().NextTickDisabledTaskUpdateIndex();
  lists.cheat = state.cheatActive;
  const auto number = [](EntityId id) { return static_cast<std::int64_t>(id); };
  for (const auto& [key, task] : state.tasks.items())
    lists.parked.push_back({number(key.entityId), key.type, task.triggerTicks});
  for (const auto& [id, task] : state.tickDisabledTasks.items())
    lists.tickDisabled.push_back({.entity = number(id), .ticks = task.triggerTicks});
  for (const auto& [id, seconds] : state.temporarilyEnabled.items())
    lists.temporarilyEnabled.push_back({.entity = number(id), .seconds = seconds});
  for (const auto& [id, ticks] : state.tracked.items())
    lists.tracked.push_back({.entity = number(id), .ticks = ticks});
  return toPlain(encode(lists, Defaults::Omit));
}

void World::StartFrom(std::string_view slot, const Value& tasks) {
  SavedWorld save = savedIn(slot);
  std::optional<pseudo::Manager::State> queues;
  if (!tasks.isNull()) queues = readTasks(tasks, save);
  const SavedWorld present = capture();
  const bool repathsAlike =
      save.settings.pathRefreshIntervalGameMinutes == present.settings.pathRefreshIntervalGameMinutes;
  save.settings = present.settings;
  const std::string focus = std::exchange(save.simulation, present.simulation).focus;
  if (save.simulation.focus.empty()) save.simulation.focus = focus;
  if (std::exchange(save.seed, present.seed) != present.seed) save.random = present.random;
  for (SavedEntity& saved : save.entities) {
    const auto twin = std::lower_bound(present.entities.begin(), present.entities.end(), saved.id,
                                       [](const SavedEntity& entity, EntityId id) { return entity.id < id; });
    if (twin != present.entities.end() && twin->name == saved.name) keepSetup(saved, *twin);
    if (saved.chase && !repathsAlike) saved.chase->cooldown = context_->aggroBridge->repathSteps();
  }
  load(save, slot);
  if (!queues) return;
  queues->settings = pseudo().settings();
  queues->accumulatedRealSeconds = save.tickDisabledTaskSeconds;
  for (const auto& enabled : queues->temporarilyEnabled.items()) {
    state_.entities.statusOf(enabled.key).temporarilyEnabled = true;
  }
  pseudo().setState(std::move(*queues));
}

}  // namespace aggroscope::sim
