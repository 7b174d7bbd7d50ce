// A user's own system and state, written against the installed headers alone.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/analysis/compare.hpp"
#include "aggroscope/inspect/views.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "stage.hpp"

namespace aggroscope::test::fatigue {

// docs/architecture.md shows these lines.
struct Stamina {
  double left = 100;
};
sim::Type describe(sim::Tag<Stamina> /*tag*/) {
  return sim::record<Stamina>("Stamina", {{&Stamina::left, "left", "Chasing uses it up.", {.min = 0}}});
}
void tire(sim::Entities& entities, sim::Components<Stamina>& stamina) {
  for (const sim::EntityIndex index : entities.unparked()) {
    if (entities.status[index].chasing) stamina.edit(sim::idAt(index)).left *= 0.5;
  }
}
void addFatigue(sim::World& world) { world.addSystem(sim::Phase::Main, tire); }

struct Referee {
  EntityId watching = EntityId::Invalid;
  std::vector<std::int32_t> whistles{};

  [[nodiscard]] std::size_t heapBytes() const { return whistles.size() * sizeof(std::int32_t); }

  void check(const sim::World& /*world*/, sim::Decoder& decoder) const {
    if (whistles.size() > 3) decoder.fail("Three whistles end the match.");
  }
};
sim::Type describe(sim::Tag<Referee> /*tag*/) {
  return sim::record<Referee>("Referee",
                              {{&Referee::watching, "watching"}, {&Referee::whistles, "whistles"}});
}

struct Scratch {
  static constexpr bool kSaved = false;
  int notes = 0;
};

struct Impostor {};
sim::Type describe(sim::Tag<Impostor> /*tag*/) { return sim::record<Impostor>("stamina", {}); }

scenario::Scenario chase() {
  return scenario::parseScenario(R"({
    "steps": 60,
    "entities": [{"name": "Mina"}, {"name": "Jun", "position": [5000, 0]}],
    "calls": [{"step": 0, "call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]}]
  })")
      .valueOrThrow();
}

double staminaOfMina(const sim::World& world) {
  const Stamina* stamina = world.entities().components<Stamina>().find(kMina);
  REQUIRE(stamina != nullptr);
  return stamina->left;
}

std::string saveText(const sim::World& world) { return scenario::toJson(scenario::toValue(world.capture())); }

sim::SaveSlot slotOf(std::string_view text) {
  return {"slot", std::make_shared<sim::SavedWorld>(scenario::parseSave(text).valueOrThrow())};
}

TEST_CASE("A user's component follows a seek, with keyframes or without") {
  const std::size_t budget = GENERATE(std::size_t{0}, scenario::kKeyframeBudget);
  scenario::Simulation run(chase(), {.keyframeBudget = budget, .extend = addFatigue});
  run.seek(20);
  const std::string hash = run.world().GetStateHash();
  CHECK(staminaOfMina(run.world()) == 100 * 0x1p-20);
  run.seek(60);
  CHECK(staminaOfMina(run.world()) == 100 * 0x1p-60);
  run.seek(20);
  CHECK(staminaOfMina(run.world()) == 100 * 0x1p-20);
  CHECK(run.world().GetStateHash() == hash);
  run.seek(0);
  CHECK(run.world().entities().components<Stamina>().empty());
}

TEST_CASE("A user's state goes through a save file into another world") {
  Stage first(chase().setup, {.extend = addFatigue});
  first.add(kMina, kJun, 50);
  first.runTo(2);
  first.resource<Referee>() = {kJun, {2}};
  const Value save = json(saveText(first));
  CHECK(sim::matches(json(R"({"saveFormat": 2, "world": {
    "entities": [{"components": {"Stamina": {"left": 25}}}, {}],
    "resources": {"Referee": {"watching": 2, "whistles": [2]}}}})"),
                     save));

  Stage second(chase().setup, {.saves = {slotOf(saveText(first))}, .extend = addFatigue});
  second.resource<Referee>().whistles = {7, 8};
  second.components<Stamina>().edit(kJun);
  second.Load("slot");
  CHECK(second.components<Stamina>().owners() == std::vector{kMina});
  CHECK(second.resource<Referee>().whistles == std::vector{2});
  CHECK(second.GetStateHash() == first.GetStateHash());
  second.step();
  CHECK(staminaOfMina(second) == 12.5);
}

TEST_CASE("State counts in the hash and in a save only once it is there") {
  const Stage plain(chase().setup);
  Stage world(chase().setup, {.extend = addFatigue});
  world.resource<Referee>() = {};
  world.components<Scratch>().edit(kMina).notes = 1;
  CHECK(world.GetStateHash() == plain.GetStateHash());
  CHECK(saveText(world) == saveText(plain));
  CHECK(*json(saveText(world)).find("saveFormat") == Value(1));

  std::vector<std::string> hashes{world.GetStateHash()};
  const auto checkHashIsNew = [&] {
    CHECK(std::count(hashes.begin(), hashes.end(), world.GetStateHash()) == 0);
    hashes.push_back(world.GetStateHash());
  };
  world.components<Stamina>().edit(kMina);
  checkHashIsNew();
  world.components<Stamina>().edit(kMina).left = 5;
  checkHashIsNew();
  world.resource<Referee>().whistles = {0};
  checkHashIsNew();
  world.resource<Referee>().whistles = {0, 0};
  checkHashIsNew();
}

TEST_CASE("State that saves do not keep is in keyframes, and a load resets it") {
  Stage world(chase().setup);
  world.resource<Scratch>().notes = 1;
  world.Save("slot");
  const sim::Keyframe keyframe = world.keyframe();
  world.resource<Scratch>().notes = 2;
  world.restore(keyframe);
  CHECK(world.resource<Scratch>().notes == 1);
  world.Load("slot");
  CHECK(world.resource<Scratch>().notes == 0);

  const std::size_t before = world.keyframe().bytes(nullptr);
  world.resource<Referee>().whistles.resize(1000);
  CHECK(world.keyframe().bytes(nullptr) >= before + 4000);
}

