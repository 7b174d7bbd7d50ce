// Unreal defines this for every file of a game, and the world's header must compile beside it.
#define check(condition) static_assert(false, "The header uses the name of a macro of Unreal")
#include "aggroscope/sim/world.hpp"
#undef check

#include <catch2/catch_test_macros.hpp>

#include "aggroscope/sim/event_types.hpp"
#include "stage.hpp"

namespace aggroscope::test {

TEST_CASE("Each event has a sentence, which names only its own keys") {
  const Lines otherWords{"source", "target", "effects", "asked", "suggestion", "time"};
  for (const sim::EventInfo& info : sim::eventTypes()) {
    std::vector<std::string_view> sentences;
    for (const sim::WhyInfo& why : info.whys) sentences.push_back(why.sentence);
    for (int value = 0; value < 3 && info.whys.empty(); ++value)
      sentences.push_back(info.sentence.of({.value = value}));
    for (const std::string_view sentence : sentences) {
      INFO(info.name << ": " << sentence);
      CHECK(!sentence.empty());
      fillIn(sentence, [&](std::string_view word) {
        if (word.starts_with("quoted ")) word.remove_prefix(7);
        CHECK((info.findKey(word) != nullptr || std::count(otherWords.begin(), otherWords.end(), word) == 1));
        return std::string();
      });
    }
  }
}

TEST_CASE("A filter's source and target may have a star") {
  Stage world(R"({"entities": [{"name": "Guard", "count": 2}, {"name": "Thief"}]})");
  world.add(EntityId{2}, EntityId{3}, 10);
  world.add(EntityId{3}, EntityId{1}, 10);
  CHECK(world.events(R"({"type": "AggroAdded", "source": "guard*"})", {"source"}) == Lines{"Guard2"});
  CHECK(world.events(R"({"type": "AggroAdded", "target": "*1"})", {"source"}) == Lines{"Thief"});
  CHECK(world.events(R"({"type": "Spawned", "target": "*"})", {"source"}).empty());
}

}  // namespace aggroscope::test
