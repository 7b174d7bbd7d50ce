#include "aggroscope/scenario/link.hpp"
#include "fuzz.hpp"

/// The input is a link, or JSON that goes through one.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aggroscope;
  const std::string_view text = test::asText(data, size);
  static_cast<void>(scenario::looksLikeLink(text));
  if (const auto json = scenario::parseJson(text); json.value && json.value->find("title") != nullptr) {
    const std::string written = scenario::toJson(*json.value);
    // Inside a link the document is nested one deeper, which may pass the limit.
    if (!scenario::parseJson('[' + written + ']').value) return 0;
    const scenario::Link link = scenario::decodeLink(scenario::encodeLink({*json.value}));
    test::require(scenario::toJson(link.scenario) == written, "a link gives back what was put in");
  }

  scenario::Link link;
  try {
    link = scenario::decodeLink(text);
  } catch (const Error&) {
    return 0;
  }
  auto reading = scenario::readScenario(std::move(link.scenario));
  if (reading.value) test::exercise(std::move(*reading.value));
  return 0;
}
