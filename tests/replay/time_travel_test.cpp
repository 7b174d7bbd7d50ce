#include <catch2/catch_test_macros.hpp>
#include <map>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/scenario/json.hpp"
#include "support/play.hpp"

namespace aggroscope::scenario {
namespace {

/// The state hash, and a digest of every event so far.
std::string fingerprintOf(const Simulation& run) {
  const sim::EventLog& log = run.world().log();
  std::uint64_t events = 0;
  for (sim::EventId id = log.firstId(); id < log.endId(); ++id) {
    const sim::Event& event = log[id];
    for (const std::int64_t field :
         {std::int64_t{event.step}, static_cast<std::int64_t>(event.type), toNumber(event.source),
          toNumber(event.target), event.value, event.cause}) {
      events = mix(events, static_cast<std::uint64_t>(field));
    }
    events = mix(events, hashIgnoringCase(log.text(id)));
  }
  return concat(run.currentStep(), ' ', run.world().GetStateHash(), ' ', log.endId(), ' ', formatHex(events));
}

std::string straightTo(const Scenario& scenario, std::int32_t step) {
  Simulation straight = test::start(toJson(toValue(scenario)));
  straight.seek(step);
  return fingerprintOf(straight);
}

constexpr const char* kCountingMod = R"json({
  "entities": [{"name": "A", "wander": 400}, {"name": "B", "position": [900, 0], "wander": 400}],
  "files": {"sandbox/count.lua": [
    "count = 0",
    "FB2AggroManager.Override_NotifyChaseArrived = function(a, b)",
    "  count = count + 1; print(count, math.random(1000))",
    "  FB2AggroManager:AddAggro(b, a, count, 'AttackedByOther')",
    "end"]},
  "calls": [{"step": 10, "call": "AddAggro", "args": ["A", "B", 40, "AttackedByOther"]},
            {"step": 100, "call": "Save", "args": ["one"]},
            {"step": 200, "call": "Load", "args": ["one"]}]})json";

TEST_CASE("Seeking in random order gives the hash and the events of a straight run") {
  constexpr int kStops = 6;
  for (const char* folder : {"examples", "tests/conformance"}) {
    for (const test::ScenarioFile& file : test::scenariosIn(folder)) {
      if (file.name == "lua-limits") continue;  // Each replay would spend its millions of instructions again.
      INFO(file.name);
      Simulation straight = test::start(file.text);
      // The long examples are played to their end by the Node tests, in an optimised build.
      const std::int32_t affordable =
          400'000 / static_cast<std::int32_t>(straight.world().entities().size() + 1);
      const std::int32_t last = std::min(lastStep(straight.scenario()), affordable);

      Random random{7};
      std::vector<std::int32_t> stops{last};
      for (int i = 0; i < kStops; ++i)
        stops.push_back(static_cast<std::int32_t>(random.next() % (last + 1U)));
      std::map<std::int32_t, std::string> expected;
      for (const std::int32_t stop : stops) expected[stop];
      for (auto& [stop, fingerprint] : expected) {
        straight.seek(stop);
        fingerprint = fingerprintOf(straight);
      }

      Simulation travelling = test::start(file.text, kKeyframeBudget);
      for (const std::int32_t stop : stops) {
        travelling.seek(stop);
        CHECK(fingerprintOf(travelling) == expected[stop]);
      }
      CHECK(straight.keyframes().all().empty());
    }
  }
}

