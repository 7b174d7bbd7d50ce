#pragma once

#include <string>

struct lua_State;

namespace aggroscope::lua {

/// A value written out for a reader, much as Lua source would have it: `{name = "Mina", 3}`. An id has its
/// entity's name, and a record its fields. Long and deep values are cut.
///
/// It calls no metamethod and makes no Lua object, so the run goes on exactly as it would have.
[[nodiscard]] std::string spellOut(lua_State* state, int index);

}  // namespace aggroscope::lua
