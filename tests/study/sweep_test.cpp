#include <catch2/catch_approx.hpp>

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
  CHECK_FALSE(statisticsOf({1}).margin);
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
