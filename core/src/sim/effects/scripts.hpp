#pragma once

#include <span>
#include <string_view>

#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/script_commands.hpp"

// Running the rows of the Script table, and testing conditions (G21).
namespace aggroscope::sim {

/// Whom a script or a condition is about, and which row it comes from.
struct ScriptScope {
  Context& context;
  std::string_view table;
  std::string_view row;
  EntityId self;
  EntityId target;

  /// The one that a command's `BaseObject` names, and the one that is left.
  [[nodiscard]] EntityId base(BaseObject object) const { return object == BaseObject::Self ? self : target; }
  [[nodiscard]] EntityId other(BaseObject object) const { return object == BaseObject::Self ? target : self; }

  void warn(std::string_view code, std::string_view text) const {
    context.events.warn({std::string(code), concat(table, ' ', quote(row), ": ", text)});
  }

  /// `outcome` says what becomes of the command instead.
  void warnOfCommand(std::string_view command, std::string_view outcome) const {
    warn("not-simulated", concat("the command ", quote(orNone(command)), " is not simulated, and ", outcome,
                                 ".", suggestCommand(command)));
  }
};

constexpr bool isSelfOrTarget(BaseObject object) {
  return object == BaseObject::Self || object == BaseObject::Target;
}

bool allHold(const ScriptScope& scope, std::span<const ScriptCondition> conditions);
bool holds(const ScriptScope& scope, const ConditionRow& row);

/// `script` is an index in the Script table.
void runScript(Context& context, std::uint32_t script, EntityId self, EntityId target);

}  // namespace aggroscope::sim
