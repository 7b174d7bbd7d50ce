#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>

#include "aggroscope/base/detail/random.hpp"

namespace aggroscope::test {

/// Seeded choices for property tests, the same on every platform.
class Dice {
 public:
  explicit Dice(int seed) : random_{mix(static_cast<std::uint64_t>(seed))} {}

  /// Both ends included.
  int between(int least, int most) {
    return least + static_cast<int>(random_.next() % static_cast<std::uint64_t>(most - least + 1));
  }
  bool oneIn(int chances) { return between(1, chances) == 1; }
  Vec2 pointWithin(double radius) { return random_.pointInUnitDisc() * radius; }

  template <class Items>
  auto pick(const Items& items) {
    return *(std::begin(items) + static_cast<std::ptrdiff_t>(random_.next() % std::size(items)));
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return pick<std::initializer_list<Item>>(items);
  }

 private:
  Random random_;
};

}  // namespace aggroscope::test
