#include "aggroscope/lua/debugger.hpp"

#include <algorithm>
#include <cmath>

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/describe.hpp"
#include "context.hpp"
#include "observed_host.hpp"
#include "tracing/spelling.hpp"

namespace aggroscope::lua {
namespace {

constexpr int kDeepestStack = 32;
constexpr std::size_t kLongestWatch = 2000;

void replay(const scenario::Scenario& scenario, scenario::ScriptFactory scripts, const OnStep& onStep) {
  scenario::Simulation run(scenario, {.scripts = std::move(scripts)});
  while (run.currentStep() < lastStep(scenario)) {
    if (onStep) onStep();
    run.step();
  }
}

/// `push(n)` pushes the nth variable and gives its name, as Lua's debug functions do.
template <class Push>
std::vector<Variable> variablesOf(lua_State* state, Push push) {
  std::vector<Variable> variables;
  for (int n = 1; const char* name = push(n); ++n) {
    // Lua's own temporaries have names in parentheses, and _ENV would show every global.
    if (*name != '(' && std::string_view(name) != "_ENV") variables.push_back({name, spellOut(state, -1)});
    lua_pop(state, 1);
  }
  return variables;
}

Visit visitAt(lua_State* state) {
  Visit visit;
  lua_Debug frame;
  for (int level = 0; level < kDeepestStack && lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Slnf", &frame);
    if (frame.currentline > 0) {
      const std::string function = frame.name != nullptr ? frame.name
                                   : frame.linedefined == 0
                                       ? "main chunk"
                                       : concat("the function at line ", frame.linedefined);
      visit.stack.push_back({function, *frame.source == '@' ? frame.source + 1 : frame.short_src,
                             frame.currentline,
                             variablesOf(state, [&](int n) { return lua_getlocal(state, &frame, n); }),
                             variablesOf(state, [&](int n) { return lua_getupvalue(state, -1, n); })});
    }
    lua_pop(state, 1);
  }
  return visit;
}

/// Waits at one line, as a breakpoint would.
class LineObserver final : public Observer {
 public:
  LineObserver(std::string_view file, int line, std::optional<std::int32_t> step, std::int32_t firstVisit)
      : chunk_(concat('@', file)), line_(line), step_(step), firstVisit_(firstVisit) {}

  [[nodiscard]] bool followsLines() const override { return true; }
  void onPrint(lua_State* /*state*/) override {}

  void onLine(lua_State* state, lua_Debug& frame) override {
    if (!isAtLine(state, frame)) return;
    const std::int32_t step = Context::of(state).world.currentStep();
    const bool isNewStep = history.count++ == 0 || latest_.step != step;
    latest_ = {step, isNewStep ? 0 : latest_.index + 1};
    if (isNewStep && history.steps.size() < LineHistory::kMaxSteps) history.steps.push_back(step);
    if (step != step_) return;
    if (history.countAtStep++ >= firstVisit_ && history.visits.size() < LineHistory::kMaxVisits)
      history.visits.push_back(visitAt(state));
  }

  /// The error may come from a function that the line called, so the whole stack is searched.
  void onError(lua_State* state) override {
    const bool isListed = !history.steps.empty() && history.steps.back() == latest_.step;
    if (!isListed || (!history.failures.empty() && history.failures.back().step == latest_.step)) return;
    lua_Debug frame;
    for (int level = 0; level < kDeepestStack && lua_getstack(state, level, &frame) != 0; ++level) {
      if (lua_getinfo(state, "l", &frame) == 0 || !isAtLine(state, frame)) continue;
      history.failures.push_back(latest_);
      return;
    }
  }

  LineHistory history;

 private:
  bool isAtLine(lua_State* state, lua_Debug& frame) const {
    return frame.currentline == line_ && lua_getinfo(state, "S", &frame) != 0 && frame.source == chunk_;
  }

