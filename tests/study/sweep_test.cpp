#include <catch2/catch_approx.hpp>
#include <map>
#include <regex>

#include "aggroscope/study/reports.hpp"
#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

using study::parseAxis;
using study::Row;
using study::Sweep;

std::vector<Row> playAll(Sweep& sweep) {
  std::vector<Row> rows;
  for (std::int64_t run = 0; run < sweep.runs(); ++run) rows.push_back(sweep.play(run, lua::makeHost));
  return rows;
}

TEST_CASE("an axis is a list, a range or both", "[S5]") {
  CHECK(Value(parseAxis("A = 1, 2,4,").values) == json("[1, 2, 4]"));
  CHECK(Value(parseAxis("A=0..0.3:0.1,-2..-1").values) == json("[0, 0.1, 0.2, 0.3, -2, -1]"));
  CHECK(Value(parseAxis(R"(A=[1,2],SLOD1,true,"a,b")").values) == json(R"([[1, 2], "SLOD1", true, "a,b"])"));
  CHECK(parseAxis("Aggro[Id=X].F=1").path == "Aggro[Id=X].F");
  for (const char* bad : {"A", "A=", "A=6..1", "A=1..2:0", "A=1..x", "A=0..1e12"})
    CHECK_THROWS_AS(parseAxis(bad), Error);
}

TEST_CASE("each run of a sweep is the scenario with its seed and values", "[S5][S6]") {
  scenario::Scenario guard = example("tuning-a-guard");
  guard.steps = 200;
  Sweep sweep(
      guard,
      {parseAxis("DecayPerMinute=1,30"), parseAxis("Aggro[Id=ItemStolen].OffsetDistanceOverride=100,900")},
      2);
  REQUIRE(sweep.runs() == 8);
  CHECK(study::labelOf(sweep.keyOf(3)) ==
        "seed 2, DecayPerMinute=1, Aggro[Id=ItemStolen].OffsetDistanceOverride=900");
  for (const Row& row : playAll(sweep)) {
    Value alone = toValue(guard);
    alone.as<Value::Object>()->push_back({"seed", sweep.seedOf(row.run)});
    alone.as<Value::Object>()->push_back({"set", sweep.keyOf(row.run).set});
    const Measured measured(scenario::readScenario(alone).valueOrThrow());
    CHECK((measured.hash == row.hash && measured.result.values == row.measures));
    CHECK(sweep.toLine(sweep.toRow(study::parseRowLine(sweep.toLine(row)))) == sweep.toLine(row));
  }
}

TEST_CASE("a sweep that is too large, or varies nothing real, is refused before it runs") {
  CHECK_THROWS_WITH(Sweep(trio(R"("steps": 1)"), {parseAxis("MaxAggro=1..2000")}, 1000),
                    says("2000000 runs"));
  CHECK_THROWS_WITH(Sweep(trio(R"("steps": 1)"), {parseAxis("MaxAggro=5,0")}), says("at least 1"));
  CHECK_THROWS_WITH(Sweep(trio(R"("steps": 1)"), {parseAxis("MaxAggro=1"), parseAxis("maxaggro=2")}),
                    says("varied twice"));
}

TEST_CASE("the summary has the textbook's mean, interval and median", "[S5]") {
  const auto statisticsOf = [](const std::vector<std::optional<double>>& values) {
    const Sweep sweep(trio(R"("steps": 0)"), {}, static_cast<std::int32_t>(values.size()));
    std::vector<Row> rows;
    rows.reserve(values.size());
    for (const auto& value : values) rows.push_back({std::ssize(rows), "hash", std::vector(5, value)});
    return study::summarize(sweep, rows).combinations[0].measures[0];
  };
  // Their standard deviation is 2.138, and t with 7 degrees of freedom is 2.365.
  const study::Statistics eight = statisticsOf({4, 2, 4, std::nullopt, 9, 4, 5, 5, 7});
  CHECK((eight.count == 8 && eight.nulls == 1 && eight.mean == 5 && eight.median == 4.5));
  CHECK((eight.min == 2 && eight.seedOfMin == 2 && eight.max == 9 && eight.seedOfMax == 5));
  CHECK(eight.margin.value_or(0) == Catch::Approx(1.7875).margin(0.001));
  CHECK(statisticsOf({1, 3}).margin.value_or(0) == Catch::Approx(12.706).margin(0.001));
  CHECK_FALSE(statisticsOf({3}).margin);
}

