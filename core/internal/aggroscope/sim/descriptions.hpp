#pragma once

#include <span>

#include "aggroscope/aggro/records.hpp"
#include "aggroscope/places/planner.hpp"
#include "aggroscope/pseudo/manager.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/detail/entity_record.hpp"
#include "aggroscope/sim/detail/floor_plan.hpp"
#include "aggroscope/sim/event.hpp"
#include "aggroscope/sim/saved_world.hpp"
#include "aggroscope/sim/setup.hpp"

// The descriptions of the library's own types. With those in `describe.hpp`, these are the types that
// `typeOf`, `encode` and `Decoder::read` accept.
namespace aggroscope::sim {

/// An entity that the game passes as an object, `FB2Entity`, and not as an id. Its kind is `Entity`.
struct EntityObject {
  EntityId id = EntityId::Invalid;
};

Type describe(Tag<aggro::Settings>);
Type describe(Tag<aggro::Disposition>);
Type describe(Tag<aggro::Reason>);
Type describe(Tag<aggro::BucketRecord>);
Type describe(Tag<aggro::EntryRecord>);
Type describe(Tag<aggro::SourceRecord>);

Type describe(Tag<EntityObject>);
Type describe(Tag<pseudo::Level>);
Type describe(Tag<pseudo::EntityState>);
Type describe(Tag<pseudo::TaskType>);
Type describe(Tag<pseudo::TaskKey>);
Type describe(Tag<pseudo::Task>);
Type describe(Tag<pseudo::TaskRequest>);
Type describe(Tag<pseudo::RestoreResult>);
Type describe(Tag<SimulationSettings>);

Type describe(Tag<BaseObject>);
Type describe(Tag<CompareType>);
Type describe(Tag<ScriptCondition>);
Type describe(Tag<ScriptExecute>);
Type describe(Tag<IfType>);
Type describe(Tag<ScriptBlock>);
Type describe(Tag<ScriptRow>);
Type describe(Tag<InteractionRow>);
Type describe(Tag<ConditionGroup>);
Type describe(Tag<ConditionRow>);
Type describe(Tag<PickupTargetType>);
Type describe(Tag<AutoPickupRow>);
Type describe(Tag<Weekday>);
Type describe(Tag<Schedule>);
Type describe(Tag<TimelineRow>);
Type describe(Tag<Tables>);

Type describe(Tag<CircleFilter>);
Type describe(Tag<CylinderFilter>);
Type describe(Tag<BoxFilter>);
Type describe(Tag<FacingFilter>);
Type describe(Tag<FacingOriginFilter>);
Type describe(Tag<TargetFilters>);
Type describe(Tag<EffectsInfo>);
Type describe(Tag<FrequencyType>);
Type describe(Tag<TimeBasis>);
Type describe(Tag<FrequencyInfo>);
Type describe(Tag<HowlingRow>);
Type describe(Tag<EffectWeight>);
Type describe(Tag<ScriptEffect>);
Type describe(Tag<HowlingEffect>);
Type describe(Tag<HowlingEffectRow>);

Type describe(Tag<Site>);
Type describe(Tag<Place>);
Type describe(Tag<ObjectSpec>);
Type describe(Tag<MessageSpec>);
Type describe(Tag<EntitySpec>);
Type describe(Tag<WorldSetup>);
Type describe(Tag<Action>);
Type describe(Tag<ChaseRecord>);
Type describe(Tag<EntityRecord>);
Type describe(Tag<EventType>);
Type describe(Tag<Why>);

Type describe(Tag<places::Wall>);
Type describe(Tag<places::DoorState>);
Type describe(Tag<places::Door>);
Type describe(Tag<places::Grid>);
Type describe(Tag<places::Path>);
Type describe(Tag<Unreachable>);
Type describe(Tag<FloorPlan>);

Type describe(Tag<aggro::SavedSource>);
Type describe(Tag<Order>);
Type describe(Tag<SavedChase>);
Type describe(Tag<Message>);
Type describe(Tag<SavedEntity>);
Type describe(Tag<SavedWorld>);

/// The enums that the game's rows use, under the game's names and with its numbers (G1).
std::span<const Type* const> gameEnums();

/// The game's `EB1EmotionType`. Emotions are names here, and this only gives those that it knows an order.
const Type& emotionType();

/// The name of one value of a described enum.
template <class Enum>
std::string_view enumName(Enum value) {
  return encode(value).template as<Enumerator>()->name;
}

}  // namespace aggroscope::sim
