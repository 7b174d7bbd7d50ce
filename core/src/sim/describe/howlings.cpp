// The rows of the Howling and HowlingEffect tables, and the state of howlings.
#include "aggroscope/sim/howlings.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"
#include "unused_fields.hpp"

namespace aggroscope::sim {

Type describe(Tag<CircleFilter> /*tag*/) {
  using C = CircleFilter;
  return record<C>("FB1Filter_AreaCircle", {{&C::radius, "Radius", "In cm. 0 leaves this area out.", kAmount},
                                            {&C::innerRadius, "InnerRadius",
                                             "Those nearer than this many cm do not hear.", kAmount}});
}

Type describe(Tag<CylinderFilter> /*tag*/) {
  using C = CylinderFilter;
  return withUnused<C>(
      record<C>("FB1Filter_AreaCylinder",
                {{&C::radius, "Radius", "In cm. 0 leaves this area out.", kAmount},
                 {&C::innerRadius, "InnerRadius", "Those nearer than this many cm do not hear.", kAmount}}),
      {.ignored = {"Height"}});
}

Type describe(Tag<BoxFilter> /*tag*/) {
  return withUnused<BoxFilter>(
      record<BoxFilter>("FB1Filter_AreaBox",
                        {{&BoxFilter::side, "WidthAndDepth",
                          "The side in cm of a square round the emitter. 0 leaves it out.", kAmount}}),
      {.ignored = {"Height"}});
}

Type describe(Tag<FacingFilter> /*tag*/) {
  using F = FacingFilter;
  return record<F>("FB1Filter_Facing",
                   {{&F::length, "Length", "How many cm the cone reaches. 0 leaves it out.", kAmount},
                    {&F::halfAngle, "Angle", "Degrees to each side of the emitter's facing.", kAmount}});
}

Type describe(Tag<FacingOriginFilter> /*tag*/) {
  return record<FacingOriginFilter>(
      "FB1Filter_FacingOrigin",
      {{&FacingOriginFilter::required, "bRequireFacingOrigin", "Only those who face the emitter hear."}});
}

Type describe(Tag<TargetFilters> /*tag*/) {
  using T = TargetFilters;
  return withUnused<T>(
      record<T>(
          "FB1TargetFilters",
          {{&T::circle, "FilterCircle", "A circle or a ring round the emitter."},
           {&T::facing, "FilterFacing", "A cone in front of the emitter."},
           {&T::cylinder, "FilterCylinder", "In a flat world, another circle."},
           {&T::box, "FilterBox", "A square round the emitter."},
           {&T::facingOrigin, "FilterFacingOrigin", "Which way a receiver must look."},
           {&T::anyArea, "bUseUnionFilter", "True if one of the areas is enough; false needs all of them."},
           {&T::probability, "Prob", "Each receiver's chance of hearing.", kChance},
           {&T::conditions, "Conditions",
            "All must hold, with the receiver as Self and the emitter as Target."},
           {&T::conditionId, "ConditionId", "A row that must hold likewise.", {.names = "Condition"}}}),
      {.notSimulated = {"FilterLineTrace", "FilterObjectTag"}});
}

Type describe(Tag<EffectsInfo> /*tag*/) {
  return record<EffectsInfo>("FB1EffectsInfo", {{&EffectsInfo::howlingEffectId,
                                                 "HowlingEffectId",
                                                 "What happens to each receiver.",
                                                 {.names = "HowlingEffect"}}});
}

Type describe(Tag<FrequencyType> /*tag*/) {
  using F = FrequencyType;
  return enumeration<F>("EB1HowlingFrequencyType",
                        {{F::OneTime, "OneTime"}, {F::Enter, "Enter"}, {F::Pulse, "Pulse"}});
}

Type describe(Tag<TimeBasis> /*tag*/) {
  using T = TimeBasis;
  return enumeration<T>("EB1HowlingTimeBasis",
                        {{T::WorldMinutes, "WorldMinutes"}, {T::TickSeconds, "TickSeconds"}});
}

Type describe(Tag<FrequencyInfo> /*tag*/) {
  using F = FrequencyInfo;
  return record<F>(
      "FB1FrequencyInfo",
      {{&F::type, "Type", "Once, for each who comes into the area, or again and again."},
       {&F::cooldownTime, "CooldownTime", "The time between pulses, or between looks for newcomers.",
        kAmount},
       {&F::duration, "Duration", "How long it lasts. 0 is until it is removed.", {.max = kMaxAmount}},
       {&F::allowMultiple, "bAllowMultiple", "With Enter, one who comes back hears it again."}});
}

Type describe(Tag<HowlingRow> /*tag*/) {
  using H = HowlingRow;
  constexpr Rules kNew{.format = 2};
  return withUnused<H>(
      record<H>(
          "HowlingRow",
          {{&H::id, "Id", "What reasons and scripts call it.", kRowId},
           {&H::comment, "Comment", "A note for people."},
           {&H::filters, "FiltersInfo", "Who hears it.", kNew},
           {&H::effects, "EffectsInfo", "What it does to them.", kNew},
           {&H::frequency, "FrequencyInfo", "How often it sounds.", kNew},
           {&H::timeBasis, "TimeBasis", "Whether those times are game minutes or real seconds.", kNew},
           {&H::immediate, "bImmediate", "True sounds as it is added, and false in the next step.", kNew},
           {&H::needsSight, "bCheckLineTrace", "Only those with a line of sight hear it.", kNew},
           {&H::sameSite, "bFilterSameSite",
            "Everyone at the emitter's site is in range, whatever the areas.", kNew},
           {&H::allowCharacter, "bAllowCharacter", "If false, no entity hears it.", kNew},
           {&H::radius,
            "Radius",
            "For the short form: how many cm from the source it is heard.",
            {.min = 0, .max = kMaxAmount, .ours = true}},
           {&H::scriptId,
            "ScriptId",
            "For the short form: what each hearer runs as Self, with the source as Target.",
            {.names = "Script", .ours = true}}}),
      {.ignored = {"bCheckSameFloor"}, .notSimulated = {"bAllowObject"}});
}

Type describe(Tag<EffectWeight> /*tag*/) {
  return withUnused<EffectWeight>(
      record<EffectWeight>("FB1HowlingWeightInfo",
                           {{&EffectWeight::base, "BaseWeight", "Its share in the draw.", kAmount}}),
      {.notSimulated = {"ModifierSettings"}});
}

Type describe(Tag<ScriptEffect> /*tag*/) {
  using S = ScriptEffect;
  return record<S>(
      "FB1HowlingEffect_Script",
      {{&S::scriptId, "StartScriptId", "The script that runs for each receiver.", {.names = "Script"}},
       {&S::runsOn, "TargetBaseObject",
        "With Target, the script's Self is the receiver. With Self, it is the emitter."}});
}

Type describe(Tag<HowlingEffect> /*tag*/) {
  using E = HowlingEffect;
  return withUnused<E>(record<E>("FB1HowlingEffect", {{&E::script, "ScriptEffect", "What it runs."},
                                                      {&E::weight, "WeightInfo", "How likely it is."}}),
                       {.notSimulated = {"InteractionEffect"}});
}

Type describe(Tag<HowlingEffectRow> /*tag*/) {
  using R = HowlingEffectRow;
  return withUnused<R>(
      record<R>(
          "FB1HowlingEffectTableRow",
          {{&R::id, "Id", "What howlings call it.", kRowId},
           {&R::comment, "Comment", "A note for people."},
           {&R::cooltime, "Cooltime", "Real seconds before one receiver can get this row again.", kAmount},
           {&R::effects, "Effects", "One is drawn for each receiver, by weight."},
           {&R::onlyForGhost, "bOnlyForGhost", "Nobody is a ghost here, so true reaches nobody."}}),
      {.ignored = {"PlayReasonOverride"}});
}

Type describe(Tag<HowlingOrigin> /*tag*/) {
  return record<HowlingOrigin>("HowlingOrigin", {{&HowlingOrigin::position, "position", "In cm."},
                                                 {&HowlingOrigin::facing, "facing", "A unit vector."}});
}

Type describe(Tag<ActiveHowling> /*tag*/) {
  using A = ActiveHowling;
  return record<A>(
      "ActiveHowling",
      {{&A::id, "id", "Its row.", {.names = "Howling", .required = true}},
       {&A::nextSound, "nextSound", "When it next sounds, in ticks.", {.min = 0}},
       {&A::end, "end", "When it ends, in ticks.", {.min = 0}},
       {&A::fixedOrigin, "fixedOrigin", "Where it stays, if it does not follow its emitter."},
       {&A::mostReceivers, "mostReceivers", "How many may hear it each time. 0 is all.", {.min = 0}},
       {&A::depth, "depth", "How many arrivals and howlings led to it.", {.min = 0}},
       {&A::entered, "entered", "Those who do not count as entering its area."}});
}

Type describe(Tag<Emitter> /*tag*/) {
  return record<Emitter>("Emitter",
                         {{&Emitter::howlings, "howlings", "In the order in which they were added."}});
}

Type describe(Tag<Cooltime> /*tag*/) {
  return record<Cooltime>("Cooltime", {{&Cooltime::effect, "effect", "Its row.", {.names = "HowlingEffect"}},
                                       {&Cooltime::end, "end", "When it is over, in ticks."}});
}

Type describe(Tag<Receiver> /*tag*/) {
  return record<Receiver>("Receiver",
                          {{&Receiver::cooltimes, "cooltimes", "The effects that it has had lately."}});
}

}  // namespace aggroscope::sim
