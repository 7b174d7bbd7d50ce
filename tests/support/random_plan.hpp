#pragma once

#include "aggroscope/places/plan.hpp"
#include "dice.hpp"

namespace aggroscope::test {

/// A small plan within 600 cm of the origin, made to be awkward: its walls and doors slant, overlap, touch
/// and repeat. Some have a grid, and some a radius of 0.
places::Plan awkwardPlan(Dice& dice);

inline constexpr double kRoomSize = 500;

/// A square of rooms, with its lower left corner at the origin. Nearly every wall between two rooms has a
/// doorway, every fifth doorway has a door, and some rooms have a slanted partition.
places::Plan houseWith(int segments, Dice& dice);

/// The length of a side of that house.
double sizeOf(const places::Plan& house);

/// A square grid with its lower left corner at the origin, in which one cell in `oneIn` is solid.
places::Plan scatteredGrid(int cells, int oneIn, Dice& dice);

}  // namespace aggroscope::test
