#include "aggroscope/scenario/names.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::test::names {

// A name in braces is a place that must follow its thing. The same word without braces must stay.
constexpr std::string_view kScenario = R"json(<
  "title": "Entity",
  "simulation": <"Focus": "{Entity}">,
  "tables": <
    "Aggro": [<"Id": "{Aggro}", "OnArrivedScriptIdList": ["{Script}"], "OnTriggeredEmotionId": "Entity">],
    "Script": [<"Id": "{Script}", "Scripts": [<"Executes": [<"Command": "AddAggro", "S1": "{Aggro}">,
                                                           <"Command": "BanSprint", "S1": "Aggro">]>]>],
    "Timeline": [<"Id": "{Timeline}", "Schedules": [<"StartTime": 800, "EndTime": 900, "Site": "{Site}">]>]>,
  "sites": [<"name": "{Site}">],
  "plan": <"doors": [<"name": "{Door}", "points": [[0, 100], [100, 100]], "allow": ["{Entity}", "{Crowd}*"]>]>,
  "objects": [<"name": "{Object}", "objectId": "Object", "owner": "{Entity}">],
  "entities": [<"name": "{Entity}", "group": "Entity", "timeline": "{Timeline}">,
               <"name": "{Crowd}", "count": 2, "messages": [<"time": 900, "to": "{Entity}">]>, <"name": "Crowd3">],
  "calls": [
    <"call": "AddAggro", "args": [<"oneOf": ["{Entity}", "{Crowd}2", "Crowd3"]>, "{Crowd}1", 5, "{Aggro}"]>,
    <"call": "SetDoor", "args": ["{Door}", "Locked"], "note": "Door">,
    <"call": "PickUp", "args": ["{Crowd}*", "{Object}"]>,
    <"call": "WalkTo", "args": ["{Entity}", "{Site}"]>,
    <"call": "Flee", "args": ["{Crowd}1", "{Entity}", 500]>,
    <"call": "GetEntity", "args": ["{Entity}"], "expect": <"name": "{Entity}", "site": "{Site}", "carried": "{Object}">>,
    <"call": "GetProperty", "args": ["ActiveAggros"], "expect": <"{Entity}": <>>>,
    <"call": "GetEvents", "args": [<"door": "{Door}", "text": "Door">], "expect": [<"source": "{Entity}">]>],
  "measures": <"m": <"longest": <"from": <"reason": "{Aggro}">, "to": <"target": "{Entity}">>>>
>)json";

Value cleanFormWith(std::string_view thing, std::string_view name) {
  std::string text =
      fillIn(kScenario, [&](std::string_view word) { return std::string(word == thing ? name : word); });
  for (char& letter : text) letter = letter == '<' ? '{' : letter == '>' ? '}' : letter;
  return scenario::toValue(scenario::parseScenario(text).valueOrThrow());
}

TEST_CASE("A new name reaches every reference, and nothing else") {
  const std::string thing =
      GENERATE("Entity", "Crowd", "Object", "Site", "Door", "Aggro", "Script", "Timeline");
  const Value result =
      scenario::renamed(cleanFormWith("", ""), thing == "Crowd" ? "Entity" : thing, thing, "New");
  CHECK(scenario::toJson(result) == scenario::toJson(cleanFormWith(thing, "New")));
}

TEST_CASE("Someone who is renamed keeps a key that a star gave them") {
  const Value result = scenario::renamed(cleanFormWith("", ""), "Entity", "Crowd3", "Mina");
  const Value& door = result.find("plan")->find("doors")->as<Value::List>()->front();
  CHECK(scenario::toJson(*door.find("allow")) == R"(["Entity","Crowd*","Mina"])");
}

}  // namespace aggroscope::test::names
