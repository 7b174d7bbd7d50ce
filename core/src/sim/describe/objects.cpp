// The objects of a scenario, and where each is.
#include "aggroscope/sim/detail/objects.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<ObjectSpec> /*tag*/) {
  using O = ObjectSpec;
  return record<O>(
      "ObjectSpec",
      {{&O::id, "name", "Unique among objects and entities.", kOwnName},
       {&O::objectId, "objectId", "What kind of object it is, as AutoPickup rows ask for it.", kName},
       {&O::tags, "tags", "Such as Weapon.", kName},
       {&O::position, "position", "Where it lies, in cm."},
       {&O::owner, "owner", "In whose inventory it is, in place of a position.", {.names = "Entity"}}});
}

Type describe(Tag<ObjectPlace> /*tag*/) {
  using P = ObjectPlace;
  return enumeration<P>(
      "ObjectPlace",
      {{P::Ground, "Ground"}, {P::Inventory, "Inventory"}, {P::Hand, "Hand"}, {P::Gone, "Gone"}});
}

Type describe(Tag<ObjectState> /*tag*/) {
  using O = ObjectState;
  return record<O>("ObjectState", {{&O::name, "name", "Its name.", kOwnName},
                                   {&O::place, "place", "On the ground, with someone, or destroyed."},
                                   {&O::position, "position", "In cm."},
                                   {&O::holder, "holder", "Who has it in hand or in the inventory."},
                                   {&O::fetcher, "fetcher", "The chaser that is on its way to it."}});
}

Type describe(Tag<Objects> /*tag*/) { return record<Objects>("Objects", {{&Objects::all, "all"}}); }

}  // namespace aggroscope::sim
