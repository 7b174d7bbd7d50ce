#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::test {

using Lines = std::vector<std::string>;
using pseudo::EntityState;
using pseudo::Level;
using sim::Action;

inline constexpr EntityId kMina{1};
inline constexpr EntityId kJun{2};
inline constexpr EntityId kSora{3};

inline Value json(std::string_view text) { return scenario::parseJson(text).valueOrThrow(); }

inline sim::WorldSetup setupOf(std::string_view scenario) {
  return scenario::parseScenario(scenario).valueOrThrow().setup;
}

/// A world without Lua, and short ways to ask it things.
struct Stage : sim::World {
  using World::World;
  explicit Stage(std::string_view scenario) : World(setupOf(scenario)) {}

  void runTo(int last) {
    while (currentStep() < last) step();
  }

  bool add(EntityId source, EntityId target, int value, std::string_view reason = "AttackedByOther") {
    return asOneCall([&] { return aggro().AddAggro(source, target, value, reason); });
  }

  [[nodiscard]] sim::EntityRecord get(EntityId entity) const { return GetEntity(entity).value(); }

  /// One line for each event that matches: the values that it has of those keys.
  [[nodiscard]] Lines events(std::string_view filter, std::initializer_list<std::string_view> keys) const {
    Lines lines;
    for (const Value& event : GetEvents(json(filter))) {
      const Value plain = sim::toPlain(event, &roster());
      std::string& line = lines.emplace_back();
      for (const std::string_view key : keys) {
        const Value* value = plain.find(key);
        if (value == nullptr) continue;
        const auto* text = value->as<std::string>();
        line += (line.empty() ? "" : " ") + (text != nullptr ? *text : scenario::toJson(*value));
      }
    }
    return lines;
  }
};

}  // namespace aggroscope::test
