#include <algorithm>

#include "../decoding.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/fmodel.hpp"
#include "aggroscope/sim/format.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

std::optional<Problem> refuseOtherDocument(const Value& document) {
  if (const Value* exported = sim::findExportedObject(document)) {
    return Problem{
        concat("This is an export of the game's data, not a scenario. Put all of it in a scenario, as ",
               exported->find("Rows") != nullptr ? R"(one of its "tables", such as "Aggro".)"
                                                 : R"(its "settings".)")};
  }
  const auto* members = document.as<Value::Object>();
  if (members == nullptr)
    return Problem{concat("Expected a scenario, which is an object, but found ", summarize(document), ".")};
  if (document.find(kSaveFormatKey) != nullptr) {
    return Problem{R"(This is a save, not a scenario. Put it in a scenario's "saves", and call Load.)"};
  }
  if (document.find("PatchList") != nullptr) {
    return Problem{
        R"(This is a patch, not a scenario. Give it as a mod, or put it in a scenario's "files".)"};
  }
  std::vector<std::string_view> keys;
  for (const sim::Field& field : scenarioType().fields) keys.push_back(field.name);
  const auto isMeantForUs = [&](const Value::Member& member) {
    return !nearestName(trim(member.key), keys).empty();
  };
  if (!members->empty() && std::none_of(members->begin(), members->end(), isMeantForUs)) {
    return Problem{R"(This is not a scenario: it has none of the keys, such as "entities" and "calls".)"};
  }
  return refuseNewer(document, "format", sim::kNewestFormat);
}

/// Validation would refuse these too, but only after a huge list had been decoded, at many times its size.
std::optional<Problem> refuseHugeList(const Value& document) {
  const auto listOf = [](const Value* value) {
    const auto* list = value == nullptr ? nullptr : value->as<Value::List>();
    return list != nullptr && list->size() > limits::kTableRows ? std::span(*list) : std::span<const Value>();
  };
  double headcount = 0;
  for (const Value& entity : listOf(document.find("entities"))) {
    const Value* count = entity.find("count");
    headcount += count == nullptr ? 1 : count->number().value_or(0);
  }
  if (headcount > limits::kEntities)
    return Problem{concat("These pass the limit of ", limits::kEntities, " entities."), "entities"};

  const Value* tables = document.find("tables");
  for (const sim::Field& table : sim::typeOf<sim::Tables>().fields) {
    if (tables == nullptr || listOf(tables->find(table.name)).empty()) continue;
    return Problem{concat("These pass the limit of ", limits::kTableRows, " rows."),
                   concat("tables.", table.name)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Problem> refuseBeforeDecoding(const Value& document) {
  const std::optional<Problem> refusal = refuseOtherDocument(document);
  return refusal ? refusal : refuseHugeList(document);
}

}  // namespace aggroscope::scenario
