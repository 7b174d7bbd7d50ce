#include <algorithm>

#include "aggroscope/sim/descriptions.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::size_t kMostHolders = 100;
constexpr std::size_t kTrailPoints = 16;

Value chaseOf(const sim::World& world, const sim::EntityRecord& record, sim::EntityIndex index) {
  if (!record.chase) return {};
  const motion::Bodies& bodies = world.entities().bodies;
  const sim::ChaseRecord& chase = *record.chase;
  const bool pursues = chase.aim.has_value();
  return object({{"target", named(world.roster(), chase.target)},
                 {"aim", point(pursues ? *chase.aim : bodies.position(sim::indexOf(chase.target)))},
                 {"timer", chase.timer},
                 {"arrivalRadius", pursues ? Value(bodies.pursuit[index].arrivalDistance) : Value()}});
}

Value walkBackOf(const sim::World& world, EntityId entity) {
  const aggro::Graph& all = world.aggro().state().graph;
  const aggro::NodeIndex node = all.find(entity);
  return node != kNoIndex && all[node].walkBackCaptured ? point(toVec2(all[node].walkBack)) : Value();
}

Value entriesOf(const sim::World& world, EntityId entity) {
  Value::List entries;
  for (const aggro::Entry& entry : world.aggro().entriesOf(entity)) {
    entries.push_back(entryView(world, entity, entry));
  }
  return entries;
}

Value largestHolders(const sim::World& world, EntityId entity, const std::vector<EntityId>& holders) {
  std::vector<std::pair<std::int32_t, EntityId>> ranking;
  ranking.reserve(holders.size());
  for (const EntityId holder : holders)
    ranking.emplace_back(-entryOn(world, holder, entity)->total(), holder);
  Value::List views(std::min(ranking.size(), kMostHolders));
  std::partial_sort(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(views.size()),
                    ranking.end());
  for (std::size_t i = 0; i < views.size(); ++i) {
    views[i] = entryView(world, ranking[i].second, *entryOn(world, ranking[i].second, entity));
  }
  return views;
}

/// The keyframes already hold where everyone was, so a trail costs no recording and is there after a seek.
Value trailOf(const scenario::Simulation& run, EntityId entity) {
  std::vector<Vec2> newestFirst{run.world().entities().bodies.position(sim::indexOf(entity))};
  std::int32_t step = run.currentStep();
  for (std::size_t i = 0; i < kTrailPoints; ++i) {
    const sim::Keyframe* keyframe = run.keyframes().latestAt(step - 1);
    if (keyframe == nullptr || !keyframe->world.entities.exists(entity)) break;
    const Vec2 position = keyframe->world.entities.bodies.position(sim::indexOf(entity));
    if (position != newestFirst.back()) newestFirst.push_back(position);
    step = keyframe->world.step;
  }
  Value::List trail(newestFirst.size());
  std::transform(newestFirst.rbegin(), newestFirst.rend(), trail.begin(), point);
  return trail;
}

std::int64_t hhmmOf(Ticks time) {
  return time % kTicksPerDay / kTicksPerHour * 100 + time % kTicksPerHour / kTicksPerMinute;
}

Value timelineOf(const sim::World& world, const sim::EntityRecord& record, sim::EntityIndex index) {
  const std::uint32_t row = world.entities().life[index].timeline;
  if (row == kNoIndex) return {};
  const sim::Timeline& timeline = world.catalog().timelines[row];
  Value::List schedules;
  for (const sim::Timeline::Span& span : timeline.spans) {
    if (schedules.size() <= span.schedule) schedules.resize(span.schedule + 1);
    Value& schedule = schedules[span.schedule];
    if (schedule.isNull()) {
      schedule = object({{"start", hhmmOf(span.start)},
                         {"end", hhmmOf(span.end)},
                         {"site", world.catalog().sites[span.site].id},
                         {"days", Value::List()},
                         {"current", false}});
    }
    const auto day = static_cast<sim::Weekday>(span.start / kTicksPerDay);
    schedule.find("days")->as<Value::List>()->emplace_back(sim::enumName(day));
    const Ticks sinceStart = (world.now() + kTicksPerWeek - span.start) % kTicksPerWeek;
    if (sinceStart < span.end - span.start) *schedule.find("current") = true;
  }
  std::erase(schedules, Value());
  return object({{"id", timeline.id},
                 {"site", textOrNull(record.site.value_or(""))},
                 {"schedules", std::move(schedules)}});
}

}  // namespace

Value details(const scenario::Simulation& run, EntityId entity) {
  const sim::World& world = run.world();
  const std::optional<sim::EntityRecord> record = world.GetEntity(entity);
  if (!record) return {};
  const sim::EntityIndex index = sim::indexOf(entity);
  const sim::Entities& all = world.entities();
  const sim::Status& state = all.status[index];
  const std::vector<EntityId> holders = world.aggro().holdersOf(entity);

  Value view = named(world.roster(), entity);
  extend(view, {{"position", point(record->position)},
                {"facing", record->facing},
                {"speed", all.bodies.steering[index].speed},
                {"group", all.label(all.life[index].group)},
                {"action", sim::enumName(record->action)},
                {"level", sim::enumName(record->level)},
                {"state", sim::enumName(record->state)},
                {"tickEnabled", record->tickEnabled},
                {"possessed", record->possessed},
                {"stunned", world.isStunned(index)},
                {"emotion", isNone(record->emotion) ? Value() : Value(record->emotion)},
                {"autonomy", object({{"switchedOn", state.autonomy}, {"blocked", state.autonomyBlocked}})},
                {"chase", chaseOf(world, *record, index)},
                {"walkBack", walkBackOf(world, entity)},
                {"entries", entriesOf(world, entity)},
                {"holders", largestHolders(world, entity, holders)},
                {"holderCount", holders.size()},
                {"trail", trailOf(run, entity)},
                {"timeline", timelineOf(world, *record, index)}});
  return view;
}

}  // namespace aggroscope::inspect
