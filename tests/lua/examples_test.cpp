#include <catch2/catch_test_macros.hpp>
#include <filesystem>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/lua/lint.hpp"
#include "lua/testbed.hpp"
#include "support/play.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

namespace fs = std::filesystem;

scenario::Simulation playWith(const fs::path& test, const scenario::Files& mod) {
  scenario::Scenario story = scenario::parseScenario(textOf(test)).valueOrThrow();
  story.files = mod;
  scenario::Simulation simulation(std::move(story), {.scripts = lua::makeHost});
  simulation.finish();
  return simulation;
}

scenario::Files starterIn(const fs::path& folder) {
  scenario::Files contents;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (file.is_regular_file())
      contents.push_back({file.path().lexically_relative(folder).generic_string(), textOf(file)});
  }
  const scenario::Reading<scenario::Files> mod = scenario::readMod(contents);
  REQUIRE(mod.problems.empty());
  return *mod.value;
}

void checkStrictly(const fs::path& test, const scenario::Files& mod) {
  INFO(test);
  const scenario::Simulation run = playWith(test, mod);
  CHECK(failuresOf(run) == std::string());
  for (const sim::Warning& warning : run.world().warnings()) {
    INFO(warning.text);
    CHECK(analysis::judge(warning, run.scenario()).allowed);
  }
}

TEST_CASE(
    "each starter mod passes its test and the edges of what it claims, and the test fails without its Lua") {
  int mods = 0;
  for (const auto& folder : fs::directory_iterator(fs::path(sourceDir()) / "lua/mods")) {
    INFO(folder.path());
    ++mods;
    scenario::Files mod = starterIn(folder);
    checkStrictly(folder.path() / "test.json", mod);
    for (const auto& edge :
         fs::directory_iterator(fs::path(sourceDir()) / "tests/lua/edges" / folder.path().filename()))
      checkStrictly(edge, mod);

    std::erase_if(mod, [](const scenario::File& file) { return file.path.starts_with("lua/"); });
    CHECK_FALSE(failuresOf(playWith(folder.path() / "test.json", mod)).empty());
  }
  CHECK(mods == 10);
}

TEST_CASE("G28: each starter mod passes lint") {
  for (const auto& folder : fs::directory_iterator(fs::path(sourceDir()) / "lua/mods")) {
    scenario::Scenario holder;
    holder.files = starterIn(folder);
    for (const sim::Warning& warning : lua::lint(holder).warnings) FAIL_CHECK(folder.path() << warning.text);
  }
}

TEST_CASE("L18: string keys are walked in a fixed order") {
  CHECK(failuresOf(play(textOf("tests/lua/string-keys.json"))) == std::string());
}

TEST_CASE("L18: what depends on the build gives the same result in each") {
  CHECK(failuresOf(play(textOf("tests/lua/same-in-every-build.json"))) == std::string());
}

TEST_CASE("L18: object keys are walked in one order, wherever the objects lie in memory") {
  const std::string walk = R"(
    local set, order = {}, ''
    for i = 1, 30 do set[i % 2 == 0 and {} or inzoi.FB1EntityId()] = i end
    for _, value in pairs(set) do order = order .. value .. ' ' end
    return order .. set[next(set)])";
  Testbed first;
  Testbed second;
  first.lua("Padding = ('x'):rep(2000)");
  second.lua("Padding = ('x'):rep(3000000)");
  CHECK(first.lua(walk) == second.lua(walk));
}

TEST_CASE(
    "L18: taking the first of several object keys is unstable, but asking whether there is one is not") {
  const auto codesOf = [](const std::string& code) {
    Testbed bed;
    bed.lua("local two, one = {[{}] = 1, [{}] = 2}, {[{}] = 1} " + code);
    return bed.codes();
  };
  for (const char* code : {"return next(two)", "for _ in pairs(two) do break end",
                           "local key = next(two) if key then return two[key] end"}) {
    CHECK(codesOf(code) == "unstable-order");
  }
  for (const char* code : {"return next(one)", "if next(two) then return 1 end", "return next(two) == nil",
                           "return not next(two)", "while next(two) ~= nil do two = {} end"}) {
    CHECK(codesOf(code) == std::string());
  }
}

TEST_CASE("the manual's first override works as it is written") {
  const std::string manual = textOf("docs/lua.md");
  const auto firstBlock = [&](const std::string& opening) {
    const std::size_t from = manual.find(opening) + opening.size();
    return manual.substr(from, manual.find("```", from) - from);
  };
  const auto mod = scenario::readMod(
      {{kAggroChunk, firstBlock("```lua")}, {"lua/lua_manifest.json", firstBlock("```json")}});
  REQUIRE(mod.problems.empty());
  Testbed bed(*mod.value);
  bed.shove();
  CHECK(bed.lua("return FB2AggroManager:GetTopEntry('Mina').Total") + bed.warnings() == "100");
}

TEST_CASE("the manual's snippets make a mod that works") {
  // Each begins with its path, as a comment.
  const std::string manual = textOf("docs/lua.md");
  const auto block = [&](std::size_t from) { return manual.substr(from, manual.find("```", from) - from); };
  scenario::Files files{{"lua/lua_manifest.json", block(manual.find("{ \"bindings\""))}};
  const std::string opening = "```lua\n-- ";
  for (std::size_t at = manual.find(opening); at != std::string::npos; at = manual.find(opening, at + 1)) {
    const std::string text = block(at + opening.size());
    files.push_back({text.substr(0, text.find('\n')), "-- " + text});
  }
  Testbed bed(files);
  bed.shove();
  CHECK(bed.lua("return FB2AggroManager:GetTopEntry('Mina').Total") == "100");
  bed.step(30);
  bed.call("RemoveAggro", R"("Mina")");
  CHECK(bed.call("HasActiveAggro", R"("Mina")") == "false");
  CHECK(bed.printed() + bed.warnings() == "Mina Attack");
  CHECK(bed.simulation.world().scripts()->overrides().size() == 2);
}

}  // namespace
}  // namespace aggroscope::test
