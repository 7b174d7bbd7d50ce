#include "aggroscope/analysis/explain.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "fixtures.hpp"

using namespace aggroscope;
using namespace aggroscope::test;
using analysis::Explanation;
using sim::EventType;

namespace {

constexpr std::string_view kShove = R"({"call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]})";

Explanation explained(scenario::Scenario scenario, std::int32_t step, std::string_view name = "Mina") {
  scenario::Simulation run(std::move(scenario), {.scripts = lua::makeHost});
  run.seek(step);
  return analysis::explain(run, run.world().roster().find(name));
}

scenario::Scenario afterShove(std::string_view calls) {
  return trio(concat(R"("calls": [)", kShove, ',', calls, ']'));
}

std::string wordsOf(const Explanation& explanation) {
  std::string words = explanation.headline;
  for (const std::string& reason : explanation.reasons) words += ' ' + reason;
  return words;
}

std::map<std::string, std::int64_t> itemsOf(const analysis::Account& account) {
  std::map<std::string, std::int64_t> items;
  for (const analysis::Item& item : account.items) items[item.text] += item.amount;
  return items;
}

std::int64_t countOf(const scenario::Simulation& run, const char* type, const std::string& source,
                     std::int32_t step) {
  return run.world().CountEvents(Value::Object{{"type", type}, {"source", source}, {"step", step}});
}

}  // namespace

TEST_CASE("A chase is explained by its margin, its accounts and its end") {
  const Explanation why = explained(afterShove(R"(
    {"call": "AddAggro", "args": ["Mina", "Sora", 30, "ItemStolen"]},
    {"step": 10, "call": "DecreaseAggroByReason", "args": ["Mina", "AttackedByOther", 5]})"),
                                    60);
  CHECK(why.state == "Chasing");
  CHECK(why.margin == 18);  // Jun is near, so 50 - 5 - 2; Sora is 1,590 cm off, so 30 - 5.
  CHECK_THAT(wordsOf(why), ContainsSubstring("Mina is chasing Jun. Jun leads Sora by 18: 43 against 25."));
  REQUIRE(why.accounts.size() == 2);
  CHECK(itemsOf(why.accounts[0]) ==
        std::map<std::string, std::int64_t>{{"AttackedByOther from a call of AddAggro", 50},
                                            {"AttackedByOther taken by a call of DecreaseAggroByReason", -5},
                                            {"decay of AttackedByOther", -2}});
  CHECK(why.predictions.front().type == EventType::ArrivalFired);
  CHECK(why.predictions.front().step == 90);
  CHECK(why.predictions.back().type == EventType::AutonomyRestored);
  CHECK(why.predictions.back().step == 23 * 60);
}

TEST_CASE("Each obstacle to a chase is named") {
  const auto check = [](std::string_view call, std::int32_t step, const char* state, const char* words) {
    const Explanation why = explained(afterShove(call), step);
    CHECK(why.state == state);
    CHECK_THAT(wordsOf(why), ContainsSubstring(words));
  };
  check(kShove, 0, "AboutToChase", "next update");
  check(kShove, 90, "ArrivalFired", "blocks Mina's autonomy");
  check(R"({"call": "RemoveAggro", "args": ["Mina"]})", 1, "NoAggro", "holds no aggro");
  check(R"({"call": "AddAggro", "args": ["Mina", "Sora", 90, "Threatened"]})", 1, "InstantReason",
        "The aggro on Jun blocks");
  check(R"({"step": 5, "call": "WalkTo", "args": ["Mina", [0, 900]]})", 6, "UserAborted", "on an order");
  check(R"({"call": "SetSetting", "args": ["ChaseInteractionBagId", "None"]})", 1, "NoChaseInteraction",
        "is None");
  check(R"({"call": "SetPossessed", "args": ["Mina", true]})", 1, "Possessed", "bPossessManualControl");
  check(R"({"call": "PlayHitReaction", "args": ["Mina", 40]})", 1, "Stunned", "through step 40");
  check(R"({"call": "SetTickEnabled", "args": ["Mina", false]})", 1, "Disabled", "tick is switched off");
  check(
      R"({"call": "PlayHitReaction", "args": ["Mina", 9]}, {"call": "NotifyChaseArrived", "args": ["Mina", "Jun"]})",
      1, "ArrivalDeferred", "fires when that is over");
  check(R"({"call": "Destroy", "args": ["Mina"]})", 1, "Gone", "no longer exists");
  check(R"({"call": "AddAggro", "args": ["Mina", "Sora", 5, "Rude"]})", 1, "Chasing",
        R"(has no reason "Rude")");
  check(R"({"step": 5, "call": "SetSetting", "args": ["TargetSwitchRatio", 1.5]},
           {"call": "AddAggro", "args": ["Mina", "Sora", 60, "ItemStolen"]})",
        9, "Chasing", "over 1.5 times");
  CHECK(explained(example("stuck-chase-flag"), 100).state == "StuckFlag");
}

