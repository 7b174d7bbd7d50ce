#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/plain.hpp"
#include "memory_platform.hpp"

using namespace aggroscope;
using namespace aggroscope::test;

namespace {

MemoryPlatform machineWithChase() {
  MemoryPlatform platform;
  platform.files = {
      {"chase.json",
       R"({"steps": 900, "entities": [{"name": "Mina"}, {"name": "Jun\u00e9", "position": [1000, 0]}, {"name": "Sora"}],
        "calls": [{"call": "AddAggro", "args": ["Mina", "Jun\u00e9", 50, "AttackedByOther"]}]})"},
      {"Calm/lua/lua_manifest.json", "{}"},
      {"Calm/lua/B2/Main.lua",
       "FB2AggroManager.Override_NotifyChaseArrived = function(s) FB2AggroManager:RemoveAggro(s) end"}};
  return platform;
}

bool printed(const MemoryPlatform& cli, std::string_view pattern) {
  UNSCOPED_INFO(cli.out);
  return sim::matches(scenario::parseJson(pattern).valueOrThrow(),
                      scenario::parseJson(cli.out).valueOrThrow());
}

}  // namespace

TEST_CASE("run lists a finding with its cure, and passes even when strict") {
  MemoryPlatform cli = machineWithChase();
  CHECK(cli({"run", "chase.json", "--strict"}) == 0);
  CHECK_THAT(cli.out,
             says("finding idle-without-autonomy at step 690: Mina") && says("cure      Clear the aggro"));
  CHECK(cli({"run", "chase.json", "--json"}) == 0);
  CHECK(
      printed(cli, R"({"ok": true, "findings": [{"code": "idle-without-autonomy", "entities": ["Mina"]}]})"));
}

TEST_CASE("A strict run allows the warnings that it is told to, and says that it relies on them") {
  MemoryPlatform cli;
  cli.files = {{"dance.json", R"({"strict": true, "entities": [{"name": "Mina"}],
    "tables": {"Script": [{"Id": "Party", "Scripts": [{"Executes": [{"Command": "Dance"}]}]}]},
    "calls": [{"call": "RunScript", "args": ["Party", "Mina", "Mina"]}]})"}};
  CHECK(cli({"run", "dance.json"}) == 1);
  CHECK(cli({"run", "dance.json", "--allow", "not-simulated:Sing"}) == 1);
  CHECK(cli({"run", "dance.json", "--allow", "not-simulated:dance", "--json"}) == 0);
  const Value report = scenario::parseJson(cli.out).valueOrThrow();
  CHECK_THAT(scenario::toJson(*report.find("reliesOn")), says("Dance"));
}

TEST_CASE("explain answers in sentences or JSON, and names what it cannot use") {
  MemoryPlatform cli = machineWithChase();
  CHECK(cli({"explain", "chase.json", "--entity", "mina", "--step", "30"}) == 0);
  CHECK_THAT(cli.out,
             says("Step 30: Mina is chasing Jun") && says("+50  AttackedByOther from a call of AddAggro"));
  CHECK(cli({"explain", "chase.json", "--entity", "Mina", "--json"}) == 0);
  CHECK(printed(cli, R"({"step": 900, "state": "ArrivalFired", "accounts": [{"total": 20}]})"));
  CHECK(cli({"explain", "chase.json", "--entity", "Mena"}) == 2);
  CHECK_THAT(cli.errors, says(R"(Did you mean "Mina"?)"));
  CHECK(cli({"explain", "chase.json"}) == 2);
  CHECK_THAT(cli.errors, says("--entity NAME"));
}

TEST_CASE("compare takes two scenarios, or one without and with a mod") {
  MemoryPlatform cli = machineWithChase();
  CHECK(cli({"compare", "chase.json", "chase.json"}) == 0);
  CHECK_THAT(cli.out, says("The runs behave alike through step 900."));
  CHECK(cli({"compare", "chase.json", "--mod", "Calm"}) == 0);
  CHECK_THAT(cli.out, says("B: chase.json with Calm") && says("The runs part at step 90."));
  CHECK(cli({"compare", "chase.json", "--mod", "Calm", "--json", "--steps", "89"}) == 0);
  CHECK(printed(cli, R"({"steps": 89, "partsAt": null})"));
  CHECK(cli({"compare", "chase.json"}) == 2);
}

TEST_CASE("shrink prints only the scenario, which runs as it stands") {
  MemoryPlatform cli = machineWithChase();
  CHECK(cli({"shrink", "chase.json"}) == 0);
  CHECK_THAT(cli.errors, says("Kept the finding idle-without-autonomy"));
  CHECK_THAT(cli.out, !says("Sora"));
  cli.input = cli.out;
  CHECK(cli({"run", "-"}) == 0);
  CHECK_THAT(cli.out, says("finding idle-without-autonomy"));
  CHECK(cli({"shrink", "chase.json", "--mod", "Calm"}) == 2);
  CHECK_THAT(cli.errors, says("nothing to shrink for"));
}
