#include "aggroscope/analysis/meter.hpp"

#include <algorithm>
#include <cmath>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "counters.hpp"

namespace aggroscope::analysis {
namespace {

std::vector<CheckResult> openResults(const std::vector<scenario::Check>& checks) {
  checkFindingCodes(checks);
  std::vector<CheckResult> results;
  for (const scenario::Check& check : checks) {
    const bool always = check.always.has_value();
    results.push_back({.name = check.name, .always = always, .held = always});
    if (!always) results.back().text = "Its Lua never gave true.";
  }
  return results;
}

void judgeByLua(const LuaAnswer& answer, std::int32_t step, CheckResult& result) {
  const bool isTrue = !answer.value.isNull() && answer.value != Value(false);
  result.broken = !answer.error.empty();
  if (!result.broken && isTrue == result.always) return;
  result.step = step;
  result.held = isTrue;
  result.text =
      result.broken ? answer.error
      : isTrue      ? ""
               : concat("Its Lua gave ", answer.value.isNull() ? "nil" : "false", " at step ", step, ".");
}

void judgeByRange(std::string_view subject, std::optional<double> value, const scenario::Condition& range,
                  CheckResult& result) {
  const bool isLow = value && range.min && *value < *range.min;
  const bool isHigh = value && range.max && *value > *range.max;
  result.held = value && !isLow && !isHigh;
  result.text = result.held ? ""
                : !value    ? concat(subject, " is null, which is inside no range.")
                : isLow     ? concat(subject, " is ", *value, ", below its min of ", *range.min, ".")
                            : concat(subject, " is ", *value, ", above its max of ", *range.max, ".");
}

std::optional<double> measureByLua(scenario::Simulation& run, const scenario::Measure& measure,
                                   std::string& error) {
  LuaAnswer answer = askLua(run, measure.lua);
  if (const bool* flag = answer.value.as<bool>()) return *flag ? 1 : 0;
  if (const std::optional<double> number = answer.value.number())
    return std::isfinite(*number) ? number : std::nullopt;
  if (!answer.value.isNull())
    answer.error = concat("Expected a number, a boolean or nil, but it gave ", summarize(answer.value), ".");
  error = std::move(answer.error);
  return std::nullopt;
}

/// A filter that can never match would give a 0 that looks like an answer.
std::optional<double> measureByEvents(const sim::World& world, const scenario::Measure& measure,
                                      const EventMeasure& counter, std::string& error) {
  const std::optional<double> value = counter.valueAt(world);
  const scenario::Span span = measure.longest.value_or(measure.total.value_or(scenario::Span()));
  for (const Value* filter : {&measure.count, &measure.first, &span.from, &span.to}) {
    const std::string why = whyNoEventMatchesBy(world.currentStep(), *filter, world);
    if (why.empty()) continue;
    error = "Its filter can never match: " + why;
    return std::nullopt;
  }
  return value;
}

}  // namespace

struct MeteredRun::Counters {
  explicit Counters(const std::vector<scenario::Measure>& measures) : own(measures.begin(), measures.end()) {}

