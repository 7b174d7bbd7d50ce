#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

constexpr std::string_view kTables = R"("tables": {
  "Aggro": [{"Id": "Own", "bAutoChase": false, "OnArrivedScriptIdList": ["Shove"]}],
  "Script": [{"Id": "Shove", "Scripts": [{"Executes": [{"Command": "AddAggro", "F1": 5}, {"Command": "ClearAggro"}]}]}]})";

std::string entry(std::string_view method, std::string_view query, std::string_view value) {
  return concat(R"({"Enabled": true, "Method": ")", method, R"(", "Query": ")", query, R"(", "Value": )",
                value, "},\n");
}

std::string patchOf(std::string_view entries) { return toJson(concat("{\"PatchList\": [\n", entries, "]}")); }

Reading<Scenario> withPatch(std::string_view entries) {
  return parseScenario(concat('{', kTables, R"(, "files": {"Aggro_patch.json": )", patchOf(entries), "}}"),
                       "a.json");
}

sim::Tables tablesOf(Reading<Scenario> reading) {
  return prepare(std::move(reading).valueOrThrow()).valueOrThrow().setup.tables;
}

std::string rowOf(const sim::Tables& tables, std::string_view id) {
  std::string rows;
  for (const aggro::Reason& row : tables.aggro) {
    if (equalsIgnoringCase(row.id, id)) rows += toJson(sim::toPlain(sim::encode(row, sim::Defaults::Omit)));
  }
  return rows;
}

}  // namespace

TEST_CASE("Append and Insert add rows, and take the place of a row with the same Id") {
  const sim::Tables tables =
      tablesOf(withPatch(entry("Append", "Aggro", R"({"Id": "New"})") +
                         entry("insert", "aggro", R"([{"Name": "Own"}, {"Id": "Third"}])")));
  CHECK(rowOf(tables, "New") == R"({"Id":"New"})");
  CHECK(rowOf(tables, "Own") == R"({"Id":"Own"})");
  CHECK(rowOf(tables, "Third") == R"({"Id":"Third"})");
}

TEST_CASE("Override sets a field, a whole row or every row") {
  const sim::Tables tables =
      tablesOf(withPatch(entry("Override", "Aggro[Id=own]", R"({"Disposition": "Neutral"})") +
                         entry("Override", " Aggro[ id = 'Threatened' ].OnArrivedInteractionId", "null") +
                         entry("Override", "Aggro[*].OffsetDistanceOverride", R"("40")")));
  CHECK(rowOf(tables, "Own") == R"({"Id":"Own","Disposition":"Neutral","OffsetDistanceOverride":40})");
  CHECK(rowOf(tables, "Threatened") ==
        R"({"Id":"Threatened","bAutoChase":false,"OffsetDistanceOverride":40})");
}

TEST_CASE("A query reaches into nested lists, and Append adds to a list") {
  const sim::Tables tables = tablesOf(
      withPatch(entry("Override", "Script_Fight[Id=Shove].Scripts[*].Executes[Command=addaggro].F1", "12") +
                entry("Append", "Script[Id=Shove].Scripts[*].Conditions", R"({"Command": "HasAggro"})") +
                entry("Append", "Aggro[bAutoChase=false].OnArrivedScriptIdList", R"("More")")));
  const sim::ScriptBlock& block = tables.script.at(0).blocks.at(0);
  CHECK(block.executes.at(0).f1 == 12);
  CHECK(block.executes.at(1).f1 == 0);
  CHECK(block.conditions.at(0).command == "HasAggro");
  CHECK_THAT(rowOf(tables, "Own"), says(R"(["Shove","More"])"));
  CHECK_THAT(rowOf(tables, "Threatened"), says(R"(["More"])"));
}

TEST_CASE("A row is found under the Id that a patch gave it") {
  const sim::Tables tables = tablesOf(withPatch(entry("Override", "Aggro[Id=Own].Id", R"("Renamed")") +
                                                entry("Override", "Aggro[Id=Renamed]", "{}")));
  CHECK(rowOf(tables, "Renamed") == R"({"Id":"Renamed"})");
}

TEST_CASE("Patches apply in order of mod, then of path, and the document keeps its own rows") {
  const auto sets = [](std::string_view value) {
    return patchOf(entry("Append", "Aggro[Id=Own].OnArrivedScriptIdList", toJson(value)));
  };
  const auto reading = parseScenario(concat(
      '{', kTables, R"(, "files": {"mods/Z/A_patch.json": )", sets("3"), R"(, "mods/A/A_patch.json": )",
      sets("4"), R"(, "B_patch.json": )", sets("2"), R"(, "A_patch.json": )", sets("1"), "}}"));
  CHECK_THAT(rowOf(tablesOf(reading), "Own"), says(R"(["Shove","1","2","3","4"])"));
  CHECK(reading.value->setup.tables.aggro.size() == 1);
}

TEST_CASE("An entry that is off or selects nothing is skipped with a warning") {
  const auto reading = withPatch(R"({"Method": "Override", "Query": "Aggro[Id=Own]", "Value": {}},)"
                                 "\n" +
                                 entry("Override", "Aggro[Id=Threatend].Comment", R"("x")") +
                                 entry("Override", "Aggro[Id=Own].bAutoChas", "true") +
                                 entry("Append", "Furniture", "{}") + entry("Append", "Furniture", "{}"));
  CHECK_THAT(rowOf(tablesOf(reading), "Own"), says(R"("bAutoChase":false)"));
  CHECK(reading.problems.size() == 4);
  CHECK_THAT(listed(reading.problems),
             says("patch-skipped Aggro_patch.json:2:1: PatchList[0]: ") &&
                 says("patch-skipped Aggro_patch.json:3:1") && says(R"(Did you mean "Threatened"?)") &&
                 says(R"(Did you mean "bAutoChase"?)") && says("not-simulated Aggro_patch.json"));
}

TEST_CASE("All the errors of a patch are named with their places in it") {
  const auto reading =
      withPatch(entry("Overide", "Aggro", "{}") + entry("Override", "Aggro[Id=Own", "{}") +
                entry("Override", "Aggro[*].Disposition", R"("Angry")") +
                entry("Append", "Aggro[Id=Own].Comment", R"("x")") + entry("Append", "Aggro", "{}"));
  CHECK_FALSE(reading.value);
  CHECK_THAT(listed(reading.problems),
             says("Aggro_patch.json:2:19: PatchList[0].Method: ") && says(R"(Did you mean "Override"?)") &&
                 says("PatchList[1].Query: Expected ] after") && says("PatchList[2].Value: ") &&
                 says("PatchList[3].Query: Append needs") && says("Aggro_patch.json:6:"));
}

TEST_CASE("A small patch that would multiply without end is refused") {
  std::string many = "[";
  for (int i = 0; i < 300; ++i) many += "{},";
  many += "]";
  const auto reading = withPatch(entry("Append", "Script[*].Scripts", many) +
                                 entry("Append", "Script[*].Scripts[*].Executes",
                                       R"({"Command": "X", "S1": ")" + std::string(40'000, ' ') + "\"}"));
  CHECK_THAT(describeErrors(reading.problems), says("pass the limit"));
}
