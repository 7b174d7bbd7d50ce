#include "aggroscope/inspect/views.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cstring>

#include "aggroscope/inspect/event_browser.hpp"
#include "aggroscope/inspect/plotter.hpp"
#include "looks.hpp"

namespace aggroscope::inspect {
namespace {

TEST_CASE("Looking never changes a run") {
  for (const test::ScenarioFile& file : test::scenariosIn("examples")) {
    INFO(file.name);
    scenario::Simulation alone = test::start(file.text);
    scenario::Simulation watched = watch(file.text);
    EventBrowser events(watched);
    const std::int32_t stride = alone.world().entities().size() > 100 ? 3 : 70;
    for (std::int32_t step = 0; step <= 3 * stride; step += stride) {
      watched.seek(step);
      const sim::World& world = watched.world();
      for (const Value& view :
           {Value(frame(watched)), names(world), sites(world), data(world), entities(world, ""),
            overrides(world), graph(world, kFirst, 60), pseudoState(world, 9), details(watched, kFirst),
            Plotter(watched).plot(kFirst), marks(watched, 500), results(watched), events.page({})}) {
        CHECK_FALSE(view.isNull());
      }
    }
    alone.seek(watched.currentStep());
    CHECK(watched.world().GetStateHash() == alone.world().GetStateHash());
    CHECK(watched.world().log().endId() == alone.world().log().endId());
  }
}

/// The JSON at the end of a frame.
Value headerOf(const std::string& frame) {
  std::uint32_t length = 0;
  std::memcpy(&length, &frame[frame.size() - sizeof length], sizeof length);
  return scenario::parseJson(frame.substr(frame.size() - sizeof length - length, length)).valueOrThrow();
}

TEST_CASE("After a Load, the frame and the trail show nothing from before it") {
  scenario::Simulation run = watch(R"({
    "entities": [{"name": "A"}, {"name": "B", "position": [600, 0]}],
    "calls": [{"call": "Save", "args": ["calm"]},
              {"call": "AddAggro", "args": ["A", "B", 50, "AttackedByOther"]},
              {"step": 64, "call": "Load", "args": ["calm"]}]})");
  run.seek(63);
  CHECK(mismatch(headerOf(frame(run)), R"({"arrivals": {"count": 1}})") == "");
  CHECK(listAt(details(run, kFirst), "trail").size() > 2);
  for (const std::int32_t step : {64, 65, 100}) {
    run.seek(step);
    CHECK(mismatch(headerOf(frame(run)), R"({"arrivals": {"count": 0}})") == "");
    CHECK(mismatch(details(run, kFirst), R"({"trail": [[0, 0]]})") == "");
  }
}

TEST_CASE("A frame's namesVersion follows the names, and its rows skip the destroyed") {
  scenario::Simulation run = watch(R"({"entities": [{"name": "G", "count": 40}, {"name": "A"}],
    "calls": [{"step": 1, "call": "Destroy", "args": ["G*"]}, {"step": 2, "call": "Spawn", "args": [{"name": "B"}]}]})");
  const auto versionAt = [&](std::int32_t step) {
    run.seek(step);
    return *headerOf(frame(run)).find("namesVersion");
  };
  const Value first = versionAt(0);
  CHECK(versionAt(2) != first);
  CHECK(versionAt(1) == first);
  CHECK(mismatch(headerOf(frame(run)), R"({"entities": {"count": 1}})") == "");
}

