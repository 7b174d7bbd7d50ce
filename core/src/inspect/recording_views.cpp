#include "aggroscope/inspect/recording_views.hpp"

#include "aggroscope/sim/view.hpp"

namespace aggroscope::recording {

using sim::holding;
using sim::record;

sim::Type describe(sim::Tag<Difference> /*tag*/) {
  using D = Difference;
  return record<D>("RecordingDifference",
                   {{&D::line, "line", "In the file, from 1."},
                    {&D::t, "t"},
                    {&D::step, "step"},
                    {&D::source, "source", "Its id as recorded. A very large number is given as text."},
                    {&D::name, "name"},
                    {&D::rule, "rule", "The manual's code, such as `A12`."},
                    {&D::text, "text"},
                    {&D::expected, "expected", "The result or the entries that our manager had."},
                    {&D::recorded, "recorded"}});
}

struct CheckView : CheckReport {
  bool ok = false;
};

sim::Type describe(sim::Tag<CheckView> /*tag*/) {
  using R = CheckView;
  return record<R>(
      "CheckReport",
      {{&R::ok, "ok", "Something was checked, nothing differs, and no mod's Lua failed."},
       {&R::checked, "checked", "The results and `aggro` lines that were compared with our rules."},
       {&R::differences, "differences", "The first 1,000."},
       {&R::differenceCount, "differenceCount"},
       {&R::overridden, "overridden", "Those that were not checked, because a mod had a hand in them."},
       {&R::hasCalls, "hasCalls", "Without calls, only caps, ranking and decay are checked."},
       {&R::scriptErrors, "scriptErrors", "What went wrong in the Lua of the mods that were given."}});
}

sim::Type describe(sim::Tag<Estimate> /*tag*/) {
  return record<Estimate>("Estimate", {{&Estimate::value, "value",
                                        "A value in the range that goes with the other settings' values."},
                                       {&Estimate::min, "min"},
                                       {&Estimate::max, "max"}});
}

sim::Type describe(sim::Tag<Fit> /*tag*/) {
  return record<Fit>("FittedSettings",
                     {{&Fit::maxAggro, "MaxAggro", "Each is null if the recording does not tell."},
                      {&Fit::decayPerMinute, "DecayPerMinute"},
                      {&Fit::nearDistance, "NearDistance"},
                      {&Fit::nearDecayMultiplier, "NearDecayMultiplier"},
                      {&Fit::farDistance, "FarDistance"},
                      {&Fit::farDecayMultiplier, "FarDecayMultiplier"}});
}

}  // namespace aggroscope::recording

namespace aggroscope::inspect {
namespace {

using recording::Estimate;

struct FitView {
  recording::Fit fitted;
  std::optional<Estimate> nearDecayPerMinute;
  std::optional<Estimate> farDecayPerMinute;
  std::vector<std::string> remarks;
};

sim::Type describe(sim::Tag<FitView> /*tag*/) {
  return sim::record<FitView>(
      "Fit",
      {{&FitView::fitted, "fitted"},
       {&FitView::nearDecayPerMinute, "nearDecayPerMinute",
        "DecayPerMinute times NearDecayMultiplier. A game shows only the product, so this assumes nothing."},
       {&FitView::farDecayPerMinute, "farDecayPerMinute"},
       {&FitView::remarks, "remarks", "What was assumed, and what more would have to be recorded."}});
}

struct RecordingSummary {
  std::string source;
  double rate = 0;
  double firstT = 0;
  std::int32_t steps = 0;
  std::int64_t lines = 0;
  std::int64_t entities = 0;
  std::int32_t parts = 0;
  bool hasScenario = false;
  Value unknownKeys;
};

sim::Type describe(sim::Tag<RecordingSummary> /*tag*/) {
  using S = RecordingSummary;
  return sim::record<S>(
      "RecordingSummary",
      {{&S::source, "source", "What made it, as its header says."},
       {&S::rate, "rate", "Game seconds to a real one."},
       {&S::firstT, "firstT", "The `t` of step 0."},
       {&S::steps, "steps"},
       {&S::lines, "lines"},
       {&S::entities, "entities"},
       {&S::parts, "parts", "How many recordings the file holds."},
       {&S::hasScenario, "hasScenario", "Aggroscope made it, and it carries the scenario that was run."},
       sim::holding(&S::unknownKeys, "unknownKeys", "JsonObject", "Those of the header.")});
}

struct RecordedFacts {
  Value id;
  double height = 0;
  Value unknownKeys = Value::Object();
};

sim::Type describe(sim::Tag<RecordedFacts> /*tag*/) {
  using F = RecordedFacts;
  return sim::record<F>("RecordedFacts",
                        {{&F::id, "id", "As recorded. A very large number is given as text."},
                         {&F::height, "height"},
                         sim::holding(&F::unknownKeys, "unknownKeys", "JsonObject",
                                      "The latest value of each, from its own lines.")});
}

}  // namespace

Value toValue(const recording::CheckReport& report) {
  return sim::toView(recording::CheckView{report, report.passes()});
}

Value toValue(const recording::Fit& fit) {
  return sim::toView(FitView{fit, fit.nearDecayPerMinute, fit.farDecayPerMinute, fit.remarks});
}

std::vector<std::pair<std::string_view, std::optional<Estimate>>> estimatesOf(const recording::Fit& fit) {
  std::vector<std::pair<std::string_view, std::optional<Estimate>>> estimates;
  for (const sim::Field& field : sim::typeOf<recording::Fit>().fields) {
    estimates.emplace_back(field.name, *static_cast<const std::optional<Estimate>*>(field.in(&fit)));
  }
  return estimates;
}

Value summary(const recording::Recording& held, std::int32_t parts) {
  const recording::Header& header = held.header();
  return sim::toView(RecordingSummary{header.source, header.rate, held.firstT(), held.lastStep(),
                                      held.lineCount(), static_cast<std::int64_t>(held.entities().size()),
                                      parts, !header.scenario.isNull(), header.unknownKeys});
}

Value recordedFacts(const recording::Recording& held, EntityId entity, std::int32_t step) {
  constexpr std::size_t kMaxKeys = 64;
  if (static_cast<std::size_t>(entity) - 1 >= held.entities().size()) return {};
  RecordedFacts facts{held.entities().recordedId(entity), held.heightOf(entity, step)};
  Value::Object& keys = *facts.unknownKeys.as<Value::Object>();
  for (const recording::Line& line : held.lines()) {
    if (line.step > step) break;
    const auto* about = line.as<recording::EntityLine>();
    if (about == nullptr || about->id != entity) continue;
    for (const Value::Member& member : line.unknownKeys) {
      if (Value* known = facts.unknownKeys.find(member.key)) {
        *known = member.value;
      } else if (keys.size() < kMaxKeys) {
        keys.push_back(member);
      }
    }
  }
  return sim::toView(facts);
}

}  // namespace aggroscope::inspect
