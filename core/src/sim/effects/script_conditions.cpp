#include <algorithm>
#include <cmath>
#include <optional>

#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/objects.hpp"
#include "carrying.hpp"
#include "scripts.hpp"

namespace aggroscope::sim {
namespace {

bool asksForEquality(CompareType compare) {
  return compare == CompareType::None || compare == CompareType::Equal || compare == CompareType::NotEqual;
}

/// `upper` is the end of a range that starts at `wanted`. A range holds both of its ends.
bool compareNumbers(CompareType type, double actual, double wanted, double upper) {
  constexpr double kTolerance = 0.01;
  const bool isInRange = actual >= wanted && actual <= upper;
  switch (type) {
    case CompareType::None:
    case CompareType::Equal:
      return std::abs(actual - wanted) <= kTolerance;
    case CompareType::NotEqual:
      return std::abs(actual - wanted) > kTolerance;
    case CompareType::Greater:
      return actual > wanted;
    case CompareType::Less:
      return actual < wanted;
    case CompareType::GreaterOrEqual:
      return actual >= wanted;
    case CompareType::LessOrEqual:
      return actual <= wanted;
    case CompareType::InRange:
      return isInRange;
    case CompareType::OutRange:
      return !isInRange;
    case CompareType::Other:
      break;
  }
  return false;
}

/// Of an entity or an object. Nothing if it is gone.
std::optional<Vec2> locateEither(const WorldState& state, EntityId id) {
  if (state.entities.exists(id)) return state.entities.bodies.position(indexOf(id));
  const Objects& objects = state.resources.get<Objects>();
  const std::uint32_t object = objects.indexOf(id);
  if (object == kNoIndex || objects.all[object].place == ObjectPlace::Gone) return std::nullopt;
  return objects.all[object].positionAmong(state.entities);
}

std::string_view emotionOf(const Entities& entities, EntityId entity) {
  return entities.label(entities.character[indexOf(entity)].emotion);
}

/// The emotion's number in the game's enum, if it has one.
std::optional<double> rankOf(std::string_view emotion) {
  for (const Enumerator& known : emotionType().enumerators) {
    if (equalsIgnoringCase(known.name, orNone(emotion))) return known.number;
  }
  return std::nullopt;
}

bool isAggroTarget(const ScriptScope& scope, const ScriptCondition& condition) {
  const aggro::Manager& aggro = scope.context.aggro;
  const EntityId base = scope.base(condition.base);
  const EntityId other = scope.other(condition.base);
  if (condition.s1 == "Top") return other != EntityId::Invalid && aggro.GetTopTarget(base) == other;
  if (!condition.s1.empty()) {
    scope.warn("game-would-refuse", concat("IsAggroTarget takes None or exactly \"Top\", so ",
                                           quote(condition.s1), " counts as None."));
  }
  return aggro.IsAggroTargetOf(base, other);
}

bool carries(const ScriptScope& scope, ConditionType type, const ScriptCondition& condition) {
  const std::uint32_t carried =
      scope.context.state.resources.get<Objects>().carriedBy(scope.base(condition.base));
  if (carried == kNoIndex) return false;
  const ObjectSpec& object = scope.context.tables.objects[carried];
  if (type == ConditionType::HandCarriedObjectId) return equalsIgnoringCase(object.objectId, condition.s1);
  if (type == ConditionType::HandCarriedObjectTag) return hasTag(object, condition.s1);
  if (equalsIgnoringCase(condition.s1, "Target")) return objectIdAt(carried) == scope.target;
  return !equalsIgnoringCase(condition.s1, "Character");  // Nobody carries a character here.
}

/// The answer to a question of yes or no. Nothing if it is about an entity that does not exist.
std::optional<bool> ask(const ScriptScope& scope, ConditionType type, const ScriptCondition& condition) {
  aggro::Manager& aggro = scope.context.aggro;
  const Entities& entities = scope.context.state.entities;
  const EntityId base = scope.base(condition.base);
  if (type == ConditionType::IsAggroTarget) return isAggroTarget(scope, condition);
  if (type == ConditionType::HasAggro)
    return condition.s1.empty() ? aggro.HasActiveAggro(base) : aggro.HasAggroByReason(base, condition.s1);
  if (!entities.exists(base)) return std::nullopt;
  if (type == ConditionType::Emotion) return equalsIgnoringCase(emotionOf(entities, base), condition.s1);
  if (type == ConditionType::IsPlayerCharacter) return bool{entities.status[indexOf(base)].possessed};
  if (type == ConditionType::CharacterGroupType)
    return equalsIgnoringCase(entities.label(entities.character[indexOf(base)].group), condition.s1);
  return carries(scope, type, condition);
}

bool isMet(const ScriptScope& scope, const ScriptCondition& condition) {
  const auto* command = commandOf(condition);
  if (command == nullptr) {
    scope.warnOfCommand(condition.command, "counts as false");
    return false;
  }
  const WorldState& state = scope.context.state;
  if (command->type == ConditionType::TargetDistance && condition.compare != CompareType::Other) {
    const std::optional<Vec2> self = locateEither(state, scope.self);
    const std::optional<Vec2> target = locateEither(state, scope.target);
    return self && target &&
           compareNumbers(condition.compare, length(*target - *self), condition.f1, condition.f2);
  }
  if (!isSelfOrTarget(condition.base)) {
    scope.warn("not-simulated",
               "a condition counts as false. Only the BaseObjects Self and Target are simulated.");
    return false;
  }
  if (asksForEquality(condition.compare))
    return ask(scope, command->type, condition) == (condition.compare != CompareType::NotEqual);

  // The game's emotions have an order.
  const EntityId base = scope.base(condition.base);
  const std::optional<double> wanted = rankOf(condition.s1);
  if (command->type == ConditionType::Emotion && wanted && condition.compare < CompareType::InRange) {
    const auto actual = state.entities.exists(base) ? rankOf(emotionOf(state.entities, base)) : std::nullopt;
    return actual && compareNumbers(condition.compare, *actual, *wanted, *wanted);
  }
  scope.warn("not-simulated", concat(command->name, " with the CompareType ", enumName(condition.compare),
                                     " is not simulated, and counts as false."));
  return false;
}

}  // namespace

bool allHold(const ScriptScope& scope, std::span<const ScriptCondition> conditions) {
  return std::all_of(conditions.begin(), conditions.end(),
                     [&](const ScriptCondition& condition) { return isMet(scope, condition); });
}

bool holds(const ScriptScope& scope, const ConditionRow& row) {
  const ScriptScope own{scope.context, "Condition", row.id, scope.self, scope.target};
  const auto groupHolds = [&](const ConditionGroup& group) { return allHold(own, group.conditions); };
  return std::all_of(row.allOf.begin(), row.allOf.end(), groupHolds) &&
         (row.anyOf.empty() || std::any_of(row.anyOf.begin(), row.anyOf.end(), groupHolds));
}

}  // namespace aggroscope::sim
