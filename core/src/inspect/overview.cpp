#include <array>

#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/plain.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

struct DataView {
  Value settings;
  Value simulation;
  Value aggroRows;
  Value resources;
};

sim::Type describe(sim::Tag<DataView> /*tag*/) {
  using D = DataView;
  return sim::record<D>("DataInForce", {sim::holding(&D::settings, "settings", "JsonObject"),
                                        sim::holding(&D::simulation, "simulation", "JsonObject"),
                                        sim::holding(&D::aggroRows, "aggroRows", "JsonObject[]"),
                                        sim::holding(&D::resources, "resources", sim::builtInStateType(false),
                                                     "World-wide state that is not at its default.")});
}

struct EntityRow {
  Named entity;
  sim::Action action{};
  pseudo::Level level{};
  pseudo::EntityState state{};
  std::string topTarget;
  std::int32_t topTotal = 0;
};

sim::Type describe(sim::Tag<EntityRow> /*tag*/) {
  using R = EntityRow;
  return sim::record<R>("EntityRow", {{&R::entity, ""},
                                      {&R::action, "action"},
                                      {&R::level, "level"},
                                      {&R::state, "state"},
                                      sim::orNull(&R::topTarget, "topTarget"),
                                      {&R::topTotal, "topTotal"}});
}

struct OverrideView {
  std::string_view function;
  std::string_view form;
  std::string file;
  std::int32_t line = 0;
  std::int64_t calls = 0;
};

sim::Type describe(sim::Tag<OverrideView> /*tag*/) {
  using O = OverrideView;
  constexpr std::array<std::string_view, 3> kForms{"global", "chunk", "binding"};
  return sim::record<O>("OverrideView", {{&O::function, "function", "Without `Override_`."},
                                         sim::oneOf(&O::form, "form", "OverrideForm", kForms),
                                         {&O::file, "file"},
                                         {&O::line, "line"},
                                         {&O::calls, "calls"}});
}

}  // namespace

Value status(const scenario::Simulation& run) { return sim::toView(statusOf(run)); }

Value names(const sim::World& world) {
  Value::List byId{""};
  for (sim::EntityIndex index = 0; index < world.entities().size(); ++index) {
    byId.emplace_back(world.roster().label(sim::idAt(index)));
  }
  return byId;
}

Value sites(const sim::World& world) { return sim::toView(world.tables().sites.rows()); }

Value data(const sim::World& world) {
  return sim::toView(
      DataView{sim::encode(world.aggro().GetSetting()), sim::encode(world.simulationSettings()),
               sim::encode(world.aggro().reasons().rows()), stateView(world, world.state().resources)});
}

Value entities(const sim::World& world, std::string_view partOfName, Range range) {
  const sim::Roster& roster = world.roster();
  std::vector<EntityId> found = world.entities().living();
  std::erase_if(found,
                [&](EntityId id) { return !containsIgnoringCase(roster.nameOf(id), trim(partOfName)); });
  return sim::toView(page(found.size(), range, [&](std::size_t i) {
    const sim::EntityIndex index = sim::indexOf(found[i]);
    const sim::StatusComponent& state = world.entities().status[index];
    const aggro::Entry* top = aggro::topOf(world.aggro().entriesOf(found[i]));
    return EntityRow{.entity = named(roster, found[i]),
                     .action = world.actionOf(index),
                     .level = state.level,
                     .state = state.state(),
                     .topTarget = top != nullptr ? roster.label(top->target) : "",
                     .topTotal = top != nullptr ? top->total() : 0};
  }));
}

Value overrides(const sim::World& world) {
  if (world.scripts() == nullptr) return Value::List();
  std::vector<OverrideView> inForce;
  for (const sim::OverrideSource& source : world.scripts()->overrides()) {
    inForce.push_back({source.call->name, source.form, source.file, source.line, source.timesCalled});
  }
  return sim::toView(inForce);
}

}  // namespace aggroscope::inspect
