#include <algorithm>

#include "../decoding.hpp"
#include "../mods/paths.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/detail/roster.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

/// Whether the scenario's text shows every name that an entity will have. It does not if Lua or a save may
/// bring more entities, or if an entity could not be read.
bool namesAreAllKnown(const Scenario& scenario, const Problems& problems) {
  const auto isLua = [](const File& file) { return foldCase(file.path).ends_with(".lua"); };
  const auto runsLua = [](const Call& call) { return call.name == "RunLua"; };
  const auto hidesNames = [](const Problem& problem) {
    const std::string path = foldCase(problem.path);
    return problem.isError() && (path == "entities" || path.ends_with(".name") || path.ends_with(".count") ||
                                 (path.starts_with("entities") && path.ends_with(']')));
  };
  return scenario.saves.empty() && std::none_of(scenario.files.begin(), scenario.files.end(), isLua) &&
         std::none_of(scenario.calls.begin(), scenario.calls.end(), runsLua) &&
         std::none_of(problems.begin(), problems.end(), hidesNames);
}

/// The names of all the entities that the scenario spawns, or nothing if they pass the limit.
std::optional<sim::Roster> rosterOf(const Scenario& scenario) {
  sim::Roster roster;
  std::int64_t made = 0;
  const auto add = [&](const sim::EntitySpec& spec) {
    if (made + spec.headcount() > limits::kEntities) return false;
    for (std::int32_t i = 0; i < spec.headcount(); ++i)
      roster.assign(static_cast<EntityId>(++made), spec.nameOf(i));
    return true;
  };
  const auto addSpawned = [&](const Call& call) {
    if (call.name != "Spawn" || call.args.empty()) return true;
    sim::EntitySpec spec;
    sim::Decoder().read(call.args.front(), spec);
    return add(spec);
  };
  if (std::all_of(scenario.setup.entities.begin(), scenario.setup.entities.end(), add) &&
      std::all_of(scenario.calls.begin(), scenario.calls.end(), addSpawned)) {
    return roster;
  }
  return std::nullopt;
}

}  // namespace

void checkEntityNames(const Scenario& scenario, Problems& problems) {
  if (scenario.calls.empty() || !namesAreAllKnown(scenario, problems)) return;
  const std::optional<sim::Roster> roster = rosterOf(scenario);
  if (!roster) return;

  sim::Decoder decoder;
  decoder.roster = &*roster;
  const sim::Decoder::PathScope calls(decoder, "calls");
  for (const Call& call : scenario.calls) {
    const sim::Call* known = sim::findCall(call.name);
    const sim::Decoder::PathScope place(decoder, call.index);
    const sim::Decoder::PathScope args(decoder, "args");
    for (std::size_t i = 0; known != nullptr && i < std::min(call.args.size(), known->parameters.size());
         ++i) {
      const auto* name = call.args[i].as<std::string>();
      if (name == nullptr || known->parameters[i].type->kind != sim::Kind::Entity ||
          trim(*name).ends_with('*') || (call.isTrigger() && trim(*name).starts_with('$')))
        continue;
      const sim::Decoder::PathScope argument(decoder, i);
      EntityId id{};
      decoder.read(call.args[i], id);
    }
    if (decoder.problems().size() >= kMaxProblems) break;
  }
  append(problems, problemsOf(decoder));
}

}  // namespace aggroscope::scenario
