#include "memory_platform.hpp"

using namespace aggroscope::test;

namespace {

MemoryPlatform projectFolder() {
  MemoryPlatform cli;
  cli.files = {{"tests/a.json", R"({"entities": [{"name": "Mina"}]})"},
               {"tests/b.json", "{\n  \"steps\": 3\n}"},
               {"mod/lua/lua_manifest.json", "{}"},
               {"mod/lua/B2/Main.lua", "-- mine"}};
  return cli;
}

}  // namespace

TEST_CASE("A report never replaces the user's work, whether or not that is among the inputs") {
  MemoryPlatform cli = projectFolder();
  cli({"link", "tests/a.json"});
  cli.files["bug.txt"] = cli.out;
  cli.files["typo.json"] = "{\n  \"steps\": 3 3\n}";
  cli.files["noted.jsonc"] = "// Mine\n{}";
  cli.files["wide.json"] = std::string("\xFF\xFE{\0}\0", 6);
  cli.files["day.save.json"] = R"({"saveFormat": 1, "clock": 0, "aggro": []})";
  cli.files["Aggro_patch.json"] = "[]";
  const auto before = cli.files;
  for (const auto& [path, bytes] : before) {
    for (const char* flag : {"--junit", "--events"}) {
      CAPTURE(path, flag);
      CHECK(cli({"run", flag, path, "tests/b.json"}) == 2);
      CHECK_THAT(cli.errors, says(path) && says("never replaces"));
    }
  }
  CHECK(cli({"run", "tests", "--junit", "./tests/a.json"}) == 2);
  CHECK(cli.files == before);
}

TEST_CASE("A report on one recording never replaces another") {
  MemoryPlatform cli = projectFolder();
  for (const char* path : {"a.jsonl", "b.jsonl", "b.jsonl"})
    REQUIRE(cli({"run", "tests/a.json", "--record", path}) == 0);
  CHECK(cli({"check", "--junit", "a.jsonl", "b.jsonl"}) == 2);
  CHECK_THAT(cli.errors, says("is a recording"));
}

TEST_CASE("A dash, which is meant for standard output, does not become a file's name") {
  MemoryPlatform cli = projectFolder();
  CHECK(cli({"sweep", "tests/a.json", "--csv", "-"}) == 2);
  CHECK_THAT(cli.errors, says("--csv: Expected a file to write"));
  CHECK(cli.files == projectFolder().files);
}

TEST_CASE("Two reports cannot share a file") {
  MemoryPlatform cli = projectFolder();
  CHECK(cli({"run", "tests", "--events", "f", "--junit", "./f"}) == 2);
  CHECK_THAT(cli.errors, says("is the file of --events"));
  CHECK_FALSE(cli.files.contains("f"));
}

TEST_CASE("A report replaces an earlier report, whatever its name") {
  MemoryPlatform cli = projectFolder();
  for (const char* scenario : {"tests/a.json", "tests", "tests/b.json", "tests/a.json"}) {
    CHECK(cli({"run", scenario, "--events", "events.json", "--junit", "junit.json"}) == 0);
  }
}

TEST_CASE("The native program says how to get the commands that it lacks") {
  MemoryPlatform cli;
  for (const std::string command : {"serve", "init"}) {
    CHECK(cli({command, "--mod", "."}) == 2);
    CHECK_THAT(cli.errors, says("npm install") && says("npx aggroscope " + command));
  }
}
