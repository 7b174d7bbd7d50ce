// The example engine is a real source of recordings: it has 64-bit ids, heights, frames of uneven length and
// a navigation of its own.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>
#include <sstream>

#include "aggroscope/scenario/json.hpp"
#include "crowd_engine/game.hpp"
#include "support/play.hpp"
#include "support/recordings.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string recordGame(crowd::Bug bug, unsigned seed = 1) {
  std::ostringstream stream;
  {
    crowd::Game game(stream, bug, seed);
    for (double realSeconds = 0; realSeconds < 50;) realSeconds += game.playFrame();
  }
  return stream.str();
}

std::string lineOf(const std::string& text, std::int64_t number) {
  std::istringstream stream(text);
  std::string line;
  while (number-- > 0) std::getline(stream, line);
  return line;
}

TEST_CASE("the example engine's recording passes the check, and gives away its settings") {
  for (const unsigned seed : {1U, 2U}) {
    const std::string text = recordGame(crowd::Bug::None, seed);
    const Checked checked = check(text);
    CHECK(checked.complaints() == "");
    CHECK(checked.report.checked > 150);
    CHECK_THAT(text, ContainsSubstring("NotifyChaseArrived") && ContainsSubstring(R"("stunned":true)"));
    REQUIRE((checked.fit.maxAggro && checked.fit.decayPerMinute));
    CHECK(checked.fit.maxAggro->value == 120);
    CHECK((checked.fit.decayPerMinute->min <= 5 && 5 <= checked.fit.decayPerMinute->max));
  }
}

TEST_CASE("the check names the line and the rule of a bug in the host") {
  struct Case {
    crowd::Bug bug;
    std::set<std::string> rules;
    const char* advice;
  };
  for (const auto& [bug, rules, advice] :
       {Case{crowd::Bug::MissedWake, {"A15", "A16"}, "Was wake called"},
        Case{crowd::Bug::WrongCap, {"A3"}, "more than MaxAggro, 120"},
        Case{crowd::Bug::UnfinishedChase, {"A17"}, "NotifyChaseFinished"}}) {
    const std::string text = recordGame(bug);
    const Checked checked = check(text);
    INFO(checked.complaints());
    REQUIRE_FALSE(checked.report.differences.empty());
    for (const recording::Difference& difference : checked.report.differences)
      CHECK(rules.contains(difference.rule));
    const recording::Difference& first = checked.report.differences.front();
    CHECK_THAT(first.text, ContainsSubstring(advice));
    CHECK_THAT(lineOf(text, first.line), ContainsSubstring(R"("aggro":)" + *first.source.as<std::string>()));
  }
}

TEST_CASE("a scenario imported from the engine starts with its aggro, and runs as fast as its people") {
  const std::string text = recordGame(crowd::Bug::None);
  Playback playback(text);
  int chasers = 0;
  for (const std::int32_t step : {300, 700, 1100}) {
    playback.run.seek(step);
    const scenario::Simulation imported = start(scenario::toJson(toValue(importAt(text, step))));
    REQUIRE(failuresOf(imported) == "");
    const sim::World& recorded = playback.run.world();
    for (const EntityId entity : recorded.entities().living()) {
      const sim::EntityIndex index = sim::indexOf(entity);
      CHECK(imported.world().entities().bodies.position(index) == recorded.entities().bodies.position(index));
      CHECK(imported.world().aggro().GetTopTarget(entity) == recorded.aggro().GetTopTarget(entity));
      CHECK(imported.world().entities().status[index].chasing == recorded.entities().status[index].chasing);
      if (!recorded.entities().status[index].chasing) continue;
      ++chasers;
      CHECK(std::abs(imported.world().entities().bodies.steering[index].speed - 360) < 40);
    }
  }
  CHECK(chasers > 0);
}

}  // namespace
}  // namespace aggroscope::test
