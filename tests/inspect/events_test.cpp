#include <catch2/catch_test_macros.hpp>
#include <set>

#include "aggroscope/inspect/event_browser.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "looks.hpp"

namespace aggroscope::inspect {
namespace {

using sim::EventType;

constexpr const char* kTwoThreats = R"({"entities": [{"name": "Mina"}, {"name": "Jun"}, {"name": "Sora"}],
  "calls": [{"step": 5, "call": "AddAggro", "args": ["Mina", "Jun", 50, "Threatened"]},
            {"step": 20, "call": "AddAggro", "args": ["Sora", "Mina", 7, "Threatened"]}]})";

TEST_CASE("Events are filtered by type, entity and text, and stay listed after a seek back") {
  scenario::Simulation run = watch(kTwoThreats);
  EventBrowser events(run);
  const EventFilter added{.types = {EventType::AggroAdded}};
  CHECK(mismatch(events.page(added), R"({"total": 0})") == "");
  run.seek(30);
  run.seek(10);
  CHECK(mismatch(events.page(added), R"({"total": 2, "past": 1, "rows": [
    {"step": 5, "sentence": "Mina gains 50 aggro on Jun for Threatened.", "source": {"id": 1}, "cause": null},
    {"step": 20, "fields": {"source": "Sora", "value": 7}}]})") == "");
  CHECK(mismatch(events.page(added, {.limit = 1}), R"({"offset": 0, "rows": [{"step": 5}]})") == "");
  CHECK(mismatch(events.page({.types = added.types, .entity = EntityId{2}}), R"({"total": 1})") == "");
  CHECK(mismatch(events.page({.text = "GAINS 7"}), R"({"rows": [{"step": 20}]})") == "");
  CHECK(mismatch(events.page({.text = "aggroadded"}), R"({"total": 2})") == "");
  CHECK(mismatch(events.page({.types = added.types, .text = " threatened "}),
                 R"({"rows": [{"step": 5}, {"step": 20}]})") == "");
  CHECK(mismatch(events.page({.types = added.types, .partOfName = "OR"}), R"({"rows": [{"step": 20}]})") ==
        "");
  CHECK(mismatch(events.page({.partOfName = "Nobody"}), R"({"total": 0, "dropped": 0, "withheld": 0})") ==
        "");
}

TEST_CASE("What a filter matched is forgotten when the past changes") {
  scenario::Simulation run = watch(kTwoThreats);
  EventBrowser events(run);
  run.seek(30);
  CHECK(mismatch(events.page({.text = "Sora gains 7"}), R"({"total": 1})") == "");
  run.seek(10);
  run.call("Destroy", {"Sora"});
  run.call("AddAggro", {"Jun", "Mina", 1, "AttackedByOther"});
  run.seek(100);
  CHECK(mismatch(events.page({.text = "Sora gains 7"}), R"({"total": 0})") == "");
}

TEST_CASE("Once the log has dropped the present, the present's own log is shown") {
  scenario::Simulation run = watch(R"({"entities": [{"name": "A", "count": 1000}]})");
  EventBrowser events(run);
  run.seek(2);
  for (int i = 0; i < 260; ++i) run.call("AddAggro", {"A*", "A1", 0, "Threatened"});
  const EventFilter spawned{.types = {EventType::Spawned}};
  CHECK(mismatch(events.page({}), R"({"total": 250000, "dropped": 11000, "droppedThrough": 2})") == "");
  CHECK(mismatch(events.page(spawned), R"({"total": 0})") == "");
  CHECK(events.row(0).isNull());
  run.seek(1);
  CHECK(mismatch(events.page(spawned), R"({"total": 1000, "dropped": 0, "withheld": 260000})") == "");
}

TEST_CASE("Every event of the conformance scenarios has a finished sentence") {
  std::set<EventType> seen;
  for (const test::ScenarioFile& file : test::scenariosIn("tests/conformance")) {
    if (file.name == "lua-limits") continue;
    const scenario::Simulation run = test::play(file.text);
    const sim::EventLog& log = run.world().log();
    for (sim::EventId id = log.firstId(); id < log.endId(); ++id) {
      seen.insert(log[id].type);
      if (log[id].type == EventType::Log || log[id].type == EventType::Warning) continue;
      const std::string sentence = scenario::narrate(run.world(), run.world().state(), id);
      INFO(file.name << ": " << sentence);
      REQUIRE((sentence.ends_with('.') && sentence.find('{') == std::string::npos));
    }
  }
  CHECK(seen.size() >= 22);
}

TEST_CASE("The exports keep text as text") {
  const scenario::Simulation run = watch(R"json({"entities": [{"name": "=1+1"}], "calls": [
    {"call": "RunLua", "args": ["print(' @a, \"b\"\\nc') print('\\t-2')"]}]})json");
  EventBrowser events(run);
  CHECK(events.toCsv({}) ==
        "\xEF\xBB\xBFstep,type,source,target,reason,value,why,sentence\r\n"
        "0,\"Spawned\",\"'=1+1\",,,,,\"'=1+1 is spawned.\"\r\n"
        "0,\"Log\",,,,,,\"' @a, \"\"b\"\"\nc\"\r\n"
        "0,\"Log\",,,,,,\"'\t-2\"\r\n");
  CHECK(events.toJsonLines({.text = "-2"}) == "{\"step\":0,\"type\":\"Log\",\"text\":\"\\t-2\"}\n");
}

}  // namespace
}  // namespace aggroscope::inspect
