#include "aggroscope/sim/fmodel.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

const std::string kExportedTable = R"([{"Type": "DataTable", "Name": "Reasons",
  "Properties": {"RowStruct": {"ObjectName": "Class'B1AggroTableRow'"}},
  "Rows": {"Envy": {"Id": "None", "Disposition": "EB1AggroDisposition::Neutral"}, "Fear": {"bAutoChase": false}}}])";
const std::string kExportedSettings = R"([{"Type": "B1AggroDataAsset", "Name": "DA_Aggro",
  "Properties": {"MaxAggro": 90, "NativeClass": {"ObjectName": "Class'B1AggroDataAsset'"}}}])";

std::string setupOf(const Value& document) {
  const Reading<Scenario> reading = readScenario(document);
  CHECK(listed(reading.problems) == "");
  return toJson(toValue(reading.value.value()));
}

}  // namespace

TEST_CASE("An export reads as the table or the settings that it holds") {
  CHECK(
      setupOf(sim::exportAsScenario(json(kExportedTable))) ==
      R"({"format":1,"tables":{"Aggro":[{"Id":"Envy","Disposition":"Neutral"},{"Id":"Fear","bAutoChase":false}]}})");
  CHECK(setupOf(sim::exportAsScenario(json(kExportedSettings))) ==
        R"({"format":1,"settings":{"MaxAggro":90}})");
  CHECK(setupOf(json(
            R"({"settings": {"Type": "B1AggroDataAsset", "Name": "DA_Aggro", "Class": "UScriptClass"}})")) ==
        R"({"format":1})");
}

TEST_CASE("A patch takes an export as its value") {
  for (const std::string method : {"Append", "Override"}) {
    Scenario scenario;
    scenario.files = {
        {"Aggro_patch.json", concat(R"({"PatchList": [{"Enabled": true, "Query": "Aggro", "Method": ")",
                                    method, R"(", "Value": )", kExportedTable, "}]}")}};
    const std::vector<aggro::Reason> rows = prepare(scenario).valueOrThrow().setup.tables.aggro;
    CHECK(rows.size() == (method == "Append" ? 7 : 2));
    CHECK(rows.back().id == "Fear");
  }
}

TEST_CASE("An export in the wrong place is refused, saying where it belongs") {
  CHECK_THAT(refusalOf(kExportedTable), says("This is an export") && says("tables"));
  CHECK_THAT(refusalOf(concat(R"({"settings": )", kExportedTable, '}')), says("this export is a table"));
  CHECK_THAT(refusalOf(concat(R"({"tables": {"Aggro": )", kExportedSettings, "}}")),
             says(R"(has no "Rows")"));
  CHECK_THAT(refusalOf(R"({"tables": {"Aggro": [{"Type": "DataTable", "Name": "DT_Aggro",
                                                 "Rows": {"Envy": {"Disposition": 9}}}]}})"),
             says("a.json:2:") && says("tables.Aggro[0].Rows.Envy.Disposition"));
  CHECK_THROWS_WITH(sim::exportAsScenario(json(R"({"Type": "DataTable", "Name": "DT_Buff", "Rows": {}})")),
                    says(R"("Buff", which is not simulated)"));
}
