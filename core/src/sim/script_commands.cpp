#include "aggroscope/sim/script_commands.hpp"

#include <array>
#include <optional>

#include "aggroscope/base/text.hpp"

namespace aggroscope::sim {
namespace {

template <class CommandType>
const ScriptCommand<CommandType>* findCommand(std::span<const ScriptCommand<CommandType>> commands,
                                              std::string_view written) {
  const std::string_view name = written.substr(written.rfind(':') + 1);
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
        "Takes everyone's aggro on the base, or only that for the reason S1.", "Aggro"}});
  return kCommands;
}

std::span<const ScriptCommand<ConditionType>> conditionCommands() {
  using C = ConditionType;
  static constexpr auto kCommands = std::to_array<ScriptCommand<C>>(
      {{C::HasAggro, "HasAggro", "The base holds any aggro, or aggro for the reason S1.", "Aggro"},
       {C::IsAggroTarget, "IsAggroTarget",
        "The base holds aggro on the other. With S1 Top, it must be the most."}});
  return kCommands;
}

const ScriptCommand<ExecuteType>* commandOf(const ScriptExecute& execute) {
  return findCommand(executeCommands(), execute.command);
}

const ScriptCommand<ConditionType>* commandOf(const ScriptCondition& condition) {
  return findCommand(conditionCommands(), condition.command);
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
