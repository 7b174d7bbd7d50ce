
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/cli/platform.hpp"
#include "memory_platform.hpp"

using namespace aggroscope;
using namespace aggroscope::test;

namespace {

std::string patchOf(std::string_view method, std::string_view query, std::string_view value) {
  return concat(R"({"PatchList": [{"Enabled": true, "Method": ")", method, R"(", "Query": ")", query,
                R"(", "Value": )", value, "}]}");
}

MemoryPlatform withMods(const std::string& first, const std::string& second = "") {
  MemoryPlatform cli;
  cli.files = {{"t.json", "{}"},
               {"a/workspace/lua/lua_manifest.json", "{}"},
               {"a/workspace/lua/B2/Main.lua", first},
               {"b/lua/lua_manifest.json", "{}"},
               {"b/lua/B2/Main.lua", second}};
  return cli;
}

TEST_CASE("a mistake on a line that never runs fails lint and a strict run, but no other run") {
  MemoryPlatform cli = withMods("local function never()\n inzoi.cli.execute('movement.go_hoem') end");
  CHECK(cli({"lint", "a"}) == 1);
  CHECK_THAT(cli.out, says("no-such-name: lua/B2/Main.lua:2: ") && says("\"movement.go_home\"?"));
  CHECK(cli({"lint", "a", "--allow", "no-such-name:movement.go_hoem"}) == 0);
  CHECK(cli({"run", "t.json", "--mod", "a", "--strict"}) == 1);
  CHECK(cli({"run", "t.json", "--mod", "a"}) == 0);
  CHECK(cli({"lint", "b"}) == 0);
  CHECK(cli({"lint"}) == 2);
}

TEST_CASE("a name that the game lacks fails any run that reaches it, and is said once") {
  MemoryPlatform cli = withMods("pcall(inzoi.getB2Manager, 'FB2WeahterManager')");
  CHECK(cli({"run", "t.json", "--mod", "a"}) == 1);
  CHECK(cli({"run", "t.json", "--mod", "a", "--strict"}) == 1);
  CHECK(cli.out.find("no-such-name") == cli.out.rfind("no-such-name"));
}

TEST_CASE("a ModKit project's definitions are found, and stay out of links") {
  MemoryPlatform cli = withMods("local function never() inzoi.getB2Manager('FB2WeatherManager'):Snow() end");
  CHECK(cli({"lint", "a"}) == 0);
  CHECK_THAT(cli.out, says("unchecked") && says("FB2WeatherManager.Snow"));
  CHECK(cli({"link", "t.json", "--mod", "a"}) == 0);
  const std::string link = cli.out;

  cli.files["C:/Game/luals-defs/w.lua"] = "---@class FB2WeatherManager\n---@field Rain fun()";
  CHECK(cli({"lint", "a", "--defs", "C:/Game/luals-defs"}) == 1);
  CHECK(cli({"lint", "a", "--defs", "b"}) == 2);
  cli.files["a/workspace/lua/.luarc.json"] = R"({"workspace.library": ["D:/gone", "C:/Game/luals-defs"]})";
  CHECK(cli({"run", "t.json", "--mod", "a", "--strict"}) == 1);
  CHECK(cli({"link", "t.json", "--mod", "a"}) == 0);
  CHECK(cli.out == link);
}

TEST_CASE("each command that plays a mod holds it to the game's definitions") {
  MemoryPlatform cli = withMods("local kind = 'Blizzard' inzoi.getB2Manager('FB2' .. kind .. 'Manager')");
  cli.files["t.json"] = R"({"steps": 5, "entities": [{"name": "A"}]})";
  cli.files["defs/w.lua"] = "---@class FB2WeatherManager\n---@field Rain fun()";
  for (const std::string command : {"run", "sweep", "hunt", "shrink"}) {
    CAPTURE(command);
    std::vector<std::string> words{command, "t.json", "--mod", "a", "--defs", "defs"};
    if (command == "sweep" || command == "hunt") words.insert(words.end(), {"--seeds", "1"});
    CHECK(cli(words) == (command == "shrink" ? 0 : 1));
    CHECK_THAT(cli.out + cli.errors, says("no class \"FB2BlizzardManager\""));
  }
}

