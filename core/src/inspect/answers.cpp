#include "aggroscope/inspect/answers.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/view.hpp"

namespace aggroscope::analysis {

using sim::holding;
using sim::oneOf;
using sim::orNull;
using sim::record;

sim::Type describe(sim::Tag<Cause> /*tag*/) {
  return record<Cause>("Cause",
                       {{&Cause::event, "event", "Its id, for `inspect.event`."},
                        {&Cause::step, "step"},
                        sim::orNull(&Cause::entity, "entity"),
                        {&Cause::text, "text"},
                        sim::orNull(&Cause::origin, "origin",
                                    "The call, script or override that made it, such as `script HitBack`.")});
}

sim::Type describe(sim::Tag<Item> /*tag*/) {
  return record<Item>("AccountItem", {{&Item::amount, "amount", "Negative for what was taken."},
                                      {&Item::text, "text"},
                                      {&Item::step, "step", "The last step at which it happened."}});
}

sim::Type describe(sim::Tag<Account> /*tag*/) {
  using A = Account;
  return record<A>("Account",
                   {{&A::target, "target"},
                    {&A::total, "total"},
                    {&A::items, "items", "How the entry came by its total. The amounts add up to it."}});
}

sim::Type describe(sim::Tag<Prediction> /*tag*/) {
  using P = Prediction;
  return record<P>(
      "Prediction",
      {{&P::step, "step"}, {&P::type, "type"}, sim::orNull(&P::target, "target"), {&P::text, "text"}});
}

sim::Type describe(sim::Tag<ChaseEnding> /*tag*/) {
  using C = ChaseEnding;
  return record<C>("ChaseEnding", {{&C::target, "target"},
                                   {&C::step, "step"},
                                   sim::oneOf(&C::cause, "cause", "ChaseEndCause", kChaseEndCauses),
                                   {&C::event, "event", "Its id, for `inspect.event`."}});
}

sim::Type describe(sim::Tag<Explanation> /*tag*/) {
  using E = Explanation;
  return record<E>(
      "Explanation",
      {{&E::entity, "entity"},
       {&E::step, "step"},
       sim::oneOf(&E::state, "state", "ExplanationState", explanationStates()),
       sim::orNull(&E::target, "target", "The chased one, or else the top one."),
       {&E::margin, "margin", "The target's total, less that of its strongest rival."},
       {&E::headline, "headline"},
       {&E::reasons, "reasons"},
       {&E::accounts, "accounts", "The eight largest entries."},
       {&E::causes, "causes",
        "What led to the last aggro on `target`, or with no aggro to `lastChase`. The latest first."},
       {&E::predictions, "predictions", "The events to come, with the scenario's later calls made."},
       sim::orNull(&E::outlook, "outlook", "What did not come within the steps looked ahead."),
       {&E::lastChase, "lastChase", "How its last chase ended. It is null while a chase runs."}});
}

sim::Type describe(sim::Tag<Finding> /*tag*/) {
  using F = Finding;
  static const std::vector<std::string_view> codes = [] {
    std::vector<std::string_view> all(kFindingCodes.begin(), kFindingCodes.end());
    all.insert(all.end(), kStaticFindingCodes.begin(), kStaticFindingCodes.end());
    return all;
  }();
  return record<F>("Finding", {sim::oneOf(&F::code, "code", "FindingCode", codes),
                               {&F::step, "step", "The step at which it first showed."},
                               {&F::text, "text", "About the first entity that showed it."},
                               {&F::cure, "cure"},
                               {&F::entities, "entities", "The first ten of `count`."},
                               {&F::count, "count", "0 if it is about what the scenario says."}});
}

sim::Type describe(sim::Tag<Difference> /*tag*/) {
  using D = Difference;
  return record<D>("Difference", {{&D::subject, "subject"},
                                  sim::orNull(&D::a, "a", "Null if this side lacks the subject."),
                                  sim::orNull(&D::b, "b")});
}

sim::Type describe(sim::Tag<Tally> /*tag*/) {
  return record<Tally>("Tally", {{&Tally::name, "name"}, {&Tally::a, "a"}, {&Tally::b, "b"}});
}

sim::Type describe(sim::Tag<Comparison> /*tag*/) {
  using C = Comparison;
  return record<C>(
      "Comparison",
      {{&C::steps, "steps", "How far both were played."},
       {&C::partsAt, "partsAt", "The first step at which they behave differently, or null."},
       {&C::differences, "differences", "The first twelve of `differenceCount` at that step."},
       {&C::differenceCount, "differenceCount"},
       {&C::outcomes, "outcomes", "Figures over the whole of each run, except those that are 0 in both."}});
}

sim::Type describe(sim::Tag<Size> /*tag*/) {
  return record<Size>("ScenarioSize", {{&Size::entities, "entities"},
                                       {&Size::calls, "calls"},
                                       {&Size::rows, "rows"},
                                       {&Size::steps, "steps"}});
}

sim::Type describe(sim::Tag<Shrunk> /*tag*/) {
  using S = Shrunk;
  return record<S>("Shrunk", {{&S::kept, "kept", "What it still shows, in words."},
                              {&S::before, "before"},
                              {&S::after, "after"},
                              {&S::trials, "trials"},
                              sim::holding(&S::scenario, "scenario", "Scenario")});
}

}  // namespace aggroscope::analysis

namespace aggroscope::inspect {

Value toValue(const analysis::Explanation& explanation) { return sim::toView(explanation); }
Value toValue(const std::vector<analysis::Cause>& causes) { return sim::toView(causes); }
Value toValue(const std::vector<analysis::Finding>& findings) { return sim::toView(findings); }
Value toValue(const analysis::Comparison& comparison) { return sim::toView(comparison); }
Value toValue(const analysis::Size& size) { return sim::toView(size); }
Value toValue(const analysis::Shrunk& shrunk) { return sim::toView(shrunk); }

}  // namespace aggroscope::inspect
