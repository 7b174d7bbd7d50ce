#include "aggroscope/scenario/guide.hpp"

#include <algorithm>

#include "../decoding.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/event_filter.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::size_t kMaxCaptions = 100;
constexpr std::size_t kMaxCaptionBytes = 2000;

/// Each value that is tried costs a copy of the scenario.
constexpr std::size_t kMaxControls = 12;
constexpr std::size_t kMaxOptions = 12;

void checkCaption(const Caption& caption, sim::Decoder& decoder) {
  if (caption.step.has_value() == !caption.when.isNull())
    decoder.fail(R"(Expected either a "step" or a "when", and not both.)");
  if (caption.text.size() > kMaxCaptionBytes)
    decoder.fail(concat("Its text passes the limit of ", kMaxCaptionBytes, " bytes."));
  const sim::Decoder::PathScope place(decoder, "when");
  static_cast<void>(sim::EventFilter(caption.when, decoder));
}

Value::List valuesToTry(const Control& control) {
  return control.options.empty() ? Value::List{*control.min, *control.max} : control.options;
}

/// Gives nothing if the value will not do, and then `problem` says why.
std::optional<Scenario> moved(Scenario scenario, const Control& control, const Value& value,
                              std::string& problem) {
  if (!attempt([&] { setValue(scenario, control.path, value); }, problem)) return std::nullopt;
  return scenario;
}

std::string problemWithForm(const Control& control) {
  if (control.options.size() > kMaxOptions)
    return concat("It passes the limit of ", kMaxOptions, " options.");
  if (!control.options.empty())
    return control.min || control.max || control.step ? "With options it takes no min, max or step." : "";
  if (!control.min || !control.max) return R"(Expected a "min" and a "max", or else "options".)";
  return *control.min < *control.max ? "" : "Its min must be less than its max.";
}

/// One value that works is enough, since which others do may depend on where the other controls stand.
void checkControl(const Control& control, const Scenario& scenario, sim::Decoder& decoder) {
  std::string problem = problemWithForm(control);
  for (const Value& value : problem.empty() ? valuesToTry(control) : Value::List()) {
    if (moved(scenario, control, value, problem)) return;
  }
  decoder.fail(problem);
}

template <class Item, class Check>
void checkEach(std::string_view key, const std::vector<Item>& items, std::size_t limit, sim::Decoder& decoder,
               Check check) {
  const sim::Decoder::PathScope place(decoder, key);
  if (items.size() > limit)
    return void(decoder.fail(concat("The list passes the limit of ", limit, " items.")));
  for (std::size_t i = 0; i < items.size(); ++i) {
    const sim::Decoder::PathScope item(decoder, i);
    check(items[i]);
  }
}

/// All that a path can reach, with the defaults written out.
Value startOf(Scenario scenario) {
  // Any patch brings the starter rows into the table, and setting a row's field is a patch.
  addMod(scenario.files, "none", {{"none_patch.json", R"({"PatchList": []})"}});
  return sim::toPlain(sim::encode(prepare(scenario).valueOrThrow().setup));
}

/// The first part of `before` that is different in `after`, or null.
const Value* firstChange(const Value& before, const Value& after) {
  if (before == after) return nullptr;
  if (const auto* members = before.as<Value::Object>()) {
    for (const auto& [key, member] : *members) {
      const Value* other = after.find(key);
      if (const Value* change = other != nullptr ? firstChange(member, *other) : nullptr) return change;
    }
  }
  const auto* items = before.as<Value::List>();
  const auto* others = after.as<Value::List>();
  if (items == nullptr || others == nullptr || items->size() != others->size()) return &before;
  const auto [item, other] = std::mismatch(items->begin(), items->end(), others->begin());
  return firstChange(*item, *other);
}

/// It sets the path and sees what that changes, so that only `setValue` needs to know what a path means.
Value valueOf(const Control& control, const Scenario& scenario, const Value& start) {
  for (const Value& value : valuesToTry(control)) {
    std::string ignored;
    std::optional<Scenario> changed = moved(scenario, control, value, ignored);
    if (!changed) continue;
    const Value* old = firstChange(start, startOf(std::move(*changed)));
    if (old == nullptr) return value;
    if (control.options.empty()) return old->number() ? *old : Value();
  }
  return {};
}

std::optional<std::int32_t> firstStepOf(const sim::EventFilter& filter, const sim::World& world,
                                        std::int32_t from) {
  const sim::EventLog& log = world.log();
  for (sim::EventId id = log.firstAtStep(from); id < log.endId(); ++id) {
    if (filter.matches(world, id)) return log[id].step;
  }
  return std::nullopt;
}

}  // namespace

sim::Type describe(sim::Tag<Caption> /*tag*/) {
  using C = Caption;
  return sim::record<C>(
      "Caption", {{&C::step, "step", "The step from which it shows.", {.min = 0, .max = limits::kSteps}},
                  {&C::when,
                   "when",
                   "An event filter. It shows from the step of the first event that matches.",
                   {.names = "EventFilter"}},
                  {&C::text, "text", "Plain text.", {.required = true}},
                  {&C::select, "select", "Whom to select as it appears.", {.names = "Entity"}},
                  {&C::pause, "pause", "Whether playback stops there."}});
}

sim::Type describe(sim::Tag<Control> /*tag*/) {
  using C = Control;
  return sim::record<C>("Control",
                        {{&C::path, "path", "What it changes, as for --set.", {.required = true}},
                         {&C::label, "label", "What the reader sees; by default the path."},
                         {&C::min, "min", "The left end of a slider."},
                         {&C::max, "max", "The right end of a slider."},
                         {&C::step, "step", "A slider's notch; 1 by default.", {.positive = true}},
                         {&C::options, "options", "The values to choose from, in place of a slider."}});
}

void checkGuide(const Scenario& scenario, Problems& problems) {
  sim::Decoder decoder;
  checkEach("guide", scenario.guide, kMaxCaptions, decoder,
            [&](const Caption& caption) { checkCaption(caption, decoder); });
  checkEach("controls", scenario.controls, kMaxControls, decoder,
            [&](const Control& control) { checkControl(control, scenario, decoder); });
  append(problems, problemsOf(decoder));
}

std::vector<std::optional<std::int32_t>> captionSteps(const Simulation& run, std::int32_t from) {
  std::vector<std::optional<std::int32_t>> steps;
  for (const Caption& caption : run.scenario().guide)
    steps.push_back(caption.step ? caption.step
                                 : firstStepOf(sim::EventFilter(caption.when), run.world(), from));
  return steps;
}

Value::List controlValues(const Scenario& scenario) {
  Value::List values;
  const Value start = scenario.controls.empty() ? Value() : startOf(scenario);
  for (const Control& control : scenario.controls) values.push_back(valueOf(control, scenario, start));
  return values;
}

}  // namespace aggroscope::scenario
