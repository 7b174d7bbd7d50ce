// Lua's own string and table libraries, unedited, with a few of the names that they use redefined. Lua counts
// a pattern match or a `table.move` as one instruction, however long it runs. Here each of its steps is
// charged.

#define LUA_LIB
#include <lauxlib.h>
#include <lua.h>

#include <cstddef>
#include <cstring>

#include "library/library.hpp"
#include "vm/machine.hpp"

namespace {

// The pattern matcher uses the macro `l_unlikely` at every step, where its state is a variable named `ms`.
// The macro is redefined below to charge that state. Outside the matcher it finds this `ms`, and charges
// nothing.
constexpr std::nullptr_t ms = nullptr;

void chargeMatch(std::nullptr_t /*noMatcher*/) {}

template <class MatchState>
void chargeMatch(MatchState* matcher) {
  aggroscope::lua::Machine::of(matcher->L).spend(matcher->L, 1);
}

int chargedGet(lua_State* state, int index, lua_Integer key) {
  aggroscope::lua::Machine::of(state).spend(state, 1);
  return lua_geti(state, index, key);
}

const char* textWithoutAddress(lua_State* state, int index, std::size_t* length) {
  const std::string_view text = aggroscope::lua::pushText(state, index);
  *length = text.size();
  return text.data();
}

const void* serialAsPointer(lua_State* state, int index) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only printed.
  return reinterpret_cast<const void*>(aggroscope::lua::serialOf(state, index));
}

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-include)
#undef l_unlikely
#define l_unlikely(condition) (chargeMatch(ms), (condition))
#define lua_geti chargedGet
#define luaL_tolstring textWithoutAddress
#define lua_topointer serialAsPointer

#include <lstrlib.c>
#include <ltablib.c>
// NOLINTEND(bugprone-suspicious-include)
