#include "settings.hpp"

#include <algorithm>

#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::analysis {
namespace {

template <class Settings>
void addChanges(const Settings& settings, std::int32_t step, std::vector<ChangedSetting>& changes) {
  const Value differences = sim::toPlain(sim::encode(settings, sim::Defaults::Omit));
  for (const Value::Member& member : *differences.as<Value::Object>()) {
    const sim::Field* field = sim::typeOf<Settings>().findField(member.key);
    const auto isIt = [&](const ChangedSetting& known) { return known.field == field; };
    if (std::none_of(changes.begin(), changes.end(), isIt)) changes.push_back({field, member.value, step});
  }
}

/// The default settings, as a `SetSetting` call would leave them.
template <class Settings>
Settings defaultsAfter(const scenario::Call& call) {
  Settings settings;
  if (const auto* name = call.args.at(0).as<std::string>())
    sim::Decoder().read(Value::Object{{*name, call.args.at(1)}}, settings);
  return settings;
}

}  // namespace

std::vector<ChangedSetting> changedSettings(const scenario::Simulation& run) {
  std::vector<ChangedSetting> changes;
  addChanges(run.scenario().setup.settings, 0, changes);
  addChanges(run.scenario().setup.simulation, 0, changes);
  for (std::size_t i = 0; i < run.results().size(); ++i) {
    const scenario::Call& call = run.scenario().calls[i];
    if (call.name != "SetSetting" || run.results()[i].outcome == scenario::CallResult::Outcome::Error)
      continue;
    addChanges(defaultsAfter<aggro::Settings>(call), call.step, changes);
    addChanges(defaultsAfter<sim::SimulationSettings>(call), call.step, changes);
  }
  addChanges(run.world().aggro().GetSetting(), run.currentStep(), changes);
  addChanges(run.world().simulationSettings(), run.currentStep(), changes);
  return changes;
}

}  // namespace aggroscope::analysis
