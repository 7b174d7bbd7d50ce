// Recordings of our own world, whose truth we know: they pass the check, show what ran, and can be played on
// from.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/aggro/recorder.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/recording/record.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "support/play.hpp"
#include "support/random_scenario.hpp"
#include "support/recordings.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

scenario::Scenario parsed(std::string_view json) { return scenario::parseScenario(json).valueOrThrow(); }

/// Each living entity with its aggro, and with its place if `withPlaces`, to the nearest centimetre.
std::string pictureOf(const sim::World& world, bool withPlaces = true) {
  std::string picture;
  for (const EntityId entity : world.entities().living()) {
    const Vec2 position = world.entities().bodies.position(sim::indexOf(entity));
    picture += concat(world.roster().label(entity), ':');
    if (withPlaces)
      picture += concat(std::round(std::round(position.x * 100) / 100), ',',
                        std::round(std::round(position.y * 100) / 100));
    for (const aggro::Entry& entry : world.aggro().entriesOf(entity)) {
      picture += concat(' ', world.roster().label(entry.target), '=', entry.total(),
                        entry.chaseRunning ? "c" : "", entry.arrivalFired ? "f" : "");
    }
    picture += '\n';
  }
  return picture;
}

/// Plays the imported scenario as a user would get it, beside the recording.
void checkFollows(const std::string& text, std::int32_t from, std::int32_t until) {
  Playback recorded(text);
  scenario::Simulation imported = start(scenario::toJson(toValue(importAt(text, from))));
  REQUIRE(failuresOf(imported) == "");
  for (std::int32_t step = from; step <= until; ++step) {
    INFO("imported at " << from << ", now at " << step);
    recorded.run.seek(step);
    imported.seek(step - from);
    REQUIRE(pictureOf(imported.world()) == pictureOf(recorded.run.world()));
  }
}

TEST_CASE("every example and conformance scenario passes the check of its own recording") {
  std::int64_t checkedLines = 0;
  std::vector<std::string> folders{"examples", "tests/conformance"};
  for (const auto& inner : std::filesystem::directory_iterator(sourceDir() + "/tests/conformance")) {
    if (inner.is_directory()) folders.push_back("tests/conformance/" + inner.path().filename().string());
  }
  for (const std::string& folder : folders) {
    for (const auto& [name, json] : scenariosIn(folder)) {
      INFO(name);
      scenario::Scenario story = scenario::drawn(parsed(json));
      // The crowds and the long days are recorded whole in tests/node, by the optimised build.
      for (sim::EntitySpec& spec : story.setup.entities) {
        if (spec.count > 60) spec.count = 60;
      }
      story.steps = std::min(story.steps, 600);
      std::erase_if(story.calls, [](const scenario::Call& call) { return call.step > 600; });
      const Checked checked = check(recording::record(story, lua::makeHost));
      CHECK(checked.complaints() == "");
      checkedLines += checked.report.checked;
    }
  }
  CHECK(checkedLines > 1000);
}

TEST_CASE("a random run passes the check, and its playback shows at each step what the run held") {
  for (int seed = 1; seed <= 6; ++seed) {
    INFO("seed " << seed);
    const scenario::Scenario story = randomScenario(seed, 8, 60, 250);
    const std::string text = recording::record(story);
    CHECK(check(text).complaints() == "");
    Playback playback(text);
    scenario::Simulation run(story, {.keyframeBudget = scenario::kKeyframeBudget});
    for (const std::int32_t step : {0, 250, 33, 34, 120, 7, 249}) {
      playback.run.seek(step);
      run.seek(step);
      CHECK(pictureOf(playback.run.world()) == pictureOf(run.world()));
    }
  }
}

TEST_CASE("recording changes nothing, and may begin and end in the middle of a game") {
  const scenario::Scenario story = randomScenario(3, 8, 80, 300);
  scenario::Simulation plain(story);
  plain.finish();

  sim::World* world = nullptr;
  scenario::Simulation run(story, {.extend = [&](sim::World& made) { world = &made; }});
  run.seek(100);
  std::string text;
  {
    const aggro::Recorder recorder(world->aggro(), [&](std::string_view lines) { text += lines; });
    run.seek(250);
  }
  const std::size_t size = text.size();
  run.finish();
  CHECK(text.size() == size);
  CHECK(run.world().GetStateHash() == plain.world().GetStateHash());
  CHECK(run.world().log().endId() == plain.world().log().endId());
  CHECK(check(text).complaints() == "");
  CHECK(check(text).report.checked > 30);
}

