#include "memory_platform.hpp"

using namespace aggroscope::test;

namespace {

constexpr const char* kYard = R"(<map orientation="orthogonal" tilewidth="8" tileheight="8">
  <layer name="Hedges" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer>
  <objectgroup name="Things"><object template="exit.tx" x="4" y="4"/></objectgroup></map>)";

MemoryPlatform withYard() {
  MemoryPlatform platform;
  platform.files = {{"maps/yard.tmx", kYard},
                    {"maps/exit.tx", R"(<template><object name="Exit"><point/></object></template>)"},
                    {"test.json", R"({"calls": [{"call": "HasLineOfSight", "args": [[25, -25], [125, -25]],
                                                 "expect": false}]})"}};
  return platform;
}

}  // namespace

TEST_CASE("import prints a level as a scenario, and says which layers it took") {
  MemoryPlatform run = withYard();
  CHECK(run({"import", "maps/yard.tmx"}) == 2);
  CHECK_THAT(run.errors, says(R"(Choose among "Hedges" and "Things")"));

  REQUIRE(run({"import", "maps/yard.tmx", "--solid", "hedges", "--cell", "50"}) == 0);
  CHECK_THAT(run.out, says(R"("grid": {"cell": 50, "rows": [".#.", "..."]})") &&
                          says(R"({"name": "Exit", "position": [25, -25]})") && says(R"("title": "yard")"));
  CHECK_THAT(run.errors, says("Solid layers: Hedges"));
  run.files["yard.json"] = run.out;
  CHECK(run({"run", "yard.json"}) == 0);
}

TEST_CASE("--with follows a level as it changes") {
  MemoryPlatform run = withYard();
  const std::vector<std::string> words = {"run",     "test.json", "--with", "maps/yard.tmx",
                                          "--solid", "Hedges",    "--cell", "50"};
  CHECK(run(words) == 0);
  std::string& yard = run.files["maps/yard.tmx"];
  yard.replace(yard.find("0,1,0,0,0,0"), 11, "0,0,0,0,1,0");
  CHECK(run(words) == 1);
}

TEST_CASE("A level, or an option for one, in the wrong place is refused") {
  MemoryPlatform run = withYard();
  CHECK(run({"run", "maps/yard.tmx"}) == 2);
  CHECK_THAT(run.out, says("This is a level"));
  CHECK(run({"run", "test.json", "--cell", "50"}) == 2);
  CHECK_THAT(run.out, says("--cell goes with a level file"));
  CHECK(run({"import", "maps/yard.tmx", "--step", "5"}) == 2);
  CHECK_THAT(run.errors, says("--step goes with a recording"));
  CHECK(run({"run", "test.json", "--junit", "maps/yard.tmx"}) == 2);
  CHECK(run.files["maps/yard.tmx"] == kYard);
}
