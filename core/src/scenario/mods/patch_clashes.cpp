#include "patch_clashes.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "paths.hpp"

namespace aggroscope::scenario {
namespace {

using Steps = std::span<const Query::Step>;

std::string textOfSteps(Steps steps) {
  std::string text;
  for (const Query::Step& step : steps) {
    text += step.kind == Query::Step::Kind::Field   ? concat('.', step.key)
            : step.kind == Query::Step::Kind::Every ? "[*]"
                                                    : concat('[', step.key, '=', step.value, ']');
  }
  return text;
}

/// The order of keys and the letter case of names make no difference to the game.
bool meanTheSame(const Value& a, const Value& b) {
  if (a.as<std::string>() != nullptr && b.as<std::string>() != nullptr)
    return equalsIgnoringCase(*a.as<std::string>(), *b.as<std::string>());
  if (const auto* list = a.as<Value::List>(), *other = b.as<Value::List>();
      list != nullptr && other != nullptr)
    return std::equal(list->begin(), list->end(), other->begin(), other->end(), meanTheSame);
  const auto* members = a.as<Value::Object>();
  if (members == nullptr || b.as<Value::Object>() == nullptr) return a == b;
  return members->size() == b.as<Value::Object>()->size() &&
         std::all_of(members->begin(), members->end(), [&](const Value::Member& member) {
           return b.find(member.key) != nullptr && meanTheSame(member.value, *b.find(member.key));
         });
}

/// The part of a value that the steps lead to, or null if they lead to none or to several.
const Value* partOf(const Value* value, Steps steps) {
  for (const Query::Step& step : steps) {
    if (value == nullptr || step.kind == Query::Step::Kind::Every) return nullptr;
    const auto* list = value->as<Value::List>();
    if (step.kind == Query::Step::Kind::Field || list == nullptr) {
      value = value->find(step.key);
      continue;
    }
    const auto found = std::find_if(list->begin(), list->end(), [&](const Value& element) {
      return element.find(step.key) != nullptr && meanTheSame(*element.find(step.key), step.value);
    });
    value = found == list->end() ? nullptr : &*found;
  }
  return value;
}

}  // namespace

Problems PatchClashes::add(const Mod& mod, std::string_view file, const Query& query, bool overrides,
                           const Value& value) {
  Problems clashes;
  if (overrides) {
    addSetting(query.table, {&mod, std::string(file), query.steps, value}, clashes);
  } else if (query.steps.empty()) {
    const auto* several = value.as<Value::List>();
    for (const Value& row : several != nullptr ? std::span(*several) : std::span(&value, 1)) {
      const Value* id = row.find("Id");
      if (id == nullptr || id->as<std::string>() == nullptr) continue;
      const Query::Step step{Query::Step::Kind::Where, "Id", *id->as<std::string>()};
      addSetting(query.table, {&mod, std::string(file), {step}, row, true}, clashes);
    }
  }
  return clashes;
}

void PatchClashes::addSetting(const std::string& table, Setting setting, Problems& clashes) {
  // Every entry is compared with each earlier one of its row, so a row keeps only so many.
  constexpr std::size_t kMaxSettingsOfRow = 200;
  const Steps steps = setting.steps;
  std::vector<Setting>& earlier = byRow_[foldCase(table + textOfSteps(steps.first(steps.empty() ? 0 : 1)))];
  for (const Setting& other : earlier) {
    if (other.mod == setting.mod) continue;
    const bool isInner = other.steps.size() < steps.size();
    const Setting& outer = isInner ? other : setting;
    const Setting& inner = isInner ? setting : other;
    const std::size_t shared = outer.steps.size();
    if (!equalsIgnoringCase(textOfSteps(outer.steps), textOfSteps(Steps(inner.steps).first(shared))))
      continue;
    // A mod may be written to change a row that another mod adds.
    if (outer.isNewRow && inner.steps.size() > shared) continue;
    const Value* part = partOf(&outer.value, Steps(inner.steps).subspan(shared));
    if (part != nullptr && meanTheSame(*part, inner.value)) continue;
    const std::string subject = shorten(table + textOfSteps(inner.steps), 200);
    clashes.push_back({.message = concat(other.file, " sets ", subject,
                                         " differently. Only the mod that loads last has its way."),
                       .code = "patch-clash",
                       .subject = subject});
    break;
  }
  if (earlier.size() < kMaxSettingsOfRow) earlier.push_back(std::move(setting));
}

}  // namespace aggroscope::scenario
