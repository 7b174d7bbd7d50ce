#include "aggroscope/base/detail/text.hpp"
#include "fuzz.hpp"

/// The input is a patch file, or three lines that make one: the method, the query and the value.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aggroscope;
  std::string patch(test::asText(data, size));
  const std::size_t query = patch.find('\n') + 1;
  const std::size_t value = patch.find('\n', query) + 1;
  if (!patch.starts_with('{') && value > 0) {
    patch = concat(R"({"PatchList": [{"Enabled": true, "Method": )", scenario::toJson(patch.substr(0, query)),
                   R"(, "Query": )", scenario::toJson(patch.substr(query, value - query)), R"(, "Value": )",
                   patch.substr(value), "}]}");
  }

  static const Value kScenario = scenario::parseJson(R"({
    "tables": {
      "Script": [{"Id": "Shove", "Scripts": [{"Conditions": [{"Command": "HasAggro"}],
        "Executes": [{"Command": "AddAggro", "S1": "Threatened", "F1": 5}, {"Command": "ClearAggro"}]}]}],
      "Interaction": [{"Id": "Attack", "HitReactionSteps": 3}],
      "Howling": [{"Id": "Noise", "Radius": 500, "ScriptId": "Shove"}],
      "Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Cafe"}]}]},
    "sites": [{"name": "Cafe", "position": [0, 0]}],
    "entities": [{"name": "Zoi", "count": 3, "spread": 200, "timeline": "Day"}],
    "calls": [{"call": "AddAggro", "args": ["Zoi1", "Zoi2", 50, "AttackedByOther"]}]})")
                                     .valueOrThrow();
  Value document = kScenario;
  document.as<Value::Object>()->push_back({"files", Value::Object{{"Aggro_patch.json", patch}}});
  auto reading = scenario::readScenario(std::move(document));
  if (reading.value) test::exercise(std::move(*reading.value));
  return 0;
}