TEST_CASE("The end of a chase is told with its target, its step and its cause") {
  const auto check = [](std::string_view calls, std::int32_t step, std::int32_t end, std::string_view cause,
                        const char* words) {
    CAPTURE(calls);
    const Explanation why = explained(afterShove(calls), step);
    REQUIRE(why.lastChase.has_value());
    CHECK(why.lastChase->target == "Jun");
    CHECK(why.lastChase->step == end);
    CHECK(why.lastChase->cause == cause);
    CHECK_THAT(wordsOf(why), ContainsSubstring(concat("Mina chased Jun until step ", end, ", when ", words)));
  };
  const auto atStep5 = [](const char* call, const char* arguments) {
    return concat(R"({"step": 5, "call": ")", call, R"(", "args": [)", arguments, "]}");
  };
  check(atStep5("GetSetting", ""), 95, 90, "Arrived", "Mina caught up");
  check(atStep5("NotifyChaseArrived", R"("Mina", "Jun")"), 9, 5, "Arrived",
        "a call of NotifyChaseArrived reported");
  check(atStep5("RemoveAggro", R"("Mina")"), 9, 5, "Removed", "a call of RemoveAggro removed the aggro.");
  check(atStep5("DecreaseAggroByReason", R"("Mina", "AttackedByOther", 99)"), 9, 5, "Decreased",
        "a call of DecreaseAggroByReason took the last");
  check(atStep5("Destroy", R"("Jun")"), 9, 5, "TargetDestroyed", "a call of Destroy destroyed Jun.");
  check(atStep5("Destroy", R"("Mina")"), 9, 5, "Destroyed", "a call of Destroy destroyed Mina.");
  check(atStep5("WalkTo", R"("Mina", [0, 900])"), 9, 5, "Cancelled", "a call of WalkTo cancelled");
  check(atStep5("PlayHitReaction", R"("Mina", 40)"), 9, 6, "Paused", "a hit reaction");
  check(atStep5("SetTickEnabled", R"("Mina", false)"), 9, 6, "Paused", "Mina stopped ticking");
  check(atStep5("AddAggro", R"("Mina", "Sora", 90, "Threatened")"), 9, 6, "Switched", "Sora had more aggro");
  check(atStep5("AddAggro", R"("Mina", "Jun", 90, "Threatened")"), 9, 6, "InstantReason",
        "Threatened, an instant");
  // The first decay comes a game minute after the aggro, and takes 2.
  check(atStep5("DecreaseAggroByReason", R"("Mina", "AttackedByOther", 48)"), 70, 60, "Decayed",
        "the last of the aggro decayed");
  CHECK_FALSE(explained(afterShove(kShove), 9).lastChase.has_value());
}

TEST_CASE("What became of the aggro after an arrival is told too") {
  const Explanation why = explained(example("target-switch"), 400);
  CHECK_THAT(
      wordsOf(why),
      ContainsSubstring("Mina holds no aggro. Mina chased Jun until step 372, when Mina caught up (A17). "
                        "The aggro on Jun ended at step 372, when script Settle "));
  CHECK(why.causes.back().text == "Mina gains 50 aggro on Jun for AttackedByOther.");
}