  std::string chunk_;
  int line_;
  std::optional<std::int32_t> step_;
  std::int32_t firstVisit_;
  Pass latest_;
};

bool isExpression(std::string_view code) {
  const std::string chunk = concat("return ", code);
  bool compiles = false;
  static_cast<void>(Machine(nullptr).enter([&](lua_State* state) {
    compiles = luaL_loadbufferx(state, chunk.data(), chunk.size(), "=", "t") == LUA_OK;
  }));
  return compiles;
}

std::string chunkOf(std::string_view watch) {
  const bool isChunk = watch.find("return") != std::string_view::npos && !isExpression(watch);
  return concat(isChunk ? "" : "return ", watch);
}

/// A watch runs as test code, but its user wrote no `RunLua` to be told about.
std::string withoutPlace(const std::string& error) {
  constexpr std::string_view kPlace = "RunLua:1: the code failed: ";
  return error.starts_with(kPlace) ? error.substr(kPlace.size()) : error;
}

WatchValue evaluate(scenario::Simulation& run, std::string_view chunk) {
  const analysis::LuaAnswer answer = analysis::askLua(run, chunk);
  if (!answer.error.empty())
    return {.step = run.currentStep(), .text = withoutPlace(answer.error), .failed = true};
  const bool* flag = answer.value.as<bool>();
  const std::optional<double> number =
      flag != nullptr ? std::optional(*flag ? 1.0 : 0.0) : answer.value.number();
  return {run.currentStep(),
          answer.value.isNull() ? "nil" : shorten(scenario::toSpacedJson(answer.value), kLongestWatch),
          number && std::isfinite(*number) ? number : std::nullopt};
}

}  // namespace

Trace trace(const scenario::Scenario& scenario, const OnStep& onStep) {
  Trace trace;
  Coverage coverage;
  const auto keepPrint = [&](Print print) {
    ++trace.allPrints;
    if (trace.prints.size() < Trace::kMaxPrints) trace.prints.push_back(std::move(print));
  };
  replay(scenario, tracedBy({coverage.listener(), keepPrint}), onStep);
  trace.coverage = coverage.of(scenario.files);
  return trace;
}

LineHistory historyOf(const scenario::Scenario& scenario, std::string_view file, std::int32_t line,
                      std::optional<std::int32_t> step, std::int32_t firstVisit, const OnStep& onStep) {
  std::vector<std::string_view> paths;
  for (const scenario::File& one : scenario.files) paths.emplace_back(one.path);
  if (std::find(paths.begin(), paths.end(), file) == paths.end())
    throw Error(concat("The scenario has no file ", quote(file), ".", didYouMean(file, paths)));

  const auto observer = std::make_shared<LineObserver>(file, line, step, firstVisit);
  replay(
      scenario,
      [&](sim::World& world, std::vector<scenario::Mod> mods) {
        return makeObservedHost(world, std::move(mods), observer);
      },
      onStep);
  return std::move(observer->history);
}

WatchValue watch(scenario::Simulation& run, std::string_view expression) {
  return evaluate(run, chunkOf(expression));
}

std::vector<WatchValue> watchOverRun(const scenario::Scenario& scenario, std::string_view expression,
                                     std::int32_t mostSteps, const OnStep& onStep) {
  const std::string chunk = chunkOf(expression);
  const std::int32_t last = lastStep(scenario);
  const std::int32_t spacing = last / std::max(mostSteps, 1) + 1;
  std::vector<WatchValue> values;
  for (scenario::Simulation run(scenario, {.scripts = makeHost});; run.step()) {
    if (onStep) onStep();
    if (run.currentStep() % spacing == 0 || run.currentStep() == last) values.push_back(evaluate(run, chunk));
    if (run.currentStep() == last) return values;
  }
}

sim::Type describe(sim::Tag<Trace> /*tag*/) {
  return sim::record<Trace>("LuaTrace",
                            {{&Trace::coverage, "coverage", "Of each file that the game would load."},
                             {&Trace::prints, "prints", "The first 1,000."},
                             {&Trace::allPrints, "allPrints", "How many there were."}});
}

sim::Type describe(sim::Tag<Variable> /*tag*/) {
  return sim::record<Variable>("LuaVariable",
                               {{&Variable::name, "name"}, {&Variable::value, "value", "Spelt out."}});
}

sim::Type describe(sim::Tag<StackFrame> /*tag*/) {
  using F = StackFrame;
  return sim::record<F>("LuaFrame",
                        {{&F::function, "function"},
                         {&F::file, "file"},
                         {&F::line, "line"},
                         {&F::locals, "locals"},
                         {&F::upvalues, "upvalues", "The locals of the code around it that it uses."}});
}

sim::Type describe(sim::Tag<Visit> /*tag*/) {
  return sim::record<Visit>("LineVisit", {{&Visit::stack, "stack",
                                           "Just before the line ran, with the innermost function first."}});
}

sim::Type describe(sim::Tag<Pass> /*tag*/) {
  return sim::record<Pass>(
      "LinePass", {{&Pass::step, "step"}, {&Pass::index, "index", "Among the times of that step, from 0."}});
}

sim::Type describe(sim::Tag<LineHistory> /*tag*/) {
  using H = LineHistory;
  return sim::record<H>(
      "LineHistory",
      {{&H::count, "count", "How often the line ran."},
       {&H::steps, "steps", "The first 100,000 at which it did."},
       {&H::countAtStep, "countAtStep", "How often it ran in the step that was asked about."},
       {&H::visits, "visits", "Up to 50 of those times, from `firstVisit` on."},
       {&H::failures, "failures", "In each step, the first pass that ended in an uncaught error."}});
}

sim::Type describe(sim::Tag<WatchValue> /*tag*/) {
  using W = WatchValue;
  return sim::record<W>("WatchValue", {{&W::step, "step"},
                                       {&W::text, "text", "The value as JSON, or the error."},
                                       {&W::number, "number", "If the value is one, or a boolean."},
                                       {&W::failed, "failed"}});
}

}  // namespace aggroscope::lua
