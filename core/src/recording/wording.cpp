#include "aggroscope/recording/wording.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::recording {

std::string describeCall(const CallLine& line, const sim::Roster& names) {
  const auto brief = [&](const Value& value) { return scenario::toBriefJson(sim::toPlain(value, &names)); };
  std::string text = concat(line.call->name, '(');
  for (const Value& argument : line.arguments)
    text += concat(&argument == line.arguments.data() ? "" : ", ", brief(argument));
  return concat(text, ')', line.result ? " gave " + brief(*line.result) : "");
}

Value withRecordedIds(Value value, const EntityDirectory& entities) {
  if (const auto* entity = value.as<EntityId>()) return entities.recordedId(*entity);
  if (auto* list = value.as<Value::List>()) {
    for (Value& item : *list) item = withRecordedIds(std::move(item), entities);
  } else if (auto* object = value.as<Value::Object>()) {
    for (Value::Member& member : *object) member.value = withRecordedIds(std::move(member.value), entities);
  }
  return sim::toPlain(std::move(value));
}

}  // namespace aggroscope::recording
