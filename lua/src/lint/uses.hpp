#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "lint/values.hpp"

struct lua_State;

// Follows values through a script's compiled code, without running it.
namespace aggroscope::lua {

/// One thing that a script does with a value. A global is a member of the global `_G`.
struct Use {
  enum class Kind : std::uint8_t {
    Read,   ///< `value.key`, or `value:key` if it `hasColon`
    Test,   ///< It asks whether `value` is there, as in `if value then`.
    Write,  ///< `value.key = arguments[0]`
    Index,  ///< `value[...]`, to read or to write
    Call,   ///< `value(arguments)`. If it `hasColon`, the first is the object.
  };

  Kind kind = Kind::Read;
  int line = 0;
  StaticValue value{};
  std::string_view key{};
  std::span<const StaticValue> arguments{};
  bool hasColon = false;
  bool isOpen = false;  ///< More arguments may follow, as from `...`.
  bool isInFunction = false;
  std::string_view inside{};  ///< The name that the outermost function around it is stored under, if any.
};

/// The class of a function's parameter, or empty.
struct ParameterQuery {
  std::string_view function;  ///< The name that it is stored under, if any.
  int line = 0;
  int index = 0;
  std::string_view name;
};
using ParameterTypes = std::function<std::string_view(const ParameterQuery&)>;

/// Reports the uses in the function on top of the stack and in all the functions written inside it. Without
/// `parameterTypes` it is quicker, and knows nothing of what local variables hold.
void findUses(lua_State* state, const scenario::GameApi& api, const ParameterTypes& parameterTypes,
              const std::function<void(const Use&)>& report);

}  // namespace aggroscope::lua
