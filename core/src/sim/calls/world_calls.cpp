#include "../checks.hpp"
#include "../describe/rules.hpp"
#include "row.hpp"

namespace aggroscope::sim {

void addWorldCalls(std::vector<Call>& table) {
  using W = World;
  const Parameter entity{"entity", "Its name or id."};
  const Parameter point{"point", "In cm."};
  const Parameter slot{"slot", "The slot's name.", kName};
  const Parameter filter{
      "filter", "Matches events as an expect does; all, if left out.", {.names = "EventFilter"}, true};
  const Parameter modId{"modId", "The mod's id, as uimod.cfg_save is given it."};
  const Parameter section{"section", "Its section."};
  const Parameter key{"key", "The key in that section."};
  const auto checked = [](decltype(Call::check) check, Call call) {
    call.check = check;
    return call;
  };

  table.insert(
      table.end(),
      {row<&W::Spawn>("Spawn", "Makes an entity or a crowd, and gives it or the crowd's first.",
                      {{"entity", "As in a scenario's entities."}}),
       row<&W::Destroy>("Destroy", "Removes the entity, with all aggro from it and on it.", {entity}),
       row<&W::DestroyAllEntities>("DestroyAllEntities", "Resets the cheat and destroys everyone."),
       row<&W::Teleport>("Teleport", "Puts the entity on a point, and clears its walk-back point.",
                         {entity, point}),
       row<&W::WalkTo>("WalkTo", "Orders the entity to a point. To a chaser that is a user's abort.",
                       {entity, {"point", "In cm, or a site's name.", {.names = "Site"}}}),
       row<&W::SetChase>("SetChase", "Has the chase system steer the entity after a target, without aggro.",
                         {entity,
                          {"target", "Whom to follow; null stops."},
                          {"cooldownSeconds", "Real seconds between aims.", kAmount, true}}),
       row<&W::SetPossessed>("SetPossessed", "Hands the entity to a player, or takes it back.",
                             {entity, {"possessed", "Whether a player controls it."}}),
       row<&W::SetAutonomy>("SetAutonomy", "Sets the entity's own autonomy switch.",
                            {entity, {"autonomy", "Whether it follows its schedule and wanders."}}),
       row<&W::PlayHitReaction>("PlayHitReaction",
                                "Stuns the entity, which pauses its chase and defers its arrivals.",
                                {entity, {"steps", "For how long.", kSteps}}),
       row<&W::SetSimulationLevel>("SetSimulationLevel", "Pins the entity to a level.",
                                   {entity, {"level", "Invalid lifts the pin."}}),
       row<&W::SetEntityState>("SetEntityState", "Parks or unparks the entity.",
                               {entity, {"state", "TimelineSimulateOnly is parked."}}),
       row<&W::SetTickEnabled>("SetTickEnabled", "Sets the entity's raw tick flag.",
                               {entity, {"enabled", "Whether it may tick."}}),
       checked(checkSetting,
               row<&W::SetSetting>(
                   "SetSetting", "Changes an aggro or pseudo-simulation setting, at once.",
                   {{"name", "Such as MaxAggro.", {.names = "Setting"}}, {"value", "Its new value."}})),
       row<&W::SkipTime>("SkipTime", "Moves the clock forward. The next step catches up.",
                         {{"gameMinutes", "Up to 7 days.", {.min = 0, .max = limits::kSkipMinutes}}}),
       row<&W::Save>("Save", "Saves the world in a slot in memory, through the cheat's save hooks.", {slot}),
       row<&W::Load>("Load",
                     "Puts a saved world back. The mods start afresh; the step count, the log and the config "
                     "store go on.",
                     {slot}),
       row<&W::StartFrom>(
           "StartFrom",
           "Loads a save, but keeps the present settings, seed, speeds, wandering, patrols and sight.",
           {slot, {"tasks", "The pseudo-simulation manager's lists, as import writes them.", {}, true}},
           {.format = 3}),
       row<&W::RunScript>(
           "RunScript", "Runs a row of the Script table.",
           {{"id", "The row.", {.names = "Script"}}, {"self", "Its Self."}, {"target", "Its Target."}}),
       row<&W::RunLua>("RunLua", "Runs Lua, and gives its first result.", {{"code", "A chunk of Lua."}}),
       row<&W::SendLuaMessage>(
           "SendLuaMessage", "Sends a message to the entity's scripts, as a mod's client code would.",
           {{"entity", "Its name or id. With null, Main and the managers' scripts get it."},
            {"kind", "The message's type."},
            {"content", "Its text."}},
           {.format = 2}),
       row<&W::RebindScripts>("RebindScripts",
                              "Ends the entity's scripts and begins them again, as the game often does.",
                              {entity}, {.format = 3}),
       row<&W::SetConfig>("SetConfig",
                          "Puts a value into the client's config store, which is no part of a save.",
                          {modId, section, key, {"value", "Its text."}}, {.format = 3}),
       row<&W::GetConfig>("GetConfig", "Gives a value of the client's config store, or null.",
                          {modId, section, key}, {.format = 3}),
       row<&W::GetEntity>("GetEntity", "Describes the entity, if it exists.", {entity}),
       checked(checkProperty,
               row<&W::GetProperty>("GetProperty", "Gives a property of either manager.",
                                    {{"name", "Such as ActiveAggros.", {.names = "Property"}}})),
       checked(checkFilter,
               row<&W::CountEvents>("CountEvents", "Counts the events so far that match.", {filter})),
       checked(checkFilter, row<&W::GetEvents>("GetEvents", "Lists the events so far that match.", {filter})),
       row<&W::GetStateHash>(
           "GetStateHash",
           "Gives 16 hex digits over the clock, the entities, both managers and the random state.")});
}

}  // namespace aggroscope::sim
