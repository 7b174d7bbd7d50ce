#include "aggroscope/sim/detail/calls.hpp"

#include "row.hpp"

namespace aggroscope::sim {
namespace {

std::size_t requiredCount(const Call& call) {
  std::size_t count = 0;
  for (const Field& parameter : call.parameters) count += parameter.rules.required ? 1 : 0;
  return count;
}

}  // namespace

std::string_view nameOf(CallGroup group) {
  if (group == CallGroup::World) return "World";
  return group == CallGroup::Aggro ? "FB2AggroManager" : "FB2PseudoSimulationManager";
}

std::string Call::signature() const {
  std::string list;
  for (const Field& parameter : parameters) {
    list += concat(list.empty() ? "" : ", ", parameter.name, parameter.rules.required ? "" : "?");
  }
  return concat(name, '(', list, ')');
}

Call makeRow(std::string_view name, std::string_view help, std::initializer_list<Parameter> parameters,
             std::initializer_list<const Type*> types) {
  if (parameters.size() != types.size()) throw std::logic_error(concat(name, " is described wrongly."));
  Call call{.name = name, .help = help, .parameters = {}};
  const Type* const* type = types.begin();
  for (const Parameter& parameter : parameters) {
    Field field{parameter.name, parameter.help, parameter.type != nullptr ? parameter.type : *type,
                parameter.rules};
    field.rules.required = !parameter.optional;
    call.parameters.push_back(field);
    ++type;
  }
  return call;
}

std::span<const Call> calls() {
  static const std::vector<Call> table = [] {
    std::vector<Call> rows;
    addAggroCalls(rows);
    addPseudoCalls(rows);
    addWorldCalls(rows);
    addPlacesCalls(rows);
    addEffectCalls(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].index = static_cast<std::uint16_t>(i);
    return rows;
  }();
  return table;
}

const Call* findCall(std::string_view name) {
  name = trim(name);
  for (const Call& call : calls()) {
    if (equalsIgnoringCase(call.name, name)) return &call;
  }
  return nullptr;
}

std::string complainOfCall(std::string_view unknownName) {
  std::vector<std::string_view> names;
  for (const Call& call : calls()) names.push_back(call.name);
  return concat("There is no call ", quote(unknownName), ".", didYouMean(trim(unknownName), names));
}

bool readArguments(const Call& call, std::span<const Value> arguments, void* const* slots, Decoder& decoder) {
  if (arguments.size() < requiredCount(call) || arguments.size() > call.parameters.size()) {
    decoder.fail(concat("Expected ", call.signature(), ", but found ", arguments.size(),
                        arguments.size() == 1 ? " argument." : " arguments."));
    return false;
  }
  const ScopedValue strict(decoder.refuseUnknownKeys, true);
  bool ok = true;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Field& parameter = call.parameters[i];
    if (arguments[i].isNull() && !parameter.rules.required) continue;
    const Decoder::PathScope place(decoder, i);
    ok &= decoder.read(*parameter.type, arguments[i], slots[i], parameter.rules);
  }
  return ok;
}

void checkArguments(const Call& call, std::span<const Value> arguments, Decoder& decoder) {
  std::vector<std::shared_ptr<void>> objects;
  std::vector<void*> slots;
  for (const Field& parameter : call.parameters)
    slots.push_back(objects.emplace_back(parameter.type->create()).get());
  if (readArguments(call, arguments, slots.data(), decoder) && call.check != nullptr) {
    call.check(arguments, decoder);
  }
}

Value invoke(World& world, const Call& call, std::span<const Value> arguments) {
  if (!call.traits.query) world.requireWritable();
  const bool fromOutside = world.origin().kind == Origin::Kind::World;
  const auto origin =
      world.attributeTo(fromOutside ? Origin{Origin::Kind::Call, call.index} : world.origin());
  Decoder decoder;
  decoder.roster = &world.roster();
  Value result = call.run(call, world, arguments, decoder);
  if (decoder.ok()) return result;

  // Outside a file, `AddAggro, argument 2` says more than `[1]`.
  std::vector<Problem> problems = decoder.problems();
  for (Problem& problem : problems) {
    if (problem.path.empty()) continue;
    const auto index = static_cast<std::size_t>(problem.path[1] - '0');
    problem.path = concat(call.name, ", argument ", index + 1, " (", call.parameters[index].name,
                          problem.path.substr(3), ')');
  }
  throw InputError(std::move(problems));
}

}  // namespace aggroscope::sim
