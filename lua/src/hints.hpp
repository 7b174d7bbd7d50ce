#pragma once

#include <span>
#include <string>
#include <string_view>

namespace aggroscope::lua {

/// What to write instead, as a further line for one of Lua's own error messages. Empty if we cannot tell.
/// `surroundings` is the name of the callback and the text of the line that failed.
std::string hintFor(std::string_view message, std::string_view surroundings);

/// The known name that `name` is almost certainly a misspelling of, or empty. It is stricter than
/// `nearestName`, since a wrong guess here would fail a sound mod under `--strict`.
std::string_view nameMeantBy(std::string_view name, std::span<const std::string_view> known);

/// ` Did you mean "X"?` for that name, or nothing.
std::string askIfMeant(std::string_view name, std::span<const std::string_view> known);

/// The same for a name of which the game has many more than we know: see `scenario::isNearMiss`.
std::string askIfTypo(std::string_view name, std::span<const std::string_view> known);

/// The sentence that shows how to call `sandbox.provide` with these arguments.
std::string adviseStandIn(std::string_view arguments);

}  // namespace aggroscope::lua
