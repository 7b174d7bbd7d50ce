// The findings about what a scenario says, and what its pass relies on.
#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/analysis/shrink.hpp"
#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/plain.hpp"
#include "fixtures.hpp"

using namespace aggroscope;
using namespace aggroscope::test;

namespace {

/// Each finding on a line.
std::string slipsIn(scenario::Scenario scenario) {
  analysis::Findings findings;
  scenario::Simulation run(std::move(scenario), findings.watching({.scripts = lua::makeHost}));
  run.finish();
  std::string lines;
  for (const analysis::Finding& finding : findings.of(run))
    lines += concat(finding.code, ": ", finding.text, '\n');
  return lines;
}

std::string slipsOfFilter(std::string_view filter) {
  return slipsIn(trio(concat(R"("calls": [{"call": "CountEvents", "args": [)", filter, "]}]")));
}

std::string slipsOfSettings(std::string_view settings, std::string_view reason) {
  return slipsIn(trio(concat(settings, R"(, "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 5, ")",
                             reason, R"("]}])")));
}

}  // namespace

TEST_CASE("A conformance scenario that is named after a finding raises it") {
  int named = 0;
  for (const ScenarioFile& file : scenariosIn("tests/conformance/mods")) {
    if (!file.name.starts_with("finding-")) continue;
    CHECK_THAT(slipsIn(read(file.text)), ContainsSubstring(file.name.substr(8) + ": "));
    ++named;
  }
  CHECK(named >= 4);
}

TEST_CASE("A name that no table has is found wherever a row or a call gives it") {
  CHECK(
      slipsIn(trio(R"("tables": {
      "Aggro": [{"Id": "Envy", "OnArrivedInteractionId": "Attack", "OnArrivedScriptIdList": ["Calm", "Clam"]}],
      "Howling": [{"Id": "Cry", "ScriptId": "Join"}],
      "Script": [{"Id": "Calm", "Scripts": [{"Executes": [{"Command": "ClearAggro", "S1": "Target"},
                                                         {"Command": "AddAggro", "S1": "Envi"}]}]}]},
    "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 5, "Nope"], "expect": false},
              {"call": "HasAggroByReason", "args": ["Mina", "Enyv"], "expect": false}])")) ==
      R"(dangling-id: The Aggro row "Envy" names "Clam", but the Script table has no such row. Did you mean "Calm"?
dangling-id: The Script row "Calm" names "Envi", but the Aggro table has no such row. Did you mean "Envy"?
dangling-id: The Howling row "Cry" names "Join", but the Script table has no such row.
dangling-id: A call of HasAggroByReason names "Enyv", but the Aggro table has no such row. Did you mean "Envy"?
)");
}

TEST_CASE("A lookup that fails on composed against decomposed letters says so") {
  const auto slipOf = [](std::string_view row, std::string_view asked) {
    return slipsIn(
        trio(concat(R"("tables": {"Aggro": [{"Id": ")", row, R"(", "OnArrivedInteractionId": "Attack"}]},
        "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 5, ")",
                    asked, R"("]}])")));
  };
  CHECK_THAT(slipOf("col\\u00E8re", "Cole\\u0300re"),
             ContainsSubstring("are composed, and these are decomposed"));
  CHECK_THAT(slipOf("\\u1112\\u1161\\u11AB", "\\uD55C"),
             ContainsSubstring("are decomposed, and these are composed"));
  CHECK_THAT(slipOf("Vi\\u1EC7t", "Vie\\u0323\\u0302t"), ContainsSubstring("looks the same"));
  CHECK_THAT(slipOf("col\\u00E8re", "cole\\u0301re"), !ContainsSubstring("looks the same"));
  CHECK_THAT(failuresOf(play(R"({"entities": [{"name": "\uBBF8\uB098"}],
                                 "calls": [{"call": "Destroy", "args": ["\u1106\u1175\u1102\u1161"]}]})")),
             ContainsSubstring("looks the same"));
}

