// A world's setup and its entities.
#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<Site> /*tag*/) {
  return record<Site>("Site", {{&Site::id, "name", "What schedules call it.", kOwnName},
                               {&Site::position, "position", "Where it is."}});
}

/// Give its field the rule `{.names = "Site"}`, which lets a name stand for a point.
Type describe(Tag<Place> /*tag*/) {
  Type type = detail::typeFor<Place>(Kind::Point, "FVector");
  type.get = [](const void* object) {
    const auto& place = *static_cast<const Place*>(object);
    return place.site.empty() ? Value(place.point) : Value(place.site);
  };
  type.set = [](void* object, const Value& clean) {
    auto& place = *static_cast<Place*>(object);
    place = clean.as<Vec2>() != nullptr ? *clean.as<Vec2>() : Vec2();
    if (const auto* site = clean.as<std::string>()) place.site = *site;
  };
  return type;
}

Type describe(Tag<MessageSpec> /*tag*/) {
  return record<MessageSpec>(
      "Message", {{&MessageSpec::time, "time", "When it is sent, each day.", {.required = true}},
                  {&MessageSpec::to, "to", "Who gets it.", {.names = "Entity", .required = true}}});
}

Type describe(Tag<EntitySpec> /*tag*/) {
  using E = EntitySpec;
  Type type = record<E>(
      "EntitySpec",
      {{&E::name, "name", "Unique, whatever the letter case.", kOwnName},
       {&E::count, "count", "Makes a crowd, named Name1 to NameN.", {.min = 0, .max = limits::kEntities}},
       {&E::position, "position", "In cm."},
       {&E::spread, "spread", "The radius in cm over which a crowd is scattered.", kAmount},
       {&E::facing, "facing", "In degrees: 0 is +x and 90 is +y.", {.min = -kMaxAmount, .max = kMaxAmount}},
       {&E::speed, "speed", "In cm per real second.", kAmount},
       {&E::sprintSpeed,
        "sprintSpeed",
        "Its speed in a chase. By default that is speed.",
        {.min = 0, .max = kMaxAmount, .format = 2}},
       {&E::turnRate, "turnRate", "In degrees per real second.", kAmount},
       {&E::autonomy, "autonomy", "Whether it follows its schedule and wanders."},
       {&E::possessed, "possessed", "Whether a player controls it."},
       {&E::wander, "wander", "The radius in cm in which it strolls.", kAmount},
       {&E::level, "level", "Its first simulation level."},
       {&E::state, "state", "TimelineSimulateOnly parks it."},
       {&E::tickEnabled, "tickEnabled", "The raw tick flag."},
       {&E::group, "group", "The key for a mod's Zoi bindings.", kName},
       {&E::timeline, "timeline", "A row of the Timeline table.", {.names = "Timeline"}},
       {&E::messages, "messages", "What it sends each day."}});
  for (const StateKind* kind : builtInState()) {
    if (kind->specType == nullptr) continue;
    type.fields.push_back({kind->specKey.name,
                           kind->specKey.help,
                           kind->specType,
                           {.format = kind->format},
                           detail::offsetOf<E>(&E::components)});
  }
  return type;
}

Type describe(Tag<WorldSetup> /*tag*/) {
  using W = WorldSetup;
  return record<W>(
      "WorldSetup",
      {{&W::seed, "seed", "All randomness comes from it."},
       {&W::start, "start", "The clock at step 0, on day 0, a Monday."},
       {&W::settings, "settings", "The aggro manager's settings."},
       {&W::simulation, "simulation", "The pseudo-simulation's settings."},
       {&W::tables, "tables", "Rows of the data tables."},
       {&W::sites, "sites", "The places that schedules name."},
       {&W::plan, "plan", "Walls and doors. Without it the world is open ground.", {.format = 2}},
       {&W::objects, "objects", "Things that can be picked up.", {.format = 2}},
       {&W::entities, "entities", "Who is there at step 0."}});
}

Type describe(Tag<Action> /*tag*/) {
  using A = Action;
  return enumeration<A>("Action", {{A::Chase, "Chase"},
                                   {A::WalkOut, "WalkOut"},
                                   {A::WalkTo, "WalkTo"},
                                   {A::WalkBack, "WalkBack"},
                                   {A::Follow, "Follow"},
                                   {A::Schedule, "Schedule"},
                                   {A::Wander, "Wander"},
                                   {A::None, "None"},
                                   {A::Flee, "Flee"},
                                   {A::Patrol, "Patrol"}});
}

Type describe(Tag<ChaseRecord> /*tag*/) {
  using C = ChaseRecord;
  return record<C>("Chase", {{&C::target, "target", "Whom it is after."},
                             {&C::timer, "timer", "Steps since it could last aim."},
                             {&C::aim, "aim", "The point that an aggro chase runs to."},
                             {&C::intent, "intent", "The unit vector that it turns towards."}});
}

Type describe(Tag<EntityRecord> /*tag*/) {
  using E = EntityRecord;
  return record<E>(
      "EntityRecord",
      {{&E::name, "name", "Its name."},
       {&E::id, "id", "Its id, which is never reused."},
       {&E::position, "position", "In cm."},
       {&E::facing, "facing", "In degrees: 0 is +x and 90 is +y."},
       {&E::action, "action", "What it is doing."},
       {&E::autonomy, "autonomy", "Its switch is on, and aggro does not block it."},
       {&E::possessed, "possessed", "Whether a player controls it."},
       {&E::emotion, "emotion", "The last one that a reason gave it.", kName},
       {&E::level, "level", "Its simulation level."},
       {&E::state, "state", "TimelineSimulateOnly is parked."},
       {&E::tickEnabled, "tickEnabled", "The raw tick flag."},
       {&E::site, "site", "That of its current schedule, unless it has no path there.", {.names = "Site"}},
       {&E::carried, "carried", "The object in its hand.", {.names = "Object"}},
       {&E::chase, "chase", "While its action is Chase or Follow."}});
}

}  // namespace aggroscope::sim
