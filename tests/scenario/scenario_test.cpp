#include "aggroscope/scenario/save.hpp"
#include "reading.hpp"
#include "support/play.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

std::string cleanFormOf(std::string_view text) { return toJson(toValue(parseScenario(text).valueOrThrow())); }

}  // namespace

TEST_CASE("Every conformance scenario holds, and gives the same hash once written back") {
  const std::vector<ScenarioFile> files = scenariosIn("tests/conformance");
  REQUIRE(files.size() >= 35);
  for (const ScenarioFile& file : files) {
    CAPTURE(file.name);
    const Simulation original = play(file.text);
    CHECK(failuresOf(original).empty());
    const Simulation rewritten = play(toReadableJson(toValue(original.scenario())));
    CHECK(failuresOf(rewritten).empty());
    CHECK(rewritten.world().GetStateHash() == original.world().GetStateHash());
  }
}

TEST_CASE("What people really write has the same clean form") {
  const std::string clean = cleanFormOf(R"({
    "start": "09:30", "steps": 50, "strict": true, "settings": {"MaxAggro": 50},
    "tables": {"Aggro": [{"Id": "Fond", "Disposition": "Friendly"}, {"Id": "Wary", "Disposition": "Neutral"}]},
    "entities": [{"name": "미나", "position": [1, 2], "level": "SLOD2"}],
    "files": {"lua/B2/Main.lua": ["local a", "a = 1"]},
    "calls": [{"step": 3, "call": "HasActiveAggro", "args": ["미나"]}]})");
  const std::string written = cleanFormOf(R"({
    "$schema": "scenario.schema.json", "FORMAT": "1",
    " Start ": 930, "Steps": "50", "Strict": "True", "SETTINGS": {"maxaggro": 50.0,},
    "Tables": {"aggro": {"Fond": {"disposition": "EB1AggroDisposition::Friendly", "OnArrivedHowlingId": null},
                         "Wary": {"Disposition": 1, "OnTriggeredEmotionId": ""}}},
    "Entities": [{"Name": " 미나 ", "Position": {"X": 1, "Y": "2"}, "Level": "slod2"}],
    "Files": {".\\workspace\\Lua\\b2\\Main.lua": "\ufefflocal a\r\na = 1"},
    "Calls": {"Step": 3.0, "Call": " hasactiveaggro", "Args": ["미나"]}})");
  CHECK(written == clean);
}

TEST_CASE("The clean form leaves out defaults, and keeps an expected null") {
  CHECK(cleanFormOf("{}") == R"({"format":1})");
  CHECK(
      cleanFormOf(R"({"seed": 1, "entities": [{"name": "A", "speed": 300}],
                        "calls": [{"call": "GetEntity", "args": [9], "expect": null}]})") ==
      R"({"format":1,"entities":[{"name":"A"}],"calls":[{"step":0,"call":"GetEntity","args":[9],"expect":null}]})");
}

TEST_CASE("Calls run in order of step, then of the file, and a step defaults to the one before") {
  const Scenario scenario = parseScenario(R"({"steps": 2, "calls": [
    {"step": 5, "call": "GetStateHash"}, {"call": "GetStateHash"}, {"step": 1, "call": "GetStateHash"}]})")
                                .valueOrThrow();
  std::vector<std::pair<int, std::size_t>> order;
  order.reserve(scenario.calls.size());
  for (const Call& call : scenario.calls) order.emplace_back(call.step, call.index);
  CHECK(order == std::vector<std::pair<int, std::size_t>>{{1, 2}, {5, 0}, {5, 1}});
  CHECK(lastStep(scenario) == 5);
}

