#include "aggroscope/scenario/mismatch.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::scenario {
namespace {

std::string mismatchAt(const Value& pattern, const Value& actual, const std::string& path) {
  const auto* wantedMembers = pattern.as<Value::Object>();
  const auto* members = actual.as<Value::Object>();
  for (std::size_t i = 0; wantedMembers != nullptr && members != nullptr && i < wantedMembers->size(); ++i) {
    const Value::Member& wanted = (*wantedMembers)[i];
    if (sim::matches(Value::Object{wanted}, actual)) continue;
    const std::string inner = concat(path, path.empty() ? "" : ".", shorten(wanted.key, 80));
    if (const Value* found = actual.find(trim(wanted.key))) return mismatchAt(wanted.value, *found, inner);
    std::vector<std::string_view> keys;
    for (const Value::Member& member : *members) keys.emplace_back(member.key);
    return concat("there is no ", inner, '.', didYouMean(wanted.key, keys));
  }

  const auto* wantedItems = pattern.as<Value::List>();
  const auto* items = actual.as<Value::List>();
  if (wantedItems != nullptr && items != nullptr) {
    if (wantedItems->size() != items->size()) {
      return concat(path.empty() ? "the list" : path, " has ", counted(std::ssize(*items), "item"), ", not ",
                    wantedItems->size());
    }
    for (std::size_t i = 0; i < items->size(); ++i) {
      if (sim::matches((*wantedItems)[i], (*items)[i])) continue;
      return mismatchAt((*wantedItems)[i], (*items)[i], concat(path, '[', i, ']'));
    }
  }
  return path.empty() ? "" : concat(path, " is ", toBriefJson(actual), ", not ", toBriefJson(pattern));
}

}  // namespace

std::string toBriefJson(const Value& value) { return shorten(toSpacedJson(value), 400); }

std::string firstMismatch(const Value& pattern, const Value& actual) {
  return mismatchAt(pattern, actual, "");
}

}  // namespace aggroscope::scenario
