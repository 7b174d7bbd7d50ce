#include <cmath>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/event_types.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/script_commands.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

using sim::Kind;

const char* ownerOf(sim::CallGroup group) {
  return group == sim::CallGroup::Aggro   ? "aggro"
         : group == sim::CallGroup::World ? "world"
                                          : "pseudoSimulation";
}

Value kind(const char* name) { return object({{"kind", name}}); }

Value numberInfo(const sim::Type& type, const sim::Rules& rules) {
  Value info = kind(type.kind == Kind::Integer ? "integer" : "number");
  if (std::isfinite(rules.min)) extend(info, {{"min", rules.min}});
  if (std::isfinite(rules.max)) extend(info, {{"max", rules.max}});
  if (rules.positive) extend(info, {{"positive", true}});
  return info;
}

/// Describes types, and gathers the structs and enums among them by name.
class TypeGatherer {
 public:
  Value infoOf(const sim::Type& type, const sim::Rules& rules = {}) {
    const auto holder = [&](const char* name) {
      return object({{"kind", name}, {"of", infoOf(*type.element, rules)}});
    };
    switch (type.kind) {
      case Kind::Nothing:
        return kind("void");
      case Kind::Any:
        if (type.element != nullptr) return infoOf(*type.element);
        return type.name.empty() ? kind("any") : object({{"kind", "named"}, {"name", type.name}});
      case Kind::Boolean:
        return kind("boolean");
      case Kind::Point:
        return rules.names.empty() ? kind("point") : object({{"kind", "point"}, {"role", rules.names}});
      case Kind::Entity:
        return object({{"kind", "entity"}, {"object", &type == &sim::typeOf<sim::EntityObject>()}});
      case Kind::Integer:
      case Kind::Number:
        return numberInfo(type, rules);
      case Kind::TimeOfDay:
        return object({{"kind", "integer"}, {"min", 0}, {"max", 2400}, {"time", true}});
      case Kind::Text:
        if (!type.enumerators.empty()) break;
        return rules.names.empty() ? kind("string") : object({{"kind", "string"}, {"role", rules.names}});
      case Kind::Optional:
        if (type.name != sim::detail::kAbsent) return holder("optional");
        return object({{"kind", "optional"}, {"of", infoOf(*type.element)}, {"absent", true}});
      case Kind::List:
        return holder("list");
      case Kind::EntityMap:
        return holder("map");
      case Kind::Enum:
      case Kind::Record:
        break;
    }
    return object({{"kind", "named"}, {"name", gather(type)}});
  }

  /// Gives the type's name.
  std::string_view gather(const sim::Type& type) {
    if (types_.find(type.name) == nullptr) {
      Value definition = type.kind == Kind::Record ? structOf(type) : enumOf(type);
      types_.as<Value::Object>()->push_back({std::string(type.name), std::move(definition)});
    }
    return type.name;
  }

  /// `sample` is an object of the field's type that holds its default, or null if it has none.
  Value fieldOf(const sim::Field& field, const void* sample) {
    Value info =
        object({{"name", field.name}, {"type", infoOf(*field.type, field.rules)}, {"help", field.help}});
    if (!field.rules.required && sample != nullptr) {
      extend(info, {{"default", sim::toPlain(sim::encode(*field.type, sample, field.rules))}});
    }
    if (field.rules.ours) extend(info, {{"ours", true}});
    if (field.rules.use != sim::Use::Simulated)
      extend(info, {{"use", field.rules.use == sim::Use::Ignored ? "ignored" : "notSimulated"}});
    if (!field.rules.alias.empty()) extend(info, {{"alias", field.rules.alias}});
    return info;
  }

  [[nodiscard]] const Value& types() const { return types_; }

 private:
  static Value enumOf(const sim::Type& type) {
    Value::List values;
    for (const Enumerator& value : type.enumerators) {
      values.push_back(object({{"name", value.name}, {"value", value.number}}));
    }
    return object({{"kind", "enum"}, {"values", std::move(values)}, {"open", type.open}});
  }

  Value structOf(const sim::Type& type) {
    const std::shared_ptr<void> sample = type.create != nullptr ? type.create() : nullptr;
    Value::List fields;
    for (const sim::Field& field : type.fields) {
      fields.push_back(fieldOf(field, sample ? field.in(sample.get()) : nullptr));
    }
    return object({{"kind", "struct"}, {"fields", std::move(fields)}});
  }

  Value types_ = Value::Object();
};

Value callInfo(const sim::Call& call, TypeGatherer& gatherer) {
  Value::List params;
  for (const sim::Field& parameter : call.parameters) {
    params.push_back(gatherer.fieldOf(parameter, parameter.type->create().get()));
  }
  return object({{"name", call.name},
                 {"owner", ownerOf(call.group)},
                 {"help", call.help},
                 {"params", std::move(params)},
                 {"result", gatherer.infoOf(*call.result)},
                 {"query", call.traits.query},
                 {"overridable", call.isOverridePoint()},
                 {"static", call.traits.isStatic},
                 {"beside", call.traits.beside}});
}

