#pragma once

#include <string>
#include <string_view>

namespace aggroscope::lua {

/// What to write instead, as a further line for one of Lua's own error messages. Empty if we cannot tell.
std::string hintFor(std::string_view message);

}  // namespace aggroscope::lua
