#include "fuzz.hpp"

/// The input is a scenario file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aggroscope;
  auto reading = scenario::parseScenario(test::asText(data, size), "fuzz.json");
  test::require(reading.value.has_value() != hasErrors(reading.problems), "there is a scenario or an error");
  if (reading.value) test::exercise(std::move(*reading.value));
  return 0;
}
