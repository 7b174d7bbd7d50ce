#pragma once

#include <string_view>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/recording/line.hpp"

namespace aggroscope::recording {

/// A call's arguments, by what they are.
struct CallArguments {
  explicit CallArguments(const CallLine& line);

  EntityId first = EntityId::Invalid;
  EntityId second = EntityId::Invalid;
  std::int32_t value = 0;
  std::string_view reason;
};

/// One of the aggro manager's functions. `sim::calls()` has them too, but makes them only on a world.
struct ManagerFunction {
  std::string_view name;
  std::string_view rule;  ///< The one that says what it does.
  Value (*call)(aggro::Manager&, const CallArguments&);
};

/// Null for a function of the pseudo-simulation manager.
const ManagerFunction* findManagerFunction(const sim::Call& call);

}  // namespace aggroscope::recording