TEST_CASE("All the errors of a file are reported together, in the order of its lines") {
  const auto reading = parseScenario(R"({"steps": -1,
"entities": [{"name": "Mina", "speed": "fast"},
             {"name": "Jun"}, {"name": "JUN"}],
"calls": [{"call": "AddAgro"},
          {"call": "RemoveAggro", "args": []},
          {"call": "GetStateHash", "expcet": 1}],
"files": {"../Main.lua": ""}})",
                                     "a.json");
  std::vector<int> lines;
  lines.reserve(reading.problems.size());
  for (const Problem& problem : reading.problems) lines.push_back(problem.isError() ? problem.line : 0);
  CHECK(lines == std::vector{1, 2, 3, 4, 5, 6, 7});
  CHECK_THAT(listed(reading.problems), says("a.json:2:31: entities[0].speed: ") && says(R"("fast")") &&
                                           says(R"(Did you mean "AddAggro"?)") &&
                                           says(R"(Did you mean "expect"?)"));
}

TEST_CASE("Misspelt names and keys are reported with the other errors") {
  const std::string refusal =
      refusalOf(R"({"seed": 0.5, "entities": [{"name": "Mina"}], "sites": [{"nmae": "Cafe"}],
    "calls": [{"call": "Spawn", "args": [{"name": "Guest", "count": 2}]},
              {"call": "SetChase", "args": ["Guest2", "Mnia"]}, {"call": "Destroy", "args": ["Gu*"]}]})");
  CHECK_THAT(refusal, says("calls[1].args[1]: ") && says(R"(Did you mean "Mina"?)") &&
                          says(R"(Did you mean "name"?)"));
  CHECK_THAT(refusal, !says("Gu"));
}

TEST_CASE("Bad settings, properties and filters in calls are found before the run") {
  const std::string refusal = refusalOf(R"({"calls": [
    {"call": "SetSetting", "args": ["MaxAgro", 1]}, {"call": "SetSetting", "args": ["MaxAggro", "lots"]},
    {"call": "GetProperty", "args": ["ActiveAgros"]}, {"call": "CountEvents", "args": [{"typ": "Log"}]},
    {"call": "GetEvents", "args": [{"type": "Logg"}]}, {"call": "GetEvents"}]})");
  CHECK_THAT(refusal, says(R"(calls[0].args[0]: There is no setting "MaxAgro". Did you mean "MaxAggro"?)"));
  CHECK_THAT(refusal, says("calls[1].args[1]: Expected a whole number"));
  CHECK_THAT(refusal, says(R"(calls[2].args[0]: There is no property "ActiveAgros".)"));
  CHECK_THAT(refusal, says(R"(calls[3].args[0].typ: No event has the key "typ". Did you mean "type"?)"));
  CHECK_THAT(refusal, says("calls[4].args[0].type: Expected one of") && !says("calls[5]"));
}

TEST_CASE("An unknown key outside a call is a warning in the run, with the nearest real one") {
  const Simulation simulation = start(R"({"entities": [{"name": "Mina", "sped": 3}]})");
  CHECK(warningsOf(simulation) == std::vector<std::string>{"unknown-key"});
  CHECK_THAT(simulation.world().warnings()[0].text, says("line 1, column 32") && says(R"("speed")"));
}

TEST_CASE("What is not a scenario of this version is refused, saying what it is") {
  CHECK_THAT(refusalOf(R"({"format": 4, "entities": 5})"), says("newer version") && !says("entities"));
  CHECK_THAT(refusalOf("[]"), says("Expected a scenario"));
  CHECK_THAT(refusalOf(R"({"PatchList": []})"), says("This is a patch"));
  CHECK_THAT(refusalOf(R"({"saveFormat": 1})"), says("This is a save"));
  CHECK_THAT(refusalOf(R"({"compilerOptions": {}})"), says("not a scenario"));
}