TEST_CASE("Details show entries, holders, the chase and the way that was come") {
  scenario::Simulation run = watch(R"({
    "entities": [{"name": "A"}, {"name": "B", "position": [1000, 0]}, {"name": "C", "possessed": true}],
    "calls": [{"call": "AddAggro", "args": ["A", "B", 30, "ItemStolen"]},
              {"call": "AddAggro", "args": ["A", "B", 20, "CallToEat"]},
              {"call": "AddAggro", "args": ["A", "C", 5, "CallToEat"]},
              {"call": "AddAggro", "args": ["C", "A", 9, "AttackedByOther"]}]})");
  run.seek(40);
  CHECK(mismatch(details(run, kFirst), R"({
    "name": "A", "action": "Chase", "position": [400, 0], "autonomy": {"switchedOn": true, "blocked": true},
    "chase": {"target": {"id": 2}, "aim": [1000, 0], "arrivalRadius": 100}, "walkBack": [0, 0],
    "trail": [[0, 0], [160, 0], [320, 0], [400, 0]], "timeline": null,
    "entries": [{"total": 50, "top": true, "chasing": true, "disposition": "Hostile", "reasons": [
                  {"value": 30, "leash": {"origin": [0, 0], "radius": 2000, "exceeded": false}},
                  {"value": 20, "leash": null, "disposition": "Friendly"}]},
                {"total": 5, "top": false}],
    "holderCount": 1, "holders": [{"source": {"name": "C"}, "total": 9}]})") == "");
  run.call("Destroy", {"A"});
  CHECK(details(run, kFirst).isNull());
}

TEST_CASE("Details show a timeline, with the schedule that crosses midnight as the current one") {
  scenario::Simulation run = watch(R"({"start": "01:00", "sites": [{"name": "Bar"}, {"name": "Work"}],
    "tables": {"Timeline": [{"Id": "T", "Schedules": [
      {"StartTime": 900, "EndTime": 1730, "Site": "Work", "Days": ["Monday", "Friday"]},
      {"StartTime": 2200, "EndTime": 200, "Site": "Bar", "Days": ["Sunday"]}]}]},
    "entities": [{"name": "A", "timeline": "T"}]})");
  run.step();
  CHECK(mismatch(details(run, kFirst), R"({"timeline": {"id": "T", "site": "Bar", "schedules": [
    {"start": 900, "end": 1730, "days": ["Monday", "Friday"], "current": false},
    {"start": 2200, "end": 200, "site": "Bar", "current": true}]}})") == "");
}

TEST_CASE("The graph of a crowd is the neighbourhood of the selection") {
  const scenario::Simulation run =
      watch(R"({"entities": [{"name": "A", "count": 4}, {"name": "B", "count": 4},
    {"name": "Loner"}], "calls": [{"call": "AddAggro", "args": ["A*", "B*", 5, "Threatened"]}]})");
  CHECK(mismatch(graph(run.world(), EntityId{7}, 8), R"({"omitted": 0, "edges": [{}, {}, {}, {}]})") == "");
  CHECK(mismatch(graph(run.world(), EntityId{7}, 5), R"({"nodes": [{"name": "A3"}, {"name": "B3"}],
    "edges": [{"reasons": [{"reason": "Threatened"}]}], "omitted": 6})") == "");
  CHECK(mismatch(entities(run.world(), " b", {1, 2}),
                 R"({"total": 4, "offset": 1, "rows": [{"name": "B2"}, {"name": "B3"}]})") == "");
}

TEST_CASE("The plot has the true totals at every step, also ahead of the present") {
  const char* text = R"({"settings": {"MaxAggro": 60, "DecayPerMinute": 9},
    "entities": [{"name": "A"}, {"name": "B", "position": [700, 0]}, {"name": "C", "position": [0, 900]}],
    "calls": [{"step": 0, "call": "AddAggro", "args": ["A", "B", 50, "ItemStolen"]},
              {"step": 7, "call": "AddAggro", "args": ["A", "C", 2147483647, "CallToEat"]},
              {"step": 9, "call": "AddAggro", "args": ["A", "C", 2147483647, "CallToEat"]},
              {"step": 70, "call": "DecreaseAggroByReason", "args": ["A", "ItemStolen", 500]},
              {"step": 90, "call": "AddAggro", "args": ["A", "B", 12, "Threatened"]},
              {"step": 101, "call": "Save", "args": ["one"]},
              {"step": 133, "call": "RemoveAggroForTarget", "args": ["A", "C"]},
              {"step": 165, "call": "Load", "args": ["one"]}]})";
  scenario::Simulation run = watch(text);
  run.seek(300);
  run.seek(20);
  const Value view = Plotter(run).plot(kFirst);
  const Value::List& steps = listAt(view, "steps");
  REQUIRE(listAt(view, "series").size() == 2);
  CHECK(steps.back() == 300);

  std::size_t point = 0;
  for (scenario::Simulation truth = test::start(text); truth.currentStep() <= 300; truth.step()) {
    if (point + 1 < steps.size() && steps[point + 1] == truth.currentStep()) ++point;
    for (const Value& series : listAt(view, "series")) {
      Value total;
      for (const aggro::Entry& entry : truth.world().aggro().entriesOf(kFirst)) {
        if (*series.find("target")->find("id") == toNumber(entry.target)) total = entry.total();
      }
      INFO("step " << truth.currentStep());
      REQUIRE(scenario::toJson(listAt(series, "totals")[point]) == scenario::toJson(total));
    }
  }
}

