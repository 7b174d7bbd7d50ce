#include <filesystem>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "cli/memory_platform.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

constexpr const char* kChase =
    R"({"title": "Chase", "steps": 130, "entities": [{"name": "Mina"}, {"name": "Jun", "position": [2000, 0]}],
  "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 500, "AttackedByOther"]}]})";

constexpr const char* kOverTheCap = R"({"recording": 1}
{"t": 0, "entity": 12345678901234567890, "name": "<Mi\u001bna>"}
{"t": 0, "entity": 2}
{"t": 1, "call": "AddAggro", "args": [12345678901234567890, 2, 500, "AttackedByOther"], "result": true}
{"t": 1, "aggro": 12345678901234567890, "entries": [{"TargetEntityId": 2, "Total": 400}]}
)";

Value jsonOf(const std::string& text) { return scenario::parseJson(text).valueOrThrow(); }

TEST_CASE("a run is recorded, passes the check, and is played on from a later step") {
  MemoryPlatform machine;
  machine.files["chase.json"] = kChase;
  CHECK(machine({"run", "chase.json", "--record", "chase.jsonl", "--json"}) == 0);
  const Value hash = *jsonOf(machine.out).find("hash");
  CHECK(machine({"run", "chase.json", "--record", "chase.jsonl"}) == 0);
  CHECK(machine({"check", "chase.jsonl"}) == 0);
  CHECK_THAT(machine.out, says("PASS") && says("no differences"));

  CHECK(machine({"import", "chase.jsonl", "--step", "70"}) == 0);
  machine.files["later.json"] = machine.out;
  CHECK(machine({"run", "later.json", "--json"}) == 0);
  CHECK(*jsonOf(machine.out).find("steps") == Value(60));
  CHECK(*jsonOf(machine.out).find("hash") == hash);

  for (const char* change : {"DecayPerMinute=50", "Mina.speed=10"}) {
    CHECK(machine({"run", "later.json", "--json", "--set", change}) == 0);
    CHECK(*jsonOf(machine.out).find("hash") != hash);
  }

  CHECK(machine({"import", "chase.jsonl", "--step", "131"}) == 2);
  CHECK(machine({"run", "chase.json", "later.json", "--record", "two.jsonl"}) == 2);
  CHECK(machine({"run", "chase.jsonl"}) == 2);
  CHECK_THAT(machine.out, says("This is a recording"));
}

TEST_CASE("check reports a difference in each of its forms, and a recording's text stays text") {
  MemoryPlatform machine;
  machine.input = machine.files["game.log"] = kOverTheCap;
  CHECK(machine({"check", "-", "--fit", "--junit", "report.xml"}) == 1);
  CHECK_THAT(machine.out, says("rule A3 at line 5") &&
                              says(R"(expected  [{"TargetEntityId": 2, "Total": 300}])") &&
                              says("<Mi\\u001bna>") && says("exactly") && !says("\x1B"));
  CHECK_THAT(machine.files["report.xml"], says(R"(failures="1")") && says("&lt;Mi") && !says("<Mi"));

  CHECK(machine({"check", "game.log", "--json", "--fit"}) == 1);
  CHECK_THAT(machine.out,
             says(R"({"file":"game.log","ok":false,"checked":2,"differences":[{"line":5,"t":1,)") &&
                 says(R"("source":"12345678901234567890")") && says(R"("rule":"A3")") &&
                 says(R"("fitted":{"MaxAggro":{"value":400,"min":400,"max":400},"DecayPerMinute":null,)"));
  CHECK(machine({"check", "game.log", "--junit", "game.log"}) == 2);
  CHECK(machine.files["game.log"] == kOverTheCap);
}

TEST_CASE("check covers every recording of a file, and passes only if it checked something") {
  MemoryPlatform machine;
  machine.files["game.log"] = std::string(kOverTheCap) + R"({"recording": 1})";
  CHECK(machine({"check", "game.log"}) == 1);
  CHECK_THAT(machine.out, says("rule A3 at line 5"));
  CHECK(machine({"check", "game.log", "--part", "2"}) == 1);
  CHECK_THAT(machine.out, says("nothing was checked") && !says("rule A3"));

  machine.files["game.log"] = std::string(kOverTheCap) + "oops\n" + kOverTheCap;
  CHECK(machine({"check", "game.log"}) == 2);
}

