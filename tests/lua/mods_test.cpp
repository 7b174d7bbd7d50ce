#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE(
    "L3: sandbox files load first, then chunk files, Main and bindings, each in the order of the mods") {
  const auto says = [](std::string_view word) { return concat("print('", word, "') return {}"); };
  const Testbed bed({{kBound, says("bound")},
                     {kMain, says("main")},
                     {kPseudoChunk, says("chunk")},
                     manifest("Manager", "Aggro"),
                     {"sandbox/b.lua", says("b")},
                     {"sandbox/a.lua", says("a")},
                     {"lua/B1/Main.lua", says("client")},
                     {"lua/B2/Unused.lua", says("unused")},
                     {"mods/Extra/lua/lua_manifest.json", "{}"},
                     {"mods/Extra/lua/B2/Main.lua", says("main2")},
                     {"mods/Extra/lua/B2/Systems/B2AggroManager.lua", says("chunk2")}});
  CHECK(bed.printed() == "a|b|chunk|chunk2|main|main2|bound|client");
  CHECK(bed.warnings().empty());
}

TEST_CASE("L16: require runs a module once, and prefers the caller's own mod") {
  Testbed bed({{kMain,
                "print(require('Lib.Util').name, require('Lib.Util') == package.loaded['Lib.Util'], "
                "require('Shared'))"},
               {"lua/B2/Lib/Util.lua", "print('load', ...) return {name = 'one'}"},
               {"mods/Extra/lua/lua_manifest.json", "{}"},
               {"mods/Extra/lua/B2/Main.lua", "print(require('Lib.Util').name)"},
               {"mods/Extra/lua/B2/Shared.lua", ""},
               {"mods/Extra/lua/B2/Lib/Util.lua", "return {name = 'two'}"}});
  CHECK(bed.printed() == "load Lib.Util|one true true|two");
  for (const char* name : {"io", "debug", "../Main", "..Main", "/lua/B2/Main", "lua.B1.Main", ""}) {
    CHECK(bed.lua(concat("return (pcall(require, '", name, "'))")) == "false");
  }
  CHECK(bed.warnings().empty());
}

TEST_CASE("a file that fails leaves the others loading") {
  const Testbed bed({{kAggroChunk, "local M = {\n\nreturn M"}, {kMain, "print('main')"}});
  CHECK(bed.printed() == "main");
  CHECK_THAT(bed.warnings(),
             ContainsSubstring("B2AggroManager.lua:3: loading the file failed: unexpected symbol"));
}

TEST_CASE("L4: Main begins and ticks") {
  Testbed bed({{kMain, R"(return {on_begin = function(self, ...) self.n = select('#', ...) end,
                                  on_tick = function(self, dt) self.n = self.n + 1 print(self.n, dt * 30) end})"}});
  bed.step(2);
  CHECK(bed.printed() == "1 1.0|2 1.0");
}

constexpr const char* kLife = R"(local M = {}
  for _, name in ipairs{'on_begin', 'on_end', 'on_savegame', 'on_loadgame'} do
    M[name] = function(self, owner) self.n = (self.n or 0) + 1 print(name, owner:GetEntityId(), self.n) end
  end
  return M)";

TEST_CASE("L2, L4: a Zoi's script lives as long as its Zoi, with a self of its own") {
  Testbed bed({{kBound, kLife}, manifest("Zoi", "servicenpc")});
  bed.call("Save", R"("a")");
  bed.call("Spawn", R"({"name": "Backup", "group": "ServiceNpc"})");
  bed.call("Spawn", R"({"name": "Passer"})");
  bed.call("Destroy", R"("Sora")");
  bed.call("Load", R"("a")");
  bed.call("DestroyAllEntities");
  CHECK(bed.printed() ==
        "on_begin 3 1|on_savegame 3 2|on_begin 6 1|on_end 3 3|on_end 6 2|on_begin 3 1|on_loadgame 3 2|on_end "
        "3 3");
  CHECK(bed.warnings().empty());
}

TEST_CASE("L2: an exact binding hides every * one from its group") {
  const auto script = [](std::string_view word) {
    return concat("return {on_begin = function(self, owner) print('", word, "', owner:GetEntityId()) end}");
  };
  const Testbed bed({{kBound, script("any")},
                     manifest("Zoi", "*"),
                     {"mods/Extra/lua/lua_manifest.json", manifest("Zoi", "ServiceNpc").text},
                     {"mods/Extra/lua/B2/Bound.lua", script("guard")}});
  CHECK(bed.printed() == "any 1|any 2|any 4|any 5|guard 3");
}

TEST_CASE("L4: a Zoi's script ticks when its Zoi does") {
  Testbed bed({{kBound, R"(ticks, steps = {0, 0, 0, 0, 0}, {0, 0, 0, 0, 0}
    return {on_tick = function(self, owner, dt)
      local id = owner:GetEntityId().Value
      ticks[id], steps[id] = ticks[id] + 1, steps[id] + math.floor(dt * 30 + 0.5)
    end})"},
               manifest("Zoi", "*")});
  bed.call("SetTickEnabled", R"("Jun", false)");
  bed.step(120);
  // Hana has her turns at steps 56 and 116.
  CHECK(bed.lua("return {ticks, steps}") == "[[120,0,120,2,0],[120,0,120,116,0]]");
}

TEST_CASE("a file saved with a byte-order mark, CRLF or UTF-16 is the clean one") {
  const std::string clean = "-- note\nprint(#[[a\nb]], 'ok')\nerror('here')\n";
  std::string crlf;
  for (const char letter : clean) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : crlf) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& text : {clean, crlf, "\xEF\xBB\xBF" + crlf, little, big}) {
    const Testbed bed(scenario::readMod({{kMain, text}, {"lua/lua_manifest.json", "{}"}}).valueOrThrow());
    CHECK(bed.printed() == "3 ok");
    CHECK_THAT(bed.warnings(), ContainsSubstring("Main.lua:4: loading the file failed: here"));
  }
}

}  // namespace
}  // namespace aggroscope::test
