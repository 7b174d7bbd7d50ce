#include <catch2/catch_test_macros.hpp>
#include <random>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "support/recordings.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

using recording::Estimate;

void checkHolds(const std::optional<Estimate>& estimate, double truth, double widest) {
  REQUIRE(estimate);
  INFO(truth << " in " << estimate->min << " to " << estimate->max);
  CHECK(estimate->min <= truth);
  CHECK(truth <= estimate->max);
  CHECK(estimate->max - estimate->min <= widest);
}

/// All that the probe prints while strollers at many distances bear grudges in our own world, among other log
/// lines.
std::string probeLog(const aggro::Settings& settings) {
  scenario::Scenario town;
  town.steps = 250;
  town.setup.settings = settings;
  town.setup.entities.push_back({.name = "Culprit", .wander = 200});
  for (int i = 0; i < 30; ++i) {
    const std::string name = concat("Victim", i);
    town.setup.entities.push_back({.name = name, .position = {250.0 * i, 0}, .wander = 150});
    town.calls.push_back(
        {i, "AddAggro", {name, "Culprit", 100 + 10 * i, i % 5 == 0 ? "AttackedByOther" : "Threatened"}});
  }
  for (const char* path : {"lua/B2/Main.lua", "lua/B2/Systems/B2AggroManager.lua", "lua/B2/Probe/Lines.lua",
                           "lua/B2/Probe/Recorder.lua", "lua/B2/Probe/Outbox.lua"}) {
    town.files.push_back({path, textOf(concat("lua/mods/probe/", path))});
  }
  std::string log = "LogInit: Display: the engine starts\n";
  const auto print = [&](const sim::World& world, sim::EventId id) {
    if (world.log()[id].type != sim::EventType::Log) return;
    log += concat("[2026.12.29-10.00.00][", id, "]LogLua: ", world.log().text(id), "\nLogTemp: {\"t\": 0}\n");
  };
  scenario::Simulation run(town, {.scripts = lua::makeHost, .onEvent = print});
  run.finish();
  CHECK(run.world().warnings().empty());
  return log;
}

TEST_CASE("R7: the settings of our own world are found from what the probe prints in it") {
  const aggro::Settings truth{.maxAggro = 275,
                              .decayPerMinute = 3.5,
                              .nearDistance = 1200,
                              .farDistance = 5200,
                              .farDecayMultiplier = 5};
  std::string log = probeLog(truth);
  const Checked told = check(log);
  CHECK(told.complaints() == "");
  checkHolds(told.fit.nearDecayMultiplier, 1, 0.3);

  // The probe can read the settings, so they are taken out of its header.
  const std::size_t from = log.find(R"(,"settings":{)");
  log.erase(from, log.find('}', from) + 1 - from);
  const Checked untold = check(log);
  CHECK(untold.report.differenceCount > 0);
  checkHolds(untold.fit.maxAggro, 275, 0);
  checkHolds(untold.fit.decayPerMinute, 3.5, 1);
  checkHolds(untold.fit.nearDistance, 1200, 500);
  checkHolds(untold.fit.farDistance, 5200, 500);
  checkHolds(untold.fit.farDecayMultiplier, 5, 1.5);
  CHECK_FALSE(untold.fit.nearDecayMultiplier);

  // The values go together, so with them the recording passes.
  const recording::Fit& fit = untold.fit;
  log.insert(from,
             concat(R"(,"settings":{"MaxAggro":275,"DecayPerMinute":)", fit.decayPerMinute->value,
                    R"(,"NearDistance":)", fit.nearDistance->value, R"(,"FarDistance":)",
                    fit.farDistance->value, R"(,"FarDecayMultiplier":)", fit.farDecayMultiplier->value, '}'));
  CHECK(check(log).complaints() == "");
}

/// One source and one target for each distance, with two lines a minute apart.
std::string decaysAt(const std::vector<std::pair<double, int>>& lossAtDistance) {
  std::string places = "{\"recording\": 1}\n";
  std::string later;
  int id = 0;
  for (const auto& [distance, loss] : lossAtDistance) {
    id += 2;
    const auto holds = [&](int t, int total) {
      return concat("{\"t\":", t, ",\"aggro\":", id, R"(,"entries":[{"TargetEntityId":)", id + 1,
                    ",\"Total\":", total, "}]}\n");
    };
    places += concat(R"({"t":0,"position":[0,0],"entity":)", id, "}\n", R"({"t":0,"position":[)", distance,
                     R"(,0],"entity":)", id + 1, "}\n", holds(0, 250));
    later += holds(60, 250 - loss);
  }
  return places + later;
}

TEST_CASE("R7: whatever the curve and wherever it was seen, a range holds the true value") {
  std::mt19937 dice(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  const auto upTo = [&](unsigned most) { return static_cast<double>(dice() % (most * 10)) / 10; };
  int told = 0;
  for (int round = 0; round < 150; ++round) {
    const double nearRate = upTo(10);
    const double farRate = round % 5 == 0 ? upTo(10) : nearRate + upTo(30);
    const double nearDistance = upTo(2000);
    const double farDistance = nearDistance + 1 + upTo(4000);
    std::vector<std::pair<double, int>> seen(2 + dice() % 30);
    for (auto& [distance, loss] : seen) {
      distance = upTo(7000);
      const double share = std::clamp((distance - nearDistance) / (farDistance - nearDistance), 0.0, 1.0);
      loss = roundAmount(nearRate + (farRate - nearRate) * share);
    }
    const auto differs = [&](const auto& one) { return one.second != seen[0].second; };
    if (farRate < nearRate && std::none_of(seen.begin(), seen.end(), differs))
      continue;  // Flat decay is taken to rise.

    const recording::Fit fit = check(decaysAt(seen)).fit;
    INFO("round " << round);
    for (const auto& [estimate, truth] : {std::pair(fit.nearDecayPerMinute, nearRate),
                                          {fit.farDecayPerMinute, farRate},
                                          {fit.nearDistance, nearDistance},
                                          {fit.farDistance, farDistance}}) {
      if (estimate) checkHolds(estimate, truth, 1e7);
      told += estimate ? 1 : 0;
    }
  }
  CHECK(told > 400);
}

TEST_CASE("R7: what a recording does not tell is left open") {
  const recording::Fit nothing = check("{\"recording\": 1}\n").fit;
  CHECK_FALSE((nothing.maxAggro || nothing.decayPerMinute || nothing.nearDistance || nothing.farDistance));
  const recording::Fit onlyNear = check(decaysAt({{0, 2}, {100, 2}, {300, 2}})).fit;
  checkHolds(onlyNear.decayPerMinute, 2, 2.5);
  CHECK_FALSE((onlyNear.maxAggro || onlyNear.farDecayMultiplier || onlyNear.farDistance));
  // Decay may be anything lower closer by, but the value is the one that was seen.
  const recording::Fit apart = check(decaysAt({{380, 3}, {450, 3}})).fit;
  checkHolds(apart.decayPerMinute, 0, 3.5);
  CHECK(apart.decayPerMinute->value == 3);
}

TEST_CASE("R7: a loss that no decay explains does not spoil the fit") {
  std::vector<std::pair<double, int>> seen{{700, 40}};
  for (int distance = 0; distance <= 5000; distance += 100) {
    seen.emplace_back(distance, roundAmount(2 + 6 * std::clamp((distance - 500) / 2500.0, 0.0, 1.0)));
  }
  const recording::Fit fit = check(decaysAt(seen)).fit;
  checkHolds(fit.farDecayPerMinute, 8, 1);
  checkHolds(fit.farDistance, 3000, 600);
}

}  // namespace
}  // namespace aggroscope::test
