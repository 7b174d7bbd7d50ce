#pragma once

#include <cstdint>

namespace aggroscope::test {

/// The heap allocations in three game minutes of a world in which nothing happens, though it has a focus,
/// aggro that has fired, chases that get nowhere, and `crowd` entities of each kind that there is.
std::int64_t allocationsInQuietSteps(std::int32_t crowd);

}  // namespace aggroscope::test