TEST_CASE("What is ambiguous is refused") {
  CHECK_THAT(refusalOf(R"({"calls": [], "Calls": []})"), says("twice"));
  CHECK_THAT(refusalOf(R"({"files": {"lua/B2/a.lua": "", "lua\\B2\\A.lua": ""}})"), says("twice"));
  CHECK_THAT(refusalOf(R"({"tables": {"Aggro": [{"Id": "A"}, {"Name": "a"}]}})"), says("tables.Aggro[1]"));
  CHECK_THAT(refusalOf(R"({"entities": [{"name": "A", "count": 2}, {"name": "A2"}]})"), says("A2"));
}

TEST_CASE("A scenario past a limit is refused with the limit") {
  CHECK_THAT(refusalOf(R"({"entities": [{"name": "A", "count": 1000001}]})"), says("1000000"));
  CHECK_THAT(refusalOf(R"({"entities": [{"name": "A", "count": 600000}, {"name": "B", "count": 600000}]})"),
             says("1000000"));
  CHECK_THAT(refusalOf(R"({"steps": 100000001})"), says("100000000"));
  CHECK_THAT(refusalOf(R"({"calls": [{"call": "SkipTime", "args": [10081]}]})"), says("10080"));
  CHECK_THAT(refusalOf(R"({"entities": [{"name": "A", "position": [1.1e9, 0]}]})"), says("1000000000"));
  CHECK_THAT(refusalOf(R"({"settings": {"MaxTargetsPerSource": 4097}})"), says("4096"));
  CHECK_THAT(refusalOf(R"({"entities": [{"name": ")" + std::string(257, 'n') + "\"}]}"), says("256"));
}

TEST_CASE("A huge list is refused before it is decoded") {
  const auto refusalOfValue = [](const char* key, Value value) {
    return describeErrors(readScenario(Value::Object{{key, std::move(value)}}).problems);
  };
  const Value::List crowds(70'000, Value::Object{{"count", 20}});
  CHECK(refusalOfValue("entities", crowds) == "entities: These pass the limit of 1000000 entities.");
  CHECK(refusalOfValue("tables", Value::Object{{"Script", crowds}}) ==
        "tables.Script: These pass the limit of 65000 rows.");
  CHECK(refusalOfValue("files", Value::Object(10'001)) == "files: The files pass the limit of 10,000.");
}

TEST_CASE("A save goes through its text into another run, which goes on as the first") {
  Simulation first = start(R"({"entities": [{"name": "Zoi", "count": 4, "spread": 900, "wander": 300}],
    "calls": [{"call": "AddAggro", "args": ["Zoi1", "Zoi2", 50, "ItemStolen"]}]})");
  first.seek(7);
  const std::string text = toReadableJson(toValue(first.world().capture()));
  Simulation second =
      start(R"({"saves": {"s": )" + text + R"(}, "calls": [{"call": "Load", "args": ["s"]}]})");
  first.seek(207);
  second.seek(200);
  CHECK(failuresOf(second).empty());
  CHECK(second.world().GetStateHash() == first.world().GetStateHash());
}

TEST_CASE("A save that is cut short, damaged or newer is refused") {
  const std::string text = toJson(toValue(start(R"({"entities": [{"name": "Mina"}]})").world().capture()));
  const auto refusal = [](const std::string& bytes) {
    return describeErrors(parseSave(bytes, "s.json").problems);
  };
  const auto with = [&](const std::string& from, const std::string& to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  CHECK(refusal(text).empty());
  CHECK_THAT(refusal(text.substr(0, text.size() - 9)), says("cut short"));
  CHECK_THAT(refusal(with(R"("saveFormat":1)", R"("saveFormat":4)")), says("newer version"));
  CHECK_THAT(refusal(with(R"("entities")", R"("entitXes")")), says("s.json:1:") && says("entitXes"));
  CHECK_THAT(refusal(R"({"saveFormat": 1, "world": {}})"), says("world"));
  CHECK_THAT(refusal("{}"), says("not a save"));
  CHECK_THAT(refusalOf(R"({"saves": {"s": {"saveFormat": 1, "world": 5}}})"), says("saves.s.world"));
}
