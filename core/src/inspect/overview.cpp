#include <algorithm>

#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {

Value status(const scenario::Simulation& run) {
  using Outcome = scenario::CallResult::Outcome;
  std::size_t passed = 0;
  std::size_t failed = 0;
  for (const scenario::CallResult& result : run.results()) {
    passed += result.outcome == Outcome::Passed ? 1 : 0;
    failed += result.outcome == Outcome::Failed || result.outcome == Outcome::Error ? 1 : 0;
  }
  const sim::World& world = run.world();
  return object({{"step", run.currentStep()},
                 {"steps", scenario::lastStep(run.scenario())},
                 {"horizon", run.furthest().step},
                 {"clock", object({{"day", world.now() / kTicksPerDay},
                                   {"weekday", scenario::weekdayOf(world.now())},
                                   {"time", scenario::timeOfDayOf(world.now())}})},
                 {"revision", run.revision()},
                 {"events", world.log().endId()},
                 {"warnings", world.warnings().size()},
                 {"passed", passed},
                 {"failed", failed}});
}

Value names(const sim::World& world) {
  Value::List byId{""};
  for (sim::EntityIndex index = 0; index < world.entities().size(); ++index) {
    byId.emplace_back(world.roster().label(sim::idAt(index)));
  }
  return byId;
}

Value sites(const sim::World& world) {
  Value::List all;
  for (const sim::Site& site : world.catalog().sites.rows()) {
    all.push_back(object({{"name", site.id}, {"position", point(site.position)}}));
  }
  return all;
}

Value data(const sim::World& world) {
  return sim::toPlain(object({{"settings", sim::encode(world.aggro().GetSetting())},
                              {"simulation", sim::encode(world.simulationSettings())},
                              {"aggroRows", sim::encode(world.aggro().reasons().rows())}}));
}

Value entities(const sim::World& world, std::string_view partOfName, Range range) {
  const sim::Roster& roster = world.roster();
  std::vector<EntityId> found = world.entities().living();
  std::erase_if(found,
                [&](EntityId id) { return !containsIgnoringCase(roster.nameOf(id), trim(partOfName)); });
  return page(found.size(), range, [&](std::size_t i) {
    const sim::EntityIndex index = sim::indexOf(found[i]);
    const sim::Status& state = world.entities().status[index];
    const aggro::Entry* top = aggro::topOf(world.aggro().entriesOf(found[i]));
    Value row = named(roster, found[i]);
    extend(row, {{"action", sim::enumName(world.actionOf(index))},
                 {"level", sim::enumName(state.level)},
                 {"state", sim::enumName(state.state())},
                 {"topTarget", top != nullptr ? Value(roster.label(top->target)) : Value()},
                 {"topTotal", top != nullptr ? top->total() : 0}});
    return row;
  });
}

Value overrides(const sim::World& world) {
  Value::List inForce;
  if (world.scripts() == nullptr) return inForce;
  for (const sim::OverrideSource& source : world.scripts()->overrides()) {
    inForce.push_back(object({{"function", source.call->name},
                              {"form", source.form},
                              {"file", source.file},
                              {"line", source.line},
                              {"calls", world.state().overrides[source.call->index].timesCalled}}));
  }
  return inForce;
}

}  // namespace aggroscope::inspect
