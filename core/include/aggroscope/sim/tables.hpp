#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/aggro/reason.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/base/time.hpp"
#include "aggroscope/base/value.hpp"

// The rows of the data tables, as authors write them. An empty name is the game's `None`, and the enums have
// the game's numbers (G1).
namespace aggroscope::sim {

/// The fields of one of the game's rows that a run has no use for (G3). They are kept as they were written,
/// so that patches can select by them and a link loses nothing. The row's description names them.
template <std::size_t Count>
using UnusedFields = std::array<Value, Count>;

// `Other` stands for any name that the game may add later.
enum class BaseObject : std::uint8_t { Invalid, Self, Target, Other = 255 };
enum class CompareType : std::uint8_t {
  None,
  Equal,
  NotEqual,
  Greater,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  InRange,
  OutRange,
  Other = 255,
};

struct ScriptCondition {
  BaseObject base = BaseObject::Self;
  std::string command;
  std::string s1;
  double f1 = 0;
  CompareType compare = CompareType::Equal;
  double f2 = 0;
  UnusedFields<2> unused{};
};

struct ScriptExecute {
  BaseObject base = BaseObject::Self;
  std::string command;
  std::string s1;
  double f1 = 0;
  double probability = 1;
  UnusedFields<2> unused{};
};

enum class IfType : std::uint8_t { If, Elif };

struct ScriptBlock {
  std::vector<ScriptCondition> conditions;
  std::vector<ScriptExecute> executes;
  IfType ifType = IfType::If;
};

struct ScriptRow {
  std::string id;
  std::string comment;
  std::vector<ScriptBlock> blocks;
};

/// Conditions that must all hold.
struct ConditionGroup {
  std::vector<ScriptCondition> conditions;
};

struct ConditionRow {
  std::string id;
  std::string comment;
  std::vector<ConditionGroup> allOf;
  std::vector<ConditionGroup> anyOf;  ///< One of them must hold, unless there are none.
};

struct InteractionRow {
  std::string id;
  std::string comment;
  std::int32_t hitReactionSteps = 0;
  UnusedFields<32> unused{};
};

// The areas in which a howling is heard. An area whose size is 0 is not in use. The world is flat, so heights
// do not count.
struct CircleFilter {
  double radius = 0;
  double innerRadius = 0;
};

struct CylinderFilter : CircleFilter {
  UnusedFields<1> unused{};
};

struct BoxFilter {
  double side = 0;
  UnusedFields<1> unused{};
};

/// A cone in front of the emitter.
struct FacingFilter {
  double length = 0;
  double halfAngle = 0;  ///< In degrees.
};

struct FacingOriginFilter {
  bool required = false;  ///< The receiver must face the emitter.
};

/// Who receives a howling.
struct TargetFilters {
  CircleFilter circle;
  CylinderFilter cylinder;
  BoxFilter box;
  FacingFilter facing;
  FacingOriginFilter facingOrigin;
  bool anyArea =
      false;  ///< One of the areas in use is enough. Otherwise the receiver must be in all of them.
  double probability = 1;
  std::vector<ScriptCondition> conditions;
  std::string conditionId;
  UnusedFields<2> unused{};
};

struct EffectsInfo {
  std::string howlingEffectId;
};

enum class FrequencyType : std::uint8_t { OneTime, Enter, Pulse };
enum class TimeBasis : std::uint8_t { WorldMinutes, TickSeconds };

/// Its times are in the unit that the row's `TimeBasis` names.
struct FrequencyInfo {
  FrequencyType type = FrequencyType::OneTime;
  double cooldownTime = 0;
  double duration = 0;  ///< 0 lasts until the howling is removed.
  bool allowMultiple = false;
};

/// A call to bystanders. It has the game's form if it names a `HowlingEffect`, and our short one if it names
/// a script.
struct HowlingRow {
  std::string id;
  std::string comment;
  double radius = 0;     ///< Of the short form.
  std::string scriptId;  ///< Of the short form.

  bool allowCharacter = true;
  bool immediate = false;
  bool sameSite = false;
  bool needsSight = false;
  TimeBasis timeBasis = TimeBasis::WorldMinutes;
  TargetFilters filters{};
  EffectsInfo effects{};
  FrequencyInfo frequency{};
  UnusedFields<2> unused{};
};

struct EffectWeight {
  double base = 1;
  UnusedFields<1> unused{};
};

struct ScriptEffect {
  std::string scriptId;
  BaseObject runsOn =
      BaseObject::Target;  ///< Who is the script's `Self`: `Target` is the receiver, `Self` the emitter.
};

struct HowlingEffect {
  EffectWeight weight;
  ScriptEffect script;
  UnusedFields<1> unused{};
};

struct HowlingEffectRow {
  std::string id;
  std::string comment;
  double cooltime = 10;  ///< Real seconds before one receiver can get this row again.
  std::vector<HowlingEffect> effects;
  bool onlyForGhost = false;
  UnusedFields<1> unused{};
};

enum class PickupTargetType : std::uint8_t {
  AnyObjectInMyInventory,
  AnyObject,
  InMyInventoryObjectId,
  InMyInventoryObjectTag,
  ObjectId,
  ObjectTag,
};

struct AutoPickupRow {
  std::string id;
  std::string comment;
  double probability = 1;
  PickupTargetType type = PickupTargetType::AnyObjectInMyInventory;
  std::string s1;  ///< The object id or the tag, if the type asks for one.
};

enum class Weekday : std::uint8_t { Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday, Invalid };

struct Schedule {
  TimeOfDay start;  ///< Included.
  TimeOfDay end;    ///< Not included. Before the start, it is on the next day.
  std::string site;
  std::vector<Weekday> days;  ///< On which it starts; empty is every day.
  UnusedFields<15> unused{};
};

struct TimelineRow {
  std::string id;
  std::string comment;
  std::vector<Schedule> schedules;
  std::vector<Weekday> days{};  ///< On which the row applies; empty is every day.
  std::string companyId{};
  std::int32_t priority = 0;  ///< Among the rows of one company.
  UnusedFields<6> unused{};
};

struct Tables {
  std::vector<aggro::Reason> aggro;  ///< These add to the starter rows, or replace them by id.
  std::vector<ScriptRow> script;
  std::vector<InteractionRow> interaction;
  std::vector<HowlingRow> howling;
  std::vector<TimelineRow> timeline;
  std::vector<HowlingEffectRow> howlingEffect{};
  std::vector<ConditionRow> condition{};
  std::vector<AutoPickupRow> autoPickup{};
};

/// The whole `Aggro` table: the starter rows, with these added or put in their place.
std::vector<aggro::Reason> withStarterReasons(std::vector<aggro::Reason> rows);

}  // namespace aggroscope::sim
