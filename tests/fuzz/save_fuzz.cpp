#include "aggroscope/scenario/save.hpp"
#include "fuzz.hpp"

/// The input is a save file. It is loaded into a world that has the rows and sites of the frozen sample.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aggroscope;
  auto save = scenario::parseSave(test::asText(data, size), "fuzz.save.json");
  if (!save.value || save.value->entitiesEverMade > 1000) return 0;

  static const scenario::Scenario kLoader = scenario::parseScenario(R"({
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Cafe"}]}]},
    "sites": [{"name": "Cafe", "position": [0, 0]}],
    "entities": [{"name": "Zoi", "count": 2}],
    "calls": [{"call": "Load", "args": ["slot"]}, {"step": 5, "call": "Save", "args": ["again"]},
              {"step": 9, "call": "Load", "args": ["again"]}, {"step": 69, "call": "DestroyAllEntities"}]})")
                                                .valueOrThrow();
  scenario::Scenario loader = kLoader;
  loader.saves.push_back({"slot", std::move(*save.value)});
  test::exercise(std::move(loader));
  return 0;
}
