#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;
using namespace std::string_literals;

namespace {

using Paths = std::vector<std::string>;

Files folderOf(const Paths& paths) {
  Files files;
  for (const std::string& path : paths) files.push_back({path, "{}"});
  return files;
}

Paths pathsOf(const Files& files) {
  Paths paths;
  for (const File& file : files) paths.push_back(file.path);
  return paths;
}

Paths picked(const Paths& paths) { return pathsOf(readMod(folderOf(paths)).valueOrThrow()); }
std::string refusal(const Files& files) { return describeErrors(readMod(files).problems); }

}  // namespace

TEST_CASE("A mod's Lua is found in every layout (L1)") {
  const Paths clean = {"lua/B1/Menu.lua", "lua/B2/Calm/Down.lua", "lua/lua_manifest.json"};
  for (const std::string lua : {"lua/", "workspace/lua/", "", "내 모드/workspace/Lua/", ".\\My Mod\\lua\\"}) {
    CAPTURE(lua);
    CHECK(picked({lua + "b2/Calm/Down.lua", lua + "Lua_Manifest.json", lua + "B1/Menu.lua", "README.md"}) ==
          clean);
  }
}

TEST_CASE("Patches and sandbox files come along, and other tools' files do not") {
  CHECK(picked({"M/lua/B2/Main.lua", "M/sandbox/a.lua", "M/Content/JsonPatch/Aggro_patch.autosave.json",
                "M/test.json", "__MACOSX/M/lua/B2/._Main.lua", "M/node_modules/x/lua/B2/Main.lua",
                "M/old/lua/B2/Main.lua"}) ==
        Paths{"Content/JsonPatch/Aggro_patch.autosave.json", "lua/B2/Main.lua", "sandbox/a.lua"});
  CHECK(picked({"src/lua/B2/Main.lua", "data/Aggro_patch.json", "sandbox/a.lua"}) ==
        Paths{"data/Aggro_patch.json", "lua/B2/Main.lua", "sandbox/a.lua"});
  CHECK(picked({"M/non_ufs/JsonPatch/Aggro_patch.json"}) == Paths{"non_ufs/JsonPatch/Aggro_patch.json"});
}

TEST_CASE("Of a patch and its autosaved or installed copies, only the saved one applies") {
  CHECK(picked({"Content/JsonPatch/Aggro_patch.autosave.json", "Content/JsonPatch/Aggro_patch.json",
                "non_ufs/JsonPatch/Aggro_patch.json"}) == Paths{"Content/JsonPatch/Aggro_patch.json"});
}

TEST_CASE("A mod's text is the same however it was saved") {
  for (const std::string& bytes : {"\xEF\xBB\xBFx=1\r\n"s, "\xFF\xFE" + utf16("x=1\r\n"s), "x=1\r"s}) {
    CHECK(readMod({{"lua/B2/Main.lua", bytes}}).valueOrThrow().at(0).text == "x=1\n");
  }
  CHECK_THAT(refusal({{"lua/B2/Main.lua", "\n-- \xB9\xCC"}}), says("lua/B2/Main.lua:2:4") && says("UTF-8"));
}

TEST_CASE("A mod's file with a zero byte is refused, since it would not read the same from a link") {
  CHECK_THAT(refusal({{"sandbox/a.lua", "\xEF\xBB\xBFx\0y"s}}), says("sandbox/a.lua:1:2: Found a zero byte"));
  CHECK_THAT(refusal({{"sandbox/a.lua", utf16("x\0"s)}}), says("zero byte"));
}

TEST_CASE("What is no mod, more than one, packaged or reaching outside is refused") {
  CHECK_THAT(refusal(folderOf({"Main.txt"})), says("Found nothing of a mod"));
  CHECK_THAT(refusal(folderOf({"A/lua/B2/Main.lua", "B/lua/B2/Main.lua"})), says("more than one mod"));
  CHECK_THAT(refusal(folderOf({"lua/B2/Main.lua", "workspace/lua/B2/main.lua"})), says("keep one"));
  CHECK_THAT(refusal({{"lua/B2/Main.lua", "IZUI\x01"}}), says("source project is needed"));
  CHECK_THAT(refusal({{"mod.bin", "IZUI"}, {"Aggro_patch.json", "{}"}}), says("source project is needed"));
  CHECK_THAT(refusal(folderOf({"lua/B2/../../../x.lua"})), says("leads outside"));
  CHECK_THAT(refusal(folderOf({"C:\\lua\\B2\\x.lua"})), says("leads outside"));
  CHECK(refusal({{"Saved/mod.bin", "IZUI"}, {"lua/B2/Main.lua", ""}}).empty());
}

TEST_CASE("Mods keep their order and their own files inside one scenario") {
  Files files;
  addMod(files, "First", folderOf({"lua/B2/Main.lua", "lua/lua_manifest.json"}));
  addMod(files, "Zed", folderOf({"lua/B2/Main.lua"}));
  addMod(files, "zed", folderOf({"sandbox/a.lua"}));
  addMod(files, "..", folderOf({"sandbox/a.lua"}));
  CHECK(pathsOf(files) == Paths{"lua/B2/Main.lua", "lua/lua_manifest.json", "mods/Zed/lua/B2/Main.lua",
                                "mods/zed-2/sandbox/a.lua", "mods/mod/sandbox/a.lua"});

  Problems problems;
  const std::vector<Mod> mods = splitMods(files, problems);
  REQUIRE(mods.size() == 4);
  CHECK(mods[1].root == "mods/Zed/");
  CHECK(pathsOf(mods[1].files) == Paths{"lua/B2/Main.lua"});
  REQUIRE(problems.size() == 1);
  CHECK_THAT(listed(problems), says("game-would-refuse mods/Zed/lua/lua_manifest.json"));
}

TEST_CASE("A manifest gives its B2 bindings, and its mistakes their places (L2)") {
  Problems problems;
  const auto bindingsOf = [&](const std::string& text) {
    return splitMods({{std::string(kManifestPath), text}}, problems).at(0).bindings;
  };
  const auto bindings = bindingsOf(
      R"({"version": 3, "Bindings": {"B1": [], "b2": [{"Type": "Zoi", "key": "*", "script": "A.B"},]}})");
  REQUIRE(bindings.size() == 1);
  CHECK(bindings[0].script == "A.B");
  CHECK(problems.empty());

  bindingsOf("{\"bindings\": {\"B2\": [\n{\"type\": \"Zoi\", \"scirpt\": \"A\"}]}}");
  CHECK(hasErrors(problems));
  CHECK_THAT(listed(problems), says("lua/lua_manifest.json:2:") && says(R"(Did you mean "script"?)"));
}

TEST_CASE("A file of a scenario that nothing would load gets a warning") {
  CHECK_THAT(listed(parseScenario(R"({"files": {"Main.lua": "", "lua/B1/Menu.lua": ""}})").problems),
             says("files.Main.lua: Nothing loads this file") && !says("Menu"));
}
