#include "aggroscope/analysis/compare.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "fixtures.hpp"
#include "support/random_guards.hpp"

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

/// The plain facts of one step: its events as sentences, and each value of each entity under its subject.
struct Facts {
  std::multiset<std::string> events;
  std::map<std::string, std::string> values;

  bool operator==(const Facts&) const = default;
};

Facts factsOf(const sim::World& world) {
  Facts facts{{}, {{"The clock", concat(world.now())}}};
  for (sim::EventId id = world.log().firstAtStep(world.currentStep()); id < world.log().endId(); ++id) {
    if (world.log()[id].type != sim::EventType::Warning)
      facts.events.insert(scenario::narrate(world, world.state(), id));
  }
  for (const EntityId entity : world.entities().living()) {
    const std::string name = world.roster().label(entity);
    const Value record = sim::toPlain(sim::encode(world.GetEntity(entity)), &world.roster());
    for (const auto& [key, value] : *record.as<Value::Object>()) {
      if (key != "id" && key != "chase") facts.values[concat(name, "'s ", key)] = scenario::toJson(value);
    }
    std::string& aggro = facts.values[name + "'s aggro"];
    for (const aggro::Entry& entry : world.aggro().entriesOf(entity)) {
      aggro +=
          concat(toNumber(entry.target), ' ', entry.chaseRunning ? 'c' : '-', entry.arrivalFired ? 'f' : '-',
                 entry.userAborted ? 'a' : '-', entry.arrivalDeferred() ? 'd' : '-');
      for (const aggro::Bucket& bucket : entry.buckets)
        aggro += concat(static_cast<int>(bucket.reason), '=', bucket.value, ' ');
    }
  }
  return facts;
}

std::multiset<std::string> onlyIn(const std::multiset<std::string>& own,
                                  const std::multiset<std::string>& other) {
  std::multiset<std::string> rest;
  std::set_difference(own.begin(), own.end(), other.begin(), other.end(), std::inserter(rest, rest.end()));
  return rest;
}

}  // namespace

TEST_CASE("The rows are exactly the difference between the two runs' events and states") {
  int parted = 0;
  for (int seed = 1; seed <= 16; ++seed) {
    CAPTURE(seed);
    const scenario::Scenario world = randomWorld(seed, {}, 5, 30, 70);
    const scenario::Scenario a = seed > 12 ? withGuards(world, seed) : world;
    scenario::Scenario b = a;
    if (seed % 4 == 0) b.setup.settings.maxAggro = 8;
    if (seed % 4 == 1) b.setup.settings.decayPerMinute = 7;
    if (seed % 4 >= 2) b.calls.erase(b.calls.begin() + seed);
    const Comparison comparison = analysis::compare(a, b, {.maxDifferences = 1000});

    scenario::Simulation runA(a);
    scenario::Simulation runB(b);
    for (; runA.currentStep() < comparison.partsAt.value_or(a.steps + 1); runA.step(), runB.step())
      REQUIRE(factsOf(runA.world()) == factsOf(runB.world()));
    if (!comparison.partsAt) continue;
    ++parted;
    const Facts inA = factsOf(runA.world());
    const Facts inB = factsOf(runB.world());
    std::multiset<std::string> eventsOfA;
    std::multiset<std::string> eventsOfB;
    std::set<std::string> subjects;
    for (const analysis::Difference& row : comparison.differences) {
      CHECK(row.a != row.b);
      subjects.insert(row.subject);
      if (row.subject == "Event" && !row.a.empty() && !row.a.ends_with("is refused."))
        eventsOfA.insert(row.a);
      if (row.subject == "Event" && !row.b.empty() && !row.b.ends_with("is refused."))
        eventsOfB.insert(row.b);
    }
    CHECK(eventsOfA == onlyIn(inA.events, inB.events));
    CHECK(eventsOfB == onlyIn(inB.events, inA.events));
    for (const auto& [subject, value] : inA.values) {
      INFO(subject);
      if (inB.values.contains(subject))
        CHECK(subjects.contains(subject) == (value != inB.values.at(subject)));
    }
  }
  CHECK(parted >= 10);
}

TEST_CASE("A lower cap shows as the trim and the total, and nothing else") {
  scenario::Scenario capped = example("house-chase");
  capped.steps = 0;
  std::erase_if(capped.calls, [](const scenario::Call& call) { return call.step > 0; });
  const scenario::Scenario plain = capped;
  capped.setup.settings.maxAggro = 40;
  const Comparison comparison = compared(plain, capped);
  REQUIRE(comparison.differences.size() == 2);
  CHECK_THAT(comparison.differences[0].b, ContainsSubstring("is trimmed"));
  CHECK(comparison.differences[1].subject == "Mina's aggro");
}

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

TEST_CASE("A component parts the runs if one value in it differs, or if only one run has it") {
  const auto guarded = [](std::string_view keys) {
    return scenario::parseScenario(concat(R"({"steps": 5, "entities": [{"name": "Guard")", keys, "}]}"))
        .valueOrThrow();
  };
  const scenario::Scenario longRoute = guarded(R"(, "patrol": {"points": [[900, 0], [900, 900]]})");
  const scenario::Scenario shortRoute = guarded(R"(, "patrol": {"points": [[900, 0], [900, 800]]})");
  CHECK_FALSE(compared(longRoute, longRoute).partsAt);
  CHECK(compared(longRoute, shortRoute).partsAt == 0);
  CHECK(compared(longRoute, guarded("")).partsAt == 0);
  CHECK(compared(guarded(""), longRoute).partsAt == 0);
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
