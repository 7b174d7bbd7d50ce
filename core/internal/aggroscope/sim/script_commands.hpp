#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "aggroscope/sim/tables.hpp"

// The commands of the `Script` table that are simulated. The game has some hundreds more.
namespace aggroscope::sim {

/// The numbers are those of the game's `EB1ExecuteType`.
enum class ExecuteType : std::uint16_t {
  PickUpAttachObject = 51,
  PutDownDetachObject = 52,
  AddHowling = 76,
  RemoveHowling = 77,
  EnableSprint = 93,
  DisableSprint = 94,
  PutInventoryCarriableObject = 145,
  BanSprint = 262,
  EnableRagdoll = 359,
  AddAggro = 360,
  ClearAggro = 361,
  ClearAggroTargetingMe = 397,
};

/// The numbers are those of the game's `EB1ConditionType`.
enum class ConditionType : std::uint16_t {
  HandCarriedObjectId = 8,
  HandCarriedObjectTag = 9,
  HasCarriedObject = 11,
  Emotion = 23,
  TargetDistance = 47,
  IsPlayerCharacter = 123,
  CharacterGroupType = 170,
  IsAggroTarget = 466,
  HasAggro = 467,
};

template <class CommandType>
struct ScriptCommand {
  CommandType type;
  std::string_view name;
  std::string_view help;
  std::string_view tableOfS1{};  ///< The table whose row `S1` names, if it names one.
};

std::span<const ScriptCommand<ExecuteType>> executeCommands();
std::span<const ScriptCommand<ConditionType>> conditionCommands();

/// Null if it is not simulated. A row may give its `Command` as a name, as `EB1ExecuteType::Name` or as a
/// number.
const ScriptCommand<ExecuteType>* commandOf(const ScriptExecute& execute);
const ScriptCommand<ConditionType>* commandOf(const ScriptCondition& condition);

/// ` Did you mean "X"?` for a command that is not simulated, or nothing.
std::string suggestCommand(std::string_view written);

/// The table that should have a row named `S1`, or empty.
std::string_view tableNamedByS1(const ScriptExecute& execute);
std::string_view tableNamedByS1(const ScriptCondition& condition);

}  // namespace aggroscope::sim
