// The samples beside this file are frozen, one for each format. They never change: a later format gets new
// ones.
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "support/play.hpp"
#include "support/source_dir.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

std::string sample(const std::string& name) { return textOf("tests/formats/" + name); }

}  // namespace

TEST_CASE("A format 1 scenario holds, and has no key that is not known") {
  const Simulation simulation = play(sample("scenario-v1.json"));
  CHECK(simulation.results().size() == 7);
  CHECK(failuresOf(simulation).empty());
  CHECK(warningsOf(simulation) == std::vector<std::string>{"patch-skipped"});
}

TEST_CASE("A v1 link opens to the same scenario and view") {
  const Link link = decodeLink(sample("link-v1.txt"));
  CHECK(link.scenario == parseJson(sample("scenario-v1.json")).valueOrThrow());
  CHECK(toJson(link.view) == R"({"step":10,"selected":"미나"})");
}

TEST_CASE("A format 2 scenario holds, alone and in a link") {
  const Simulation simulation = play(sample("scenario-v2.json"));
  CHECK(simulation.results().size() == 6);
  CHECK(failuresOf(simulation).empty());
  CHECK(warningsOf(simulation).empty());
  CHECK(decodeLink(sample("link-v2.txt")).scenario == parseJson(sample("scenario-v2.json")).valueOrThrow());
}

TEST_CASE("A format 2 plan holds, with a save of a route, a flight and a chase that was given up") {
  const Simulation simulation = play(sample("plan-v2.json"));
  CHECK(simulation.results().size() == 8);
  CHECK(failuresOf(simulation).empty());
  CHECK(warningsOf(simulation).empty());
}

TEST_CASE("A format 1 save loads") {
  const Simulation simulation = play(R"({
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Cafe"}]}]},
    "sites": [{"name": "Cafe", "position": [0, 0]}],
    "calls": [
      {"call": "Load", "args": ["old"]},
      {"call": "GetEntity", "args": ["Mina"], "expect": {"position": [100, 0], "action": "Chase", "emotion": "Angry"}},
      {"call": "GetEntity", "args": ["Sora"], "expect": {"site": "Cafe", "state": "TimelineSimulateOnly"}},
      {"call": "GetTopEntry", "args": ["Mina"], "expect": {"TargetEntityId": "Jun", "Total": 70, "bArrivalFired": false}},
      {"call": "GetSetting", "expect": {"MaxAggro": 200}},
      {"step": 80, "call": "GetTopEntry", "args": ["Mina"], "expect": {"bArrivalFired": true}}],
    "saves": {"old": )" + sample("world-v1.save.json") +
                                     "}}");
  CHECK(failuresOf(simulation).empty());
}

TEST_CASE("A format 3 scenario holds, and its save of step 50 plays on to the same end") {
  Simulation whole = play(sample("scenario-v3.json"));
  CHECK(whole.results().size() == 6);
  CHECK(failuresOf(whole).empty());
  CHECK(warningsOf(whole).empty());

  Value document = parseJson(sample("scenario-v3.json")).valueOrThrow();
  document.as<Value::Object>()->push_back(
      {"saves", Value::Object{{"old", parseJson(sample("guards-v3.save.json")).valueOrThrow()}}});
  Simulation loaded(readScenario(document).valueOrThrow());
  loaded.call("Load", {"old"});
  loaded.seek(150);
  CHECK(loaded.world().GetStateHash() == whole.world().GetStateHash());
}