TEST_CASE("A load hook rebuilds state that saves do not keep") {
  Stage world(chase().setup);
  world.afterLoad([](const sim::Entities& entities, sim::Resource<Scratch>& scratch) {
    scratch->notes = static_cast<int>(entities.living().size());
  });
  world.Save("slot");
  world.Destroy(kJun);
  world.Load("slot");
  CHECK(world.resource<Scratch>().notes == 2);
}

TEST_CASE("A destroyed entity loses its components, and the others keep theirs") {
  Stage world(R"({"entities": [{"name": "G", "count": 4}]})");
  sim::Components<Stamina>& stamina = world.components<Stamina>();
  for (const int id : {3, 1, 4, 2}) stamina.edit(EntityId{id}).left = id;
  world.Destroy(EntityId{3});
  world.Destroy(EntityId{4});
  CHECK(stamina.owners() == std::vector{EntityId{1}, EntityId{2}});
  CHECK(stamina.find(EntityId{2})->left == 2);
  CHECK(stamina.find(EntityId{3}) == nullptr);
  CHECK(stamina.find(EntityId::Invalid) == nullptr);
}

TEST_CASE("A save whose state does not suit the world is refused, and changes nothing") {
  const auto [components, resources, complaint] = GENERATE(table<const char*, const char*, const char*>({
      {R"({"Stamin": {}})", "null", R"(This world has no component "Stamin")"},
      {R"({"Referee": {}})", "null", R"(This world has no component "Referee")"},
      {R"({"Stamina": {"left": -1}})", "null", "entities[0].components.Stamina.left: Expected a number"},
      {R"({"Stamina": {"right": 1}})", "null", R"(The key "right" is not known)"},
      {"[1]", "null", "Expected an object"},
      {"null", R"({"Referee": {"whistles": [1, 2, 3, 4]}})", "resources.Referee: Three whistles"},
  }));
  auto save = std::make_shared<sim::SavedWorld>(Stage(chase().setup).capture());
  save->entities[0].components = json(components);
  save->resources = json(resources);
  Stage world(chase().setup, {.saves = {{"slot", save}}, .extend = addFatigue});
  world.resource<Referee>().watching = kMina;
  const std::string hash = world.GetStateHash();
  CHECK_THROWS_WITH(world.Load("slot"), Catch::Matchers::ContainsSubstring(complaint));
  CHECK(world.GetStateHash() == hash);
}

TEST_CASE("Every value of the world's enums has a name in its description") {
  CHECK(sim::typeOf<sim::Action>().enumerators.size() == kEnumCount<sim::Action>);
  CHECK(sim::typeOf<sim::Order>().enumerators.size() == kEnumCount<sim::Order>);
  CHECK(sim::typeOf<sim::EventType>().enumerators.size() == kEnumCount<sim::EventType>);
  CHECK(sim::typeOf<sim::Why>().enumerators.size() == kEnumCount<sim::Why>);
}

TEST_CASE("Two components cannot share a name") {
  Stage world(chase().setup, {.extend = addFatigue});
  CHECK_THROWS_WITH(world.components<Impostor>(), Catch::Matchers::ContainsSubstring("Two types of state"));
}

TEST_CASE("A comparison and the Details view show a user's state") {
  scenario::Simulation run(chase(), {.extend = addFatigue});
  run.seek(1);
  CHECK(*inspect::details(run, kMina).find("components") == json(R"({"Stamina": {"left": 50}})"));
  CHECK(*inspect::details(run, kJun).find("components") == json("{}"));
  run.rehearse([](sim::World& world) {
    world.resource<Referee>().watching = kJun;
    CHECK(*inspect::data(world).find("resources") ==
          json(R"({"Referee": {"watching": "Jun", "whistles": []}})"));
  });

  // The seed changes nothing else in this scenario.
  const auto bySeed = [](sim::World& world) {
    world.components<Stamina>().edit(kJun).left = static_cast<double>(world.state().seed);
    if (world.state().seed == 2) world.resource<Referee>().watching = kMina;
  };
  scenario::Scenario other = chase();
  other.setup.seed = 2;
  const analysis::Comparison comparison = analysis::compare(chase(), other, {.extend = bySeed});
  Lines lines;
  for (const auto& [subject, a, b] : comparison.differences) lines.push_back(concat(subject, '|', a, '|', b));
  CHECK(lines == Lines{R"(The world's Referee||{"watching": "Mina", "whistles": []})",
                       R"(Jun's Stamina|{"left": 1}|{"left": 2})"});
}

TEST_CASE("A search by distance sees every way of moving") {
  Stage world(chase().setup);
  const auto nearOrigin = [&] { return const_cast<sim::Entities&>(world.entities()).within({}, 100); };
  const sim::Keyframe start = world.keyframe();
  CHECK(nearOrigin() == std::vector{kMina});
  world.Teleport(kJun, {50, 0});
  CHECK(nearOrigin() == std::vector{kMina, kJun});
  world.restore(start);
  CHECK(nearOrigin() == std::vector{kMina});
  world.WalkTo(kJun, {});
  world.runTo(600);
  CHECK(nearOrigin() == std::vector{kMina, kJun});
  world.SetEntityState(kMina, EntityState::TimelineSimulateOnly);
  world.Spawn({.name = "Sora"});
  CHECK(nearOrigin() == std::vector{kJun, kSora});
  world.Destroy(kJun);
  CHECK(nearOrigin() == std::vector{kSora});
}

}  // namespace aggroscope::test::fatigue
