#include "support/random_guards.hpp"

#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {

scenario::Scenario withGuards(scenario::Scenario world, int seed) {
  using List = Value::List;
  using Object = Value::Object;
  Dice dice(1000 + seed);
  // These keep clear of the walls of `randomWorld`.
  const auto point = [&] {
    return Value(
        List{dice.pick({0, 1600}) + dice.between(0, 1400), dice.pick({0, 1600}) + dice.between(0, 1400)});
  };
  const auto place = [&] {
    return !world.setup.sites.empty() && dice.oneIn(3) ? Value(dice.pick(world.setup.sites).id) : point();
  };

  Value document = toValue(world);
  List& entities = *document.find("entities")->as<List>();
  List& calls = *document.find("calls")->as<List>();
  for (int guard = 1; guard <= 3; ++guard) {
    List points;
    for (int left = dice.between(1, 4); left > 0; --left) points.push_back(place());
    const Object sight{{"of", dice.pick({"P*", "*", "P1", "*2"})},
                       {"range", dice.between(300, 2500)},
                       {"angle", dice.pick({20, 60, 100, 180})},
                       {"reason", dice.pick({"None", "AttackedByOther", "Shoved"})},
                       {"searchSteps", dice.pick({0, 5, 20})}};
    entities.emplace_back(Object{{"name", concat('G', guard)},
                                 {"position", point()},
                                 {"speed", dice.pick({600, 1500})},
                                 {"patrol", Object{{"points", points}, {"pauseSteps", dice.between(0, 9)}}},
                                 {"sight", sight}});
  }
  const auto add = [&](Object when, const char* call, List args) {
    calls.emplace_back(Object{{"when", std::move(when)},
                              {"after", dice.pick({0, 1, 30})},
                              {"repeat", dice.oneIn(2)},
                              {"call", call},
                              {"args", std::move(args)}});
  };
  add({{"type", "Spotted"}, {"target", "P*"}}, "Flee",
      {"$target", "G*", 1200, dice.oneIn(2) ? List() : List{place(), place()}});
  add({{"type", "Reached"}, {"action", "Flee"}}, "WalkTo", {"$source", place()});
  add({{"type", "ChaseEnded"}, {"why", "LostTrail"}}, "AddAggro", {"G1", "$target", 5, "AttackedByOther"});
  return scenario::readScenario(std::move(document)).valueOrThrow();
}

}  // namespace aggroscope::test
