// The specs that the project ships, as the page runs them.
#include <catch2/catch_test_macros.hpp>
#include <filesystem>

#include "aggroscope/lua/spec.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

TEST_CASE("the specs of the starters and of a larger mod pass strictly, and fail without the mod") {
  for (const char* name :
       {"lua/mods/pacifist", "lua/mods/long-memory", "lua/mods/neighbourhood-watch", "tests/lua/feud"}) {
    const std::filesystem::path folder = std::filesystem::path(sourceDir()) / name;
    scenario::Files contents;
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
      if (file.is_regular_file())
        contents.push_back({file.path().lexically_relative(folder).generic_string(), textOf(file)});
    }
    scenario::Scenario holder;
    holder.files = scenario::readMod(contents, /*withTests=*/true).valueOrThrow();
    const std::vector<lua::TestResult> results = lua::runTests(holder);
    CHECK(results.size() > 1);
    for (const lua::TestResult& result : results) {
      INFO(result.name << ": " << result.text);
      CHECK(result.status == "passed");
      CHECK(result.warnings == 0);
    }
    std::erase_if(holder.files, [](const scenario::File& file) { return file.path.starts_with("lua/"); });
    CHECK(lua::runTests(holder).front().status == "failed");
  }
}

}  // namespace
}  // namespace aggroscope::test
