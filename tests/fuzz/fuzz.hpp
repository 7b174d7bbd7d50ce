#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::test {

inline std::string_view asText(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "Broken promise: " << promise << '\n';
  std::abort();
}

/// Whatever a reader accepts can be written back, read again and played. Lua stays out: it has its own
/// guards.
inline void exercise(scenario::Scenario accepted) {
  constexpr std::int64_t kMaxEntities = 100;
  constexpr std::int32_t kSteps = 70;

  const std::string written = scenario::toReadableJson(toValue(accepted));
  const auto again = scenario::parseScenario(written);
  require(again.value.has_value(), "the clean form can be read:\n" + describeErrors(again.problems));
  require(scenario::toReadableJson(toValue(*again.value)) == written,
          "the clean form is written the same again");

  std::int64_t entities = 0;
  for (const sim::EntitySpec& entity : accepted.setup.entities) entities += entity.headcount();
  if (entities > kMaxEntities) return;
  std::erase_if(accepted.calls, [](const scenario::Call& call) {
    return call.name == "Spawn" && call.args.front().find("count") != nullptr;
  });
  scenario::Simulation simulation(std::move(accepted));
  try {
    simulation.seek(kSteps);
  } catch (const Error& error) {
    require(std::string_view(error.what()).find("years") != std::string_view::npos,
            "only the clock's limit stops a run");
  }
}

}  // namespace aggroscope::test