TEST_CASE("In a tie, the older entry is named as the top one even while the newer is chased") {
  const auto tied = [](const char* ratio) {
    return wordsOf(
        explained(afterShove(concat(R"({"call": "SetSetting", "args": ["TargetSwitchRatio", )", ratio, R"(]},
      {"call": "AddAggro", "args": ["Mina", "Sora", 90, "AttackedByOther"]},
      {"step": 5, "call": "AddAggro", "args": ["Mina", "Jun", 40, "AttackedByOther"]})")),
                  9));
  };
  CHECK_THAT(tied("1.5"), ContainsSubstring(
                              "Mina is chasing Sora. Sora and Jun tie at 90. The entry on Jun is the older"));
  CHECK_THAT(tied("1"), ContainsSubstring("A tie does not end a chase"));
}

TEST_CASE("A speed of 0 is named as the reason why a chaser stands still") {
  scenario::Scenario scenario = afterShove(kShove);
  CHECK_THAT(wordsOf(explained(scenario, 9)), !ContainsSubstring("speed"));
  scenario.setup.entities[0].speed = 0;
  CHECK_THAT(wordsOf(explained(scenario, 9)), ContainsSubstring("Mina's speed is 0"));
}

TEST_CASE("What comes next follows the scenario's later calls") {
  const Explanation calledOff =
      explained(afterShove(R"({"step": 20, "call": "RemoveAggro", "args": ["Mina"]})"), 9);
  REQUIRE(calledOff.predictions.size() == 2);
  CHECK(calledOff.predictions[0].text == "Mina holds no more aggro on Jun.");
  CHECK(calledOff.predictions[0].step == 20);

  const Explanation calm = explained(
      afterShove(R"({"step": 20, "call": "AddAggro", "args": ["Sora", "Jun", 9, "ItemStolen"]})"), 9, "Sora");
  CHECK(calm.predictions.at(1).text == "Sora starts chasing Jun.");
  CHECK(calm.predictions.at(1).step == 21);

  const Explanation replaced = explained(
      afterShove(R"({"call": "Save", "args": ["a"]}, {"step": 20, "call": "Load", "args": ["a"]})"), 9);
  CHECK(replaced.predictions.empty());
  CHECK_THAT(replaced.outlook, ContainsSubstring("At step 20 a save is loaded"));
}

TEST_CASE("A pickup and a locked door are foretold, and a detour's reason comes first") {
  const Explanation fetching = explained(example("theft-in-the-house"), 66);
  CHECK(fetching.headline == "Mina is fetching Pan, on the way to Thief.");
  CHECK_THAT(fetching.reasons.at(0), ContainsSubstring("nearest free object"));
  CHECK(fetching.predictions.at(0).text == "Mina picks up Pan.");
  CHECK(explained(example("house-chase"), 118).predictions.at(0).text == "Mina finds no path to Jun.");
}

TEST_CASE("Nothing from before a Load is told as the loaded world's past") {
  scenario::Simulation run(trio(concat(R"("calls": [{"call": "Save", "args": ["calm"]}, )", kShove, R"(,
    {"step": 95, "call": "AddAggro", "args": ["Mina", "Sora", 5, "Rude"]}, {"call": "Load", "args": ["calm"]}])")));
  run.finish();
  const Explanation why = analysis::explain(run, run.world().roster().find("Mina"));
  CHECK(wordsOf(why) == "Mina holds no aggro.");
  CHECK(why.causes.empty());

  // The chase comes with the save, so the shove before the first Load is not what caused this arrival.
  scenario::Simulation twice(
      afterShove(R"({"call": "Save", "args": ["a"]}, {"step": 5, "call": "Load", "args": ["a"]},
    {"step": 200, "call": "Load", "args": ["a"]})"));
  twice.seek(100);
  const sim::EventId end =
      analysis::explain(twice, twice.world().roster().find("Mina")).lastChase.value().event;
  twice.finish();
  CHECK(analysis::chainFrom(twice.world(), twice.world().state(), end).size() == 1);
}

TEST_CASE("What an override added, withheld or answered is put down to it") {
  const auto modded = [](const char* code) { return explained(withLua(afterShove(kShove), code), 1); };
  const Explanation doubled = modded(R"(FB2AggroManager.Override_AddAggro = function(s, t, value, reason)
    return FB2AggroManager:AddAggro(s, t, 2 * value, reason) end)");
  CHECK(itemsOf(doubled.accounts.at(0)).at("AttackedByOther from Override_AddAggro, 2 times") == 200);
  CHECK_THAT(wordsOf(modded("FB2AggroManager.Override_AddAggro = function() return false end")),
             ContainsSubstring("Override_AddAggro did not pass on"));
  CHECK_THAT(wordsOf(modded("FB2AggroManager.Override_HasActiveChaseAggro = function() return false end")),
             ContainsSubstring("Override_HasActiveChaseAggro keeps"));
}

TEST_CASE("Aggro that came with a save is not put down to the calls of the world that it replaced") {
  const Explanation why = explained(afterShove(R"({"call": "Save", "args": ["a"]},
    {"step": 5, "call": "AddAggro", "args": ["Mina", "Jun", 70, "AttackedByOther"]}, {"call": "Load", "args": ["a"]})"),
                                    6);
  CHECK(itemsOf(why.accounts.at(0)) ==
        std::map<std::string, std::int64_t>{{"AttackedByOther from the save that was loaded", 50}});
}

TEST_CASE("An arrest leads back through a witness and a howling to the first shove") {
  const Explanation why = explained(example("brawl"), 237, "Officer Park");
  std::string chain;
  for (const analysis::Cause& cause : why.causes) chain += concat(cause.origin, ';');
  CHECK_THAT(chain, ContainsSubstring("script Respond;;script PointHimOut;;script Witness;;"));
  CHECK(why.causes.back().text == "Jun gains 60 aggro on Mina for Provoked.");
  CHECK(why.causes.back().origin == "a call of AddAggro");
}

TEST_CASE("Explaining leaves a run with Lua as it was, and shows its observer nothing") {
  int seen = 0;
  const scenario::Scenario counting =
      withLua(afterShove(R"({"step": 200, "call": "RunLua", "args": ["return Arrivals"], "expect": 1})"),
              "Arrivals = 0 FB2AggroManager.Override_NotifyChaseArrived = function(s, t)"
              " Arrivals = Arrivals + 1 FB2AggroManager:NotifyChaseArrived(s, t) end");
  scenario::Simulation run(
      counting, {.scripts = lua::makeHost, .onEvent = [&](const sim::World&, sim::EventId) { ++seen; }});
  run.seek(10);
  CHECK(analysis::explain(run, run.world().roster().find("Mina")).predictions.at(0).step == 90);
  run.finish();
  scenario::Simulation straight(counting, {.scripts = lua::makeHost});
  straight.finish();
  CHECK(failuresOf(run).empty());
  CHECK(run.world().GetStateHash() == straight.world().GetStateHash());
  CHECK(seen == straight.world().log().endId());
}

TEST_CASE("In random scenarios, what is explained adds up and what is predicted happens") {
  std::set<std::string> states;
  int predictions = 0;
  int accounts = 0;
  for (int seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    const scenario::Scenario scenario = randomScenario(seed, 5, 30, 200);
    scenario::Simulation run(scenario);
    scenario::Simulation future(scenario);
    run.seek(seed % 2 == 0 ? scenario.calls.back().step : scenario.calls.back().step / 2);
    future.seek(run.currentStep() + 400);
    for (const EntityId entity : run.world().entities().living()) {
      const Explanation why = analysis::explain(run, entity, {.lookAhead = 400});
      states.insert(why.state);
      for (const analysis::Account& account : why.accounts) {
        ++accounts;
        std::int64_t sum = 0;
        for (const analysis::Item& item : account.items) {
          CHECK_THAT(item.text, !ContainsSubstring("before the log"));
          sum += item.amount;
        }
        CHECK(sum ==
              run.world().aggro().findEntry(entity, run.world().roster().find(account.target))->total());
      }
      for (const analysis::Prediction& next : why.predictions) {
        Value::Object filter{
            {"type", static_cast<int>(next.type)}, {"source", why.entity}, {"step", next.step}};
        if (!next.target.empty()) filter.push_back({"target", next.target});
        CHECK(future.world().CountEvents(filter) > 0);
        ++predictions;
      }
      if (why.lastChase) {
        CHECK(std::count(analysis::kChaseEndCauses.begin(), analysis::kChaseEndCauses.end(),
                         why.lastChase->cause) == 1);
      }
      if (seed % 2 == 1) continue;  // A call in the next step may start or prevent a chase.
      // A decay in the next update may change the ranking, and a hit reaction may end with this step.
      if (countOf(future, "AggroReduced", why.entity, why.step + 1) > 0 || why.state == "Chasing" ||
          why.state == "Stunned")
        continue;
      CHECK((countOf(future, "ChaseStarted", why.entity, why.step + 1) > 0) == (why.state == "AboutToChase"));
    }
  }
  CHECK(predictions > 100);
  CHECK(accounts > 100);
  CHECK(states.size() >= 7);
}
