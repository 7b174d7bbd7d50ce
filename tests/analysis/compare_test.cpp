#include "aggroscope/analysis/compare.hpp"

#include <algorithm>

#include "fixtures.hpp"

using namespace aggroscope;
using namespace aggroscope::test;
using analysis::Comparison;

namespace {

const char* const kChase =
    R"("steps": 120, "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]}])";

Comparison compared(scenario::Scenario a, scenario::Scenario b) {
  return analysis::compare(std::move(a), std::move(b), {.scripts = lua::makeHost});
}

std::string tablesOf(const Comparison& comparison) {
  std::string text;
  for (const auto& [subject, a, b] : comparison.differences) text += concat(subject, ": ", a, " | ", b, '\n');
  for (const auto& [name, a, b] : comparison.outcomes) text += concat(name, ": ", a, " | ", b, '\n');
  return text;
}

}  // namespace

TEST_CASE("A setting parts the runs where it first acts, not where the hashes part") {
  scenario::Scenario changed = trio(kChase);
  changed.setup.settings.maxAggro = 200;
  CHECK_FALSE(compared(trio(kChase), changed).partsAt);

  changed.setup.settings.decayPerMinute = 5;
  const Comparison comparison = compared(trio(kChase), changed);
  CHECK(comparison.partsAt == 60);
  CHECK_THAT(tablesOf(comparison),
             ContainsSubstring("decays by 2. | Mina's AttackedByOther on Jun decays by 5.") &&
                 ContainsSubstring(
                     "Mina's aggro: Jun (AttackedByOther 48, chasing) | Jun (AttackedByOther 45, chasing)") &&
                 ContainsSubstring("Aggro left at the end: 46 | 40"));
}

TEST_CASE("Doors and objects are compared by name, and a new one parts the runs only by acting") {
  const auto furnished = [](std::string_view state, int x) {
    return trio(concat(R"("objects": [{"name": "Pan", "objectId": "Pan", "position": [)", x, R"(, 900]}],
        "plan": {"doors": [{"name": "Back", "points": [[0, 500], [100, 500]], "state": ")",
                       state, R"("}]}, )", kChase));
  };
  CHECK_FALSE(compared(trio(kChase), furnished("Open", 0)).partsAt);
  CHECK_THAT(tablesOf(compared(furnished("Open", 0), furnished("Locked", 50))),
             ContainsSubstring("Back's state: Open | Locked\nPan's position: [0, 900] | [50, 900]\n"));
}

TEST_CASE("A difference that gives no event is found in the entities") {
  scenario::Scenario slower = trio(kChase);
  slower.setup.entities[0].speed = 150;
  const Comparison comparison = compared(trio(kChase), slower);
  CHECK(comparison.partsAt == 1);
  CHECK_THAT(tablesOf(comparison), ContainsSubstring("Mina's position: [10, 0] | [5, 0]") &&
                                       ContainsSubstring("Arrivals for AttackedByOther: 1 | 0"));
}

TEST_CASE("Entities are matched by name") {
  scenario::Scenario other = trio(kChase);
  std::reverse(other.setup.entities.begin(), other.setup.entities.end());
  CHECK_FALSE(compared(trio(kChase), other).partsAt);
  other.setup.entities.push_back({.name = "Hana"});
  CHECK_THAT(tablesOf(compared(trio(kChase), other)), ContainsSubstring("Hana:  | exists"));
}

TEST_CASE("An override parts the runs only by what it does") {
  const auto partsAt = [](const char* body) {
    return compared(
               trio(kChase),
               withLua(trio(kChase),
                       concat("FB2AggroManager.Override_NotifyChaseArrived = function(s, t) ", body, " end")))
        .partsAt;
  };
  CHECK_FALSE(partsAt("print('there') FB2AggroManager:NotifyChaseArrived(s, t)"));
  CHECK(partsAt("FB2AggroManager:RemoveAggro(s)") == 90);
}

TEST_CASE("A difference planted in a random scenario is found at its step") {
  for (int seed = 1; seed <= 15; ++seed) {
    CAPTURE(seed);
    const scenario::Scenario plain = randomScenario(seed, 5, 30, 200);
    scenario::Scenario planted = plain;
    const auto place = planted.calls.begin() + seed;
    const std::int32_t step = place->step;
    planted.calls.insert(place, seed % 2 == 0
                                    ? scenario::Call{step, "Teleport", {"P2", Value::List{-1, -1}}}
                                    : scenario::Call{step, "AddAggro", {"P1", "P2", 1, "CallToEat"}});
    CHECK(compared(plain, planted).partsAt == step);
    CHECK_FALSE(compared(planted, planted).partsAt);
  }
}
