#pragma once

#include <span>

#include "aggroscope/sim/decoder.hpp"

// The functions for `Call::check`. Each is defined beside its call, so that both read the arguments in the
// same way.
namespace aggroscope::sim {

void checkSetting(std::span<const Value> arguments, Decoder& decoder);
void checkProperty(std::span<const Value> arguments, Decoder& decoder);
void checkFilter(std::span<const Value> arguments, Decoder& decoder);

}  // namespace aggroscope::sim
