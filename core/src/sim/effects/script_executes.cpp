#include <algorithm>
#include <limits>

#include "../checks.hpp"
#include "aggroscope/sim/world.hpp"
#include "carrying.hpp"
#include "howlings.hpp"
#include "scripts.hpp"
#include "sprint.hpp"

namespace aggroscope::sim {
namespace {

constexpr std::int32_t kAllAggro = std::numeric_limits<std::int32_t>::max();

/// For how long a ragdoll lies: three real seconds. The game's physics decide this, so the number is ours.
constexpr std::int32_t kRagdollSteps = 3 * kStepsPerRealSecond;

/// A fraction is cut off, and anything larger saturates (A2).
std::int32_t amountOf(double f1) {
  return static_cast<std::int32_t>(std::clamp<double>(f1, -kAllAggro, kAllAggro));
}

void clearAggro(const ScriptScope& scope, const ScriptExecute& step) {
  aggro::Manager& aggro = scope.context.aggro;
  const EntityId base = scope.base(step.base);
  if (step.s1.empty()) return aggro.RemoveAggro(base);
  if (step.s1 == "Target") return aggro.RemoveAggroForTarget(base, scope.other(step.base));
  if (equalsIgnoringCase(step.s1, "Target") && aggro.findReason(step.s1) == aggro::ReasonId::None) {
    scope.warn("game-would-refuse",
               concat("ClearAggro takes ", quote(step.s1), " for a reason. Write exactly \"Target\"."));
  }
  aggro.DecreaseAggroByReason(base, step.s1, step.f1 > 0 ? amountOf(step.f1) : kAllAggro);
}

void knockDown(Context& context, EntityId entity) {
  context.world.PlayHitReaction(entity, kRagdollSteps);
  Carrying carrying(context);
  carrying.stopFetching(entity);
  carrying.putDown(entity, ObjectPlace::Ground);
  context.aggro.forgetPickupDecisions(entity);
}

/// These act on `Self`, whatever their `BaseObject`.
bool ignoresBase(ExecuteType type) {
  return type == ExecuteType::PickUpAttachObject || type == ExecuteType::PutDownDetachObject ||
         type == ExecuteType::PutInventoryCarriableObject;
}

void execute(const ScriptScope& scope, const ScriptExecute& step) {
  const auto* command = commandOf(step);
  if (command == nullptr) return scope.warnOfCommand(step.command, "is skipped");
  if (!isSelfOrTarget(step.base) && !ignoresBase(command->type))
    return scope.warn("not-simulated",
                      "an execute is skipped. Only the BaseObjects Self and Target are simulated.");

  Context& context = scope.context;
  Entities& entities = context.state.entities;
  const EntityId base = scope.base(step.base);
  switch (command->type) {
    case ExecuteType::AddAggro:
      context.aggro.AddAggro(base, scope.other(step.base), amountOf(step.f1), step.s1);
      return;
    case ExecuteType::ClearAggro:
      return clearAggro(scope, step);
    case ExecuteType::ClearAggroTargetingMe:
      return context.aggro.ClearAggroTargetingMe(base, step.s1);
    case ExecuteType::AddHowling:
      if (const std::uint32_t row = context.tables.howlings.indexOf(step.s1); row != kNoIndex)
        addHowling(context, base, row, std::max(amountOf(step.f1), 0));
      return;
    case ExecuteType::RemoveHowling:
      return removeHowling(entities, base, step.s1);
    case ExecuteType::EnableSprint:
    case ExecuteType::DisableSprint:
      return orderSprint(entities, base, command->type == ExecuteType::EnableSprint);
    case ExecuteType::BanSprint:
      return banSprint(entities, base, !equalsIgnoringCase(step.s1, "False"));
    case ExecuteType::EnableRagdoll:
      return knockDown(context, base);
    case ExecuteType::PickUpAttachObject:
      return Carrying(context).pickUp(
          scope.self, context.state.resources.get<Objects>().indexOf(scope.target), ObjectPlace::Gone);
    case ExecuteType::PutDownDetachObject:
      return Carrying(context).putDown(
          scope.self, equalsIgnoringCase(step.s1, "Destroy") ? ObjectPlace::Gone : ObjectPlace::Ground);
    case ExecuteType::PutInventoryCarriableObject:
      return Carrying(context).stow(
          scope.self, equalsIgnoringCase(step.s1, "TargetInventory") ? scope.target : scope.self);
  }
}

}  // namespace

void runScript(Context& context, std::uint32_t script, EntityId self, EntityId target) {
  const ScriptRow& row = context.tables.scripts[script];
  const ScriptScope scope{context, "Script", row.id, self, target};
  const auto origin = context.events.attributeTo({Origin::Kind::Script, static_cast<std::uint16_t>(script)});
  bool chainHasRun = false;
  for (const ScriptBlock& block : row.blocks) {
    if (block.ifType == IfType::Elif && chainHasRun) continue;
    chainHasRun = allHold(scope, block.conditions);
    if (!chainHasRun) continue;
    for (const ScriptExecute& step : block.executes) {
      if (step.probability >= 1 || context.state.random.fraction() < step.probability) execute(scope, step);
    }
  }
}

void World::RunScript(std::string_view id, EntityId self, EntityId target) {
  const std::uint32_t script = requireRow(tables().scripts, "script", id);
  asOneCall([&] { runScript(*context_, script, self, target); });
}

}  // namespace aggroscope::sim
