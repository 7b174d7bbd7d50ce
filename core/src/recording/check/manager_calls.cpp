#include "manager_calls.hpp"

#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::recording {
namespace {

using M = aggro::Manager&;
using A = const CallArguments&;

/// For a function with no result.
template <auto Function, auto... Arguments>
Value perform(M manager, A arguments) {
  (manager.*Function)(arguments.*Arguments...);
  return {};
}

template <auto Function, auto... Arguments>
Value ask(M manager, A arguments) {
  const auto& result = (manager.*Function)(arguments.*Arguments...);
  if constexpr (std::is_convertible_v<decltype(result), Value>) {
    return result;
  } else {
    return sim::encode(result);
  }
}

using aggro::Manager;
constexpr auto kFirst = &CallArguments::first;
constexpr auto kSecond = &CallArguments::second;
constexpr auto kValue = &CallArguments::value;
constexpr auto kReason = &CallArguments::reason;

constexpr ManagerFunction kFunctions[] = {
    {"AddAggro", "A2", ask<&Manager::AddAggro, kFirst, kSecond, kValue, kReason>},
    {"NotifyChaseArrived", "A17", perform<&Manager::NotifyChaseArrived, kFirst, kSecond>},
    {"NotifyChaseFinished", "A17", perform<&Manager::NotifyChaseFinished, kFirst>},
    {"NotifyChaseAbortedByUser", "A17", perform<&Manager::NotifyChaseAbortedByUser, kFirst>},
    {"DecreaseAggroByReason", "A7", perform<&Manager::DecreaseAggroByReason, kFirst, kReason, kValue>},
    {"DecreaseAggroByTargetReason", "A7",
     perform<&Manager::DecreaseAggroByTargetReason, kFirst, kSecond, kReason, kValue>},
    {"RemoveAggro", "A7", perform<&Manager::RemoveAggro, kFirst>},
    {"RemoveAggroForTarget", "A7", perform<&Manager::RemoveAggroForTarget, kFirst, kSecond>},
    {"OnEntityRemoved", "A20", perform<&Manager::OnEntityRemoved, kFirst>},
    {"ClearAggroTargetingMe", "A21", perform<&Manager::ClearAggroTargetingMe, kFirst, kReason>},
    {"GetEntries", "A2", ask<&Manager::GetEntries, kFirst>},
    {"GetSetting", "A3", ask<&Manager::GetSetting>},
    {"GetTopEntry", "A9", ask<&Manager::GetTopEntry, kFirst>},
    {"GetTopTarget", "A9", ask<&Manager::GetTopTarget, kFirst>},
    {"GetTopReason", "A10", ask<&Manager::GetTopReason, kFirst>},
    {"HasActiveAggro", "A8", ask<&Manager::HasActiveAggro, kFirst>},
    {"HasActiveChaseAggro", "A11", ask<&Manager::HasActiveChaseAggro, kFirst>},
    {"HasAggroByReason", "A8", ask<&Manager::HasAggroByReason, kFirst, kReason>},
    {"HasHostileAggroTarget", "A11", ask<&Manager::HasHostileAggroTarget, kFirst, kSecond>},
    {"IsAggroTargetOf", "A8", ask<&Manager::IsAggroTargetOf, kFirst, kSecond>},
};

}  // namespace

CallArguments::CallArguments(const CallLine& line) {
  for (const Value& argument : line.arguments) {
    if (const auto* entity = argument.as<EntityId>())
      (&argument == line.arguments.data() ? first : second) = *entity;
    if (const auto* number = argument.as<std::int64_t>()) value = static_cast<std::int32_t>(*number);
    if (const auto* text = argument.as<std::string>()) reason = *text;
  }
}

const ManagerFunction* findManagerFunction(const sim::Call& call) {
  for (const ManagerFunction& function : kFunctions) {
    if (function.name == call.name) return &function;
  }
  return nullptr;
}

}  // namespace aggroscope::recording