  std::vector<EventMeasure> own;
  BuiltInMeasures builtIn;
};

MeteredRun::MeteredRun(scenario::Scenario scenario, scenario::SimulationOptions options)
    : counters_(std::make_unique<Counters>(scenario.measures)),
      checks_(openResults(scenario.checks)),
      run_(std::move(scenario), findings_.watching(listening(std::move(options)))) {
  finishStep();
}

MeteredRun::~MeteredRun() = default;

scenario::SimulationOptions MeteredRun::listening(scenario::SimulationOptions options) {
  options.onEvent = [&counters = *counters_, other = std::move(options.onEvent)](const sim::World& world,
                                                                                 sim::EventId id) {
    counters.builtIn.read(world.log()[id]);
    for (EventMeasure& measure : counters.own) measure.read(world, id);
    if (other) other(world, id);
  };
  return options;
}

void MeteredRun::step() {
  run_.step();
  finishStep();
}

void MeteredRun::finishStep() {
  if (run_.world().state().loadedAtStep == run_.currentStep())
    counters_->builtIn.catchUpWithLoad(run_.world());
  for (std::size_t i = 0; i < checks_.size(); ++i) {
    const std::string& code = run_.scenario().checks[i].condition().lua;
    if (!code.empty() && !checks_[i].step) judgeByLua(askLua(run_, code), run_.currentStep(), checks_[i]);
  }
}

Measurements MeteredRun::measure() {
  const std::vector<scenario::Measure>& own = run_.scenario().measures;
  const std::vector<std::string> names = scenario::measureNames(own);
  Measurements result{{}, checks_};
  std::vector<std::string> errors(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) try {
      result.values.push_back(i >= own.size() ? counters_->builtIn.valueAt(names[i], run_.currentStep())
                              : own[i].lua.empty()
                                  ? measureByEvents(run_.world(), own[i], counters_->own[i], errors[i])
                                  : measureByLua(run_, own[i], errors[i]));
      if (!errors[i].empty()) errors[i] = concat("The measure ", quote(names[i]), ": ", errors[i]);
      if (result.error.empty()) result.error = errors[i];
    } catch (const Error& error) {
      throw Error(concat("The measure ", quote(names[i]), ": ", error.what()));
    }

  for (std::size_t i = 0; i < checks_.size(); ++i) {
    const scenario::Condition& condition = run_.scenario().checks[i].condition();
    for (std::size_t m = 0; m < names.size(); ++m) {
      if (!equalsIgnoringCase(names[m], condition.measure)) continue;
      judgeByRange(names[m], result.values[m], condition, result.checks[i]);
      result.checks[i].broken = !errors[m].empty();
      if (!errors[m].empty()) result.checks[i].text = errors[m];
    }
    if (condition.finding.empty()) continue;
    double entities = 0;
    for (const Finding& finding : findings_.of(run_)) {
      if (equalsIgnoringCase(finding.code, condition.finding)) entities += std::max(finding.count, 1);
    }
    judgeByRange("The number of entities with " + condition.finding, entities, condition, result.checks[i]);
  }
  return result;
}

Value measuresByName(const std::vector<std::string>& names,
                     const std::vector<std::optional<double>>& values) {
  Value::Object members;
  for (std::size_t i = 0; i < names.size(); ++i)
    members.push_back({names[i], i < values.size() && values[i] ? Value(*values[i]) : Value()});
  return members;
}

sim::Type describe(sim::Tag<CheckResult> /*tag*/) {
  using V = CheckResult;
  return sim::record<V>(
      "CheckResult", {{&V::name, "name", "The check's name."},
                      {&V::always, "always", "False for a sometimes."},
                      {&V::held, "held", "Whether its condition held in this run."},
                      {&V::step, "step", "Where a Lua always first failed, or a Lua sometimes first held."},
                      {&V::text, "text", "Why it did not hold."},
                      {&V::broken, "broken", "Whether its Lua or its measure failed."}});
}

void checkFindingCodes(const std::vector<scenario::Check>& checks) {
  std::vector<std::string_view> codes(kFindingCodes.begin(), kFindingCodes.end());
  codes.insert(codes.end(), kStaticFindingCodes.begin(), kStaticFindingCodes.end());
  for (const scenario::Check& check : checks) {
    const std::string& finding = check.condition().finding;
    const auto isIt = [&](std::string_view code) { return equalsIgnoringCase(code, finding); };
    if (finding.empty() || std::any_of(codes.begin(), codes.end(), isIt)) continue;
    throw Error(concat("The check ", quote(check.name), " names the finding ", quote(finding),
                       ", which does not exist.", didYouMean(finding, codes)));
  }
}

std::string whyNoEventMatchesBy(std::int32_t step, const Value& filter, const sim::World& world) {
  const Value* steps = filter.find("step");
  if (steps != nullptr && sim::rangeOf(*steps).value_or(sim::Range()).min > step)
    return concat("its steps all lie after step ", step, ", at which it is counted.");
  return whyNoEventMatches(filter, world);
}

LuaAnswer askLua(scenario::Simulation& run, std::string_view code) {
  LuaAnswer answer;
  if (run.world().scripts() == nullptr) return {.error = "This run has no Lua."};
  const auto ask = [&](sim::World& world) {
    const std::size_t known = world.warnings().size();
    answer = {.value = sim::toPlain(world.RunLua(code), &world.roster())};
    for (const sim::Warning& warning : world.warnings().subspan(known)) {
      if (isLuaFailure(warning)) answer = {.error = std::string(headlineOf(warning))};
    }
  };
  // Nearly all such code only reads, and then needs no copy of the world.
  if (!run.peek(ask)) run.rehearse(ask);
  return answer;
}

}  // namespace aggroscope::analysis
