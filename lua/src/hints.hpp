#pragma once

#include <span>
#include <string>
#include <string_view>

namespace aggroscope::lua {

/// What to write instead, as a further line for one of Lua's own error messages. Empty if we cannot tell.
/// `scene` is the name of the callback and the text of the line that failed.
std::string hintFor(std::string_view message, std::string_view scene);

/// The known name that `name` is all but surely a slip for, or empty. It is stricter than `nearestName`,
/// since a wrong guess here would fail a sound mod under `--strict`.
std::string_view nameMeantBy(std::string_view name, std::span<const std::string_view> known);

/// ` Did you mean "X"?` for that name, or nothing.
std::string askIfMeant(std::string_view name, std::span<const std::string_view> known);

}  // namespace aggroscope::lua