TEST_CASE("Marks and results reach to the horizon, and close marks merge") {
  scenario::Simulation run = watch(R"json({"entities": [{"name": "A"}, {"name": "B"}], "calls": [
    {"step": 1, "call": "AddAggro", "args": ["A", "B", 5, "Threatened"]},
    {"step": 2, "call": "AddAggro", "args": ["B", "A", 5, "Threatened"]},
    {"step": 30, "call": "HasActiveAggro", "args": ["A"], "expect": true, "note": "still"},
    {"step": 40, "call": "RunLua", "args": ["error()"], "expect": 1},
    {"step": 99, "call": "HasActiveAggro", "args": ["A"], "expect": true}]})json");
  run.seek(50);
  run.seek(0);
  CHECK(mismatch(marks(run, 10), R"json([
    {"step": 1, "kind": "call", "count": 2, "label": "AddAggro(\"A\", \"B\", 5, \"Threatened\")"},
    {"step": 99, "kind": "call"}, {"step": 1, "kind": "arrival", "count": 2},
    {"step": 30, "kind": "passed", "label": "still"}, {"step": 40, "kind": "warning"},
    {"step": 40, "kind": "failed"}])json") == "");
  CHECK(mismatch(results(run, {3}), R"({"total": 5, "rows": [
    {"index": 3, "outcome": "failed", "result": null, "expect": 1}, {"outcome": "pending"}]})") == "");
  CHECK(mismatch(status(run), R"({"step": 0, "steps": 99, "horizon": 50, "passed": 1, "failed": 1,
    "clock": {"day": 0, "weekday": "Monday", "time": "08:00:00"}})") == "");
}

TEST_CASE("The pseudo view counts levels, and keeps the cursor in its window") {
  scenario::Simulation run = watch(R"({"simulation": {"TasksPerStep": 5}, "sites": [{"name": "Work"}],
    "tables": {"Timeline": [{"Id": "T", "Schedules": [{"StartTime": 900, "EndTime": 1700, "Site": "Work"}]}]},
    "entities": [{"name": "P", "count": 7, "timeline": "T", "state": "TimelineSimulateOnly"},
                 {"name": "Far", "level": "SLOD2"}],
    "calls": [{"call": "DisableB2TickForSLOD2Entities"}, {"call": "Save", "args": ["one"]}]})");
  run.step();
  CHECK(mismatch(pseudoState(run.world(), 2), R"({
    "levels": {"SLOD0": {"simulating": 0, "parked": 7}, "SLOD2": {"tickOff": 1}}, "cheatActive": true,
    "tasks": {"total": 7, "cursor": 5, "offset": 4, "rows": [
      {"index": 4, "entity": {"name": "P5"}, "type": "Timeline", "due": "Mon 09:00", "overdue": false}, {}]},
    "tracked": {"rows": [{"entity": {"name": "Far"}, "since": "Mon 08:00"}]}, "slots": ["one"]})") == "");
}

TEST_CASE("Overrides show where they were written and how often they ran") {
  const scenario::Simulation run = watch(R"({"entities": [{"name": "A", "count": 3}],
    "files": {"lua/B2/Main.lua": ["", "FB2AggroManager.Override_RemoveAggro = function(id) end"]},
    "calls": [{"call": "RemoveAggro", "args": ["A*"]}]})");
  CHECK(mismatch(overrides(run.world()), R"([{"function": "RemoveAggro", "form": "global",
    "file": "lua/B2/Main.lua", "line": 2, "calls": 3}])") == "");
}

}  // namespace
}  // namespace aggroscope::inspect
