#pragma once

#include <optional>

#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

/// One run of a row of the `Script` table.
class ScriptRunner {
 public:
  ScriptRunner(Context& context, std::uint32_t script, EntityId self, EntityId target)
      : context_(context), script_(script), self_(self), target_(target) {}

  void run();

 private:
  bool holds(const ScriptCondition& condition);
  std::optional<bool> ask(const ScriptCondition& condition);
  void execute(const ScriptExecute& execute);
  void clearAggro(const ScriptExecute& execute);

  [[nodiscard]] EntityId base(BaseObject object) const {
    return object == BaseObject::Self ? self_ : target_;
  }
  [[nodiscard]] EntityId other(BaseObject object) const {
    return object == BaseObject::Self ? target_ : self_;
  }
  void warn(std::string_view code, std::string_view text);
  void warnOfCommand(std::string_view command, std::string_view outcome);

  Context& context_;
  std::uint32_t script_;
  EntityId self_;
  EntityId target_;
};

}  // namespace aggroscope::sim
