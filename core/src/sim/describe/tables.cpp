// The rows of the data tables, but for those of howlings.
#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"
#include "unused_fields.hpp"

namespace aggroscope::sim {

Type describe(Tag<BaseObject> /*tag*/) {
  using B = BaseObject;
  Type type = enumeration<B>(
      "BaseObject", {{B::Invalid, "Invalid"}, {B::Self, "Self"}, {B::Target, "Target"}, {B::Other, "Other"}});
  type.open = true;
  return type;
}

Type describe(Tag<CompareType> /*tag*/) {
  using C = CompareType;
  Type type = enumeration<C>("CompareType", {{C::None, "None"},
                                             {C::Equal, "Equal"},
                                             {C::NotEqual, "NotEqual"},
                                             {C::Greater, "Greater"},
                                             {C::Less, "Less"},
                                             {C::GreaterOrEqual, "GreaterOrEqual"},
                                             {C::LessOrEqual, "LessOrEqual"},
                                             {C::InRange, "InRange"},
                                             {C::OutRange, "OutRange"},
                                             {C::Other, "Other"}});
  type.open = true;
  return type;
}

Type describe(Tag<ScriptCondition> /*tag*/) {
  using C = ScriptCondition;
  return withUnused<C>(
      record<C>("ScriptCondition",
                {{&C::base, "BaseObject", "Whom it asks about."},
                 {&C::command,
                  "Command",
                  "What it asks, such as HasAggro or TargetDistance.",
                  {.names = "ConditionType"}},
                 {&C::s1, "S1", "The name that the command takes, if any: a reason or a tag, say.", kName},
                 {&C::f1, "F1", "The number to compare with, or the start of a range."},
                 {&C::f2, "F2", "The end of the range, for InRange and OutRange.", {.format = 2}},
                 {&C::compare, "CompareType", "How to compare. NotEqual turns a yes or no round."}}),
      {.ignored = {"S2", "UseHand"}});
}

Type describe(Tag<ScriptExecute> /*tag*/) {
  using E = ScriptExecute;
  return withUnused<E>(
      record<E>(
          "ScriptExecute",
          {{&E::base, "BaseObject", "Whom it acts on."},
           {&E::command,
            "Command",
            "What it does, such as AddAggro or AddHowling.",
            {.names = "ExecuteType"}},
           {&E::s1, "S1", "The name that the command takes, if any: a reason or a howling, say.", kName},
           {&E::f1, "F1", "The amount."},
           {&E::probability, "Prob", "The chance that it runs.", kChance}}),
      {.ignored = {"S2", "F2"}});
}

Type describe(Tag<IfType> /*tag*/) {
  return enumeration<IfType>("EB1IfType", {{IfType::If, "If"}, {IfType::Elif, "Elif"}});
}

Type describe(Tag<ScriptBlock> /*tag*/) {
  using B = ScriptBlock;
  return record<B>(
      "ScriptBlock",
      {{&B::ifType, "IfType", "An Elif is skipped if a block has run since the last If.", {.format = 2}},
       {&B::conditions, "Conditions", "All must hold."},
       {&B::executes, "Executes", "What then runs, in order."}});
}

Type describe(Tag<ScriptRow> /*tag*/) {
  return record<ScriptRow>("ScriptRow",
                           {{&ScriptRow::id, "Id", "What reasons and howlings call it.", kRowId},
                            {&ScriptRow::comment, "Comment", "A note for people."},
                            {&ScriptRow::blocks, "Scripts", "Each block whose conditions hold runs."}});
}

Type describe(Tag<ConditionGroup> /*tag*/) {
  return record<ConditionGroup>("FB1ConditionList",
                                {{&ConditionGroup::conditions, "Conditions", "All must hold."}});
}

Type describe(Tag<ConditionRow> /*tag*/) {
  using C = ConditionRow;
  return record<C>(
      "FB1ConditionTableRow",
      {{&C::id, "Id", "What howlings call it.", kRowId},
       {&C::comment, "Comment", "A note for people."},
       {&C::allOf, "AndConditionsList", "All of these groups must hold."},
       {&C::anyOf, "OrConditionsList", "One of these groups must hold, unless there are none."}});
}

Type describe(Tag<InteractionRow> /*tag*/) {
  using I = InteractionRow;
  return withUnused<I>(record<I>("InteractionRow", {{&I::id, "Id", "What reasons call it.", kRowId},
                                                    {&I::comment, "Comment", "A note for people."},
                                                    {&I::hitReactionSteps,
                                                     "HitReactionSteps",
                                                     "How long the target is stunned.",
                                                     {.min = 0, .max = limits::kSteps, .ours = true}}}),
                       // clang-format off
      {.ignored = {"InteractionTags", "GrabEntityConditionId", "InteractionSlotUsage", "EnableSlotTags",
                   "ObjectSlotUsage", "ActionIdList", "TargetFilterInfoList", "bAutoFindRepeat",
                   "AutoFindRepeatMaxCount", "AutoFindRepeatSearchRange", "TargetFilterFindAll",
                   "SpaceTargetFilterId", "NoneTargetPlayable", "CheckSlotToEntity",
                   "EnableOnlyConnectedChairObjectSlot", "bCheckCanMoveToSlot", "InnerThoughtIconInfo",
                   "CancelScriptIdList", "ConsumeCurrencyId", "ConsumeCurrencyValue", "GrabParts", "PostureId",
                   "BodyParts", "InteractionRepeatInfoId", "FeedbackInteractionBagId", "FeedbackTarget",
                   "AutoFindTargetType", "AutoFindId", "AutoFindTargetInfoList"},
       .notSimulated = {"ConditionId", "StartScriptIdList", "FinishScriptIdList"}});
  // clang-format on
}

Type describe(Tag<PickupTargetType> /*tag*/) {
  using P = PickupTargetType;
  return enumeration<P>("EB1PickupTargetType", {{P::AnyObjectInMyInventory, "AnyObjectInMyInventory"},
                                                {P::AnyObject, "AnyObject"},
                                                {P::InMyInventoryObjectId, "InMyInventoryObjectId"},
                                                {P::InMyInventoryObjectTag, "InMyInventoryObjectTag"},
                                                {P::ObjectId, "ObjectId"},
                                                {P::ObjectTag, "ObjectTag"}});
}

Type describe(Tag<AutoPickupRow> /*tag*/) {
  using A = AutoPickupRow;
  return record<A>(
      "FB1AutoPickupTableRow",
      {{&A::id, "Id", "What reasons call it.", kRowId},
       {&A::comment, "Comment", "A note for people."},
       {&A::probability, "DefaultPickupProbability", "The chance that a chaser looks for an object.",
        kChance},
       {&A::type, "PickupTargetType", "What it looks for. The inventory types do not search the ground."},
       {&A::s1, "S1", "The objectId or the tag, if the type asks for one.", kName}});
}

Type describe(Tag<Weekday> /*tag*/) {
  using W = Weekday;
  return enumeration<W>("Weekday", {{W::Monday, "Monday"},
                                    {W::Tuesday, "Tuesday"},
                                    {W::Wednesday, "Wednesday"},
                                    {W::Thursday, "Thursday"},
                                    {W::Friday, "Friday"},
                                    {W::Saturday, "Saturday"},
                                    {W::Sunday, "Sunday"},
                                    {W::Invalid, "Invalid"}});
}

Type describe(Tag<Schedule> /*tag*/) {
  using S = Schedule;
  return withUnused<S>(
      record<S>("Schedule",
                {{&S::start, "StartTime", "HHMM, included.", {.required = true}},
                 {&S::end, "EndTime", "HHMM, not included. It may be past midnight.", {.required = true}},
                 {&S::site, "Site", "Where it takes place.", {.names = "Site", .required = true}},
                 {&S::days, "Days", "The days on which it starts; all, if none is named.", {.ours = true}}}),
      // clang-format off
      {.ignored = {"SiteTags", "ScheduleName", "CancelScriptIdList", "SearchTargetFilterIds",
                   "SearchTargetConditions", "bIsWorkingSchedule", "CareerType", "bHasFlexibleOrder",
                   "SchoolScheduleAttachMeshId"},
       .notSimulated = {"Orders", "StartScriptIdList", "FinishScriptIdList", "ArrivedScriptIdList",
                        "SearchedScriptIdList", "LeavedSiteScriptIdList"}});
  // clang-format on
}

Type describe(Tag<TimelineRow> /*tag*/) {
  using T = TimelineRow;
  return withUnused<T>(
      record<T>("TimelineRow",
                {{&T::id, "Id", "What entities call it.", kRowId},
                 {&T::comment, "Comment", "A note for people."},
                 {&T::days,
                  "AvaliableDayOfWeeks",
                  "The days on which it applies; all, if none is named.",
                  {.format = 2}},
                 {&T::companyId,
                  "CompanyId",
                  "An entity's timeline may name this, and so follow all the rows that share it.",
                  {.names = "Name", .format = 2}},
                 {&T::priority,
                  "Priority",
                  "Of a company's rows that apply on a day, the highest wins.",
                  {.format = 2}},
                 {&T::schedules, "Schedules", "They must not overlap."}}),
      {.ignored = {"AvaliableDayOfWeeksBitFlags", "CityId", "NameTextId"},
       .notSimulated = {"Conditions", "ConditionId", "IsAutoBuildSchedule"}});
}

Type describe(Tag<Tables> /*tag*/) {
  using T = Tables;
  Type type = record<T>(
      "Tables",
      {{&T::aggro, "Aggro", "Reasons. They add to the starter rows, or replace them by Id."},
       {&T::script, "Script", "What arrivals and howlings do."},
       {&T::interaction, "Interaction", "Hit reactions."},
       {&T::howling, "Howling", "Calls to bystanders."},
       {&T::howlingEffect, "HowlingEffect", "What a howling does to those who hear it.", {.format = 2}},
       {&T::condition, "Condition", "Tests that pick the receivers of a howling.", {.format = 2}},
       {&T::autoPickup, "AutoPickup", "What a chaser picks up on its way.", {.format = 2}},
       {&T::timeline, "Timeline", "Weekly schedules."}});
  AGGROSCOPE_ASSERT(type.fields.size() * sizeof(std::vector<ScriptRow>) == sizeof(Tables),
                    "Each table needs a line above");
  return type;
}

}  // namespace aggroscope::sim
