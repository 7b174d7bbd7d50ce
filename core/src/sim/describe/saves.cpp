// A save's keys. They are a stored format, and the state hash walks them: see docs/scenarios.md.
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/view.hpp"
#include "rules.hpp"

namespace aggroscope::sim {
namespace {

constexpr Rules kNeeded{.required = true};

/// Its type says what the value holds, so that a newer component or resource raises the save's format.
template <class Record>
Member<Record> stateIn(Value Record::*member, std::string_view key, bool components) {
  Member<Record> field = holding(member, key, builtInStateType(components));
  field.rules.format = 2;
  return field;
}

}  // namespace

Type describe(Tag<aggro::SavedSource> /*tag*/) {
  using S = aggro::SavedSource;
  return record<S>("SavedSource", {{&S::id, "id", {}, kNeeded},
                                   {&S::aggro, "state"},
                                   {&S::lastTopTarget, "lastTopTarget"},
                                   {&S::autonomyBlocked, "autonomyBlocked"}});
}

Type describe(Tag<Order> /*tag*/) {
  return enumeration<Order>(
      "Order",
      {{Order::None, "None"}, {Order::WalkOut, "WalkOut"}, {Order::WalkTo, "WalkTo"}, {Order::Flee, "Flee"}});
}

Type describe(Tag<SavedChase> /*tag*/) {
  using C = SavedChase;
  return record<C>("SavedChase", {{&C::target, "target", {}, kNeeded},
                                  {&C::timer, "timer", {}, {.min = 0}},
                                  {&C::cooldown, "cooldown", {}, {.min = 0}},
                                  {&C::aim, "aim"},
                                  {&C::arrivalDistance, "arrivalDistance", {}, kAmount}});
}

Type describe(Tag<Message> /*tag*/) {
  return record<Message>("SavedMessage",
                         {{&Message::time, "time", {}, kNeeded}, {&Message::to, "to", {}, kNeeded}});
}

Type describe(Tag<SavedEntity> /*tag*/) {
  using E = SavedEntity;
  return record<E>("SavedEntity", {{&E::id, "id", {}, kNeeded},
                                   {&E::name, "name", {}, kOwnName},
                                   {&E::group, "group", {}, kName},
                                   {&E::emotion, "emotion", {}, kName},
                                   {&E::position, "position"},
                                   {&E::facing, "facing"},
                                   {&E::intent, "intent"},
                                   {&E::speed, "speed", {}, kAmount},
                                   {&E::turnRate, "turnRate", {}, kAmount},
                                   {&E::autonomy, "autonomy"},
                                   {&E::possessed, "possessed"},
                                   {&E::level, "level"},
                                   {&E::levelPinned, "levelPinned"},
                                   {&E::state, "state"},
                                   {&E::tickEnabled, "tickEnabled"},
                                   {&E::outstandingSteps, "outstandingSteps", {}, kSteps},
                                   {&E::hitReactionStepsLeft, "hitReactionStepsLeft", {}, kSteps},
                                   {&E::chase, "chase"},
                                   {&E::follow, "follow"},
                                   {&E::order, "order"},
                                   {&E::destination, "destination"},
                                   {&E::wander, "wander", {}, kAmount},
                                   {&E::spawnPoint, "spawnPoint"},
                                   {&E::wanderPoint, "wanderPoint"},
                                   {&E::timeline, "timeline", {}, {.names = "Timeline"}},
                                   {&E::site, "site", {}, {.names = "Site"}},
                                   {&E::reachedSite, "reachedSite"},
                                   {&E::nextBoundary, "nextBoundary", {}, kTime},
                                   {&E::messages, "messages"},
                                   {&E::nextMessage, "nextMessage", {}, kTime},
                                   stateIn(&E::components, "components", true)});
}

Type describe(Tag<SavedWorld> /*tag*/) {
  using W = SavedWorld;
  return record<W>(
      "SavedWorld",
      {{&W::clock, "clock", {}, {.min = 0, .max = static_cast<double>(limits::kClock), .required = true}},
       {&W::seed, "seed"},
       {&W::random, "random", {}, kNeeded},
       {&W::entitiesEverMade, "entitiesEverMade", {}, {.min = 0, .max = limits::kEntities, .required = true}},
       {&W::settings, "settings"},
       {&W::simulation, "simulation"},
       {&W::tickDisabledTaskSeconds, "tickDisabledTaskSeconds", {}, kAmount},
       {&W::entities, "entities", {}, kNeeded},
       {&W::aggro, "aggro", {}, kNeeded},
       stateIn(&W::resources, "resources", false)});
}

}  // namespace aggroscope::sim
