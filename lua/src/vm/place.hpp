#pragma once

#include <optional>
#include <string>
#include <string_view>

struct lua_State;

namespace aggroscope::lua {

/// A line of a script. `file` is empty when no script is to blame, and `line` is 0 for a whole file.
struct Place {
  std::string file;
  int line = 0;

  bool operator==(const Place&) const = default;
  /// As Lua writes it: `lua/B2/Main.lua:12`.
  [[nodiscard]] std::string text() const;
};

/// The innermost line that is running in a file. Chunks made by `load` belong to whoever runs them.
[[nodiscard]] Place runningPlace(lua_State* state);

/// Where the function at `index` was written.
[[nodiscard]] Place placeOfFunction(lua_State* state, int index);

/// Takes a leading `file:line: ` off an error message.
[[nodiscard]] std::optional<Place> takePlace(std::string_view& message);

/// The innermost running Lua functions, one to a line; empty if there are none. It allocates nothing in Lua.
[[nodiscard]] std::string traceback(lua_State* state);

}  // namespace aggroscope::lua
