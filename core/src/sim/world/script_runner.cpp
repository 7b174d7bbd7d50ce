#include "script_runner.hpp"

#include <algorithm>
#include <limits>

#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

constexpr std::int32_t kAll = std::numeric_limits<std::int32_t>::max();

/// A fraction is cut off, and anything larger saturates (A2).
std::int32_t amountOf(double f1) { return static_cast<std::int32_t>(std::clamp<double>(f1, -kAll, kAll)); }

}  // namespace

void World::RunScript(std::string_view id, EntityId self, EntityId target) {
  const std::uint32_t script = catalog().scripts.indexOf(id);
  if (script == kNoIndex)
    throw Error(concat("There is no script ", quote(id), ".", catalog().scripts.suggest(id)));
  asOneCall([&] { ScriptRunner(context_, script, self, target).run(); });
}

void ScriptRunner::run() {
  const auto origin =
      context_.events.attributeTo({Origin::Kind::Script, static_cast<std::uint16_t>(script_)});
  for (const ScriptBlock& block : context_.tables.scripts[script_].blocks) {
    if (!std::all_of(block.conditions.begin(), block.conditions.end(),
                     [&](const ScriptCondition& condition) { return holds(condition); })) {
      continue;
    }
    for (const ScriptExecute& step : block.executes) {
      if (step.probability >= 1 || context_.state.random.fraction() < step.probability) execute(step);
    }
  }
}

bool ScriptRunner::holds(const ScriptCondition& condition) {
  if (condition.base == BaseObject::Other || condition.compare == CompareType::Other) {
    warn("not-simulated",
         "a condition counts as false. Only the BaseObjects Self and Target and the CompareTypes Equal and "
         "NotEqual are simulated.");
    return false;
  }
  return ask(condition) == (condition.compare == CompareType::Equal);
}

/// The answer to the condition's command, or nothing if that command is not simulated.
std::optional<bool> ScriptRunner::ask(const ScriptCondition& condition) {
  aggro::Manager& aggro = context_.aggro;
  const EntityId source = base(condition.base);
  const EntityId target = other(condition.base);
  if (equalsIgnoringCase(condition.command, "HasAggro")) {
    return condition.s1.empty() ? aggro.HasActiveAggro(source) : aggro.HasAggroByReason(source, condition.s1);
  }
  if (!equalsIgnoringCase(condition.command, "IsAggroTarget")) {
    warnOfCommand(condition.command, "counts as false");
    return std::nullopt;
  }
  if (condition.s1 == "Top") return target != EntityId::Invalid && aggro.GetTopTarget(source) == target;
  if (!condition.s1.empty()) {
    warn("game-would-refuse",
         concat("IsAggroTarget takes None or exactly \"Top\", so ", quote(condition.s1), " counts as None."));
  }
  return aggro.IsAggroTargetOf(source, target);
}

void ScriptRunner::execute(const ScriptExecute& execute) {
  if (execute.base == BaseObject::Other) {
    warn("not-simulated", "an execute is skipped. Only the BaseObjects Self and Target are simulated.");
  } else if (equalsIgnoringCase(execute.command, "AddAggro")) {
    context_.aggro.AddAggro(base(execute.base), other(execute.base), amountOf(execute.f1), execute.s1);
  } else if (equalsIgnoringCase(execute.command, "ClearAggro")) {
    clearAggro(execute);
  } else if (equalsIgnoringCase(execute.command, "ClearAggroTargetingMe")) {
    context_.aggro.ClearAggroTargetingMe(base(execute.base), execute.s1);
  } else {
    warnOfCommand(execute.command, "is skipped");
  }
}

void ScriptRunner::clearAggro(const ScriptExecute& execute) {
  aggro::Manager& aggro = context_.aggro;
  if (execute.s1.empty()) return aggro.RemoveAggro(base(execute.base));
  if (execute.s1 == "Target") return aggro.RemoveAggroForTarget(base(execute.base), other(execute.base));
  if (equalsIgnoringCase(execute.s1, "Target") && aggro.findReason(execute.s1) == aggro::ReasonId::None) {
    warn("game-would-refuse",
         concat("ClearAggro takes ", quote(execute.s1), " for a reason. Write exactly \"Target\"."));
  }
  aggro.DecreaseAggroByReason(base(execute.base), execute.s1, execute.f1 > 0 ? amountOf(execute.f1) : kAll);
}

void ScriptRunner::warn(std::string_view code, std::string_view text) {
  context_.events.warn(
      {std::string(code), concat("Script ", quote(context_.tables.scripts[script_].id), ": ", text)});
}

void ScriptRunner::warnOfCommand(std::string_view command, std::string_view outcome) {
  constexpr std::array<std::string_view, 5> kCommands{"AddAggro", "ClearAggro", "ClearAggroTargetingMe",
                                                      "HasAggro", "IsAggroTarget"};
  warn("not-simulated", concat("the command ", quote(orNone(command)), " is not simulated, and ", outcome,
                               ".", didYouMean(command, kCommands)));
}

}  // namespace aggroscope::sim
