#pragma once

#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/type.hpp"

// Scenarios and saves are written in the oldest format that can hold them. A file that uses a newer key is
// then refused clearly by an older release, and every other file still opens there.
//
// Mark a new key or parameter with `{.format = 3}` in its rules, a new call with `{.format = 3}` in its
// traits, and a new component or resource with `static constexpr int kFormat = 3`.
namespace aggroscope::sim {

/// The newest format of scenarios and saves, which is the newest that this release reads.
inline constexpr int kNewestFormat = 3;

/// The oldest format that has every key in `written`, a value of that type as a file holds it.
int formatOf(const Type& type, const Value& written);

}  // namespace aggroscope::sim
