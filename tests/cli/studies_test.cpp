#include "memory_platform.hpp"

namespace aggroscope::test {
namespace {

constexpr const char* kChancyChase = R"({"steps": 100,
  "entities": [{"name": "Mina"}, {"name": "Jun", "position": [{"between": [200, 400]}, 0]}],
  "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]}],
  "measures": {"caughtAt": {"first": {"type": "ArrivalFired"}}},
  "checks": [{"name": "quick", "always": {"measure": "caughtAt", "max": 40}},
             {"name": "escapes", "sometimes": {"measure": "arrivals", "max": 0}}]})";

TEST_CASE("run reports measures and checks, and takes a seed and set values", "[S4]") {
  MemoryPlatform cli;
  cli.files["a.json"] = kChancyChase;
  CHECK(cli({"run", "a.json", "--seed", "7", "--json"}) == 0);
  CHECK_THAT(cli.out,
             says(R"("measures":{"caughtAt":)") && says(R"("drawn":{"format":2,"steps":100,"seed":7)"));
  CHECK(cli({"run", "a.json", "--set", "Jun.position=[1000,0]"}) == 1);
  CHECK_THAT(cli.out,
             says("measures: caughtAt 90") && says("failed check: quick") && says("above its max of 40"));

  for (const char* command : {"run", "compare", "shrink", "link", "sweep", "hunt"}) {
    CHECK(cli({command, "a.json", "--seed", "2", "--set", "Jon.speed=1"}) == 2);
    CHECK_THAT(cli.out + cli.errors, says(R"(Did you mean "Jun"?)"));
  }
  CHECK(cli({"compare", "a.json", "--set", "Mina.speed=100"}) != 2);
  CHECK_THAT(cli.out, says("a.json with Mina.speed=100"));
}

TEST_CASE("sweep says its size, sums up, and fails on a check", "[S5]") {
  MemoryPlatform cli;
  cli.files["a.json"] = kChancyChase;
  CHECK(cli({"sweep", "a.json", "--seeds", "3", "--vary", "Mina.speed=0,300", "--junit", "j.xml"}) == 1);
  CHECK(cli.errors == "Playing 6 runs.\n");
  CHECK_THAT(cli.out, says("FAIL  always: quick") && says("See seed 1, Mina.speed=0.") &&
                          says("PASS  sometimes: escapes"));
  CHECK_THAT(cli.files["j.xml"], says(R"(tests="3" failures="1")"));

  cli.files["old.csv"] = "kept";
  CHECK(cli({"sweep", "a.json", "--seeds", "9999", "--vary", "MaxAggro=1..999", "--csv", "old.csv"}) == 2);
  CHECK_THAT(cli.errors, says("9989001 runs"));
  CHECK(cli.files["old.csv"] == "kept");
}

TEST_CASE("run writes lcov with the mod's paths on disk, and stamps prints", "[S10][S13]") {
  MemoryPlatform cli;
  cli.files["a.json"] = R"({"entities": [{"name": "Mina"}]})";
  cli.files["M/workspace/lua/lua_manifest.json"] = "{}";
  cli.files["M/workspace/lua/B2/Main.lua"] = "print({1})\nif os.clock() > 5 then\n  print(2)\nend";
  CHECK(cli({"run", "a.json", "--mod", "M", "--coverage", "lcov.info"}) == 0);
  CHECK_THAT(cli.out, says("print at step 0, lua/B2/Main.lua:1: {1}"));
  CHECK(cli.files["lcov.info"] ==
        "SF:M/workspace/lua/B2/Main.lua\nDA:1,1\nDA:2,1\nDA:3,0\nLF:3\nLH:2\nend_of_record\n");
  cli({"run", "a.json", "--mod", "M", "--json"});
  CHECK_THAT(cli.out, says(R"("log":["table: 0x)"));
}

}  // namespace
}  // namespace aggroscope::test
