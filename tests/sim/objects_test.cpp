#include <catch2/catch_test_macros.hpp>

#include "aggroscope/sim/detail/objects.hpp"
#include "stage.hpp"

namespace aggroscope::test {
namespace {

/// Mina and Sora stand 10 m from Jun. The reason "Rage" has an AutoPickup row with the given fields.
std::string withPickup(std::string_view fields, std::string_view rest = "") {
  return concat(R"({"settings": {"AutoPickupInteractionBagId": "Pickup"}, )", rest, R"(
    "entities": [{"name": "Mina"}, {"name": "Jun", "position": [1000, 0]}, {"name": "Sora"}],
    "objects": [{"name": "Cup", "objectId": "Mug", "position": [50, 0]},
                {"name": "Pan", "objectId": "Skillet", "tags": ["Weapon"], "position": [0, 300]},
                {"name": "Bat", "objectId": "Bat", "tags": ["Weapon"], "position": [0, -450]},
                {"name": "Axe", "objectId": "Axe", "tags": ["Weapon"], "position": [0, -501]},
                {"name": "Pen", "objectId": "Biro", "tags": ["Tool"], "owner": "Mina"}],
    "tables": {
      "Aggro": [{"Id": "Rage", "AutoPickupId": "Arm", "OnArrivedInteractionId": "Attack"}],
      "AutoPickup": [{"Id": "Arm", )",
                fields, R"(}],
      "Script": [{"Id": "Floor", "Scripts": [{"Executes": [{"Command": "EnableRagdoll"}]}]},
                 {"Id": "Take", "Scripts": [{"Executes": [{"Command": "PickUpAttachObject"}]}]},
                 {"Id": "Drop", "Scripts": [{"Executes": [{"Command": "PutDownDetachObject"}]}]},
                 {"Id": "Give", "Scripts": [{"Executes": [{"Command": "PutInventoryCarriableObject", "S1": "TargetInventory"}]}]}]}})");
}

constexpr std::string_view kWeapon = R"("PickupTargetType": "ObjectTag", "S1": "Weapon")";

Lines pickupsIn(const Stage& world) { return world.events(R"({"type": "PickedUp"})", {"source", "object"}); }

Lines pickupsWith(std::string_view fields, std::string_view rest = "") {
  Stage world(withPickup(fields, rest));
  world.add(kMina, kJun, 100, "Rage");
  world.runTo(250);
  CHECK(world.events(R"({"type": "ArrivalFired"})", {}).size() == 1);
  return pickupsIn(world);
}

}  // namespace

TEST_CASE("G20: each PickupTargetType finds its own object, the inventory first") {
  CHECK(pickupsWith(R"("PickupTargetType": 0)") == Lines{"Mina Pen"});
  CHECK(pickupsWith(R"("PickupTargetType": 1)") == Lines{"Mina Pen"});
  CHECK(pickupsWith(R"("PickupTargetType": 2, "S1": "Biro")") == Lines{"Mina Pen"});
  CHECK(pickupsWith(R"("PickupTargetType": 3, "S1": "Weapon")").empty());
  CHECK(pickupsWith(R"("PickupTargetType": 4, "S1": "Bat")") == Lines{"Mina Bat"});
  CHECK(pickupsWith(R"("PickupTargetType": 4, "S1": "Axe")").empty());
  CHECK(pickupsWith(R"("PickupTargetType": 5, "S1": "Weapon")") == Lines{"Mina Pan"});
  CHECK(pickupsWith(R"("PickupTargetType": 1, "DefaultPickupProbability": 0)").empty());
}

TEST_CASE("G20: the nearest object is the nearest by path") {
  CHECK(pickupsWith(kWeapon, R"("plan": {"walls": [{"points": [[-400, 150], [400, 150]]}]}, )") ==
        Lines{"Mina Bat"});
}

TEST_CASE("G20: no two chasers take one object, and the entry names it") {
  Stage world(withPickup(kWeapon));
  world.add(kMina, kJun, 100, "Rage");
  world.add(kSora, kJun, 100, "Rage");
  world.runTo(50);
  CHECK(world.events(R"({"type": "PickedUp"})", {"step", "source", "object"}) ==
        Lines{"30 Mina Pan", "45 Sora Bat"});
  CHECK(world.roster().nameOf(world.aggro().GetTopEntry(kSora)->pickupTargetEntityId) == "Bat");
  CHECK(world.get(kSora).carried == "Bat");
}

TEST_CASE("G20: without an AutoPickupInteractionBagId nothing is decided") {
  Stage world(withPickup(kWeapon));
  world.SetSetting("AutoPickupInteractionBagId", "None");
  world.add(kMina, kJun, 100, "Rage");
  world.runTo(50);
  CHECK_FALSE(world.aggro().GetTopEntry(kMina)->pickupDecisionMade);
  CHECK(pickupsIn(world).empty());
}

TEST_CASE("G20: the decision holds through a pause, and only a ragdoll has it made again") {
  Stage world(withPickup(kWeapon));
  world.add(kMina, kJun, 100, "Rage");
  world.runTo(10);
  world.PlayHitReaction(kMina, 5);
  world.runTo(40);
  CHECK(pickupsIn(world) == Lines{"Mina Pan"});

  world.RunScript("Floor", kMina, kJun);
  CHECK(world.LocateObject("Pan").place == sim::ObjectPlace::Ground);
  CHECK_FALSE(world.aggro().GetTopEntry(kMina)->pickupDecisionMade);
  world.runTo(135);
  CHECK(world.events(R"({"type": "PickedUp"})", {"step"}) == Lines{"35", "131"});
}

TEST_CASE("G20: a chaser goes on without an object that someone else has taken meanwhile") {
  Stage world(withPickup(kWeapon));
  world.add(kMina, kJun, 100, "Rage");
  world.runTo(10);
  world.PickUp(kSora, "Pan");
  world.runTo(150);
  CHECK(pickupsIn(world) == Lines{"Sora Pan"});
  CHECK(world.events(R"({"type": "ArrivalFired"})", {"source"}) == Lines{"Mina"});
}

TEST_CASE("G21: scripts pick up, put down and hand over") {
  Stage world(withPickup(kWeapon));
  world.RunScript("Take", kJun, world.roster().findObject("Cup"));
  world.RunScript("Take", kJun, world.roster().findObject("Bat"));
  CHECK(world.LocateObject("Cup").place == sim::ObjectPlace::Gone);
  world.RunScript("Drop", kJun, kMina);
  CHECK(world.LocateObject("Bat").position == Vec2{1000, 0});
  world.PickUp(kJun, "Pan");
  world.RunScript("Give", kJun, kSora);
  CHECK(world.LocateObject("Pan").holder == kSora);
  CHECK_FALSE(world.get(kSora).carried);
}

TEST_CASE("G19: a destroyed entity drops what it carries, and its inventory goes with it") {
  Stage world(withPickup(kWeapon));
  world.PickUp(kMina, "Axe");
  world.Destroy(kMina);
  CHECK(world.LocateObject("Axe").place == sim::ObjectPlace::Ground);
  CHECK(world.LocateObject("Axe").position == Vec2{0, 0});
  CHECK(world.LocateObject("Pen").place == sim::ObjectPlace::Gone);
}

TEST_CASE("G20: a fetch goes on after a save and a load as it would have") {
  Stage world(withPickup(kWeapon));
  world.add(kMina, kJun, 100, "Rage");
  world.runTo(10);
  world.Save("slot");
  world.runTo(60);
  const std::string straight = world.GetStateHash();
  world.Load("slot");
  CHECK_FALSE(world.get(kMina).carried);
  world.runTo(110);
  CHECK(world.GetStateHash() == straight);
}

TEST_CASE("G19: an object needs a name of its own, and an owner who exists") {
  const auto errorsOf = [](std::string_view objects) {
    return describeErrors(
        scenario::parseScenario(concat(R"({"entities": [{"name": "Mina"}], "objects": )", objects, '}'))
            .problems);
  };
  CHECK(errorsOf(R"([{"name": "Pan", "owner": "Mina"}])").empty());
  CHECK(errorsOf(R"([{"name": "Pan"}, {"name": "pan"}])").find("given twice") != std::string::npos);
  CHECK(errorsOf(R"([{"name": "mina"}])").find("An entity is named") != std::string::npos);
  CHECK(errorsOf(R"([{"name": "Pan", "owner": "Mnia"}])").find("Did you mean") != std::string::npos);
}

}  // namespace aggroscope::test
