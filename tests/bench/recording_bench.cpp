// Writing recordings, and checking them.
#include <optional>
#include <string>

#include "aggroscope/aggro/recorder.hpp"
#include "aggroscope/recording/check.hpp"
#include "aggroscope/recording/record.hpp"
#include "bench.hpp"
#include "support/heap.hpp"
#include "support/random_scenario.hpp"

namespace aggroscope::bench {
namespace {

/// 1,000 entities who each chase the next, from so far apart that nobody arrives. Their decays are spread
/// over the minute.
struct Chasers {
  static constexpr sim::EntityIndex kCount = 1000;

  Chasers() {
    for (sim::EntityIndex i = 0; i < kCount; ++i) {
      world.asOneCall([&] {
        world.aggro().AddAggro(sim::idAt(i), sim::idAt((i + 1) % kCount), 10'000, "AttackedByOther");
      });
      if (i % (kCount / kStepsPerGameMinute + 1) == 0) world.step();
    }
  }

  void playMinutes() {
    for (int i = 0; i < 10 * kStepsPerGameMinute; ++i) world.step();
  }

  sim::World world{
      {.settings = {.maxAggro = 10'000}, .entities = {{.name = "Runner", .count = kCount, .spread = 1e7}}}};
};

const Row recordingCost("recording: a step of 1,000 chasers", [] {
  Chasers never;
  Chasers stopped;
  Chasers recorded;
  std::size_t bytes = 0;
  const auto count = [&](std::string_view lines) { bytes += lines.size(); };
  aggro::Recorder(stopped.world.aggro(), count).sample();
  const aggro::Recorder recorder(recorded.world.aggro(), count);

  constexpr int kRounds = 25;
  bytes = 0;
  const auto seconds =
      race({[&] { never.playMinutes(); }, [&] { stopped.playMinutes(); }, [&] { recorded.playMinutes(); }},
           kRounds);
  require(recorded.world.GetStateHash() == never.world.GetStateHash(), "recording changes nothing");
  require(never.world.actionOf(0) == sim::Action::Chase && bytes > 1'000'000,
          "they still chase, and it was recorded");
  figure("a step without a recorder", seconds[0] * 1e6 / 600, "µs");
  figure("written in a step", static_cast<double>(bytes) / kRounds / 600, "bytes");
  atMost("with a recorder against without, the disk left out", seconds[2] / seconds[0], "x", 1.2);
  atMost("after the recorder is gone against without", seconds[1] / seconds[0], "x", 1.03);
});

const Row checking("recording: checking a game hour of 200 entities", [] {
  scenario::Scenario town = test::randomScenario(1, 200, 5000, 3600);
  for (sim::EntitySpec& spec : town.setup.entities) spec.wander = 2000;
  const std::string text = recording::record(town);

  std::int64_t heldAtAQuarter = 0;
  std::int64_t heldAtTheEnd = 0;
  const auto checkAll = [&] {
    const std::int64_t before = test::heapUse().bytes;
    recording::Checker checker;
    recording::Reader reader(checker);
    reader.feed(std::string_view(text).substr(0, text.size() / 4));
    heldAtAQuarter = test::heapUse().bytes - before;
    reader.feed(std::string_view(text).substr(text.size() / 4));
    reader.finish();
    heldAtTheEnd = test::heapUse().bytes - before;
    require(reader.problems().empty() && checker.report().checked > 10'000 &&
                checker.report().differenceCount == 0,
            "the recording passes");
  };
  const double seconds = race({checkAll}, 3)[0];
  figure("the recording", static_cast<double>(text.size()) / 1e6, "MB");
  atLeast("checked in a second", static_cast<double>(text.size()) / 1e6 / seconds, "MB", 50);
  atMost("memory at the end against at a quarter",
         static_cast<double>(heldAtTheEnd) / static_cast<double>(heldAtAQuarter), "x", 1.25);
});

}  // namespace
}  // namespace aggroscope::bench
