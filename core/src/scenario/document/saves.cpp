#include <algorithm>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/save.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {

std::vector<Save> readSaves(const Value& written, Problems& problems) {
  if (written.isNull()) return {};
  const auto* slots = written.as<Value::Object>();
  if (slots == nullptr || slots->size() > limits::kSaveSlots) {
    problems.push_back({slots == nullptr ? concat("Expected an object from slot to save, but found ",
                                                  summarize(written), ".")
                                         : concat("These pass the limit of ", limits::kSaveSlots, " slots."),
                        "saves"});
    return {};
  }

  std::vector<Save> saves;
  std::size_t unpackedBytesLeft = limits::kUnpackedSaveBytes;
  for (const Value::Member& member : *slots) {
    const std::string_view slot = trim(member.key);
    const std::string place = concat("saves.", shorten(slot, limits::kNameBytes));
    const auto isSameSlot = [&](const Save& other) { return equalsIgnoringCase(other.slot, slot); };
    if (isNone(slot) || slot.size() > limits::kNameBytes ||
        std::any_of(saves.begin(), saves.end(), isSameSlot)) {
      problems.push_back(
          {concat("Expected a name that no other slot has, of 1 to ", limits::kNameBytes, " bytes."), place});
    }
    Reading<sim::SavedWorld> save = readSave(member.value, unpackedBytesLeft);
    for (Problem& problem : save.problems) {
      problem.path = problem.path.empty() ? place : concat(place, '.', problem.path);
      problems.push_back(std::move(problem));
    }
    if (save.value) saves.push_back({std::string(slot), std::move(*save.value)});
  }
  return saves;
}

Value savesToValue(const std::vector<Save>& saves) {
  Value::Object slots;
  for (const Save& save : saves) slots.push_back({save.slot, toFileValue(save.world)});
  return slots;
}

}  // namespace aggroscope::scenario
