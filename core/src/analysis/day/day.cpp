#include "aggroscope/analysis/day.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "chart.hpp"
#include "story.hpp"

namespace aggroscope::analysis {
namespace {

constexpr std::size_t kMaxDayWarnings = 10;

/// The scenario without all that it does to save work.
scenario::Scenario withoutSavings(scenario::Scenario scenario) {
  scenario.setup.simulation.focus.clear();
  for (sim::EntitySpec& spec : scenario.setup.entities) {
    spec.level = pseudo::Level::SLOD0;
    spec.state = pseudo::EntityState::Simulate;
    spec.tickEnabled = true;
  }
  std::erase_if(scenario.calls, [](const scenario::Call& call) {
    return call.name == "SetSimulationLevel" || call.name == "SetEntityState" ||
           call.name == "SetTickEnabled";
  });
  return scenario;
}

/// Undoes what a mod, a save or a spawn has done to save work, before anybody ticks.
void wakeEveryone(sim::World& world) {
  for (sim::EntityIndex index = 0; index < world.entities().size(); ++index) {
    const sim::StatusComponent status = world.entities().status[index];
    if (status.level != pseudo::Level::SLOD0)
      world.SetSimulationLevel(sim::idAt(index), pseudo::Level::SLOD0);
    if (status.parked) world.SetEntityState(sim::idAt(index), pseudo::EntityState::Simulate);
    if (!status.tickEnabled) world.SetTickEnabled(sim::idAt(index), true);
  }
}

/// One of the two runs, with its story and its count of ticks.
class DayRun {
 public:
  DayRun(scenario::Scenario scenario, const CompareOptions& options, bool isFull)
      : run_(std::move(scenario),
             {.scripts = options.scripts,
              .onEvent = [this](const sim::World& world, sim::EventId id) { story.read(world, id); },
              .extend =
                  [this, isFull, more = options.extend](sim::World& world) {
                    if (more) more(world);
                    if (isFull) world.loop().add(sim::Phase::Levels, [&world] { wakeEveryone(world); });
                    world.loop().add(sim::Phase::Main, [this, &world] { countTicks(world); });
                  }}) {
    story.noteSitesReached(world());
  }
  DayRun(const DayRun&) = delete;
  DayRun& operator=(const DayRun&) = delete;

  void step() {
    run_.step();
    story.noteSitesReached(world());
  }

  [[nodiscard]] Verdict verdict() const { return judge(run_); }
  [[nodiscard]] const sim::World& world() const { return run_.world(); }

  Story story;
  std::int64_t ticks = 0;
  std::vector<std::int32_t> recentTicks;  ///< By entity, since it was last cleared.

 private:
  void countTicks(const sim::World& world) {
    const sim::Entities& entities = world.entities();
    recentTicks.resize(entities.size());
    for (sim::EntityIndex index = 0; index < entities.size(); ++index) {
      // A tick spends all the steps that were outstanding (P2).
      const sim::StatusComponent& status = entities.status[index];
      if (!status.enabled() || status.outstandingSteps > 0 || !world.exists(sim::idAt(index))) continue;
      ++ticks;
      ++recentTicks[index];
    }
  }