TEST_CASE("a recorder's snapshot and its later lines are a recording of their own") {
  sim::World* world = nullptr;
  scenario::Simulation run(randomScenario(3, 8, 80, 300),
                           {.extend = [&](sim::World& made) { world = &made; }});
  std::string whole;
  aggro::Recorder recorder(world->aggro(), [&](std::string_view lines) { whole += lines; });
  run.seek(100);
  const std::string start = recorder.snapshot();
  const std::size_t joinedAt = whole.size();
  run.seek(250);
  recorder.flush();

  CHECK(start.find(R"("given":true)") != std::string::npos);
  const Checked joined = check(start + whole.substr(joinedAt));
  CHECK(joined.complaints() == "");
  CHECK(joined.report.checked > 30);
  CHECK(check(whole).complaints() == "");
}

TEST_CASE("the recorder's header has every setting and every field of a row") {
  const scenario::Scenario story =
      parsed(R"({"settings": {"MaxAggro": 11, "MaxTargetsPerSource": 2, "DecayPerMinute": 0.1,
    "NearDistance": 4, "NearDecayMultiplier": 5, "FarDistance": 6, "FarDecayMultiplier": 7, "OriginLeashDistance": 8,
    "OriginLeashDecayMultiplier": 9, "OffsetDistance": 10, "PathRefreshIntervalGameMinutes": 11, "TargetMoveThresholdCm": 12,
    "ChaseInteractionBagId": "a\"", "AutoPickupInteractionBagId": "b", "AutoPickupWorldSearchRadiusCm": 13, "TargetSwitchRatio": 1.5},
    "tables": {"Aggro": [{"Id": "R\\", "bAutoChase": false, "Disposition": "Friendly", "bPossessManualControl": false,
    "bUseOriginLeashDecay": true, "OffsetDistanceOverride": 3, "OnArrivedInteractionId": "i", "OnArrivedScriptIdList": ["s", "t"],
    "OnArrivedHowlingId": "h", "OnTriggeredEmotionId": "e", "AutoPickupId": "p"}]}})");
  sim::World world(story.setup);
  std::string text;
  aggro::Recorder(world.aggro(), [&](std::string_view lines) { text += lines; }).flush();
  const Playback playback(text);
  const sim::WorldSetup& read = playback.held.header().rules.setup;
  CHECK(sim::encode(read.settings) == sim::encode(story.setup.settings));
  CHECK(sim::encode(read.tables.aggro.back()) == sim::encode(story.setup.tables.aggro.back()));
}

TEST_CASE("a playback shows what was recorded, never what our rules would have done") {
  Playback playback(joinLines(
      {R"({"recording": 1})", R"({"t": 5.5, "entity": 1, "name": "Mina", "position": [0, 0]})",
       R"({"t": 5.5, "entity": 2, "name": "Jun", "position": [900, 0], "hat": "red"})",
       R"({"t": 6, "call": "AddAggro", "args": [2, 1, 50, "AttackedByOther"], "result": true})",
       R"({"t": 7, "aggro": 1, "entries": [{"TargetEntityId": 2, "Total": 999, "bChasingActionRunning": true}]})",
       R"({"t": 600, "note": "<b>still</b>"})"}));
  playback.run.finish();
  const sim::World& world = playback.run.world();
  CHECK(playback.run.currentStep() == 595);
  CHECK(pictureOf(world) == "Mina:0,0 Jun=999c\nJun:900,0\n");
  std::string logged;
  for (sim::EventId id = 0; id < world.log().endId(); ++id) {
    if (!world.log().text(id).empty())
      logged += concat(world.log()[id].step, ' ', world.log().text(id), '\n');
  }
  CHECK(logged ==
        "0 Line 3 also says of Jun: {\"hat\": \"red\"}\n1 AddAggro(\"Jun\", \"Mina\", 50, "
        "\"AttackedByOther\") gave true\n595 <b>still</b>\n");
}

