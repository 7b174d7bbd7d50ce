// A world's setup, its entities and its events.
#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<Site> /*tag*/) {
  return record<Site>("Site", {{&Site::id, "name", "What schedules call it.", kOwnName},
                               {&Site::position, "position", "Where it is."}});
}

Type describe(Tag<MessageSpec> /*tag*/) {
  return record<MessageSpec>(
      "Message", {{&MessageSpec::time, "time", "When it is sent, each day.", {.required = true}},
                  {&MessageSpec::to, "to", "Who gets it.", {.names = "Entity", .required = true}}});
}

Type describe(Tag<EntitySpec> /*tag*/) {
  using E = EntitySpec;
  return record<E>(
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
                                   {A::Flee, "Flee"}});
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
  return record<E>("EntityRecord",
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
                    {&E::site, "site", "That of its current schedule."},
                    {&E::carried, "carried", "The object in its hand."},
                    {&E::chase, "chase", "While its action is Chase or Follow."}});
}

Type describe(Tag<EventType> /*tag*/) {
  using E = EventType;
  return enumeration<E>("EventType", {{E::AggroAdded, "AggroAdded"},
                                      {E::AggroRefused, "AggroRefused"},
                                      {E::AggroReduced, "AggroReduced"},
                                      {E::EntryRemoved, "EntryRemoved"},
                                      {E::TopTargetChanged, "TopTargetChanged"},
                                      {E::ChaseStarted, "ChaseStarted"},
                                      {E::ChaseEnded, "ChaseEnded"},
                                      {E::ArrivalFired, "ArrivalFired"},
                                      {E::ArrivalDeferred, "ArrivalDeferred"},
                                      {E::AutonomyBlocked, "AutonomyBlocked"},
                                      {E::AutonomyRestored, "AutonomyRestored"},
                                      {E::EmotionApplied, "EmotionApplied"},
                                      {E::ScheduleStarted, "ScheduleStarted"},
                                      {E::ScheduleFinished, "ScheduleFinished"},
                                      {E::MessageSent, "MessageSent"},
                                      {E::MessageWithheld, "MessageWithheld"},
                                      {E::Spawned, "Spawned"},
                                      {E::Destroyed, "Destroyed"},
                                      {E::LevelChanged, "LevelChanged"},
                                      {E::StateChanged, "StateChanged"},
                                      {E::TickChanged, "TickChanged"},
                                      {E::OverrideCalled, "OverrideCalled"},
                                      {E::Log, "Log"},
                                      {E::Warning, "Warning"},
                                      {E::LuaMessage, "LuaMessage"},
                                      {E::PathFailed, "PathFailed"},
                                      {E::DoorChanged, "DoorChanged"},
                                      {E::HowlingSent, "HowlingSent"},
                                      {E::HowlingHeard, "HowlingHeard"},
                                      {E::HowlingMissed, "HowlingMissed"},
                                      {E::PickedUp, "PickedUp"},
                                      {E::PutDown, "PutDown"}});
}

Type describe(Tag<Why> /*tag*/) {
  return enumeration<Why>("Why", {{Why::None, "None"},
                                  {Why::Value, "Value"},
                                  {Why::Reason, "Reason"},
                                  {Why::Entity, "Entity"},
                                  {Why::TooManyTargets, "TooManyTargets"},
                                  {Why::Decay, "Decay"},
                                  {Why::Leash, "Leash"},
                                  {Why::Cap, "Cap"},
                                  {Why::Call, "Call"},
                                  {Why::Arrived, "Arrived"},
                                  {Why::Paused, "Paused"},
                                  {Why::Switched, "Switched"},
                                  {Why::Lost, "Lost"},
                                  {Why::Aborted, "Aborted"},
                                  {Why::Finished, "Finished"},
                                  {Why::NoPath, "NoPath"},
                                  {Why::Full, "Full"},
                                  {Why::Facing, "Facing"},
                                  {Why::Sight, "Sight"},
                                  {Why::Cooltime, "Cooltime"},
                                  {Why::Condition, "Condition"},
                                  {Why::Chance, "Chance"}});
}

}  // namespace aggroscope::sim
