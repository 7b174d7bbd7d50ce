#include <algorithm>
#include <array>

#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

Value countsByLevel(const sim::World& world) {
  struct Counts {
    std::size_t simulating = 0;
    std::size_t parked = 0;
    std::size_t tickOff = 0;
  };
  std::array<Counts, 4> byLevel{};
  for (const EntityId id : world.entities().living()) {
    const sim::Status& state = world.entities().status[sim::indexOf(id)];
    Counts& counts = byLevel[static_cast<std::size_t>(state.level)];
    ++(state.parked ? counts.parked : state.tickEnabled ? counts.simulating : counts.tickOff);
  }
  Value::Object levels;
  for (const pseudo::Level level : {pseudo::Level::SLOD0, pseudo::Level::SLOD1, pseudo::Level::SLOD2}) {
    const Counts& counts = byLevel[static_cast<std::size_t>(level)];
    levels.push_back({std::string(sim::enumName(level)), object({{"simulating", counts.simulating},
                                                                 {"parked", counts.parked},
                                                                 {"tickOff", counts.tickOff}})});
  }
  return levels;
}

pseudo::TaskKey keyOf(const pseudo::TaskKey& key) { return key; }
pseudo::TaskKey keyOf(EntityId entity) { return {.entityId = entity}; }

Value taskRow(const sim::World& world, std::size_t index, const pseudo::TaskKey& key, Ticks due) {
  return object({{"index", index},
                 {"entity", named(world.roster(), key.entityId)},
                 {"type", key.type == pseudo::TaskType::Invalid ? "TickDisabled" : sim::enumName(key.type)},
                 {"due", scenario::briefTimeOf(std::max(due, Ticks{0}))},
                 {"overdue", due <= world.now()}});
}

/// The window of rows that holds the cursor. It turns like a page, so that rows keep still.
template <class Key>
Value taskPage(const sim::World& world, const pseudo::RoundRobin<Key, pseudo::Task>& tasks,
               std::int32_t rows) {
  const Range window{static_cast<std::int32_t>(tasks.cursor()) / rows * rows, rows};
  Value view = page(tasks.size(), window, [&](std::size_t i) {
    return taskRow(world, i, keyOf(tasks.items()[i].key), tasks.items()[i].value.triggerTicks);
  });
  extend(view, {{"cursor", tasks.cursor()}});
  return view;
}

}  // namespace

Value pseudoState(const sim::World& world, std::int32_t mostRows) {
  const pseudo::Manager::State& state = world.pseudo().state();
  const auto trackedRow = [&](std::size_t i) {
    const auto& item = state.tracked.items()[i];
    return object(
        {{"entity", named(world.roster(), item.key)}, {"since", scenario::briefTimeOf(item.value)}});
  };
  const auto enabledRow = [&](std::size_t i) {
    const auto& item = state.temporarilyEnabled.items()[i];
    return object({{"entity", named(world.roster(), item.key)}, {"secondsLeft", item.value}});
  };
  Value::List slots;
  for (const sim::SaveSlot& slot : world.state().slots->rows()) slots.emplace_back(slot.id);

  return object(
      {{"levels", countsByLevel(world)},
       {"cheatActive", state.cheatActive},
       {"tasks", taskPage(world, state.tasks, mostRows)},
       {"tickDisabledTasks", taskPage(world, state.tickDisabledTasks, mostRows)},
       {"tracked", page(state.tracked.size(), {.limit = mostRows}, trackedRow)},
       {"temporarilyEnabled", page(state.temporarilyEnabled.size(), {.limit = mostRows}, enabledRow)},
       {"slots", std::move(slots)}});
}

}  // namespace aggroscope::inspect
