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

TEST_CASE("run, sweep and hunt give one verdict on a warning, and each tells of it", "[S5][S9]") {
  MemoryPlatform cli;
  cli.files["a.json"] =
      R"({"steps": 5, "entities": [{"name": "A"}], "calls": [{"call": "RunScript", "args": ["S", "A", "A"]}],
    "tables": {"Script": [{"Id": "S", "Scripts": [{"Executes": [{"Command": "AddBuff", "S1": "X"}]}]}]},
    "checks": [{"name": "x", "always": {"measure": "chases", "min": 0}}]})";
  cli.files["typo.json"] = R"({"strict": true, "stepz": 5})";
  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"run"}, {"sweep", "--seeds", "2"}, {"hunt", "--seeds", "1"}}) {
    INFO(command.front());
    const auto status = [&](std::vector<std::string> words) {
      words.insert(words.begin(), command.begin(), command.end());
      return cli(words);
    };
    CHECK(status({"a.json"}) == 0);
    CHECK_THAT(cli.out + cli.errors, says("AddBuff"));
    CHECK(status({"a.json", "--strict"}) == 1);
    CHECK(status({"a.json", "--strict", "--allow", "not-simulated:addbuff"}) == 0);
    CHECK(status({"typo.json"}) == 1);
    CHECK_THAT(cli.out + cli.errors, says("stepz"));
  }
  cli({"sweep", "a.json", "--seeds", "2", "--json", "--csv", "a.csv", "--html", "a.html", "--junit",
       "a.xml"});
  CHECK_THAT(cli.out, says(R"("warnings":[{"code":"not-simulated")"));
  CHECK_THAT(cli.files["a.csv"], says("warning:not-simulated"));
  CHECK_THAT(cli.files["a.html"], says("AddBuff") && says("100% of runs"));
  CHECK_THAT(cli.files["a.xml"], says("AddBuff") && says("in 2 of 2 runs"));
}

TEST_CASE("what a hunt prints fails until the mod is mended, and holds none of it", "[S9]") {
  MemoryPlatform cli;
  cli.files["a.json"] = R"({"steps": 50, "entities": [{"name": "A"}, {"name": "B", "position": [200, 0]}],
    "calls": [{"call": "AddAggro", "args": ["A", "B", 50, "ItemStolen"]}]})";
  cli.files["M/lua/lua_manifest.json"] = "{}";
  cli.files["M/lua/B2/Main.lua"] = "FB2AggroManager.Override_NotifyChaseFinished = function() end -- secret";
  CHECK(cli({"hunt", "a.json", "--mod", "M", "--keep", "stuck-chase-flag"}) == 1);
  CHECK_THAT(cli.out, !says("secret"));
  cli.files["small.json"] = cli.out;
  CHECK(cli({"run", "small.json", "--mod", "M"}) == 1);
  cli.files["M/lua/B2/Main.lua"] = "-- mended";
  CHECK(cli({"run", "small.json", "--mod", "M"}) == 0);
}

TEST_CASE("a mod's source goes into no recording or row unasked, and into no link or report unannounced") {
  MemoryPlatform cli;
  cli.files["a.json"] = kChancyChase;
  cli.files["M/lua/lua_manifest.json"] = "{}";
  cli.files["M/lua/B2/Main.lua"] = "-- secret";
  cli({"run", "a.json", "--mod", "M", "--record", "r.jsonl"});
  CHECK_THAT(cli.files["r.jsonl"] + cli.errors, !says("secret") && !says("holds the source"));
  CHECK(cli({"import", "r.jsonl", "--mod", "M"}) == 0);
  CHECK_THAT(cli.out, says("secret") && says("The recorded run, played on"));
  CHECK(cli({"import", "r.jsonl"}) == 0);
  CHECK_THAT(cli.errors, says("with that --mod"));
  cli({"run", "a.json", "--mod", "M", "--record", "r.jsonl", "--source"});
  CHECK_THAT(cli.files["r.jsonl"], says("secret"));
  CHECK_THAT(cli.errors, says("r.jsonl holds the source"));

  cli({"sweep", "a.json", "--mod", "M", "--seeds", "2", "--json"});
  cli.files["rows.jsonl"] = cli.out;
  CHECK(cli({"sweep", "--merge", "rows.jsonl", "--html", "a.html"}) == 1);
  CHECK_THAT(cli.files["rows.jsonl"] + cli.files["a.html"], !says("secret"));
  cli({"sweep", "--merge", "rows.jsonl", "--html", "a.html", "--mod", "M"});
  CHECK_THAT(cli.files["a.html"], says("secret"));
  CHECK_THAT(cli.errors, says("a.html holds the source"));
  cli({"link", "a.json", "--mod", "M"});
  CHECK_THAT(cli.errors, says("The link holds the source"));

  cli.files["M/lua/B2/Main.lua"] = "-- changed";
  CHECK(cli({"sweep", "--merge", "rows.jsonl", "--mod", "M"}) == 2);
  CHECK_THAT(cli.errors, says("another lua/B2/Main.lua"));
}

TEST_CASE("sweep lists the combinations that meet its goals, and fails if there is none", "[S14]") {
  MemoryPlatform cli;
  cli.files["a.json"] =
      R"({"steps": 30, "entities": [{"name": "Mina"}, {"name": "Jun", "position": [200, 0]}],
    "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]}]})";
  CHECK(cli({"sweep", "a.json", "--seeds", "4", "--vary", "M*.speed=0,300", "--goal", "mean(arrivals)=0.5..",
             "--html", "a.html"}) == 0);
  CHECK_THAT(cli.out, says("1 of 2 combinations meets every goal") && says("300") && says("0..0.49"));
  CHECK_THAT(cli.files["a.html"], says(R"(<g class="goal")"));
  CHECK(cli({"sweep", "a.json", "--seeds", "2", "--goal", "min(arrivals)=2..", "--junit", "a.xml"}) == 1);
  CHECK_THAT(cli.files["a.xml"], says(R"(failures="1")") && says("No combination meets every goal"));
}

TEST_CASE("a warning about a file of --with names that file and its line") {
  MemoryPlatform cli;
  cli.files["a.json"] = "{}";
  cli.files["own-rows.json"] =
      R"({"tables": {"Aggro": [{"Id": "Own", "OnArrivedInteractionId": "Attack"}]}})";
  cli.files["table.json"] = R"([{"Type": "DataTable", "Name": "Aggro", "Rows": {
    "Jealous": {"Id": "Jealous", "OnArrivedInteractionId": "Attack",
                "remarks": "checked"}}}])";
  for (const char* scenario : {"a.json", "own-rows.json"}) {
    CHECK(cli({"run", scenario, "--with", "table.json", "--strict"}) == 1);
    CHECK_THAT(cli.out, says("unknown-key: table.json:3:") && !says(".json:1:"));
  }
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
