// The world calls that change the settings and the clock.
#include "../calls/argument_checks.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/base/limits.hpp"
#include "aggroscope/sim/decoder.hpp"
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::sim {
namespace {

/// Returns false if the record has no such setting.
template <class Settings>
bool change(Settings& settings, std::string_view name, const Value& value, const Roster& roster) {
  const Field* field = typeOf<Settings>().findField(name);
  if (field == nullptr) return false;
  Decoder decoder;
  decoder.roster = &roster;
  const Decoder::Place place(decoder, field->name);
  decoder.read(*field->type, value, field->in(&settings), field->rules);
  decoder.check();
  return true;
}

std::string complainOfSetting(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Type* type : {&typeOf<aggro::Settings>(), &typeOf<SimulationSettings>()}) {
    for (const Field& field : type->fields) names.push_back(field.name);
  }
  return concat("There is no setting ", quote(name), ".", didYouMean(name, names));
}

}  // namespace

void checkSetting(std::span<const Value> arguments, Decoder& decoder) {
  std::string name;
  decoder.read(arguments[0], name, {.names = "Setting"});
  const Field* field = typeOf<aggro::Settings>().findField(name);
  if (field == nullptr) field = typeOf<SimulationSettings>().findField(name);
  const Decoder::Place place(decoder, std::size_t{field == nullptr ? 0U : 1U});
  if (field == nullptr) return decoder.fail(complainOfSetting(name));
  decoder.read(*field->type, arguments[1], field->type->create().get(), field->rules);
}

SimulationSettings World::simulationSettings() const { return {pseudo_.settings(), state_.focus}; }

EntityId World::focus() const {
  const EntityId entity = state_.focus.empty() ? EntityId::Invalid : roster().find(state_.focus);
  return exists(entity) ? entity : EntityId::Invalid;
}

void World::SetSetting(std::string_view name, const Value& value) {
  if (aggro::Settings settings = aggro_.GetSetting(); change(settings, name, value, roster())) {
    aggro_.setSettings(std::move(settings));
    const std::int32_t cooldown = aggroBridge_->repathSteps();
    for (motion::PursuitComponent& pursuit : state_.entities.bodies.pursuit)
      pursuit.chase.cooldown = cooldown;
    return;
  }
  SimulationSettings settings = simulationSettings();
  if (!change(settings, name, value, roster())) throw Error(complainOfSetting(name));
  if (settings.focus != state_.focus && !settings.focus.empty()) {
    Decoder decoder;
    decoder.roster = &roster();
    EntityId focus = EntityId::Invalid;
    decoder.read(Value(settings.focus), focus);
    decoder.check();
    settings.focus = roster().nameOf(focus);
  }
  pseudo_.setSettings(settings);
  state_.focus = std::move(settings.focus);
}

void World::SkipTime(double gameMinutes) {
  if (!(gameMinutes >= 0 && gameMinutes <= limits::kSkipMinutes)) {
    throw Error(concat("SkipTime takes from 0 to the limit of ", limits::kSkipMinutes, " minutes (7 days)."));
  }
  const Ticks skip = roundAmount(gameMinutes * kStepsPerGameMinute) * kTicksPerSecond;
  checkClock(skip);
  state_.clock += skip;
}

}  // namespace aggroscope::sim
