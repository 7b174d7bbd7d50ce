// The check and the import, held to the plain facts of random runs.
#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <sstream>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/recording/record.hpp"
#include "aggroscope/scenario/json.hpp"
#include "support/dice.hpp"
#include "support/play.hpp"
#include "support/random_scenario.hpp"
#include "support/recordings.hpp"

namespace aggroscope::test {
namespace {

constexpr std::array kRecordedSeeds{2, 5, 6, 41, 53};

std::vector<std::string> splitIntoLines(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

bool isUpdate(const std::string& line) { return line.find(R"("call":"Update")") != std::string::npos; }

double timeOf(const std::string& line) {
  return *scenario::parseJson(line).valueOrThrow().find("t")->number();
}

std::string filtered(std::vector<std::string> lines, bool keepsCalls, bool keepsUpdates) {
  const auto isDropped = [&](const std::string& line) {
    return isUpdate(line) ? !keepsUpdates : !keepsCalls && line.find(R"("call":)") != std::string::npos;
  };
  lines.erase(std::remove_if(lines.begin() + 1, lines.end(), isDropped), lines.end());
  return joinLines(lines);
}

TEST_CASE("R6: our own recording passes, also with its calls or its updates taken out") {
  for (const int seed : kRecordedSeeds) {
    const std::vector<std::string> lines = splitIntoLines(recording::record(randomWorld(seed)));
    for (const bool keepsCalls : {true, false}) {
      for (const bool keepsUpdates : {true, false}) {
        INFO("seed " << seed << ", calls " << keepsCalls << ", updates " << keepsUpdates);
        const Checked checked = check(filtered(lines, keepsCalls, keepsUpdates));
        CHECK(checked.complaints() == "");
        CHECK(checked.report.passes());
      }
    }
  }
}

TEST_CASE("R6: one planted change is found, at its line") {
  for (const int seed : kRecordedSeeds) {
    std::vector<std::string> lines = splitIntoLines(recording::record(randomWorld(seed)));
    std::vector<std::size_t> judged;
    for (std::size_t i = 1; i < lines.size(); ++i) {
      if (lines[i].find(R"("Total":)") != std::string::npos &&
          lines[i].find(R"("given")") == std::string::npos)
        judged.push_back(i);
    }
    REQUIRE_FALSE(judged.empty());
    Dice dice(seed);
    const std::size_t at =
        judged[static_cast<std::size_t>(dice.between(0, static_cast<int>(judged.size()) - 1))];
    Value line = scenario::parseJson(lines[at]).valueOrThrow();
    Value& entry = line.find("entries")->as<Value::List>()->front();
    if (seed % 2 == 0) {
      // The total still is the sum of its reasons, so only the rules can tell.
      for (Value* number :
           {entry.find("Total"), entry.find("Reasons")->as<Value::List>()->back().find("Value")})
        *number = *number->as<std::int64_t>() + 1;
    } else {
      Value& flag = *entry.find(dice.pick({"bArrivalFired", "bUserAborted", "bChasingActionRunning"}));
      flag = !*flag.as<bool>();
    }
    lines[at] = scenario::toJson(line);
    INFO("seed " << seed << ": " << lines[at]);
    const Checked checked = check(joinLines(lines));
    REQUIRE_FALSE(checked.report.differences.empty());
    CHECK(checked.report.differences.front().line == static_cast<std::int64_t>(at) + 1);
  }
}

TEST_CASE("an import has the hash that the recorded run had at that step") {
  for (const int seed : kRecordedSeeds) {
    const scenario::Scenario story = randomWorld(seed);
    const std::int32_t step = Dice(seed).between(0, story.steps - 1);
    INFO("seed " << seed << ", step " << step);
    scenario::Simulation run(story);
    run.seek(step);

    // A recording's steps are seconds, skipped ones included, so the moment is found by its updates.
    const std::string text = recording::record(story);
    const std::vector<std::string> lines = splitIntoLines(text);
    std::vector<double> updates;
    for (const std::string& line : lines) {
      if (isUpdate(line)) updates.push_back(timeOf(line));
    }
    const auto second =
        static_cast<std::int32_t>(updates.at(static_cast<std::size_t>(step)) - timeOf(lines[1])) - 1;
    const scenario::Simulation imported = start(scenario::toJson(toValue(importAt(text, second))));
    CHECK(imported.world().GetStateHash() == run.world().GetStateHash());
  }
}

TEST_CASE("an import keeps the 17th digit of a coordinate") {
  const scenario::Simulation run =
      start(R"({"entities": [{"name": "E", "position": [-118.49645934998989, -566.3359370082617]}]})");
  const scenario::Simulation imported(importAt(recording::record(run.scenario()), 0));
  CHECK(imported.world().GetStateHash() == run.world().GetStateHash());
}

TEST_CASE("R6: a chaser that fetches an object, or ticks seldom, has not missed its arrival") {
  for (
      const char* json :
      {R"({"steps": 400, "settings": {"AutoPickupInteractionBagId": "P"},
         "tables": {"Aggro": [{"Id": "Robbed", "AutoPickupId": "Arm", "OnArrivedInteractionId": "Attack"}],
                    "AutoPickup": [{"Id": "Arm", "PickupTargetType": "AnyObject"}]},
         "objects": [{"name": "Pan", "position": [-490, 0]}],
         "entities": [{"name": "Mina", "speed": 20}, {"name": "Jun", "position": [80, 0]}],
         "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 100, "Robbed"]}, {"step": 2, "call": "SetChase", "args": ["Jun", "Mina"]}]})",
       R"({"steps": 400, "simulation": {"SpreadOutMax": 180}, "entities": [{"name": "Mina"}, {"name": "Jun", "position": [10, 0]}],
         "calls": [{"call": "SetSimulationLevel", "args": ["Mina", "SLOD2"]},
                   {"call": "AddAggro", "args": ["Mina", "Jun", 100, "AttackedByOther"]},
                   {"step": 2, "call": "SkipTime", "args": [3]}, {"step": 3, "call": "SkipTime", "args": [3]}]})"}) {
    CHECK(check(recording::record(start(json).scenario())).complaints() == "");
  }
}

}  // namespace
}  // namespace aggroscope::test
