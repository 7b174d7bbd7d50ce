#include "aggroscope/analysis/day.hpp"

#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

/// Mina walks to work, and Hana, who is parked, is put there. Both start at home.
scenario::Scenario commuters(std::string_view rest = R"("title": "")") {
  return read(concat(R"({"steps": 180, "simulation": {"SpreadOutMax": 30},
    "sites": [{"name": "Home", "position": [0, 0]}, {"name": "Work", "position": [500, 0]}],
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 801, "Site": "Home"}, {"StartTime": 801, "EndTime": 900, "Site": "Work"}]}]},
    "entities": [{"name": "Mina", "timeline": "Day"}, {"name": "Jun", "level": "SLOD2", "position": [9000, 0]},
                 {"name": "Hana", "timeline": "Day", "state": "TimelineSimulateOnly", "messages": [{"time": 802, "to": "Mina"}]}], )",
                     rest, '}'));
}

std::string storyOf(const scenario::Scenario& scenario) {
  std::string text;
  for (const auto& difference :
       analysis::compareAgainstFull(scenario, {.scripts = lua::makeHost}).differences)
    text += concat(difference.summary, ": ", difference.worst, '\n');
  return text;
}

TEST_CASE("The cheap day is held against the full one", "[P17]") {
  const analysis::FullComparison comparison = analysis::compareAgainstFull(commuters(), {}, 3);
  CHECK(comparison.ticks.full == 3 * 180);
  CHECK(comparison.ticks.cheap == 180 + 180 / 30);
  // Walking 500 cm takes 50 steps, of which the first is that of the boundary.
  CHECK(storyOf(commuters()) ==
        "1 of 4 visits early, for Hana: Hana reaches Work for the schedule that ends Mon 09:00 49 steps "
        "early (step 60).\n");

  const analysis::DayChart day = comparison.day.value_or(analysis::DayChart());
  REQUIRE((day.rows.size() == 3 && day.columns.size() == 3));
  CHECK((day.rows[0].bands[0].site == 0 && day.rows[0].bands[1].site == 1 && day.rows[0].bands[1].idle == 0));
  CHECK((!day.rows[1].bands[0].site && day.rows[1].bands[0].idle == 0.97));
  CHECK((day.rows[2].bands[0].site == 1 && day.rows[2].bands[0].idle == 1));
}

TEST_CASE("A task that an override drops shows as who missed what", "[P17]") {
  scenario::Scenario faulty = commuters(R"("calls": [{"step": 9, "call": "DisableB2TickForSLOD2Entities"}])");
  faulty.files = {
      {"lua/B2/Main.lua", R"(FB2PseudoSimulationManager.Override_DisableB2TickForSLOD2Entities = function()
      local hana = inzoi.FB1EntityId()
      hana.Value = 3
      FB2PseudoSimulationManager:StaticUnregisterTimelineSimulateOnlyTask(hana)
      return 0
    end)"}};
  CHECK(storyOf(faulty) ==
        "1 of 4 schedule changes missing, for Hana: Only in the full run, Hana starts the schedule at Work "
        "due Mon 08:01 (step 60).\n"
        "1 of 1 message missing, for Hana: Only in the full run, Hana sends Mina the message due Mon 08:02 "
        "(step 120).\n"
        "1 of 4 visits missing, for Hana: Only in the full run, Hana reaches Work for the schedule that ends "
        "Mon 09:00 (step 109).\n");
}

TEST_CASE("In the full run everyone ticks at every step, and a run that saves nothing has the same story",
          "[P17]") {
  for (int seed = 1; seed <= 5; ++seed) {
    CAPTURE(seed);
    scenario::Scenario world = randomWorld(seed, {.plan = seed == 1, .spawns = false}, 4, 30, 80);
    CHECK(analysis::compareAgainstFull(world).ticks.full == 4 * 80);

    world.setup.simulation.focus.clear();
    std::erase_if(world.calls, [](const scenario::Call& call) {
      return call.name == "SetSimulationLevel" || call.name == "SetEntityState" ||
             call.name == "SetTickEnabled";
    });
    const analysis::FullComparison same = analysis::compareAgainstFull(world);
    CHECK(same.saved == 0);
    CHECK(same.differences.empty());
  }
}

}  // namespace
}  // namespace aggroscope::test
