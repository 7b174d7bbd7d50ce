#include "support/random_scenario.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {
namespace {

constexpr std::string_view kTables = R"({"tables": {
  "Aggro": [{"Id": "Shoved", "OnArrivedInteractionId": "Shove", "OnArrivedScriptIdList": ["HitBack"], "OnArrivedHowlingId": "Noise"}],
  "Interaction": [{"Id": "Shove", "HitReactionSteps": 20}],
  "Howling": [{"Id": "Noise", "Radius": 400, "ScriptId": "Witness"}],
  "Script": [
    {"Id": "HitBack", "Scripts": [{"Executes": [{"BaseObject": "Target", "Command": "AddAggro", "S1": "AttackedByOther", "F1": 9}]}]},
    {"Id": "Witness", "Scripts": [{"Executes": [{"Command": "AddAggro", "S1": "CallToEat", "F1": 3, "Prob": 0.5}]}]}]}})";

scenario::Call randomCall(Dice& dice, int entities) {
  const std::string self = concat('P', dice.between(1, entities));
  const std::string other = concat('P', dice.between(1, entities));
  const char* reason = dice.pick({"Shoved", "AttackedByOther", "ItemStolen", "Threatened"});
  switch (dice.between(0, 15)) {
    case 0:
      return {.name = "PlayHitReaction", .args = {self, dice.between(1, 90)}};
    case 1:
      return {.name = "WalkTo", .args = {self, Value::List{dice.between(0, 3000), dice.between(0, 3000)}}};
    case 2:
      return {.name = "SetPossessed", .args = {self, dice.oneIn(2)}};
    case 3:
      return {.name = "SetTickEnabled", .args = {self, !dice.oneIn(3)}};
    case 4:
      return {.name = "DecreaseAggroByReason", .args = {self, reason, dice.between(1, 9)}};
    case 5:
      return {.name = "ClearAggroTargetingMe", .args = {self, reason}};
    default:
      return {.name = "AddAggro", .args = {self, other, dice.between(1, 20), reason}};
  }
}

void putInOrder(std::vector<scenario::Call>& calls) {
  std::stable_sort(calls.begin(), calls.end(), [](const auto& a, const auto& b) { return a.step < b.step; });
  for (std::size_t i = 0; i < calls.size(); ++i) calls[i].index = i;
}

}  // namespace

scenario::Scenario randomScenario(int seed, int entities, int calls, std::int32_t steps) {
  scenario::Scenario scenario = scenario::parseScenario(kTables).valueOrThrow();
  scenario.steps = steps;
  scenario.setup.seed = seed;
  scenario.setup.entities = {{.name = "P", .position = {1500, 1500}, .count = entities, .spread = 1500}};
  Dice dice(seed);
  for (int i = 0; i < calls; ++i) {
    scenario.calls.push_back(randomCall(dice, entities));
    scenario.calls.back().step = dice.between(0, steps - 1);
  }
  putInOrder(scenario.calls);
  return scenario;
}

scenario::Scenario withPlantedFault(scenario::Scenario scenario) {
  const std::int32_t end = scenario.steps;
  scenario.calls.push_back({end / 2, "AddAggro", {"P3", "P5", 290, "Aggro_Police_Arrest"}});
  scenario.calls.push_back({end * 3 / 4, "AddAggro", {"P3", "P7", 100, "Aggro_Police_Arrest"}});
  scenario.calls.push_back({end, "GetTopTarget", {"P3"}, Value("P7")});
  putInOrder(scenario.calls);
  return scenario;
}

}  // namespace aggroscope::test