/// Rows in which `chases` is 1 in so many of each combination's 60 runs, and `arrivals` is the given
/// constant.
study::Summary summaryOfRates(const std::vector<std::pair<int, double>>& combinations,
                              const std::vector<std::string>& goals) {
  Sweep sweep(trio(R"("steps": 0)"), {parseAxis(concat("MaxAggro=1..", combinations.size()))}, 60);
  sweep.setGoals(goals);
  std::vector<Row> rows;
  for (const auto& [ones, constant] : combinations) {
    for (int i = 0; i < 60; ++i)
      rows.push_back({std::ssize(rows), "hash", {i < ones ? 1.0 : 0.0, constant, 0.0, 0.0, 0.0}});
  }
  return study::summarize(sweep, rows);
}

TEST_CASE("a rate has Wilson's interval", "[S14]") {
  const study::Summary summary = summaryOfRates({{0, 5}, {30, 5}}, {});
  const study::Statistics& none = summary.combinations[0].measures[0];
  const study::Statistics& half = summary.combinations[1].measures[0];
  CHECK(none.low == 0);
  CHECK(none.high.value_or(0) == Catch::Approx(0.0602).margin(0.0001));
  CHECK(half.low.value_or(0) == Catch::Approx(0.3773).margin(0.0001));
  CHECK(half.high.value_or(0) == Catch::Approx(0.6227).margin(0.0001));
  CHECK_FALSE(summary.combinations[0].measures[1].rate);
}

TEST_CASE("goals give the combinations that meet them all, the surest first, or else the nearest", "[S14]") {
  const std::vector<std::pair<int, double>> rates{{0, 5}, {24, 5}, {30, 9}, {31, 5}, {60, 5}};
  const study::Summary met = summaryOfRates(rates, {"mean(chases)=0.4..0.6", " MAX( arrivals ) = ..8"});
  CHECK(met.goals.best == std::vector<std::int64_t>{3, 1});
  CHECK((met.ok && met.combinations[1].meetsGoals && !met.combinations[2].meetsGoals));

  const study::Summary missed = summaryOfRates(rates, {"mean(chases)=0.8..0.9"});
  CHECK(missed.goals.best == std::vector<std::int64_t>{4, 3, 2});
  CHECK_FALSE(missed.ok);

  CHECK_THROWS_WITH(summaryOfRates(rates, {"mean(chase)=1"}), says(R"(Did you mean "chases"?)"));
  for (const char* bad : {"chases=1", "sum(chases)=1", "mean(chases)=..", "mean(chases)=2..1",
                          "mean(chases)=x", "mean(chases)"})
    CHECK_THROWS_AS(summaryOfRates(rates, {bad}), Error);
}

TEST_CASE("each link of a report opens a run that has the value it shows", "[S8]") {
  // The figures' buttons, the marks of combinations, the bars and the dots.
  const std::regex link(
      R"re(data-seed="(\d+)" data-set="([^"]*)">(?:<title>[^<]*with m ([\d.]+):|([\d.]+)</button>)|<g data-set="([^"]*)">|data-seed="(\d+)"><title>m ([\d.]+),)re");
  for (int seed = 1; seed <= 3; ++seed) {
    scenario::Scenario world = randomWorld(seed, {.plan = seed == 1}, 4, 16, 40);
    world.measures = {{.name = "m", .lua = "return sandbox.GetEntity('Far').position.X // 1"}};
    Value document = toValue(world);
    document.find("entities")
        ->as<Value::List>()
        ->push_back(json(R"({"name": "Far", "position": [{"between": [100, 900]}, 100]})"));
    Sweep sweep(scenario::readScenario(document).valueOrThrow(), {parseAxis("P*.speed=100,900")},
                3 + seed % 2);
    const std::string whole = study::htmlReport(sweep, playAll(sweep), "");
    const std::string html = whole.substr(0, whole.find("</details>"));
    std::map<std::string, double> opened;
    std::string set;
    int links = 0;
    for (std::sregex_iterator match(html.begin(), html.end(), link), end; match != end; ++match) {
      const auto either = [&](std::size_t a, std::size_t b) { return match->str(a) + match->str(b); };
      if (!either(2, 5).empty()) set = std::regex_replace(either(2, 5), std::regex("&quot;"), "\"");
      if (either(1, 6).empty()) continue;
      const std::string key = either(1, 6) + set;
      if (!opened.contains(key)) {
        Value run = sweep.document();
        std::erase_if(*run.as<Value::Object>(),
                      [](const Value::Member& member) { return member.key == "seed"; });
        run.as<Value::Object>()->push_back({"seed", json(either(1, 6))});
        run.as<Value::Object>()->push_back({"set", json(set)});
        opened[key] = Measured(scenario::readScenario(run).valueOrThrow())["m"].number().value_or(-1);
      }
      CHECK(either(3, 4) + match->str(7) == formatNumber(opened[key]));
      ++links;
    }
    CHECK(links >= 14);
  }
}

