#include "support/random_scenario.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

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

constexpr std::string_view kWorld = R"({
  "entities": [{"name": "P1"}],
  "settings": {"AutoPickupInteractionBagId": "Pickup", "AutoPickupWorldSearchRadiusCm": 1500},
  "simulation": {"Focus": "P1", "SLOD1Distance": 700, "SLOD2Distance": 1400, "SpreadOutMax": 12, "TasksPerStep": 1},
  "plan": {
    "walls": [{"points": [[-100, -100], [3100, -100], [3100, 3100], [-100, 3100]], "closed": true},
              {"points": [[1500, -100], [1500, 600]]}, {"points": [[1500, 800], [1500, 2200]]}, {"points": [[1500, 2400], [1500, 3100]]},
              {"points": [[-100, 1500], [600, 1500]]}, {"points": [[800, 1500], [2200, 1500]]}, {"points": [[2400, 1500], [3100, 1500]]}],
    "doors": [{"name": "South", "points": [[1500, 600], [1500, 800]]}, {"name": "North", "points": [[1500, 2200], [1500, 2400]]},
              {"name": "West", "points": [[600, 1500], [800, 1500]]}, {"name": "East", "points": [[2200, 1500], [2400, 1500]]}],
    "giveUpSteps": 25},
  "sites": [{"name": "Home", "position": [500, 500]}, {"name": "Work", "position": [2500, 2500]}, {"name": "Cafe", "position": [500, 2500]}],
  "objects": [{"name": "Pan", "objectId": "Pan", "tags": ["Weapon"], "position": [900, 900]},
              {"name": "Purse", "objectId": "Purse", "position": [2000, 1000]}],
  "tables": {
    "Aggro": [{"Id": "Robbed", "AutoPickupId": "Arm", "OnArrivedScriptIdList": ["HitBack"]}],
    "AutoPickup": [{"Id": "Arm", "PickupTargetType": "ObjectTag", "S1": "Weapon"}],
    "Howling": [{"Id": "Cry", "bImmediate": true, "bCheckLineTrace": true, "FiltersInfo": {"FilterCircle": {"Radius": 1200}},
                 "EffectsInfo": {"HowlingEffectId": "Alarm"}}],
    "HowlingEffect": [{"Id": "Alarm", "Effects": [{"ScriptEffect": {"StartScriptId": "Witness"}}]}],
    "Script": [{"Id": "HitBack"}, {"Id": "Witness"}],
    "Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 801, "Site": "Home"}, {"StartTime": 801, "EndTime": 803, "Site": "Work"},
                                             {"StartTime": 804, "EndTime": 830, "Site": "Cafe"}]}]}})";

/// Lays the wanted parts of `kWorld` into a scenario's setup.
void addParts(sim::WorldSetup& setup, WorldParts parts, Dice& dice) {
  static const sim::WorldSetup world = scenario::parseScenario(kWorld).valueOrThrow().setup;
  setup.entities.front().speed = dice.pick({300, 600, 900});
  setup.entities.front().wander = dice.pick({0, 0, 300});
  if (parts.plan) {
    setup.plan = world.plan;
    setup.plan->dropUnreachable = dice.oneIn(3);
  }
  if (parts.objects) {
    setup.objects = world.objects;
    setup.settings = world.settings;
    setup.tables.autoPickup = world.tables.autoPickup;
    setup.tables.aggro.push_back(world.tables.aggro.front());
  }
  if (parts.howlings) {
    setup.tables.howling.push_back(world.tables.howling.front());
    setup.tables.howlingEffect = world.tables.howlingEffect;
  }
  if (parts.levels) {
    if (dice.oneIn(2)) setup.simulation = world.simulation;
    setup.simulation.spreadOutMax = world.simulation.spreadOutMax;
    setup.sites = world.sites;
    setup.tables.timeline = world.tables.timeline;
    if (!dice.oneIn(3)) setup.entities.front().timeline = "Day";
    setup.entities.front().messages = {{{8 * 60 + 2}, "P1"}};
  }
}

/// One call, or two of which the second comes later.
std::vector<scenario::Call> randomWorldCalls(Dice& dice, WorldParts parts, int entities, int number) {
  using Calls = std::vector<scenario::Call>;
  const std::string self = concat('P', dice.between(1, entities));
  const std::string other = concat('P', dice.between(1, entities));
  const Value point = Value::List{dice.between(0, 3000), dice.between(0, 3000)};
  const auto one = [](const char* name, Value::List args) {
    return Calls{{.name = name, .args = std::move(args)}};
  };
  const auto both = [](Calls first, const Calls& second) {
    first.push_back(second.front());
    return first;
  };
  std::vector<Calls> choices{one("Flee", {self, point, dice.between(300, 2000)}),
                             one("Teleport", {self, point})};
  if (self != other) choices.push_back(one("SetChase", {self, other}));
  for (int i = 0; parts.plan && i < 5; ++i) {
    const char* door = dice.pick({"South", "North", "West", "East"});
    choices.push_back(one("SetDoor", {door, dice.pick({"Open", "Closed", "Locked", "Locked"})}));
  }
  if (parts.objects) {
    choices.push_back(both(one("PickUp", {self, dice.pick({"Pan", "Purse"})}), one("PutDown", {self})));
    choices.push_back(one("AddAggro", {self, other, 40, "Robbed"}));
  }
  if (parts.howlings)
    choices.push_back(both(one("AddHowling", {self, "Cry"}), one("RemoveHowling", {self, "Cry"})));
  if (parts.levels) {
    choices.push_back(one("SetSimulationLevel", {self, dice.pick({"Invalid", "SLOD0", "SLOD2"})}));
    choices.push_back(both(one("SetEntityState", {self, "TimelineSimulateOnly"}),
                           one("SetEntityState", {self, "Simulate"})));
    choices.push_back(
        both(one("DisableB2TickForSLOD2Entities", {}), one("RestoreB2TickForDisabledEntities", {})));
  }
  if (parts.saves) choices.push_back(both(one("Save", {"slot"}), one("Load", {"slot"})));
  if (parts.skips) choices.push_back(one("SkipTime", {dice.pick({0.5, 1.0, 3.0})}));
  if (parts.spawns) {
    const Value spec = Value::Object{{"name", concat('N', number)}, {"position", point}};
    choices.push_back(dice.oneIn(2) ? one("Destroy", {self}) : one("Spawn", {spec}));
  }
  return dice.pick(choices);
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

scenario::Scenario randomWorld(int seed, WorldParts parts, int entities, int calls, std::int32_t steps) {
  scenario::Scenario scenario = randomScenario(seed, entities, calls / 2, steps);
  Dice dice(-1 - seed);
  addParts(scenario.setup, parts, dice);
  for (int i = 0; std::ssize(scenario.calls) < calls; ++i) {
    std::int32_t step = 0;
    for (scenario::Call& call : randomWorldCalls(dice, parts, entities, i)) {
      call.step = step = dice.between(step, steps - 1);
      scenario.calls.push_back(std::move(call));
    }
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
