// What an override costs, and what Lua costs a function that it leaves alone.
#include <memory>
#include <string>

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/world.hpp"
#include "bench.hpp"

namespace aggroscope::bench {
namespace {

constexpr int kCalls = 100'000;

/// A world of two whose `Main` is `code`, or that has no Lua.
std::unique_ptr<sim::World> worldWith(const std::string& code) {
  sim::WorldOptions options;
  if (!code.empty()) {
    options.scripts = [&](sim::World& world) {
      return lua::makeHost(world, {{.files = {{"lua/B2/Main.lua", code}}}});
    };
  }
  return std::make_unique<sim::World>(sim::WorldSetup{.entities = {{.name = "Mina"}, {.name = "Jun"}}},
                                      options);
}

void addAggro(sim::World& world) {
  bool taken = true;
  for (int i = 0; i < kCalls; ++i) {
    taken &= world.asOneCall(
        [&] { return world.aggro().AddAggro(sim::idAt(0), sim::idAt(1), 1, "AttackedByOther"); });
  }
  require(taken && world.warnings().empty(), "every call added its aggro");
}

double callsIntoLua(const sim::World& world) {
  std::int64_t calls = 0;
  for (const sim::OverrideUse& use : world.state().overrides) calls += use.timesCalled;
  return static_cast<double>(calls);
}

const Row overrides("Lua: AddAggro with and without an override", [] {
  const auto plain = worldWith("");
  const auto elsewhere = worldWith("FB2AggroManager.Override_RemoveAggro = function() end");
  const auto forwarded = worldWith(R"(
    FB2AggroManager.Override_AddAggro = function(source, target, value, reason)
      return FB2AggroManager:AddAggro(source, target, value, reason)
    end)");
  const auto seconds =
      race({[&] { addAggro(*plain); }, [&] { addAggro(*elsewhere); }, [&] { addAggro(*forwarded); }});
  require(callsIntoLua(*forwarded) >= kCalls, "the override ran");

  figure("a call with no Lua", seconds[0] * 1e6 / kCalls, "us");
  atMost("a call through a forwarding override, native body included", seconds[2] * 1e6 / kCalls, "us", 1.5);
  figure("a call when only another point is overridden, against no Lua", seconds[1] / seconds[0], "x");
  atMost("its calls into Lua", callsIntoLua(*elsewhere), "", 0);
});

/// A crowd in equal groups, each bound to a script that does nothing in `on_tick`.
std::unique_ptr<sim::World> crowdIn(int groups) {
  constexpr int kCrowd = 10'000;
  sim::WorldSetup setup;
  scenario::Mod mod{.files = {{"lua/B2/Idle.lua", "return {on_tick = function() end}"}}};
  for (int group = 0; group < groups; ++group) {
    const std::string name = "G" + std::to_string(group) + "_";
    setup.entities.push_back({.name = name, .group = name, .count = kCrowd / groups});
    mod.bindings.push_back({"Zoi", name, "Idle"});
  }
  return std::make_unique<sim::World>(
      setup, sim::WorldOptions{.scripts = [&](sim::World& world) { return lua::makeHost(world, {mod}); }});
}

const Row bindings("Lua: a step of 10,000 Zois with bound scripts", [] {
  const auto one = crowdIn(1);
  const auto many = crowdIn(1000);
  const auto seconds = race({[&] { one->step(); }, [&] { many->step(); }});
  atMost("in 1,000 groups, against one group", seconds[1] / seconds[0], "x", 1.5);
});

const Row checks("Lua: an always at each step of 10,000 entities", [] {
  const auto playWith = [](const std::string& list) {
    const std::string text = R"({"steps": 600,
      "entities": [{"name": "A", "count": 5000, "spread": 20000, "speed": 150},
                   {"name": "B", "count": 5000, "spread": 20000, "wander": 900}],
      "calls": [{"call": "AddAggro", "args": ["A*", "B*", 300, "AttackedByOther"]}], "checks": [)" +
                             list + "]}";
    analysis::MeteredRun run(scenario::parseScenario(text).valueOrThrow(), {.scripts = lua::makeHost});
    while (!run.isOver()) run.step();
    for (const analysis::CheckResult& check : run.measure().checks) require(check.held, "the check held");
  };
  const auto seconds = race(
      {[&] { playWith(""); },
       [&] {
         playWith(R"({"name": "c", "always": {"lua": "return FB2AggroManager.ActiveAggros:Num() > 4000"}})");
       }},
      3);
  atMost("against no check", seconds[1] / seconds[0], "x", 2);
});

}  // namespace
}  // namespace aggroscope::bench
