#include <algorithm>

#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::size_t kMaxHolders = 100;
constexpr std::size_t kTrailPoints = 16;

struct AutonomyView {
  bool switchedOn = false;
  bool blocked = false;
};

sim::Type describe(sim::Tag<AutonomyView> /*tag*/) {
  using A = AutonomyView;
  return sim::record<A>("AutonomyView", {{&A::switchedOn, "switchedOn"}, {&A::blocked, "blocked"}});
}

struct ChaseView {
  Named target;
  Vec2 aim;
  std::int32_t timer = 0;
  std::optional<double> arrivalRadius;
};

sim::Type describe(sim::Tag<ChaseView> /*tag*/) {
  using C = ChaseView;
  return sim::record<C>("ChaseView", {{&C::target, "target"},
                                      {&C::aim, "aim"},
                                      {&C::timer, "timer"},
                                      {&C::arrivalRadius, "arrivalRadius",
                                       "The radius of the ring round the target. It is null for `Follow`."}});
}

struct ScheduleView {
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::string site;
  std::vector<std::string_view> days;
  bool current = false;
};

sim::Type describe(sim::Tag<ScheduleView> /*tag*/) {
  using S = ScheduleView;
  return sim::record<S>("ScheduleView", {{&S::start, "start", "HHMM"},
                                         {&S::end, "end", "HHMM"},
                                         {&S::site, "site"},
                                         {&S::days, "days"},
                                         {&S::current, "current"}});
}

struct TimelineView {
  std::string id;
  std::string site;
  std::vector<ScheduleView> schedules;
};

sim::Type describe(sim::Tag<TimelineView> /*tag*/) {
  using T = TimelineView;
  return sim::record<T>("TimelineView",
                        {{&T::id, "id"}, sim::orNull(&T::site, "site"), {&T::schedules, "schedules"}});
}

struct Details {
  Named entity;
  Vec2 position;
  double facing = 0;
  double speed = 0;
  std::string group;
  sim::Action action{};
  pseudo::Level level{};
  pseudo::EntityState state{};
  bool tickEnabled = false;
  bool possessed = false;
  bool stunned = false;
  std::string emotion;
  AutonomyView autonomy;
  std::optional<ChaseView> chase;
  std::optional<Vec2> walkBack;
  std::vector<EntryView> entries;
  std::vector<EntryView> holders;
  std::int64_t holderCount = 0;
  std::vector<Vec2> trail;
  std::optional<TimelineView> timeline;
  Value components;
};

sim::Type describe(sim::Tag<Details> /*tag*/) {
  using D = Details;
  return sim::record<D>(
      "Details", {{&D::entity, ""},
                  {&D::position, "position"},
                  {&D::facing, "facing"},
                  {&D::speed, "speed"},
                  {&D::group, "group"},
                  {&D::action, "action"},
                  {&D::level, "level"},
                  {&D::state, "state"},
                  {&D::tickEnabled, "tickEnabled"},
                  {&D::possessed, "possessed"},
                  {&D::stunned, "stunned"},
                  sim::orNull(&D::emotion, "emotion"),
                  {&D::autonomy, "autonomy"},
                  {&D::chase, "chase"},
                  {&D::walkBack, "walkBack"},
                  {&D::entries, "entries", "Its own entries, in order of creation."},
                  {&D::holders, "holders", "The 100 largest entries aimed at it, out of `holderCount`."},
                  {&D::holderCount, "holderCount"},
                  {&D::trail, "trail", "Where it has lately been, oldest first."},
                  {&D::timeline, "timeline"},
                  sim::holding(&D::components, "components", sim::builtInStateType(true),
                               "Those that it has, by name.")});
}

std::optional<ChaseView> chaseOf(const sim::World& world, const sim::EntityRecord& record,
                                 sim::EntityIndex index) {
  if (!record.chase) return std::nullopt;
  const motion::Bodies& bodies = world.entities().bodies;
  const sim::ChaseRecord& chase = *record.chase;
  ChaseView view{.target = named(world.roster(), chase.target),
                 .aim = chase.aim ? *chase.aim : bodies.position(sim::indexOf(chase.target)),
                 .timer = chase.timer};
  if (chase.aim) view.arrivalRadius = bodies.pursuit[index].arrivalDistance;
  return view;
}

std::optional<Vec2> walkBackOf(const sim::World& world, EntityId entity) {
  const std::optional<Vec3> point = world.aggro().walkBackOf(entity);
  return point ? std::optional(toVec2(*point)) : std::nullopt;
}

std::vector<EntryView> entriesOf(const sim::World& world, EntityId entity) {
  std::vector<EntryView> entries;
  for (const aggro::Entry& entry : world.aggro().entriesOf(entity)) {
    entries.push_back(entryView(world, entity, entry));
  }
  return entries;
}

