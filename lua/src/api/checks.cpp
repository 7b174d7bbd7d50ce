#include "api/checks.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "context.hpp"
#include "vm/bytecode.hpp"

namespace aggroscope::lua {

const GameApi& apiOf(lua_State* state) { return Context::of(state).sources.api(); }

bool isLacking(lua_State* state, std::string_view kind, std::string_view name, const NameCheck& check) {
  if (!check.isWrong()) return false;
  if (check.result == NameCheck::Result::Misspelt || !isLookupOnlyTested(state))
    warn(state, complainOfName(kind, name, check));
  return true;
}

ArgumentCount argumentsFrom(lua_State* state, int first) {
  ArgumentCount count{static_cast<std::size_t>(std::max(lua_gettop(state) - first + 1, 0))};
  for (int index = lua_gettop(state); index >= first && lua_isnil(state, index); --index) ++count.lastNils;
  return count;
}

void checkArguments(lua_State* state, std::string_view type, std::string_view function, int first) {
  const scenario::GameMember* member = apiOf(state).findMember(type, function);
  if (member == nullptr) return;
  const std::string name = concat(type.starts_with("inzoi") ? concat(type, '.') : "", function);
  if (const std::optional<Complaint> complaint =
          checkArgumentCount(name, *member, argumentsFrom(state, first)))
    warn(state, *complaint);
}

}  // namespace aggroscope::lua