TEST_CASE("A filter is vacuous if no event could match it, and not if none happens to") {
  CHECK_THAT(slipsOfFilter(R"({"type": "ArrivalFired", "value": 5})"),
             ContainsSubstring(R"(has no "value")"));
  CHECK_THAT(slipsOfFilter(R"({"type": "ChaseEnded", "why": "Decay"})"),
             ContainsSubstring("never has the why"));
  CHECK_THAT(slipsOfFilter(R"({"reason": "ItemStoln"})"), ContainsSubstring(R"(Did you mean "ItemStolen"?)"));
  CHECK_THAT(slipsOfFilter(R"({"function": "AddAgro"})"), ContainsSubstring(R"(Did you mean "AddAggro"?)"));
  CHECK_THAT(slipsOfFilter(R"({"step": {"min": 9, "max": 3}})"), ContainsSubstring("no step"));
  CHECK(slipsOfFilter(R"({"type": "AggroRefused", "reason": "ItemStoln"})").empty());
  CHECK(slipsOfFilter(R"({"TYPE": "arrivalfired", "Howling": null, "step": 3, "interaction": "attack"})")
            .empty());
}

TEST_CASE("No event that really happens is held to be impossible") {
  for (const ScenarioFile& file : scenariosIn("tests/conformance")) {
    const scenario::Simulation run = play(file.text);
    const sim::World& world = run.world();
    std::string objections;
    for (sim::EventId id = world.log().firstId();
         id < std::min(world.log().endId(), world.log().firstId() + 300); ++id)
      objections +=
          analysis::whyNoEventMatches(sim::toPlain(sim::describeEvent(world, id), &world.roster()), world);
    CHECK(objections == "");
  }
}

TEST_CASE("A setting is inert only if nothing in the run can feel it") {
  const std::string leash = R"("settings": {"OriginLeashDistance": 300})";
  CHECK_THAT(slipsOfSettings(leash, "AttackedByOther"), ContainsSubstring("no reason in use is leashed"));
  CHECK(slipsOfSettings(leash, "ItemStolen").empty());
  CHECK_THAT(slipsOfSettings(R"("settings": {"OffsetDistance": 5})", "Threatened"),
             ContainsSubstring("OffsetDistance"));
  CHECK_THAT(slipsOfSettings(R"("simulation": {"SLOD1Distance": 5})", "Threatened"),
             ContainsSubstring("no Focus"));
  CHECK(slipsOfSettings(R"("simulation": {"SLOD1Distance": 5, "Focus": "Jun"})", "Threatened").empty());
  CHECK_THAT(slipsIn(trio(R"("calls": [{"step": 4, "call": "SetSetting", "args": ["maxaggro", 9]}])")),
             ContainsSubstring("Changing MaxAggro"));
}

TEST_CASE("A scenario shrinks to what shows its slip") {
  const analysis::Shrunk shrunk =
      analysis::shrink(read(textOf("tests/conformance/mods/finding-dangling-id.json")), {});
  CHECK(shrunk.kept == "the finding dangling-id");
  CHECK(shrunk.after.entities == 0);
  CHECK(shrunk.after.rows == 2);  // The row that it suggests is part of what it says.
}

TEST_CASE("A pass relies on the allowed warnings that came, and on the settings that the game lacks") {
  const scenario::Simulation run = play(R"({"titel": "", "stepz": 1,
    "allowWarnings": ["Unknown-Key: TITEL", "lua-error"],
    "settings": {"MaxAggro": 5}, "simulation": {"SpreadOutMax": 2},
    "calls": [{"call": "SetSetting", "args": ["TargetSwitchRatio", 1.5]},
              {"call": "SetSetting", "args": ["TargetSwitchRatio", 0]}]})");
  CHECK(analysis::judge(run.world().warnings()[0], run.scenario()).allowed);
  CHECK_FALSE(analysis::judge(run.world().warnings()[1], run.scenario()).allowed);
  const std::vector<std::string> list = analysis::reliesOn(run);
  REQUIRE(list.size() == 2);
  CHECK_THAT(list[0], ContainsSubstring("the allowed warning unknown-key") && ContainsSubstring("titel"));
  CHECK(list[1] == "the setting TargetSwitchRatio = 1.5, which the game does not have");
}
