// The world call `SetSetting`.
#include "../checks.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

/// Returns false if the record has no such setting.
template <class Settings>
bool change(Settings& settings, std::string_view name, const Value& value, const Roster& roster) {
  const Field* field = typeOf<Settings>().findField(name);
  if (field == nullptr) return false;
  Decoder decoder;
  decoder.roster = &roster;
  const Decoder::PathScope place(decoder, field->name);
  decoder.read(*field->type, value, field->in(&settings), field->rules);
  decoder.throwIfFailed();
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
  const Decoder::PathScope place(decoder, std::size_t{field == nullptr ? 0U : 1U});
  if (field == nullptr) return decoder.fail(complainOfSetting(name));
  decoder.read(*field->type, arguments[1], field->type->create().get(), field->rules);
}

void checkSpreadOutMax(World& world) {
  const std::int32_t steps = world.simulationSettings().spreadOutMax;
  if (steps == 60 || steps == 120 || steps == 180) return;
  world.warn({.code = "game-would-refuse",
              .text = concat("SpreadOutMax is ", steps, ", but the game has only 60, 120 and 180."),
              .subject = "SpreadOutMax"});
}

void World::SetSetting(std::string_view name, const Value& value) {
  if (aggro::Settings settings = aggro().GetSetting(); change(settings, name, value, roster())) {
    aggro().setSettings(std::move(settings));
    const std::int32_t cooldown = context_->aggroBridge->repathSteps();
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
    decoder.throwIfFailed();
    settings.focus = roster().nameOf(focus);
  }
  pseudo().setSettings(settings);
  state_.focus = std::move(settings.focus);
  checkSpreadOutMax(*this);
}

}  // namespace aggroscope::sim