  scenario::Simulation run_;
};

}  // namespace

FullComparison compareAgainstFull(const scenario::Scenario& scenario, const CompareOptions& options,
                                  std::int32_t columns) {
  FullComparison comparison{.steps = lastStep(scenario)};
  DayRun cheap(scenario, options, false);
  DayRun full(withoutSavings(scenario), options, true);
  DayCharter charter(scenario.setup);
  const std::int32_t stepsPerColumn = (comparison.steps - 1) / std::max(columns, 1) + 1;
  for (std::int32_t step = 1; step <= comparison.steps; ++step) {
    cheap.step();
    full.step();
    if (columns > 0 && (step % stepsPerColumn == 0 || step == comparison.steps))
      charter.addColumn(cheap.world(), std::exchange(cheap.recentTicks, {}));
    if (options.onProgress) options.onProgress(step, comparison.steps);
  }
  comparison.ticks = {full.ticks, cheap.ticks};
  if (full.ticks > 0)
    comparison.saved = 1 - static_cast<double>(cheap.ticks) / static_cast<double>(full.ticks);
  comparison.differences = cheap.story.differencesFrom(full.story);
  // A mod that did not load changes nothing, which must not pass for a mod that is harmless.
  for (const JudgedWarning& warning : cheap.verdict().warnings) {
    if (!warning.allowed && comparison.warnings.size() < kMaxDayWarnings)
      comparison.warnings.push_back(concat(warning.code, ": ", headlineOf(warning)));
  }
  if (columns > 0) comparison.day = charter.chart();
  return comparison;
}

sim::Type describe(sim::Tag<StoryDifference::Kind> /*tag*/) {
  using K = StoryDifference::Kind;
  return sim::enumeration<K>(
      "StoryKind",
      {{K::Schedule, "schedule"}, {K::Message, "message"}, {K::Arrival, "arrival"}, {K::Place, "place"}});
}

sim::Type describe(sim::Tag<StoryDifference::Change> /*tag*/) {
  using C = StoryDifference::Change;
  return sim::enumeration<C>(
      "StoryChange", {{C::Missing, "missing"}, {C::Extra, "extra"}, {C::Late, "late"}, {C::Early, "early"}});
}

sim::Type describe(sim::Tag<StoryDifference> /*tag*/) {
  using D = StoryDifference;
  return sim::record<D>(
      "StoryDifference",
      {{&D::kind, "kind"},
       {&D::change, "change", "In the cheap run."},
       {&D::count, "count"},
       {&D::of, "of", "How many of that kind the full run has."},
       {&D::people, "people", "How many it happens to."},
       {&D::entities, "entities", "The first ten of them, the worst first."},
       {&D::step, "step", "Of the worst case, in the cheap run unless it is missing there."},
       {&D::stepsOff, "stepsOff", "By how much that is late or early."},
       {&D::summary, "summary", "The counts, in words."},
       {&D::worst, "worst", "The worst case, in words."}});
}

sim::Type describe(sim::Tag<EntityTicks> /*tag*/) {
  return sim::record<EntityTicks>("EntityTicks",
                                  {{&EntityTicks::full, "full"}, {&EntityTicks::cheap, "cheap"}});
}

sim::Type describe(sim::Tag<DayBand> /*tag*/) {
  return sim::record<DayBand>(
      "DayBand", {{&DayBand::column, "column"},
                  {&DayBand::site, "site", "Its index in `sites`, or null for anywhere else."},
                  {&DayBand::people, "people"},
                  {&DayBand::idle, "idle", "The share of their steps in which they did not tick."}});
}

sim::Type describe(sim::Tag<DayRow> /*tag*/) {
  return sim::record<DayRow>("DayRow", {{&DayRow::name, "name", "Of a person or a crowd."},
                                        {&DayRow::people, "people"},
                                        {&DayRow::bands, "bands", "In order of column, then of site."}});
}

sim::Type describe(sim::Tag<DayColumn> /*tag*/) {
  return sim::record<DayColumn>("DayColumn",
                                {{&DayColumn::step, "step", "Its last one, at which the places are taken."},
                                 {&DayColumn::time, "time"}});
}

sim::Type describe(sim::Tag<DayChart> /*tag*/) {
  return sim::record<DayChart>(
      "DayChart", {{&DayChart::sites, "sites"}, {&DayChart::columns, "columns"}, {&DayChart::rows, "rows"}});
}

sim::Type describe(sim::Tag<FullComparison> /*tag*/) {
  using C = FullComparison;
  return sim::record<C>("FullComparison",
                        {{&C::steps, "steps"},
                         {&C::ticks, "ticks", "How often an entity ticked, summed over all entities."},
                         {&C::saved, "saved", "The share of the full run's ticks."},
                         {&C::differences, "differences", "What is missing comes first."},
                         {&C::warnings, "warnings", "The cheap run's first ten that are not allowed."},
                         {&C::day, "day", "Of the cheap run. Null unless `columns` were asked for."}});
}

}  // namespace aggroscope::analysis
