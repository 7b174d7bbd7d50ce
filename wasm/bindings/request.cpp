#include "request.hpp"

#include "aggroscope/inspect/object.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/decoder.hpp"

namespace aggroscope::wasm {

void Request::read(std::string_view key, const sim::Type& type, void* object, const sim::Rules& rules,
                   const sim::Roster* roster) const {
  const Value* value = arguments.find(key);
  if (!rules.required && (value == nullptr || value->isNull())) return;
  sim::Decoder decoder;
  decoder.roster = roster;
  const sim::Decoder::Place place(decoder, key);
  decoder.read(type, value != nullptr ? *value : Value(), object, rules);
  decoder.check();
}

Answer::Answer(const Value& value) : bytes(scenario::toJson(value)) {}

Value toValue(const scenario::Problems& problems) {
  Value::List all;
  for (const scenario::Problem& problem : problems) {
    Value one = inspect::object({{"severity", problem.isError() ? "error" : "warning"},
                                 {"message", problem.message},
                                 {"code", problem.code},
                                 {"file", problem.file},
                                 {"path", problem.path},
                                 {"line", problem.line},
                                 {"column", problem.column}});
    std::erase_if(*one.as<Value::Object>(),
                  [](const Value::Member& member) { return member.value == "" || member.value == 0; });
    all.push_back(std::move(one));
  }
  return all;
}

}  // namespace aggroscope::wasm
