#include "aggroscope/sim/detail/data_tables.hpp"

#include <algorithm>

#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/references.hpp"

namespace aggroscope::sim {
namespace {

/// Whether the value is anything but what Unreal writes for a field that nobody has touched.
bool isSet(const Value& value) {
  if (const auto* text = value.as<std::string>()) return !isNone(*text);
  if (const auto* items = value.as<Value::List>()) return std::any_of(items->begin(), items->end(), isSet);
  if (const auto* members = value.as<Value::Object>())
    return std::any_of(members->begin(), members->end(),
                       [](const Value::Member& member) { return isSet(member.value); });
  return !value.isNull() && value != Value(false) && value != Value(0);
}

/// The rows of one table that set one field which is not simulated.
struct Gap {
  const Field* field = nullptr;
  std::string_view firstRow;
  const void* lastRow = nullptr;
  std::int64_t rows = 0;
};

/// `part` is the row itself, or something within it.
void findGaps(const Type& type, const void* part, const std::string& rowId, std::vector<Gap>& gaps) {
  for (std::size_t i = 0; type.kind == Kind::List && i < type.size(part); ++i)
    findGaps(*type.element, type.at(const_cast<void*>(part), i), rowId, gaps);
  for (const Field& field : type.fields) {
    if (field.rules.use == Use::Simulated) findGaps(*field.type, field.in(part), rowId, gaps);
    if (field.rules.use != Use::NotSimulated || !isSet(*static_cast<const Value*>(field.in(part)))) continue;
    auto gap =
        std::find_if(gaps.begin(), gaps.end(), [&](const Gap& known) { return known.field == &field; });
    if (gap == gaps.end()) gap = gaps.insert(gap, {&field, rowId});
    if (std::exchange(gap->lastRow, &rowId) != &rowId) ++gap->rows;
  }
}

/// One warning for each field, since a whole table of the game's would give thousands.
void warnOfGaps(const AnyTable& table, std::vector<Warning>& warnings) {
  std::vector<Gap> gaps;
  for (std::size_t i = 0; i < table.size(); ++i) findGaps(table.rowType(), table.row(i), table.idOf(i), gaps);
  for (const Gap& gap : gaps) {
    warnings.push_back(
        {"not-simulated", concat("The ", table.name(), " row ", quote(gap.firstRow),
                                 gap.rows == 1 ? " sets " : concat(" and ", gap.rows - 1, " more set "),
                                 gap.field->name, ", which is not simulated.")});
  }
}

}  // namespace

DataTables makeDataTables(const WorldSetup& setup) {
  Decoder decoder;
  validate(setup, decoder);
  decoder.throwIfFailed();
  Tables rows = setup.tables;
  rows.aggro = withStarterReasons(std::move(rows.aggro));
  return {std::move(rows), Table<Site>(setup.sites), Table<ObjectSpec>(setup.objects)};
}

std::vector<Warning> warningsAbout(const Tables& tables) {
  std::vector<Warning> warnings;
  for (const aggro::Reason& row : tables.aggro) {
    if (row.onArrivedInteractionId.empty() && row.onArrivedScriptIds.empty() &&
        row.onArrivedHowlingId.empty()) {
      warnings.push_back(
          {"game-would-refuse", concat("The Aggro row ", quote(row.id),
                                       " does nothing on arrival. Give it an OnArrivedInteractionId, "
                                       "an OnArrivedScriptIdList or an OnArrivedHowlingId.")});
    }
  }
  constexpr double kMinCooltime = 10;
  for (const HowlingEffectRow& row : tables.howlingEffect) {
    if (row.cooltime >= kMinCooltime) continue;
    warnings.push_back(
        {"game-would-refuse", concat("The HowlingEffect row ", quote(row.id), " has a Cooltime of ",
                                     row.cooltime, ", but the game's least is ", kMinCooltime, ".")});
  }
  for (const AnyTable& table : tablesIn(tables)) warnOfGaps(table, warnings);
  return warnings;
}

}  // namespace aggroscope::sim