TEST_CASE(
    "in our own world, the probe's lines reach its files, and --fit finds the settings from that folder") {
  MemoryPlatform machine;
  const std::filesystem::path probe = sourceDir() + "/lua/mods/probe";
  for (const auto& file : std::filesystem::recursive_directory_iterator(probe / "lua")) {
    if (file.is_regular_file())
      machine.files["probe/" + file.path().lexically_relative(probe).generic_string()] = textOf(file);
  }
  machine.files["town.json"] =
      R"({"steps": 310, "strict": true, "settings": {"MaxAggro": 275, "DecayPerMinute": 7},
    "entities": [{"name": "Mina", "group": "ResidenceFamily"}, {"name": "Bo", "group": "ResidenceFamily"},
                 {"name": "Jun", "position": [200, 0]}],
    "calls": [{"step": 5, "call": "AddAggro", "args": ["Mina", "Jun", 900, "AttackedByOther"]},
              {"step": 100, "call": "Save", "args": ["s"]}, {"step": 130, "call": "Load", "args": ["s"]}]})";
  REQUIRE(machine({"run", "town.json", "--mod", "probe", "--config", "mods"}) == 0);

  const std::string folder = "mods/AggroscopeProbe/recording";
  CHECK(machine({"check", folder, "--fit", "--json"}) == 0);
  const Value fitted = *jsonOf(machine.out).find("fitted");
  CHECK(*fitted.find("MaxAggro")->find("value")->number() == 275);
  CHECK(*fitted.find("DecayPerMinute")->find("min")->number() <= 7);
  CHECK(*fitted.find("DecayPerMinute")->find("max")->number() >= 7);
  CHECK(machine({"import", folder, "--part", "2", "--step", "60"}) == 0);

  machine.files.erase(folder + "/piece0000002.cfg");
  CHECK(machine({"check", folder}) == 2);
  CHECK_THAT(machine.out, says("Piece 2 is missing."));
}

TEST_CASE("check gives status 2 for input that cannot be used") {
  MemoryPlatform machine;
  machine.files["bad.log"] = std::string(kOverTheCap) + "oops\n";
  machine.files["good.log"] = kOverTheCap;
  CHECK(machine({"check", "bad.log", "--json"}) == 2);
  CHECK_THAT(machine.out, says(R"("ok":false,"error":"bad.log:6)"));
  for (const std::vector<std::string>& words : {std::vector<std::string>{"check"},
                                                {"check", "missing.log"},
                                                {"import", "bad.log"},
                                                {"check", "good.log", "--part", "2"},
                                                {"check", "good.log", "--with", "missing.json"}}) {
    CHECK(machine(words) == 2);
  }
}

TEST_CASE("R8: --with lies under the scenario, and a later file above an earlier one") {
  MemoryPlatform machine;
  machine.files = {
      {"test.json",
       R"({"settings": {"NearDistance": 1}, "tables": {"Aggro": {"Own": {"OnArrivedInteractionId": "Mine"}}},
         "entities": [{"name": "A"}, {"name": "B"}], "calls": [
         {"call": "GetSetting", "expect": {"NearDistance": 1, "MaxAggro": 400, "FarDistance": 7}},
         {"call": "AddAggro", "args": ["A", "B", 5, "Exported"], "expect": true},
         {"call": "AddAggro", "args": ["B", "A", 5, "Own"]},
         {"step": 2, "call": "CountEvents", "args": [{"interaction": "Mine"}], "expect": 1}]})"},
      {"first.json",
       R"({"settings": {"NearDistance": 2, "MaxAggro": 3, "FarDistance": 7}, "entities": "not read"})"},
      {"asset.json",
       R"([{"Type": "B1AggroDataAsset", "Name": "DA_Aggro", "Properties": {"MaxAggro": 400}}])"},
      {"table.json",
       R"([{"Type": "DataTable", "Name": "Aggro", "Rows": {"Exported": {"OnArrivedInteractionId": "X"},
                                                                        "own": {"OnArrivedInteractionId": "Theirs"}}}])"},
      {"wrong.json", "{\n\"settings\": {\"MaxAggro\": \"lots\"}}"},
      {"empty.json", "{}"},
      {"game.log", kOverTheCap}};
  CHECK(machine({"run", "test.json"}) == 1);
  CHECK(machine({"run", "test.json", "--with", "first.json", "--with", "asset.json", "--with",
                 "table.json"}) == 0);
  CHECK(machine({"check", "game.log", "--with", "asset.json"}) == 0);
  CHECK(machine({"run", "test.json", "--with", "empty.json"}) == 2);

  for (const std::vector<std::string>& words : {std::vector<std::string>{"link"},
                                                {"explain", "--entity", "A"},
                                                {"shrink"},
                                                {"hunt"},
                                                {"sweep", "--seeds", "2"},
                                                {"compare", "test.json"}}) {
    std::vector<std::string> all = words;
    all.insert(all.end(), {"test.json", "--with", "wrong.json"});
    CHECK(machine(all) == 2);
    CHECK_THAT(machine.errors, says("wrong.json:2:"));
  }
}

}  // namespace
}  // namespace aggroscope::test
