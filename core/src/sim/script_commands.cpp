#include "aggroscope/sim/script_commands.hpp"

#include <array>
#include <optional>
#include <vector>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::sim {
namespace {

/// Without an `EB1ExecuteType::` in front.
std::string_view nameIn(std::string_view written) { return written.substr(written.rfind(':') + 1); }

template <class CommandType>
const ScriptCommand<CommandType>* findCommand(std::span<const ScriptCommand<CommandType>> commands,
                                              std::string_view written) {
  const std::string_view name = nameIn(written);
  for (const ScriptCommand<CommandType>& command : commands) {
    if (equalsIgnoringCase(command.name, name)) return &command;
  }
  const std::optional<double> number = parseNumber(written);
  for (const ScriptCommand<CommandType>& command : commands) {
    if (number == static_cast<int>(command.type)) return &command;
  }
  return nullptr;
}

}  // namespace

std::span<const ScriptCommand<ExecuteType>> executeCommands() {
  using E = ExecuteType;
  static constexpr auto kCommands = std::to_array<ScriptCommand<E>>(
      {{E::AddAggro, "AddAggro", "Gives the base F1 aggro on the other, for the reason S1.", "Aggro"},
       {E::ClearAggro, "ClearAggro",
        "Takes all the base's aggro. With S1 Target it takes only that on the other, and with a reason F1 of "
        "that.",
        "Aggro"},
       {E::ClearAggroTargetingMe, "ClearAggroTargetingMe",
        "Takes everyone's aggro on the base, or only that for the reason S1.", "Aggro"},
       {E::AddHowling, "AddHowling",
        "Puts the howling S1 on the base. If F1 is 1 or more, only so many hear it at a time.", "Howling"},
       {E::RemoveHowling, "RemoveHowling", "Takes the howling S1 off the base.", "Howling"},
       {E::EnableSprint, "EnableSprint", "Makes the base sprint, whatever it is doing."},
       {E::DisableSprint, "DisableSprint", "Undoes EnableSprint. A chaser still sprints."},
       {E::BanSprint, "BanSprint", "Keeps the base from sprinting, even in a chase. S1 False lifts the ban."},
       {E::EnableRagdoll, "EnableRagdoll",
        "Knocks the base down for three real seconds. It drops what it carries, and decides anew on picking "
        "up."},
       {E::PickUpAttachObject, "PickUpAttachObject",
        "Self takes Target, an object, in hand. What it held is destroyed."},
       {E::PutDownDetachObject, "PutDownDetachObject",
        "Self drops what it carries. With S1 Destroy, it destroys it."},
       {E::PutInventoryCarriableObject, "PutInventoryCarriableObject",
        "Self puts what it carries in its inventory, or with S1 TargetInventory in Target's."}});
  return kCommands;
}

std::span<const ScriptCommand<ConditionType>> conditionCommands() {
  using C = ConditionType;
  static constexpr auto kCommands = std::to_array<ScriptCommand<C>>(
      {{C::HasAggro, "HasAggro", "The base holds any aggro, or aggro for the reason S1.", "Aggro"},
       {C::IsAggroTarget, "IsAggroTarget",
        "The base holds aggro on the other. With S1 Top, it must be the most."},
       {C::TargetDistance, "TargetDistance",
        "Compares the cm between Self and Target with F1, or with the range F1 to F2."},
       {C::Emotion, "Emotion", "Compares the base's emotion with S1."},
       {C::IsPlayerCharacter, "IsPlayerCharacter", "The base is possessed."},
       {C::CharacterGroupType, "CharacterGroupType", "The base's group is S1."},
       {C::HasCarriedObject, "HasCarriedObject",
        "The base has an object in hand. With S1 Target, it must be Target."},
       {C::HandCarriedObjectId, "HandCarriedObjectId", "The object in the base's hand has the objectId S1."},
       {C::HandCarriedObjectTag, "HandCarriedObjectTag", "The object in the base's hand has the tag S1."}});
  return kCommands;
}

const ScriptCommand<ExecuteType>* commandOf(const ScriptExecute& execute) {
  return findCommand(executeCommands(), execute.command);
}

const ScriptCommand<ConditionType>* commandOf(const ScriptCondition& condition) {
  return findCommand(conditionCommands(), condition.command);
}

std::string suggestCommand(std::string_view written) {
  // These are real commands of the game, though they look like typos of ours.
  std::vector<std::string_view> names{"HandCarriedObjectType", "HandCarriedObjectState",
                                      "IsGhostCharacter",      "IsCarriableObject",
                                      "PickUpSlotObject",      "PutDownInventoryObject"};
  const std::string_view name = nameIn(written);
  if (equalsIgnoringCase(nearestName(name, names), name)) return {};
  names.clear();
  for (const auto& command : executeCommands()) names.push_back(command.name);
  for (const auto& command : conditionCommands()) names.push_back(command.name);
  return equalsIgnoringCase(nearestName(name, names), name) ? " It belongs in the block's other list."
                                                            : didYouMean(name, names);
}

std::string_view tableNamedByS1(const ScriptExecute& execute) {
  const auto* command = commandOf(execute);
  if (command == nullptr || (command->type == ExecuteType::ClearAggro && execute.s1 == "Target")) return {};
  return command->tableOfS1;
}

std::string_view tableNamedByS1(const ScriptCondition& condition) {
  const auto* command = commandOf(condition);
  return command == nullptr ? std::string_view() : command->tableOfS1;
}

}  // namespace aggroscope::sim