/// What a filter can ask of one type of event, for a form.
Value filterKeysOf(const sim::EventInfo& event) {
  Value::List keys;
  for (const sim::EventKey& key : event.keys) {
    if (key.onlyInRecordings) continue;
    Value& info = keys.emplace_back(object({{"name", key.name}}));
    if (!key.names.empty()) extend(info, {{"role", key.names}});
    if (key.type == nullptr) continue;
    Value::List choices;
    for (const Enumerator& value : key.type().enumerators) choices.emplace_back(value.name);
    choices.empty() ? extend(info, {{"json", true}}) : extend(info, {{"choices", std::move(choices)}});
  }
  Value::List whys;
  for (const sim::WhyInfo& why : event.whys) whys.emplace_back(why.name);
  if (!whys.empty()) keys.push_back(object({{"name", "why"}, {"choices", std::move(whys)}}));
  return keys;
}

std::vector<Constant> constants() {
  std::vector<Constant> all = frameConstants();
  Value::List tables;
  for (const sim::Field& table : sim::typeOf<sim::Tables>().fields) tables.emplace_back(table.name);
  all.push_back({"TABLES", std::move(tables), "The names of the data tables."});
  Value::List findings(analysis::kFindingCodes.begin(), analysis::kFindingCodes.end());
  findings.insert(findings.end(), analysis::kStaticFindingCodes.begin(), analysis::kStaticFindingCodes.end());
  all.push_back({"FINDING_CODES", std::move(findings), "What a check can count."});
  all.push_back({"BUILT_IN_MEASURES",
                 Value::List(scenario::kBuiltInMeasures.begin(), scenario::kBuiltInMeasures.end()),
                 "Those that every run has."});
  all.push_back({"STEPS_PER_SECOND", kStepsPerRealSecond, "Steps in a real second, at normal speed."});
  all.push_back({"STEPS_PER_GAME_MINUTE", kStepsPerGameMinute, "A step is one game second."});
  all.push_back({"LIMITS",
                 object({{"fileBytes", limits::kFileBytes},
                         {"steps", limits::kSteps},
                         {"folderFiles", scenario::kMaxFolderFiles},
                         {"signatureBytes", scenario::kSignatureBytes}}),
                 "Input past one of these is refused. Of a file that is no source, a mod needs only "
                 "`signatureBytes`."});
  all.push_back(
      {"CLUTTER", Value::List(scenario::kClutter.begin(), scenario::kClutter.end()),
       "The names of files and folders that are never part of a mod. A final `*` stands for any ending."});
  return all;
}

template <class Command>
Value commandsOf(std::span<const Command> commands) {
  Value::List list;
  for (const Command& command : commands)
    list.push_back(object({{"name", command.name}, {"help", command.help}}));
  return list;
}

}  // namespace

Value declarations() {
  TypeGatherer gatherer;
  for (const sim::detail::SentType* sent = sim::detail::firstSentType(); sent != nullptr; sent = sent->next) {
    gatherer.infoOf(sent->type());
  }
  Value::List all;
  for (Constant& constant : constants()) {
    all.push_back(
        object({{"name", constant.name}, {"value", std::move(constant.value)}, {"help", constant.help}}));
  }
  return object({{"types", gatherer.types()}, {"constants", std::move(all)}});
}

Value catalog() {
  TypeGatherer gatherer;
  Value::List calls;
  for (const sim::Call& call : sim::calls()) calls.push_back(callInfo(call, gatherer));

  Value::List properties;
  for (const sim::Property& property : sim::properties()) {
    properties.push_back(object({{"name", property.name},
                                 {"owner", ownerOf(property.group)},
                                 {"help", property.help},
                                 {"type", gatherer.infoOf(*property.type)}}));
  }

  Value::List eventTypes;
  Value::Object eventKeys;
  for (const sim::EventInfo& event : sim::eventTypes()) {
    eventTypes.emplace_back(event.name);
    eventKeys.push_back({std::string(event.name), filterKeysOf(event)});
  }

  Value roots = object({{"scenario", gatherer.gather(scenario::scenarioType())},
                        {"call", gatherer.gather(scenario::callType())},
                        {"settings", gatherer.gather(sim::typeOf<aggro::Settings>())},
                        {"simulation", gatherer.gather(sim::typeOf<sim::SimulationSettings>())},
                        {"entity", gatherer.gather(sim::typeOf<sim::EntitySpec>())},
                        {"aggroRow", gatherer.gather(sim::typeOf<aggro::Reason>())}});
  return object({{"calls", std::move(calls)},
                 {"properties", std::move(properties)},
                 {"types", gatherer.types()},
                 {"roots", std::move(roots)},
                 {"eventTypes", std::move(eventTypes)},
                 {"eventKeys", std::move(eventKeys)},
                 {"commands", object({{"ExecuteType", commandsOf(sim::executeCommands())},
                                      {"ConditionType", commandsOf(sim::conditionCommands())}})}});
}

}  // namespace aggroscope::inspect