TEST_CASE("lint names the conflicts between mods in either order") {
  MemoryPlatform cli =
      withMods("Count = 1 FB2AggroManager.Override_RemoveAggro = function(source) end", "Count = 2");
  cli.files["b/lua/B2/Systems/B2AggroManager.lua"] =
      "return { Override_RemoveAggro = function(manager, source) end }";
  for (const auto& [first, second] : {std::pair{"a", "b"}, {"b", "a"}}) {
    CHECK(cli({"lint", first, second}) == 1);
    CHECK_THAT(cli.out, says("global-clash") && says("override-shadowed") &&
                            says("mods/a/lua/B2/Main.lua:1") && says("mods/b/lua/B2/Main.lua:1") &&
                            says("2 problems"));
  }
}

TEST_CASE("patches clash where they set one row or field differently") {
  const std::string field = patchOf("Override", "Menu[ID=Self].Items", "[1, 2]");
  const std::string row = patchOf("Append", "Menu", R"({"ID": "Self", "Items": [1]})");
  struct Case {
    std::string first;
    std::string second;
    bool clashes;
  };
  for (const auto& [first, second, clashes] :
       std::vector<Case>{{field, patchOf("Override", "menu[Id=self].items", "[1, 2.0]"), false},
                         {field, patchOf("Override", "Menu[ID=Self].Items", "[1]"), true},
                         {field, patchOf("Override", "Menu[ID=Other].Items", "[1]"), false},
                         {field, patchOf("Override", "Menu[ID=Self]", R"({"Items": [3]})"), true},
                         {field, patchOf("Append", "Menu[ID=Self].Items", "3"), false},
                         {row, field, false},
                         {row, patchOf("Append", "Menu", R"({"Items": [1], "Id": "Self"})"), false},
                         {row, patchOf("Append", "Menu", R"([{"ID": "Self", "Items": []}])"), true}}) {
    INFO(second);
    MemoryPlatform cli = withMods("");
    cli.files["a/Content/JsonPatch/Menu_patch.json"] = first;
    cli.files["b/Content/JsonPatch/Menu_patch.json"] = second;
    CHECK(cli({"lint", "b", "a"}) == (clashes ? 1 : 0));
    CHECK(cli({"run", "t.json", "--mod", "a", "--mod", "b", "--strict", "--allow", "not-simulated"}) ==
          (clashes ? 1 : 0));
    if (clashes) CHECK_THAT(cli.out, says("patch-clash") && says("mods/a/Content") && says("mods/b/Content"));
  }
}

TEST_CASE("values that the game does not take are warned of") {
  MemoryPlatform cli;
  for (const char* scenario : {R"({"simulation": {"SpreadOutMax": 30}})",
                               R"({"calls": [{"call": "SetSetting", "args": ["SpreadOutMax", 90]}]})",
                               R"({"tables": {"HowlingEffect": [{"Id": "Alarm", "Cooltime": 9}]}})"}) {
    cli.files["t.json"] = scenario;
    CHECK(cli({"run", "t.json", "--strict"}) == 1);
    CHECK_THAT(cli.out, says("game-would-refuse"));
  }
  cli.files["t.json"] = R"({"simulation": {"SpreadOutMax": 180}})";
  CHECK(cli({"run", "t.json", "--strict"}) == 0);
}

TEST_CASE("a listener that never ran is listed") {
  MemoryPlatform cli = withMods("inzoi.event.on('time.day_changed', function() end)");
  CHECK(cli({"run", "t.json", "--mod", "a"}) == 0);
  CHECK_THAT(cli.out, says("lua/B2/Main.lua:1: the listener of \"time.day_changed\" never ran"));
}

}  // namespace
