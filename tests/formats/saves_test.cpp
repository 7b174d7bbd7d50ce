// Whatever save we write, we must be able to open.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/sim/world.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test::saves {

using Catch::Matchers::ContainsSubstring;

std::string hashAfterLoading(std::string_view file) {
  const auto save = std::make_shared<sim::SavedWorld>(scenario::parseSave(file).valueOrThrow());
  sim::World world({}, {.saves = {{"slot", save}}});
  world.Load("slot");
  return world.GetStateHash();
}

std::string fileOf(const sim::World& world) {
  return scenario::toReadableJson(scenario::toFileValue(world.capture()));
}

TEST_CASE("A large save is packed, and loads to the same world") {
  // Long names fill more than one part with few entities. `./run bench` packs a save of 100,000 chasers.
  const std::string name = std::string(240, 'n') + "\xff";
  sim::World world({.entities = {{.name = name, .group = name, .count = 2'500}}});
  world.asOneCall([&] { world.aggro().AddAggro(EntityId{2'500}, EntityId{1}, 50, "AttackedByOther"); });
  const Value packed = scenario::toFileValue(world.capture(), 1000);
  CHECK(*packed.find("saveFormat") == Value(2));
  CHECK(packed.find("packed")->as<Value::List>()->size() == 3);
  const std::string file = scenario::toReadableJson(packed);
  CHECK(file.size() < 100'000);
  CHECK(hashAfterLoading(file) == world.GetStateHash());
}

TEST_CASE("A packed save is format 3 if one of its entities needs that") {
  sim::SavedWorld save = sim::World({.entities = {{.name = "Mina"}}}).capture();
  save.entities[0].components = scenario::parseJson(R"({"GivenUp": {"walkBack": true}})").valueOrThrow();
  CHECK(*scenario::toFileValue(save, 1).find("saveFormat") == Value(3));
  CHECK(*scenario::toFileValue(save).find("saveFormat") == Value(3));
}

TEST_CASE("Every number comes back to the last bit, and is written as briefly as it was typed") {
  const std::string typed =
      "[0.1,-123.456,5,1000000000000000,1e+16,0.0001,1e-05,5e-324,1.7976931348623157e+308]";
  CHECK(scenario::toJson(scenario::parseJson(typed).valueOrThrow()) == typed);
  double number = 1e-300;
  for (int i = 0; i < 1200; ++i, number *= 3.14159)
    REQUIRE(scenario::parseJson(scenario::toJson(number)).valueOrThrow() == Value(number));
}

TEST_CASE("Names that are not UTF-8 come back byte for byte") {
  const sim::World world(
      {.entities = {{.name = "\xff"}, {.name = "\xfe"}, {.name = "%ff"}, {.name = "미나%"}}});
  const std::string file = fileOf(world);
  CHECK_THAT(file, ContainsSubstring(R"("saveFormat": 2)"));
  CHECK(hashAfterLoading(file) == world.GetStateHash());

  const sim::World ordinary({.entities = {{.name = "%ff"}, {.name = "미나%"}}});
  CHECK_THAT(fileOf(ordinary), ContainsSubstring(R"("saveFormat": 1)") && ContainsSubstring("미나%"));
}

TEST_CASE("A format 2 save with packed parts and percent-encoded names loads") {
  const sim::SavedWorld save =
      scenario::parseSave(textOf("tests/formats/packed-v2.save.json")).valueOrThrow();
  REQUIRE(save.entities.size() == 3);
  CHECK(save.entities[0].name == "Min\xe4");
  CHECK(save.entities[1].name == "100%25");
  CHECK(save.entities[2].name == "J\xfcn");
  CHECK(save.entities[2].position == Vec2{900, 0});
}

TEST_CASE("A packed part that is damaged or unpacks to too much is refused") {
  Value save = scenario::parseJson(textOf("tests/formats/packed-v2.save.json")).valueOrThrow();
  std::size_t bytesLeft = 60;
  CHECK_THROWS_WITH(scenario::readSave(save, bytesLeft).valueOrThrow(),
                    ContainsSubstring("passes the limit"));
  save.find("packed")->as<Value::List>()->back().as<std::string>()->resize(20);
  CHECK_THROWS_WITH(scenario::readSave(save).valueOrThrow(), ContainsSubstring("cut short or damaged"));
}

TEST_CASE("The slots together have a budget") {
  auto big = std::make_shared<sim::SavedWorld>();
  big->entities.resize(limits::kSavedRecords / 200);
  sim::WorldOptions options;
  for (int i = 0; i < 200; ++i) options.saves.push_back({concat("old", i), big});
  sim::World world({.entities = {{.name = "Mina"}}}, options);
  CHECK_THROWS_WITH(world.Save("new"), ContainsSubstring("limit of 1000000. Reuse a slot."));
  world.Save("old0");
  world.Save("new");
  CHECK(world.state().slots->size() == 201);
}

}  // namespace aggroscope::test::saves
