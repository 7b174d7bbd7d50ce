#include "aggroscope/scenario/game_api.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::scenario {
namespace {

using Existence = NameCheck::Result;

constexpr std::string_view kDefinitionsInEveryForm = R"lua(---@meta
---@class (exact) FB2Base<T> A description: with a colon
---@field protected Count integer How many.
---@field ["Odd name"]? string

--[[ ---@class FB2Commented ]]
---@class inzoi.FB2Thing : FB2Base<string>, FB2Mixin
---@field Make fun(self: FB2Thing, name: string, done?: fun(a: integer, b: table<string, integer>)): FB2Thing[], boolean
local Thing = { Version = 3 }

---@param a integer
---@param b table<string, integer> | nil
---@param ... any
---@return FB2Base? found # One, or nil.
---@overload fun(only: string)
function Thing:Find(a, b, ...)
  if a then local text = "end" for _ = 1, 2 do end end
  function Thing.Inner() end
end

---@param x number
Thing.Static = function(x) end

function Late.Early() end
---@class FB2Late
Late = {}

---@class FB2Mixin
---@field Mixed boolean

---@class FB2Open
---@field [string] integer

---@enum EB2Colour
inzoi.EB2Colour = {
  --- The first.
  Red = 0,
  ["Green"] = -2, Blue = 0x10,
  Mask = 1 << 3,
}

---@alias EB2Mood
---| 1 # Calm

---@class InzoiCli
inzoi.cli = {}
function inzoi.cli.describe(id) end
---@class InzoiRoot
inzoi = {}
---@nonsense of (another [tool
)lua";

std::shared_ptr<const GameApi> definedBy(std::string_view text) {
  return GameApi::withDefinitions({{"game.lua", std::string(text)}});
}

TEST_CASE("a slip is told from another name") {
  for (const auto& [name, real] : {std::pair{"FB2WeahterManager", "FB2WeatherManager"},
                                   {"GetEntityID", "GetEntityId"},
                                   {"Mael", "Male"},
                                   {"RemoveAgro", "RemoveAggro"},
                                   {"movement.gohome", "movement.go_home"},
                                   {"GetLocaton", "GetLocation"},
                                   {"FB2CalenderManager", "FB2CalendarManager"}}) {
    INFO(name);
    CHECK(isNearMiss(name, real));
  }
  for (const auto& [name, real] : {std::pair{"SetLocation", "GetLocation"},
                                   {"GetHours", "GetHour"},
                                   {"GetDate", "GetData"},
                                   {"GetSize", "GetSite"},
                                   {"FB1Character", "FB2Character"},
                                   {"stat.get_all", "stat.set_all"},
                                   {"", "A"}}) {
    INFO(name);
    CHECK_FALSE(isNearMiss(name, real));
  }
}

TEST_CASE("no class of the game would be taken for a slip, if our list lacked it") {
  const GameTypes& types = GameApi::builtIn().types();
  REQUIRE(types.size() > 200);
  std::string slips;
  for (const auto& one : types) {
    for (const auto& other : types) slips += isNearMiss(one.first, other.first) ? one.first + ' ' : "";
  }
  CHECK(slips.empty());
}

TEST_CASE("only a whole list shows that the game lacks a name") {
  const GameApi& api = GameApi::builtIn();
  CHECK(api.checkType("FB2WeatherManager").result == Existence::Real);
  CHECK(api.checkType("FB2DiaryManager").result == Existence::Unchecked);
  CHECK(api.checkMember("FB2AggroManager", "GetCityMovePolicyMap").result == Existence::Real);
  CHECK(api.checkMember("FB2AggroManager", "Calm").result == Existence::Missing);
  CHECK(api.checkMember("FB2Character", "Calm").result == Existence::Unchecked);
  CHECK(api.checkMember("inzoi.cli", "exec").nearest == "execute");
  CHECK(api.checkCommand("World.Go_Home").result == Existence::Real);
  CHECK(api.checkCommand("movement.fly").result == Existence::Missing);
  CHECK(api.checkCommand("pose.clear").result == Existence::Unchecked);
  CHECK(api.checkEvent("emotion.on").result == Existence::Missing);
  CHECK(api.checkTable("ObjectSelectionSet_Dev").result == Existence::Real);
  CHECK(api.checkTable("Agro").nearest == "Aggro");
}

TEST_CASE("definitions are read in every form that the language server documents") {
  const auto api = definedBy(kDefinitionsInEveryForm);
  REQUIRE(api);
  for (const char* member : {"Count", "Odd name", "Make", "Version", "Find", "Static", "Mixed"}) {
    INFO(member);
    CHECK(api->findMember("FB2Thing", member) != nullptr);
  }
  CHECK(api->checkMember("FB2Thing", "Inner").result == Existence::Missing);
  CHECK(api->checkMember("FB2Base", "Find").result == Existence::Real);
  CHECK(api->checkMember("FB2Late", "Early").result == Existence::Real);
  CHECK(api->checkMember("FB2Open", "Anything").result == Existence::Unchecked);
  CHECK(api->checkMember("EB2Mood", "Calm").result == Existence::Unchecked);
  CHECK(api->checkMember("inzoi.cli", "describe").result == Existence::Real);
  CHECK(api->checkType("FB2Commented").result == Existence::Missing);
  CHECK(api->checkType("FB1Undefined").result == Existence::Unchecked);

  const GameSignature& make = api->findMember("FB2Thing", "Make")->signatures.at(0);
  CHECK((make.isMethod && make.parameters.size() == 2 && !make.parameters[1].isRequired));
  CHECK(make.results == std::vector<std::string>{"FB2Thing[]", "boolean"});
  const std::vector<GameSignature>& find = api->findMember("FB2Thing", "Find")->signatures;
  REQUIRE(find.size() == 2);
  CHECK((find[0].takesMore && find[0].parameters[0].isRequired && !find[0].parameters[1].isRequired));
  CHECK(find[0].results == std::vector<std::string>{"FB2Base?"});
  CHECK(find[1].parameters.at(0).name == "only");

  CHECK(api->findMember("EB2Colour", "Green")->number == -2);
  CHECK(api->findMember("EB2Colour", "Blue")->number == 16);
  CHECK_FALSE(api->findMember("EB2Colour", "Mask")->number);
}

TEST_CASE("definitions win over our list") {
  const auto api = definedBy(
      "---@enum EB2EntityType\nEB2EntityType = { Pet = 13 }\n---@class FB2WeahterManager\n---@field Odd "
      "boolean");
  CHECK(api->checkMember("EB2EntityType", "Pet").result == Existence::Real);
  CHECK(api->checkMember("EB2EntityType", "Vehicle").result == Existence::Missing);
  CHECK(api->checkType("FB2WeahterManager").result == Existence::Real);
  CHECK_FALSE(definedBy("print('no definitions')"));
}

TEST_CASE("damaged definitions are read to their end") {
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int round = 0; round < 150; ++round) {
    std::string text(kDefinitionsInEveryForm);
    for (int cut = 0; cut < 6; ++cut) text.erase(random() % text.size(), random() % 12);
    text.resize(random() % text.size());
    const GameTypes types = readDefinitions({{"a.lua", text}, {"b.lua", "---@class FB2Whole"}});
    CHECK(types.contains("FB2Whole"));
  }
}

}  // namespace
}  // namespace aggroscope::scenario
