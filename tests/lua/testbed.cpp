#include "lua/testbed.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"

namespace aggroscope::test {
namespace {

scenario::Scenario townWith(scenario::Files files) {
  scenario::Scenario town = scenario::parseScenario(R"({
    "sites": [{"name": "Cafe", "position": [0, 900]}],
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 900, "EndTime": 1700, "Site": "Cafe"}]}]},
    "entities": [{"name": "Mina"}, {"name": "Jun", "position": [1000, 0]},
                 {"name": "Sora", "position": [0, 400], "group": "ServiceNpc"}, {"name": "Hana", "level": "SLOD2"},
                 {"name": "Yuna", "state": "TimelineSimulateOnly", "timeline": "Day"}]
  })")
                                .valueOrThrow();
  town.files = std::move(files);
  return town;
}

}  // namespace

scenario::File manifest(std::string_view type, std::string_view key) {
  return {"lua/lua_manifest.json", concat(R"({"bindings": {"B2": [{"type": ")", type, R"(", "key": ")", key,
                                          R"(", "script": "Bound"}]}})")};
}

Testbed::Testbed(scenario::Files files, std::size_t keyframeBudget)
    : simulation(townWith(std::move(files)), {.scripts = lua::makeHost, .keyframeBudget = keyframeBudget}) {}

std::string Testbed::call(std::string_view name, std::string_view arguments) {
  const Value list = scenario::parseJson(concat('[', arguments, ']')).valueOrThrow();
  return scenario::toJson(simulation.call(name, *list.as<Value::List>()));
}

std::string Testbed::lua(std::string_view code) {
  return scenario::toJson(simulation.call("RunLua", {Value(code)}));
}

std::string Testbed::shove() { return call("AddAggro", R"("Mina", "Jun", 50, "AttackedByOther")"); }

std::string Testbed::printed() const {
  const sim::EventLog& log = simulation.world().log();
  std::string lines;
  for (sim::EventId id = log.firstId(); id < log.endId(); ++id) {
    if (log[id].type == sim::EventType::Log) lines += concat(lines.empty() ? "" : "|", log.text(id));
  }
  std::replace(lines.begin(), lines.end(), '\t', ' ');
  return lines;
}

std::string Testbed::codes() const {
  std::string codes;
  for (const sim::Warning& warning : simulation.world().warnings())
    codes += concat(codes.empty() ? "" : " ", warning.code);
  return codes;
}

std::string Testbed::warnings() const {
  std::string texts;
  for (const sim::Warning& warning : simulation.world().warnings()) texts += warning.text + '\n';
  return texts;
}

}  // namespace aggroscope::test
