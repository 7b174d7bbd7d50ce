#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "aggroscope/base/value.hpp"

// The names in a scenario's clean form, random values and saves included. Those in Lua and in patches are
// left out.
namespace aggroscope::scenario {

/// `kind` is `Entity`, `Object`, `Site`, `Door`, a table's name, or another of `sim::Rules::names`.
using NameVisitor = std::function<void(std::string_view kind, std::string& name)>;

/// Visits each name, both where it is given and wherever something refers to it.
void forEachName(Value& document, const NameVisitor& visit);

/// The clean form with one thing renamed everywhere. A crowd takes its members and its `Name*` along. Reading
/// the result tells whether the new name will do. Throws `Error` for a kind that cannot be renamed.
Value renamed(Value document, std::string_view kind, std::string_view from, std::string_view to);

}  // namespace aggroscope::scenario
