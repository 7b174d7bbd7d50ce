// How the work on a scenario grows with its size: the cost of one entity among 100,000, against that among
// 10,000. Work that is in proportion gives 1 and a little for the caches; work that is quadratic gives 10.
#include <algorithm>
#include <array>
#include <optional>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "bench.hpp"

namespace aggroscope::bench {
namespace {

using namespace scenario;

constexpr std::array<std::string_view, 6> kPhases = {"loading", "running", "seeking",
                                                     "sharing", "saving",  "destroying"};
using Seconds = std::array<double, kPhases.size()>;

/// Every entity is written out, a pace from the next, in a square around the one called Star.
std::string scenarioOf(int count, std::string_view rest) {
  std::string text = R"({"entities": [{"name": "Star", "speed": 0})";
  const int side = static_cast<int>(std::sqrt(count));
  for (int i = 1; i < count; ++i) {
    text += concat(R"(, {"name": "Zoi)", i, R"(", "position": [)", (i % side - side / 2) * 50, ", ",
                   (i / side - side / 2) * 50, "]}");
  }
  return concat(text, "], ", rest, '}');
}

Seconds timePhases(const std::string& text, int count) {
  std::optional<Simulation> run;
  const auto load = [&] {
    run.emplace(parseScenario(text).valueOrThrow(), SimulationOptions{.keyframeBudget = kKeyframeBudget});
  };
  const auto share = [&] {
    const Reading<Scenario> opened =
        readScenario(decodeLink(encodeLink({toValue(run->scenario())})).scenario);
    require(opened.value && std::ssize(opened.value->setup.entities) == count, "the link holds everyone");
  };
  const auto save = [&] {
    const Value written = toValue(run->world().capture());
    require(std::ssize(toJson(written)) > count, "the save has text");
    const Reading<sim::SavedWorld> read = readSave(written);
    require(read.value && std::ssize(read.value->aggro) >= count - 2, "nearly everyone holds aggro");
  };
  const auto destroy = [&] {
    run->call("Destroy", {"Zoi5*"});
    run->call("DestroyAllEntities");
    require(run->world().capture().entities.empty(), "nobody is left");
  };
  return {secondsOf(load),
          secondsOf([&] { run->seek(90); }),
          secondsOf([&] { run->seek(45); }),
          secondsOf(share),
          secondsOf(save),
          secondsOf(destroy)};
}

Seconds bestForOneEntity(int count, std::string_view rest) {
  const std::string text = scenarioOf(count, rest);
  Seconds best = timePhases(text, count);
  const Seconds again = timePhases(text, count);
  for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::min(best[i], again[i]) / count;
  return best;
}

void measureGrowth(std::string_view rest) {
  const Seconds few = bestForOneEntity(10'000, rest);
  const Seconds many = bestForOneEntity(100'000, rest);
  for (std::size_t i = 0; i < kPhases.size(); ++i) {
    atMost(concat(kPhases[i], ": cost per entity at 100,000 against 10,000"), many[i] / few[i], "x", 3);
  }
}

const Row pairs("growth, each after another", [] {
  measureGrowth(R"("calls": [{"call": "AddAggro", "args": ["Zoi*", "Zoi1*", 50, "ItemStolen"]},
                             {"call": "AddAggro", "args": ["Zoi1*", "Zoi2*", 50, "ItemStolen"]}])");
});

const Row allOnOne("growth, all after one", [] {
  measureGrowth(R"("calls": [{"call": "AddAggro", "args": ["Zoi*", "Star", 50, "AttackedByOther"]}])");
});

const Row howling("growth, a howling in a dense crowd", [] {
  measureGrowth(R"("tables": {
    "Aggro": [{"Id": "Scream", "bAutoChase": false, "OnArrivedHowlingId": "Alarm"}],
    "Howling": [{"Id": "Alarm", "Radius": 20000, "ScriptId": "Join"}],
    "Script": [{"Id": "Join", "Scripts": [{"Executes": [{"Command": "AddAggro", "S1": "ItemStolen", "F1": 50}]}]}]},
    "calls": [{"step": 1, "call": "AddAggro", "args": ["Star", "Zoi1", 50, "Scream"]}])");
});

}  // namespace
}  // namespace aggroscope::bench
