#include "aggroscope/scenario/guide.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

/// Mina walks 10 cm a step towards Jun, and arrives in step 90.
std::string chaseWith(std::string_view keys) {
  return concat(R"({"steps": 200, "settings": {"DecayPerMinute": 0}, "tables": {"Aggro": [{"Id": "Rude"}]},
      "entities": [{"name": "Mina", "position": [-500, 0]}, {"name": "Jun", "position": [500, 0]}],
      "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 50, "Rude"]}])",
                keys.empty() ? "" : ", ", keys, "}");
}

Scenario guided(std::string_view keys) { return parseScenario(chaseWith(keys)).valueOrThrow(); }

constexpr std::string_view kGuide =
    R"("guide": [{"when": {"type": "ArrivalFired", "source": "M*"}, "text": "There."},
    {"step": 5, "text": "Off.", "select": "Mina", "pause": true}, {"when": {"source": "Nobody"}, "text": "Never."}])";

}  // namespace

TEST_CASE("A caption follows its event when the run changes") {
  using Steps = std::vector<std::optional<std::int32_t>>;
  Scenario scenario = guided(kGuide);
  Simulation run(scenario);
  CHECK(captionSteps(run) == Steps{std::nullopt, 5, std::nullopt});
  run.finish();
  CHECK(captionSteps(run) == Steps{90, 5, std::nullopt});
  CHECK(captionSteps(run, 91) == Steps{std::nullopt, 5, std::nullopt});

  setValue(scenario, "Mina.speed", 600);
  Simulation faster(scenario);
  faster.finish();
  CHECK(captionSteps(faster)[0] == 45);
}

TEST_CASE("Captions and controls make a file format 3, are written back, and leave the hash alone") {
  const Scenario scenario =
      guided(concat(kGuide, R"(, "controls": [{"path": "Mina.speed", "min": 1, "max": 9}])"));
  const Value clean = toValue(scenario);
  CHECK(*clean.find("format") == 3);
  CHECK(*clean.find("guide") == *json(concat('{', kGuide, '}')).find("guide"));
  CHECK(toJson(*clean.find("controls")) == R"([{"path":"Mina.speed","min":1,"max":9}])");

  Simulation with(scenario);
  Simulation without(guided(""));
  with.finish();
  without.finish();
  CHECK(with.world().GetStateHash() == without.world().GetStateHash());
}

TEST_CASE("A control shows what its path holds, be that written or a default") {
  const Scenario scenario = guided(R"("controls": [{"path": "DecayPerMinute", "min": 0, "max": 9},
      {"path": "Mina.speed", "min": 100, "max": 900}, {"path": "Jun.position.x", "min": 0, "max": 900},
      {"path": "Aggro[Id=Rude].bAutoChase", "options": [false, true]}, {"path": "MaxAggro", "options": [1, 2]},
      {"path": "Mina.position", "options": [[0, 0], [-500, 0]]}])");
  CHECK(toJson(controlValues(scenario)) == "[0,300,500,true,null,[-500,0]]");
}

TEST_CASE("A caption or a control that cannot work is refused") {
  const auto refusal = [](std::string_view keys) { return refusalOf(chaseWith(keys)); };
  CHECK_THAT(refusal(R"("guide": [{"text": "a"}])"),
             says(R"(guide[0]: Expected either a "step" or a "when")"));
  CHECK_THAT(refusal(R"("guide": [{"when": {"type": "Arival"}, "text": "a"}])"), says("guide[0].when.type"));
  CHECK_THAT(refusal(R"("controls": [{"path": "Nina.speed", "min": 1, "max": 2}])"),
             says(R"(Did you mean "Mina"?)"));
  CHECK_THAT(refusal(R"("controls": [{"path": "Aggro[Id=None1].bAutoChase", "options": [true]}])"),
             says("controls[0]: Cannot set"));
  CHECK_THAT(refusal(R"("controls": [{"path": "MaxAggro", "min": 1}])"),
             says(R"(Expected a "min" and a "max")"));
  CHECK_THAT(refusal(R"("controls": [{"path": "MaxAggro", "min": 2, "max": 2}])"), says("less than its max"));
}