std::vector<EntryView> largestHolders(const sim::World& world, EntityId entity,
                                      const std::vector<EntityId>& holders) {
  std::vector<std::pair<std::int32_t, EntityId>> ranking;
  ranking.reserve(holders.size());
  for (const EntityId holder : holders)
    ranking.emplace_back(-entryOn(world, holder, entity)->total(), holder);
  std::vector<EntryView> views(std::min(ranking.size(), kMaxHolders));
  std::partial_sort(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(views.size()),
                    ranking.end());
  for (std::size_t i = 0; i < views.size(); ++i) {
    views[i] = entryView(world, ranking[i].second, *entryOn(world, ranking[i].second, entity));
  }
  return views;
}

/// The keyframes already hold where everyone was, so a trail costs no recording and is there after a seek.
std::vector<Vec2> trailOf(const scenario::Simulation& run, EntityId entity) {
  std::vector<Vec2> newestFirst{run.world().entities().bodies.position(sim::indexOf(entity))};
  std::int32_t step = run.currentStep();
  for (std::size_t i = 0; i < kTrailPoints; ++i) {
    const sim::Keyframe* keyframe = run.keyframes().latestAt(step - 1);
    if (keyframe == nullptr || !keyframe->world.entities.exists(entity)) break;
    if (keyframe->world.step <= run.world().state().loadedAtStep) break;  // It is from before a `Load`.
    const Vec2 position = keyframe->world.entities.bodies.position(sim::indexOf(entity));
    if (position != newestFirst.back()) newestFirst.push_back(position);
    step = keyframe->world.step;
  }
  return {newestFirst.rbegin(), newestFirst.rend()};
}

std::int64_t hhmmOf(Ticks time) {
  return time % kTicksPerDay / kTicksPerHour * 100 + time % kTicksPerHour / kTicksPerMinute;
}

std::optional<TimelineView> timelineOf(const sim::World& world, const sim::EntityRecord& record,
                                       sim::EntityIndex index) {
  const std::uint32_t row = world.entities().character[index].timeline;
  if (row == kNoIndex) return std::nullopt;
  const sim::Timeline& timeline = world.tables().timelines[row];
  std::vector<ScheduleView> schedules;
  for (const sim::Timeline::Span& span : timeline.spans) {
    if (schedules.size() <= span.schedule) schedules.resize(span.schedule + 1);
    ScheduleView& schedule = schedules[span.schedule];
    if (schedule.days.empty()) {
      schedule = {hhmmOf(span.start), hhmmOf(span.end), world.tables().sites[span.site].id};
    }
    schedule.days.push_back(sim::enumName(static_cast<sim::Weekday>(span.start / kTicksPerDay)));
    const Ticks sinceStart = (world.now() + kTicksPerWeek - span.start) % kTicksPerWeek;
    if (sinceStart < span.end - span.start) schedule.current = true;
  }
  std::erase_if(schedules, [](const ScheduleView& schedule) { return schedule.days.empty(); });
  std::erase_if(schedules, [](const ScheduleView& schedule) { return schedule.days.empty(); });
  return TimelineView{timeline.id, record.site.value_or(""), std::move(schedules)};
}

}  // namespace

Value details(const scenario::Simulation& run, EntityId entity) {
  const sim::World& world = run.world();
  const std::optional<sim::EntityRecord> record = world.GetEntity(entity);
  if (!record) return {};
  const sim::EntityIndex index = sim::indexOf(entity);
  const sim::Entities& all = world.entities();
  const sim::StatusComponent& state = all.status[index];
  const std::vector<EntityId> holders = world.aggro().holdersOf(entity);

  return sim::toView(Details{.entity = named(world.roster(), entity),
                             .position = record->position,
                             .facing = record->facing,
                             .speed = all.bodies.steering[index].speed,
                             .group = std::string(all.label(all.character[index].group)),
                             .action = record->action,
                             .level = record->level,
                             .state = record->state,
                             .tickEnabled = record->tickEnabled,
                             .possessed = record->possessed,
                             .stunned = world.isStunned(index),
                             .emotion = isNone(record->emotion) ? "" : record->emotion,
                             .autonomy = {state.autonomy, state.autonomyBlocked},
                             .chase = chaseOf(world, *record, index),
                             .walkBack = walkBackOf(world, entity),
                             .entries = entriesOf(world, entity),
                             .holders = largestHolders(world, entity, holders),
                             .holderCount = std::ssize(holders),
                             .trail = trailOf(run, entity),
                             .timeline = timelineOf(world, *record, index),
                             .components = stateView(world, all.extras, entity)});
}

}  // namespace aggroscope::inspect
