// The rows of the data tables.
#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<BaseObject> /*tag*/) {
  using B = BaseObject;
  Type type = enumeration<B>("BaseObject", {{B::Self, "Self"}, {B::Target, "Target"}, {B::Other, "Other"}});
  type.open = true;
  return type;
}

Type describe(Tag<CompareType> /*tag*/) {
  using C = CompareType;
  Type type =
      enumeration<C>("CompareType", {{C::Equal, "Equal"}, {C::NotEqual, "NotEqual"}, {C::Other, "Other"}});
  type.open = true;
  return type;
}

Type describe(Tag<ScriptCondition> /*tag*/) {
  using C = ScriptCondition;
  return record<C>("ScriptCondition",
                   {{&C::base, "BaseObject", "Whom it asks about."},
                    {&C::command, "Command", "HasAggro or IsAggroTarget.", kName},
                    {&C::s1, "S1", "None, a reason for HasAggro, or Top for IsAggroTarget.", kName},
                    {&C::f1, "F1", "Not used by the simulated commands."},
                    {&C::compare, "CompareType", "NotEqual turns the answer round."}});
}

Type describe(Tag<ScriptExecute> /*tag*/) {
  using E = ScriptExecute;
  return record<E>("ScriptExecute",
                   {{&E::base, "BaseObject", "Whom it acts on."},
                    {&E::command, "Command", "AddAggro, ClearAggro or ClearAggroTargetingMe.", kName},
                    {&E::s1, "S1", "A reason, None, or Target for ClearAggro.", kName},
                    {&E::f1, "F1", "The amount."},
                    {&E::probability, "Prob", "The chance that it runs.", {.min = 0, .max = 1}}});
}

Type describe(Tag<ScriptBlock> /*tag*/) {
  return record<ScriptBlock>("ScriptBlock",
                             {{&ScriptBlock::conditions, "Conditions", "All must hold."},
                              {&ScriptBlock::executes, "Executes", "What then runs, in order."}});
}

Type describe(Tag<ScriptRow> /*tag*/) {
  return record<ScriptRow>("ScriptRow",
                           {{&ScriptRow::id, "Id", "What reasons and howlings call it.", kRowId},
                            {&ScriptRow::comment, "Comment", "A note for people."},
                            {&ScriptRow::blocks, "Scripts", "Each block whose conditions hold runs."}});
}

Type describe(Tag<InteractionRow> /*tag*/) {
  using I = InteractionRow;
  return record<I>("InteractionRow",
                   {{&I::id, "Id", "What reasons call it.", kRowId},
                    {&I::comment, "Comment", "A note for people."},
                    {&I::hitReactionSteps, "HitReactionSteps", "How long the target is stunned.", kSteps}});
}

Type describe(Tag<HowlingRow> /*tag*/) {
  using H = HowlingRow;
  return record<H>(
      "HowlingRow",
      {{&H::id, "Id", "What reasons call it.", kRowId},
       {&H::comment, "Comment", "A note for people."},
       {&H::radius, "Radius", "How many cm from the source it is heard.", kAmount},
       {&H::scriptId, "ScriptId", "What each hearer runs, with the source as Target.", {.names = "Script"}}});
}

Type describe(Tag<Weekday> /*tag*/) {
  using W = Weekday;
  return enumeration<W>("Weekday", {{W::Monday, "Monday"},
                                    {W::Tuesday, "Tuesday"},
                                    {W::Wednesday, "Wednesday"},
                                    {W::Thursday, "Thursday"},
                                    {W::Friday, "Friday"},
                                    {W::Saturday, "Saturday"},
                                    {W::Sunday, "Sunday"}});
}

Type describe(Tag<Schedule> /*tag*/) {
  return record<Schedule>(
      "Schedule",
      {{&Schedule::start, "StartTime", "HHMM, included.", {.required = true}},
       {&Schedule::end, "EndTime", "HHMM, not included. It may be past midnight.", {.required = true}},
       {&Schedule::site, "Site", "Where it takes place.", {.names = "Site", .required = true}},
       {&Schedule::days, "Days", "The days on which it starts; all, if none is named."}});
}

Type describe(Tag<TimelineRow> /*tag*/) {
  using T = TimelineRow;
  return record<T>("TimelineRow", {{&T::id, "Id", "What entities call it.", kRowId},
                                   {&T::comment, "Comment", "A note for people."},
                                   {&T::schedules, "Schedules", "They must not overlap."}});
}

Type describe(Tag<Tables> /*tag*/) {
  return record<Tables>(
      "Tables", {{&Tables::aggro, "Aggro", "Reasons. They add to the starter rows, or replace them by Id."},
                 {&Tables::script, "Script", "What arrivals and howlings do."},
                 {&Tables::interaction, "Interaction", "Hit reactions."},
                 {&Tables::howling, "Howling", "Calls to bystanders."},
                 {&Tables::timeline, "Timeline", "Weekly schedules."}});
}

}  // namespace aggroscope::sim
