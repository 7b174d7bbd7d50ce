// Rows as the game writes them: its enums, its commands, and the fields that a run has no use for.
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/sim/descriptions.hpp"
#include "stage.hpp"

namespace aggroscope::test {
namespace {

/// Mina is possessed, feels Sad and carries a pan. Jun is 5 m away. The script "It" has the given blocks.
struct Kitchen : Stage {
  explicit Kitchen(std::string_view blocks)
      : Stage(concat(R"({"entities": [{"name": "Mina", "possessed": true, "group": "ShopNpc"},
                                      {"name": "Jun", "position": [500, 0], "sprintSpeed": 600}],
        "objects": [{"name": "Pan", "objectId": "Skillet", "tags": ["Weapon"]}],
        "tables": {"Aggro": [{"Id": "Grief", "OnTriggeredEmotionId": "Sad", "OnArrivedInteractionId": "Sob"}],
                   "Script": [{"Id": "It", "Scripts": [)",
                     blocks, "]}]}}")) {
    add(kMina, kJun, 1, "Grief");
    PickUp(kMina, "Pan");
    RunScript("It", kMina, kJun);
  }
};

bool isTrueOfMina(std::string_view condition) {
  const Kitchen world(
      concat(R"({"Conditions": [{)", condition, R"(}], "Executes": [{"Command": "PutDownDetachObject"}]})"));
  CHECK(world.warnings().empty());
  return !world.get(kMina).carried;
}

/// How far Jun gets in a step after these executes, on an order and then in a chase.
std::pair<double, double> stridesAfter(std::string_view executes) {
  Kitchen world(concat(R"({"Executes": [)", executes, "]}"));
  world.WalkTo(kJun, {1000, 0});
  world.step();
  const double walked = world.get(kJun).position.x;
  world.add(kJun, kMina, 9);
  world.step();
  return {walked - 500, walked - world.get(kJun).position.x};
}

}  // namespace

TEST_CASE("G21: TargetDistance takes each CompareType by the game's number") {
  std::string answers;
  for (int type = 0; type <= 8; ++type) {
    for (const int f1 : {400, 500, 600})
      answers += isTrueOfMina(concat(R"("Command": 47, "F2": 550, "F1": )", f1, R"(, "CompareType": )", type))
                     ? 'y'
                     : '-';
    answers += ' ';
  }
  CHECK(answers == "-y- -y- y-y y-- --y yy- -yy yy- --y ");
}

TEST_CASE("G21: the conditions about an entity and what it carries") {
  CHECK(isTrueOfMina(
      R"("Command": "EB1ConditionType::IsPlayerCharacter", "UseHand": "EB1UseHandType::Default")"));
  CHECK_FALSE(isTrueOfMina(R"("Command": "IsPlayerCharacter", "BaseObject": 2)"));
  CHECK(isTrueOfMina(R"("Command": "CharacterGroupType", "S1": "ShopNpc", "CompareType": "None")"));
  CHECK(isTrueOfMina(R"("Command": "Emotion", "S1": "Sad")"));
  CHECK(isTrueOfMina(R"("Command": "Emotion", "S1": "Calm", "CompareType": "Greater")"));
  CHECK(isTrueOfMina(
      R"("Command": "Emotion", "S1": "Sad", "BaseObject": "Target", "CompareType": "NotEqual")"));
  CHECK(isTrueOfMina(R"("Command": "HasCarriedObject")"));
  CHECK_FALSE(isTrueOfMina(R"("Command": "HasCarriedObject", "S1": "Target")"));
  CHECK_FALSE(isTrueOfMina(R"("Command": "HasCarriedObject", "BaseObject": "Target")"));
  CHECK(isTrueOfMina(R"("Command": "HandCarriedObjectId", "S1": "Skillet")"));
  CHECK(isTrueOfMina(R"("Command": "HandCarriedObjectTag", "S1": "Weapon")"));
  CHECK_FALSE(isTrueOfMina(R"("Command": "HandCarriedObjectTag", "S1": "Skillet")"));
}

TEST_CASE("G21: an Elif runs only if no block has since the last If") {
  const auto block = [](std::string_view ifType, bool holds, int amount) {
    return concat(R"({"IfType": ")", ifType, R"(", "Conditions": [{"Command": "HasAggro", "CompareType": )",
                  holds ? 1 : 2, R"(}], "Executes": [{"Command": 360, "S1": "Grief", "F1": )", amount, "}]}");
  };
  const Kitchen world(concat(block("If", false, 2), ',', block("Elif", true, 4), ',', block("Elif", true, 8),
                             ',', block("If", true, 16), ',', block("Elif", true, 32)));
  CHECK(world.aggro().GetTopEntry(kMina)->total == 1 + 4 + 16);
}

TEST_CASE("G15: a chaser sprints unless it is banned, and a script can make anyone sprint") {
  using Strides = std::pair<double, double>;
  CHECK(stridesAfter("") == Strides{10, 20});
  CHECK(stridesAfter(R"({"BaseObject": 2, "Command": "EnableSprint"})") == Strides{20, 20});
  CHECK(
      stridesAfter(
          R"({"BaseObject": 2, "Command": "EnableSprint"}, {"BaseObject": 2, "Command": "DisableSprint"})") ==
      Strides{10, 20});
  CHECK(stridesAfter(
            R"({"BaseObject": 2, "Command": "EnableSprint"}, {"BaseObject": 2, "Command": "BanSprint"})") ==
        Strides{10, 10});
  CHECK(
      stridesAfter(
          R"({"BaseObject": 2, "Command": "BanSprint"}, {"BaseObject": 2, "Command": "BanSprint", "S1": "False"})") ==
      Strides{10, 20});
}

TEST_CASE(
    "G3: a real row's other fields are kept, and one that is set and would change the run is warned of "
    "once") {
  const std::string text = R"({"sites": [{"name": "Cafe"}], "tables": {
    "Interaction": [{"Id": "Slap", "ActionIdList": ["Wave"], "ConditionId": "None", "StartScriptIdList": []},
                    {"Id": "Hug", "FinishScriptIdList": ["Smile"]}, {"Id": "Kiss", "FinishScriptIdList": ["Blush"]}],
    "Howling": [{"Id": "Cry", "bAllowObject": false,
                 "FiltersInfo": {"FilterLineTrace": {"Length": 0.0, "StartOffset": {"X": 0, "Y": 0, "Z": 0}}}}],
    "Timeline": [{"Id": "Day", "CityId": "Dowon", "Conditions": [{"Command": "HasJob"}],
                  "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Cafe", "Orders": []}]}]}})";
  const scenario::Reading<scenario::Scenario> reading = scenario::parseScenario(text);
  CHECK(reading.problems.empty());
  CHECK(scenario::toJson(toValue(*reading.value)).find(R"("CityId":"Dowon")") != std::string::npos);
  CHECK(Stage(text).events(R"({"code": "not-simulated"})", {"text"}) ==
        Lines{R"(The Interaction row "Hug" and 1 more set FinishScriptIdList, which is not simulated.)",
              R"(The Timeline row "Day" sets Conditions, which is not simulated.)"});
}

