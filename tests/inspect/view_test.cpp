#include "aggroscope/sim/view.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/inspect/views.hpp"
#include "looks.hpp"

namespace aggroscope::inspect {
namespace {

struct Fixture {
  std::string name;
};

struct Lamp {
  Fixture fixture;
  std::string_view colour;
  std::string owner;
  std::int32_t watts = 0;
};

sim::Type describe(sim::Tag<Fixture> /*tag*/) {
  return sim::record<Fixture>("Fixture", {{&Fixture::name, "name"}});
}

sim::Type describe(sim::Tag<Lamp> /*tag*/) {
  constexpr std::array<std::string_view, 2> kColours{"red", "white"};
  return sim::record<Lamp>("Lamp", {{&Lamp::fixture, ""},
                                    sim::oneOf(&Lamp::colour, "colour", "LampColour", kColours),
                                    sim::orNull(&Lamp::owner, "owner"),
                                    sim::orAbsent(&Lamp::watts, "watts", "How bright.")});
}

}  // namespace

TEST_CASE("A view is sent as it is described") {
  CHECK(scenario::toJson(sim::toView(Lamp{{"Hall"}, "red", "Mina", 40})) ==
        R"({"name":"Hall","colour":"red","owner":"Mina","watts":40})");
  CHECK(scenario::toJson(sim::toView(Lamp{{"Hall"}, "red"})) ==
        R"({"name":"Hall","colour":"red","owner":null})");
}

TEST_CASE("Whatever a program sends as a view is among its declarations") {
  CHECK(mismatch(*declarations().find("types"), R"({
    "LampColour": {"kind": "enum", "values": [{"name": "red"}, {"name": "white"}]},
    "Lamp": {"fields": [{"name": "", "type": {"name": "Fixture"}},
                        {"type": {"name": "LampColour"}},
                        {"type": {"kind": "optional", "of": {"kind": "string"}}},
                        {"type": {"absent": true}, "help": "How bright."}]}})")
            .empty());
}

}  // namespace aggroscope::inspect