TEST_CASE("Every step can be reached going back, Lua included, with any budget") {
  Simulation straight = test::start(kCountingMod);
  std::vector<std::string> expected;
  for (; straight.currentStep() <= 260; straight.step()) expected.push_back(fingerprintOf(straight));
  REQUIRE(straight.call("RunLua", {"return count"}).number() > 1);

  for (const std::size_t budget : {kKeyframeBudget, std::size_t{600'000}, std::size_t{1}}) {
    Simulation run = test::start(kCountingMod, budget);
    for (std::int32_t step = 260; step >= 0; step -= budget == kKeyframeBudget ? 1 : 37) {
      run.seek(step);
      REQUIRE(fingerprintOf(run) == expected[static_cast<std::size_t>(step)]);
    }
    CHECK(run.keyframes().bytes() <= budget);
    CHECK(run.furthest().step == 260);
  }
}

TEST_CASE("A call in the past keeps the keyframes before it and changes the future") {
  Simulation run = test::start(kCountingMod, kKeyframeBudget);
  run.seek(260);
  const std::string before = fingerprintOf(run);
  run.seek(48);
  run.call("RemoveAggro", {"A"});
  CHECK(run.keyframes().all().back().world.step == 48);
  for (const std::int32_t step : {260, 48, 47, 260}) {
    run.seek(step);
    CHECK(fingerprintOf(run) == straightTo(run.scenario(), step));
  }
  CHECK(fingerprintOf(run) != before);
}

TEST_CASE("An edited scenario keeps what was played before its first difference") {
  Simulation run = test::start(kCountingMod, kKeyframeBudget);
  Scenario edited = run.scenario();
  std::int32_t landing = 150;
  run.seek(260);
  run.seek(150);

  SECTION("a new title") { edited.title = "Another"; }
  SECTION("a call in the future") { edited.calls.pop_back(); }
  SECTION("a call in the past") {
    edited.calls[1].step = 120;
    landing = 96;
  }
  SECTION("a setting") {
    edited.setup.settings.maxAggro = 5;
    landing = 0;
  }
  SECTION("the Lua") {
    edited.files.clear();
    landing = 0;
  }

  run.replace(edited);
  CHECK(run.currentStep() == landing);
  CHECK(run.revision() == 1);
  run.seek(260);
  CHECK(fingerprintOf(run) == straightTo(edited, 260));
  CHECK(run.results().size() == edited.calls.size());
}

TEST_CASE("A refused edit or seek leaves the run as it was") {
  Simulation run = test::start(kCountingMod, kKeyframeBudget);
  run.seek(50);
  const std::string before = fingerprintOf(run);
  Scenario edited = run.scenario();
  edited.setup.entities.push_back({.name = "A"});
  CHECK_THROWS_AS(run.replace(edited), Error);
  CHECK_THROWS_AS(run.seek(-1), Error);
  CHECK_THROWS_AS(run.seek(limits::kSteps + 1), Error);
  CHECK(fingerprintOf(run) == before);
}

TEST_CASE("A seek can be taken in slices") {
  Simulation run = test::start(kCountingMod, kKeyframeBudget);
  CHECK_FALSE(run.seekTowards(100, 60));
  CHECK(run.currentStep() == 60);
  CHECK(run.seekTowards(100, 60));
  run.seek(0);
  CHECK(run.seekTowards(100, Keyframes::kFirstSpacing));
}

TEST_CASE("Over long play the keyframes stay within their budget and evenly spread") {
  constexpr std::size_t kBudget = 400'000;
  Simulation run = test::start(R"({"entities": [{"name": "P", "count": 20, "wander": 500}]})", kBudget);
  const Keyframes& keyframes = run.keyframes();
  for (std::int32_t step = 0; step <= 5000; step += 100) {
    run.seek(step);
    REQUIRE(keyframes.bytes() <= kBudget);
    REQUIRE(keyframes.all().size() == static_cast<std::size_t>(step / keyframes.spacing() + 1));
  }
  CHECK(keyframes.spacing() > Keyframes::kFirstSpacing);
  CHECK(keyframes.bytes() > kBudget / 3);
}

TEST_CASE("A small world keeps a bounded number of keyframes") {
  Simulation run = test::start("{}", kKeyframeBudget);
  run.seek(40'000);
  CHECK(run.keyframes().spacing() == 4 * Keyframes::kFirstSpacing);
}

}  // namespace
}  // namespace aggroscope::scenario
