// The C++ snippets of docs/cpp.md.
#include <catch2/catch_test_macros.hpp>

#include "stage.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {

TEST_CASE("The manual's override doubles each add") {
  Stage world(R"({"entities": [{"name": "Mina"}, {"name": "Jun"}]})");
  aggro::Manager& manager = world.aggro();
  manager.overrides().AddAggro = [&](EntityId source, EntityId target, int value, std::string_view reason) {
    return manager.AddAggro(source, target, value * 2, reason);
  };
  world.add(kMina, kJun, 10);
  CHECK(manager.GetEntries(kMina).at(0).total == 20);
}

TEST_CASE("The manual's own system counts the steps of a chase") {
  sim::World world({.entities = {{.name = "Mina"}, {.name = "Jun", .position = {1000, 0}}}});
  const EntityId mina = world.roster().find("Mina");
  const EntityId jun = world.roster().find("Jun");

  int stepsChasing = 0;
  world.addSystem(sim::Phase::Aggro, [&] { stepsChasing += world.GetEntity(mina)->chase ? 1 : 0; });

  world.asOneCall([&] { world.aggro().AddAggro(mina, jun, 50, "AttackedByOther"); });
  for (int i = 0; i < 100; ++i) world.step();  // stepsChasing is now 90.
  CHECK(stepsChasing == 90);
}

TEST_CASE("The manual's snippets are the ones in this file") {
  const auto squeezed = [](std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n' || letter == '\r'; });
    return text;
  };
  const std::string manual = squeezed(textOf("docs/cpp.md"));
  const std::string tested = squeezed(textOf("tests/sim/manual_test.cpp"));
  constexpr std::string_view kOpening = "```cpp";
  REQUIRE(manual.find(kOpening) != std::string::npos);
  for (std::size_t at = 0; (at = manual.find(kOpening, at)) != std::string::npos;) {
    at += kOpening.size();
    const std::string snippet = manual.substr(at, manual.find("```", at) - at);
    CAPTURE(snippet);
    CHECK(tested.find(snippet) != std::string::npos);
  }
}

}  // namespace aggroscope::test
