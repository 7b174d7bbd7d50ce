#include <algorithm>
#include <array>

#include "aggroscope/scenario/narration.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

struct LevelCounts {
  std::int32_t simulating = 0;
  std::int32_t parked = 0;
  std::int32_t tickOff = 0;
};

sim::Type describe(sim::Tag<LevelCounts> /*tag*/) {
  using C = LevelCounts;
  return sim::record<C>("LevelCounts",
                        {{&C::simulating, "simulating"}, {&C::parked, "parked"}, {&C::tickOff, "tickOff"}});
}

struct CountsByLevel {
  LevelCounts slod0;
  LevelCounts slod1;
  LevelCounts slod2;
};

sim::Type describe(sim::Tag<CountsByLevel> /*tag*/) {
  using C = CountsByLevel;
  return sim::record<C>("CountsByLevel", {{&C::slod0, "SLOD0"}, {&C::slod1, "SLOD1"}, {&C::slod2, "SLOD2"}});
}

struct TaskRow {
  std::int64_t index = 0;
  Named entity;
  std::string_view type;
  std::string due;
  bool overdue = false;
};

sim::Type describe(sim::Tag<TaskRow> /*tag*/) {
  using R = TaskRow;
  constexpr std::array<std::string_view, 3> kTypes{"Timeline", "MobileMessage", "TickDisabled"};
  return sim::record<R>("TaskRow", {{&R::index, "index", "Its place in the manager's lookup list."},
                                    {&R::entity, "entity"},
                                    sim::oneOf(&R::type, "type", "TaskRowType", kTypes),
                                    {&R::due, "due", "Such as `Tue 08:30`."},
                                    {&R::overdue, "overdue"}});
}

struct TaskPage {
  sim::Page<TaskRow> page;
  std::int64_t cursor = 0;
};

sim::Type describe(sim::Tag<TaskPage> /*tag*/) {
  return sim::record<TaskPage>(
      "TaskPage", {{&TaskPage::page, ""},
                   {&TaskPage::cursor, "cursor",
                    "The index of the task whose turn is next. The page is the one that holds it."}});
}

struct TrackedRow {
  Named entity;
  std::string since;
};

sim::Type describe(sim::Tag<TrackedRow> /*tag*/) {
  return sim::record<TrackedRow>("TrackedRow",
                                 {{&TrackedRow::entity, "entity"}, {&TrackedRow::since, "since"}});
}

struct EnabledRow {
  Named entity;
  double secondsLeft = 0;
};

sim::Type describe(sim::Tag<EnabledRow> /*tag*/) {
  using R = EnabledRow;
  return sim::record<R>("TemporarilyEnabledRow", {{&R::entity, "entity"}, {&R::secondsLeft, "secondsLeft"}});
}

struct PseudoView {
  CountsByLevel levels;
  bool cheatActive = false;
  TaskPage tasks;
  TaskPage tickDisabledTasks;
  sim::Page<TrackedRow> tracked;
  sim::Page<EnabledRow> temporarilyEnabled;
  std::vector<std::string> slots;
};

sim::Type describe(sim::Tag<PseudoView> /*tag*/) {
  using V = PseudoView;
  return sim::record<V>("PseudoView", {{&V::levels, "levels"},
                                       {&V::cheatActive, "cheatActive"},
                                       {&V::tasks, "tasks"},
                                       {&V::tickDisabledTasks, "tickDisabledTasks"},
                                       {&V::tracked, "tracked"},
                                       {&V::temporarilyEnabled, "temporarilyEnabled"},
                                       {&V::slots, "slots", "The names of the save slots."}});
}

CountsByLevel countsByLevel(const sim::World& world) {
  CountsByLevel all;
  for (const EntityId id : world.entities().living()) {
    const sim::StatusComponent& state = world.entities().status[sim::indexOf(id)];
    if (state.level == pseudo::Level::Invalid) continue;
    LevelCounts& counts = state.level == pseudo::Level::SLOD0   ? all.slod0
                          : state.level == pseudo::Level::SLOD1 ? all.slod1
                                                                : all.slod2;
    ++(state.parked ? counts.parked : state.tickEnabled ? counts.simulating : counts.tickOff);
  }
  return all;
}

pseudo::TaskKey keyOf(const pseudo::TaskKey& key) { return key; }
pseudo::TaskKey keyOf(EntityId entity) { return {.entityId = entity}; }

TaskRow taskRow(const sim::World& world, std::size_t index, const pseudo::TaskKey& key, Ticks due) {
  return {.index = static_cast<std::int64_t>(index),
          .entity = named(world.roster(), key.entityId),
          .type = key.type == pseudo::TaskType::Invalid ? "TickDisabled" : sim::enumName(key.type),
          .due = scenario::briefTimeOf(std::max(due, Ticks{0})),
          .overdue = due <= world.now()};
}

/// The page that holds the cursor. Turning whole pages keeps the rows still while the cursor moves.
template <class Key>
TaskPage taskPage(const sim::World& world, const pseudo::RoundRobin<Key, pseudo::Task>& tasks,
                  std::int32_t rows) {
  const auto cursor = static_cast<std::int32_t>(tasks.cursor());
  const auto rowAt = [&](std::size_t i) {
    return taskRow(world, i, keyOf(tasks.items()[i].key), tasks.items()[i].value.triggerTicks);
  };
  return {page(tasks.size(), {cursor / rows * rows, rows}, rowAt), cursor};
}

}  // namespace

Value pseudoState(const sim::World& world, std::int32_t mostRows) {
  const pseudo::Manager::State& state = world.pseudo().state();
  const auto trackedRow = [&](std::size_t i) {
    const auto& item = state.tracked.items()[i];
    return TrackedRow{named(world.roster(), item.key), scenario::briefTimeOf(item.value)};
  };
  const auto enabledRow = [&](std::size_t i) {
    const auto& item = state.temporarilyEnabled.items()[i];
    return EnabledRow{named(world.roster(), item.key), item.value};
  };
  PseudoView view{
      .levels = countsByLevel(world),
      .cheatActive = state.cheatActive,
      .tasks = taskPage(world, state.tasks, mostRows),
      .tickDisabledTasks = taskPage(world, state.tickDisabledTasks, mostRows),
      .tracked = page(state.tracked.size(), {.limit = mostRows}, trackedRow),
      .temporarilyEnabled = page(state.temporarilyEnabled.size(), {.limit = mostRows}, enabledRow)};
  for (const sim::SaveSlot& slot : world.state().slots->rows()) view.slots.push_back(slot.id);
  return sim::toView(view);
}

}  // namespace aggroscope::inspect
