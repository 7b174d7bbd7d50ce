#pragma once

#include <span>

#include "aggroscope/sim/decoder.hpp"

// For `Call::check`. Each stands beside its call, and shares its reading of the arguments.
namespace aggroscope::sim {

void checkSetting(std::span<const Value> arguments, Decoder& decoder);
void checkProperty(std::span<const Value> arguments, Decoder& decoder);
void checkFilter(std::span<const Value> arguments, Decoder& decoder);

}  // namespace aggroscope::sim
