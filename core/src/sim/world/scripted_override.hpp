#pragma once

#include <span>

#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/script_host.hpp"

namespace aggroscope::sim {

/// One call of an override that a script has put in force.
class ScriptedOverride {
 public:
  ScriptedOverride(World& world, const Call& call, std::span<const Value> arguments)
      : world_(world), call_(call), arguments_(arguments) {}

  [[nodiscard]] OverrideOutcome run() const;
  void report(bool ranNative) const;

 private:
  World& world_;
  const Call& call_;
  std::span<const Value> arguments_;
};

}  // namespace aggroscope::sim