TEST_CASE("G3: a company's entity follows, on each day, the row of highest Priority that applies") {
  Stage world(R"({"start": "0:00", "sites": [{"name": "Desk"}, {"name": "Fair"}],
    "entities": [{"name": "Mina", "timeline": "Bakery"}, {"name": "Jun", "timeline": "Market"}],
    "tables": {"Timeline": [
      {"Id": "Usual", "CompanyId": "Bakery", "AvaliableDayOfWeeks": [0, 1, "EB1DayOfWeek::Wednesday"],
       "Schedules": [{"StartTime": 2200, "EndTime": 900, "Site": "Desk"}]},
      {"Id": "Market", "CompanyId": "Bakery", "Priority": 1, "AvaliableDayOfWeeks": ["Tuesday"],
       "Schedules": [{"StartTime": 800, "EndTime": 1000, "Site": "Fair"}]}]}})");
  world.SkipTime(6 * 24 * 60);
  world.step();
  const auto hoursOf = [&](std::string_view name) {
    Lines lines;
    for (const Value& event :
         world.GetEvents(json(concat(R"({"source": ")", name, R"(", "due": {"min": 0}})"))))
      lines.push_back(concat(*event.find("site")->as<std::string>(), ' ',
                             *event.find("due")->as<std::int64_t>() / kTicksPerHour));
    return lines;
  };
  // Monday's night shift is cut short by Tuesday's own schedule.
  CHECK(hoursOf("Mina") == Lines{"Desk 22", "Desk 32", "Fair 32", "Fair 34", "Desk 70", "Desk 81"});
  CHECK(hoursOf("Jun") == Lines{"Fair 32", "Fair 34"});
}

TEST_CASE("G1: the enums of rows have the game's names and numbers") {
  std::string listed;
  for (const sim::Type* type : sim::gameEnums()) {
    const Enumerator& last = type->enumerators.back();
    listed += concat(type->name, '.', last.name, '=', last.number, ' ');
  }
  for (const std::string_view known :
       {"EB1BaseObject.Target=2", "EB1CompareType.OutRange=8", "EB1DayOfWeek.Invalid=7",
        "EB1HowlingFrequencyType.Pulse=2", "EB1PickupTargetType.ObjectTag=5",
        "EB1CharacterGroupType.ShopNpc=8", "EB1EmotionType.Worried=19"}) {
    CHECK(listed.find(known) != std::string::npos);
  }
}

}  // namespace aggroscope::test
