#include "aggroscope/scenario/level.hpp"
#include "fuzz.hpp"

/// The input is a level file. What follows a zero byte stands for each file that the level refers to.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aggroscope;
  const std::string_view input = test::asText(data, size);
  const std::string_view text = input.substr(0, input.find('\0'));
  const std::string other(input.substr(std::min(text.size() + 1, input.size())));
  static_cast<void>(scenario::looksLikeLevel(text));

  scenario::LevelOptions options{
      .readFile = [&](const std::string& /*path*/) { return std::optional(other); }};
  scenario::LevelReading reading = scenario::readLevel(text, {}, options);
  if (!reading.value && !reading.layers.empty()) {
    options.solid = {reading.layers.front().name};
    reading = scenario::readLevel(text, {}, options);
  }
  if (!reading.value) return 0;
  Value document = Value::Object();
  scenario::applyLevel(document, *reading.value);
  auto accepted = scenario::readScenario(std::move(document));
  test::require(accepted.value.has_value(), "a level that was read makes a scenario");
  test::exercise(std::move(*accepted.value));
  return 0;
}
