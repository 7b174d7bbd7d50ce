#include "aggroscope/sim/format.hpp"

#include <catch2/catch_test_macros.hpp>

#include "aggroscope/sim/describe.hpp"

using namespace aggroscope;
using namespace aggroscope::sim;

namespace {

struct FirstLamp {
  double height = 1;
};

struct Lamp : FirstLamp {
  double glow = 5;
  double hum = 5;
};

Type describe(Tag<FirstLamp> /*tag*/) { return record<FirstLamp>("Lamp", {{&Lamp::height, "height"}}); }

Type describe(Tag<Lamp> /*tag*/) {
  return record<Lamp>("Lamp", {{&Lamp::height, "height"},
                               {&Lamp::glow, "glow", "", {.format = 2}},
                               {&Lamp::hum, "hum", "", {.format = 2}}});
}

template <class T>
std::uint64_t hashOfLamp(const T& lamp) {
  return hash(0, typeOf<T>(), &lamp);
}

}  // namespace

TEST_CASE("A newer key raises the format only where it is written, however deep") {
  using Lamps = std::vector<Lamp>;
  const auto formatOfLamps = [](const Lamps& lamps) {
    return formatOf(typeOf<Lamps>(), encode(lamps, Defaults::Omit));
  };
  CHECK(formatOfLamps({{{3}}, {{4}}}) == 1);
  CHECK(formatOfLamps({{{3}}, {{4}, 6}}) == 2);
}

TEST_CASE("A newer key adds nothing to the hash until it is changed") {
  CHECK(hashOfLamp(Lamp{{3}}) == hashOfLamp(FirstLamp{3}));
  CHECK(hashOfLamp(Lamp{{3}, 6}) != hashOfLamp(Lamp{{3}}));
  CHECK(hashOfLamp(Lamp{{3}, 6, 5}) != hashOfLamp(Lamp{{3}, 5, 6}));
}