TEST_CASE("a run that fails loses no other, and a sometimes waits for all runs", "[S4][S5]") {
  Sweep sweep(
      trio(
          R"j("calls": [{"call": "RunLua", "args": ["assert(FB2AggroManager:GetSetting().MaxAggro ~= 2, 'two')"]}],
      "checks": [{"name": "never", "sometimes": {"measure": "chases", "min": 1}}])j"),
      {parseAxis("MaxAggro=1..3")}, 2);
  const std::vector<Row> rows = playAll(sweep);
  const study::Summary summary = study::summarize(sweep, rows);
  REQUIRE(summary.failures.size() == 1);
  CHECK((summary.failures[0].runs == 2 && summary.combinations[2].measures[0].count == 2));
  CHECK(summary.checks[0].outcome == study::CheckSummary::Outcome::Failed);
  CHECK(study::summarize(sweep, std::span(rows).first(2)).ok);
}

TEST_CASE("a heat map says how many runs gave null, and a shard's measure must be a number", "[S7][S8]") {
  Sweep sweep(trio(R"("measures": {"at": {"first": {"type": "Log"}}})"),
              {parseAxis("MaxAggro=1,2"), parseAxis("NearDistance=1")}, 2);
  std::vector<Row> rows = playAll(sweep);
  rows[0].measures[0] = 5;
  CHECK_THAT(study::charts(sweep, rows, study::summarize(sweep, rows), 0),
             says("50% null") && says("100% null") && says("leaving out nulls"));

  study::RowLine line = sweep.lineOf(rows[0]);
  line.measures = Value::Object{{"at", "5"}};
  CHECK_THROWS_WITH(sweep.toRow(line), says("is no number"));
}

TEST_CASE("names stay text in the CSV and in the HTML", "[S6][S8]") {
  Sweep sweep(
      trio(
          R"j("title": "</title><script>x", "measures": {"=1+1": {"first": {"type": "Log"}}, "<b>": {"lua": "return math.random(9)"}})j"),
      {parseAxis(R"(Mina.group=@cmd,"<i>\"")")}, 3);
  const std::vector<Row> rows = playAll(sweep);
  CHECK(study::csvHeader(sweep) ==
        "seed,Mina.group,hash,\"'=1+1\",\"<b>\",chases,arrivals,switches,longestPursuit,stepsWithoutAutonomy,"
        "findings\r\n");
  CHECK(study::csvLine(sweep, rows[0]) ==
        concat("1,\"'@cmd\",", rows[0].hash, ",,", rows[0].measures[1].value_or(0), ",0,0,0,0,0,\r\n"));
  CHECK_THAT(study::htmlReport(sweep, rows, "https://example.com/"),
             says("<polyline") && !says("<script>x") && !says("<b>") && !says("<i>"));
}

TEST_CASE("S6: the CSV shows which runs failed") {
  Sweep sweep(trio(R"j("calls": [{"call": "RunLua", "args": ["error('no')"]}])j"), {}, 1);
  CHECK(study::csvLine(sweep, playAll(sweep)[0]).ends_with(",run-failed warning:lua-error\r\n"));
}

}  // namespace
}  // namespace aggroscope::test