TEST_CASE("a playback that is told of new lines ends as one that had them from the start") {
  const std::string text = recording::record(randomScenario(5, 6, 40, 120));
  Playback whole(text);
  whole.run.finish();

  recording::Recording held;
  recording::Reader reader(held);
  const std::size_t afterHeader = text.find('\n') + 1;
  reader.feed(text.substr(0, afterHeader));
  scenario::Simulation run(held.stage(), held.playback({.keyframeBudget = scenario::kKeyframeBudget}));
  for (std::size_t at = afterHeader; at < text.size(); at += 997) {
    const std::int32_t lastStep = held.lastStep();
    reader.feed(text.substr(at, 997));
    run.replace(held.stage());
    run.replayFrom(lastStep);
    run.finish();
  }
  CHECK(pictureOf(run.world()) == pictureOf(whole.run.world()));
  CHECK(run.world().log().endId() == whole.run.world().log().endId());
}

TEST_CASE("a scenario imported from our own recording follows it exactly until its next call") {
  scenario::Scenario story = randomScenario(2, 8, 50, 100);
  story.steps = 300;
  const std::string text = recording::record(story);
  for (const std::int32_t step : {100, 137}) checkFollows(text, step, 300);
  CHECK_THROWS_WITH(importAt(text, 301),
                    Catch::Matchers::ContainsSubstring("the recording ends at step 300"));
}

TEST_CASE(
    "a scenario imported from the lines alone follows them through a stun, a switch, an arrival and the walk "
    "back") {
  std::string text = recording::record(parsed(R"({"steps": 700, "settings": {"DecayPerMinute": 8},
    "entities": [{"name": "Mina", "speed": 420, "facing": 0}, {"name": "Jun", "position": [3000, 0]}, {"name": "Ara", "position": [900, 0]}],
    "calls": [{"step": 3, "call": "AddAggro", "args": ["Mina", "Jun", 60, "AttackedByOther"]},
              {"step": 20, "call": "AddAggro", "args": ["Mina", "Ara", 50, "AttackedByOther"]},
              {"step": 30, "call": "PlayHitReaction", "args": ["Mina", 12]}]})"));
  const std::size_t scenario = text.find(R"(,"scenario":)");
  text.replace(scenario, text.find('\n') - scenario, "}");
  for (const std::int32_t step : {30, 35, 50, 150}) checkFollows(text, step, 700);
}

TEST_CASE("a scenario imported between two sparse lines has the calls and the decays since the first") {
  const std::string text =
      joinLines({R"({"recording": 1, "settings": {"ChaseInteractionBagId": "None"}})",
                 R"({"t": 0, "entity": 1, "name": "Mina"})",
                 R"({"t": 0, "entity": 2, "name": "Jun", "position": [1000, 0]})",
                 R"({"t": 1, "call": "AddAggro", "args": [1, 2, 50, "CallToEat"]})",
                 R"({"t": 200, "aggro": 1, "entries": [{"TargetEntityId": 2, "Total": 40}]})",
                 R"({"t": 421, "aggro": 1, "entries": [{"TargetEntityId": 2, "Total": 28}]})"});
  // The line at 200 has one less than our rules give, and what was recorded counts.
  for (const auto& [step, total] : {std::pair(30, 29), {130, 29}, {200, 28}, {400, 28}}) {
    const std::string made = scenario::toJson(toValue(importAt(text, step)));
    CHECK(made.find("Unknown") == std::string::npos);
    scenario::Simulation imported = start(made);
    imported.finish();
    const auto entry = imported.world().aggro().GetTopEntry(imported.world().roster().find("Mina"));
    REQUIRE(entry);
    CHECK(entry->total == total);
    CHECK(entry->topReason == "CallToEat");
  }
}

TEST_CASE("the lines count, if the scenario that a recording carries does not give them") {
  std::string text =
      recording::record(parsed(R"({"steps": 70, "entities": [{"name": "Mina"}, {"name": "Jun"}],
    "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 60, "AttackedByOther"]}]})"));
  const std::size_t last = text.rfind(R"("Total":)") + 8;
  const std::size_t value = text.find(R"("Value":)", last) + 8;
  text.insert(value, "77");
  Playback playback(text);
  playback.run.finish();
  const scenario::Simulation imported(importAt(text, playback.run.currentStep()));
  CHECK(pictureOf(imported.world(), false) == pictureOf(playback.run.world(), false));
  CHECK_THAT(pictureOf(imported.world()), Catch::Matchers::ContainsSubstring("=77"));
}

}  // namespace
}  // namespace aggroscope::test
