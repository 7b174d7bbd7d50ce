#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct lua_State;

// Questions about a script that are answered by reading its compiled code.
namespace aggroscope::lua {

/// One place at which a script names a global, whether or not that line ever runs.
struct GlobalUse {
  enum class Kind : std::uint8_t {
    Assign,      ///< `name = ...` or `_G.name = ...`
    Read,        ///< `name`
    ReadField,   ///< `name.member`
    CallMethod,  ///< `name:member()`
    Index,       ///< `name[...]`
    PassString,  ///< `name("member")`
  };

  Kind kind = Kind::Read;
  std::string name;
  std::string member{};
  int line = 0;
};

/// The uses in the Lua function on top of the stack and in all the functions written inside it.
[[nodiscard]] std::vector<GlobalUse> globalsUsedBy(lua_State* state);

/// Inside a C function: whether its caller only tests the result, as in `if f() then` or `f() == nil`.
[[nodiscard]] bool isResultOnlyTested(lua_State* state);

}  // namespace aggroscope::lua
