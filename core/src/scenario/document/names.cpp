#include "aggroscope/scenario/names.hpp"

#include <algorithm>
#include <span>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/event_types.hpp"
#include "aggroscope/sim/references.hpp"

namespace aggroscope::scenario {
namespace {

std::span<Value> itemsIn(Value* list) {
  return list != nullptr && list->as<Value::List>() != nullptr ? std::span(*list->as<Value::List>())
                                                               : std::span<Value>();
}

std::span<Value::Member> membersIn(Value* object) {
  return object != nullptr && object->as<Value::Object>() != nullptr ? std::span(*object->as<Value::Object>())
                                                                     : std::span<Value::Member>();
}

std::string_view textIn(const Value* value) {
  return value != nullptr && value->as<std::string>() != nullptr ? trim(*value->as<std::string>())
                                                                 : std::string_view();
}

/// What the `name` or `Id` of a record of this type is the name of, if anything.
std::string_view kindNamedBy(const sim::Type& record) {
  constexpr std::pair<std::string_view, std::string_view> kKinds[]{
      {"EntitySpec", "Entity"}, {"EntityRecord", "Entity"}, {"SavedEntity", "Entity"},
      {"Site", "Site"},         {"Door", "Door"},           {"DoorStatus", "Door"},
      {"ObjectSpec", "Object"}, {"ObjectState", "Object"}};
  for (const auto& [type, kind] : kKinds) {
    if (record.name == type) return kind;
  }
  for (const sim::Field& table : sim::typeOf<sim::Tables>().fields) {
    if (table.type->element == &record) return table.name;
  }
  return {};
}

/// Walks a document beside its types.
class NameWalk {
 public:
  explicit NameWalk(const NameVisitor& visit) : visit_(visit) {}

  void walkScenario(Value& document) {
    for (auto& [key, part] : membersIn(&document)) {
      const sim::Field* field = scenarioType().findField(key);
      if (field != nullptr && field->name != "measures") walk(part, *field->type, field->rules.names);
    }
    for (Value& call : itemsIn(document.find("calls"))) walkCall(call);
    for (Value& control : itemsIn(document.find("controls"))) walkPath(control.find("path"));
    for (Value::Member& slot : membersIn(document.find("saves"))) {
      if (Value* world = slot.value.find("world")) walk(*world, sim::typeOf<sim::SavedWorld>());
    }
    for (Value::Member& measure : membersIn(document.find("measures"))) {
      for (Value::Member& part : membersIn(&measure.value)) {
        walkEvent(part.value);
        for (Value::Member& end : membersIn(&part.value)) walkEvent(end.value);
      }
    }
  }

 private:
  /// Visits every text within, so that a list or a `oneOf` needs no case of its own.
  void visitTexts(Value& value, std::string_view kind) {
    if (kind.empty()) return;
    if (auto* name = value.as<std::string>()) visit_(kind, *name);
    for (Value& item : itemsIn(&value)) visitTexts(item, kind);
    for (Value::Member& member : membersIn(&value)) visitTexts(member.value, kind);
  }

  void walk(Value& value, const sim::Type& type, std::string_view kind = {}) {
    if (kind == "EventFilter") return walkEvent(value);
    if (type.kind == sim::Kind::Entity) return visitTexts(value, "Entity");
    if (type.element == nullptr && type.kind != sim::Kind::Record) return visitTexts(value, kind);
    if (value.as<Value::List>() != nullptr && type.kind != sim::Kind::Optional) {
      // A call on a crowd gives a list of its usual results.
      for (Value& item : itemsIn(&value))
        walk(item, type.kind == sim::Kind::List ? *type.element : type, kind);
    } else if (type.kind == sim::Kind::Record) {
      walkRecord(value, type);
    } else if (type.kind == sim::Kind::EntityMap) {
      for (auto& [entity, member] : membersIn(&value)) {
        visit_("Entity", entity);
        walk(member, *type.element);
      }
    } else {
      walk(value, *type.element, kind);
    }
  }

  void walkRecord(Value& record, const sim::Type& type) {
    std::string_view ofS1;
    if (type.findField("S1") != nullptr) {
      const std::shared_ptr<void> command = type.create();
      sim::Decoder().read(type, record, command.get());
      ofS1 = sim::kindOfS1(type, command.get());
    }
    for (auto& [key, member] : membersIn(&record)) {
      const sim::Field* field = type.findField(key);
      if (field == nullptr) continue;
      const bool isOwn = field->name == "name" || field->name == "Id";
      walk(member, *field->type, isOwn ? kindNamedBy(type) : field->name == "S1" ? ofS1 : field->rules.names);
    }
  }

  /// A path such as `Thief.speed` starts with an entity's name.
  void walkPath(Value* written) {
    auto* path = written != nullptr ? written->as<std::string>() : nullptr;
    const std::size_t dot = path != nullptr ? path->find_first_of(".[") : std::string::npos;
    if (dot == std::string::npos || (*path)[dot] != '.' || startsWithIgnoringCase(*path, "plan.")) return;
    std::string name = path->substr(0, dot);
    visit_("Entity", name);
    path->replace(0, dot, name);
  }

  /// An event, or a filter for some.
  void walkEvent(Value& event) {
    for (auto& [key, member] : membersIn(&event)) {
      for (const sim::EventInfo& info : sim::eventTypes()) {
        const sim::EventKey* known = info.findKey(trim(key));
        if (known == nullptr) continue;
        visitTexts(member, known->names);
        break;
      }
    }
  }

  void walkCall(Value& call) {
    const sim::Call* known = sim::findCall(textIn(call.find("call")));
    if (known == nullptr) return;
    const std::span<Value> arguments = itemsIn(call.find("args"));
    for (std::size_t i = 0; i < std::min(arguments.size(), known->parameters.size()); ++i)
      walk(arguments[i], *known->parameters[i].type, known->parameters[i].rules.names);
    const std::string_view first = textIn(arguments.empty() ? nullptr : arguments.data());
    if (known->name == "SetSetting" && arguments.size() == 2 && equalsIgnoringCase(first, "Focus"))
      visitTexts(arguments[1], "Entity");
    if (Value* when = call.find("when")) walkEvent(*when);

    Value* expected = call.find("expect");
    if (expected == nullptr) return;
    const sim::Property* property = known->name == "GetProperty" ? sim::findProperty(first) : nullptr;
    walk(*expected, property != nullptr ? *property->type : *known->result);
    if (known->name != "GetEvents") return;
    for (Value& event : itemsIn(expected)) walkEvent(event);
  }

  const NameVisitor& visit_;
};

/// A door that let the entity through by a name with a `*` goes on doing so.
void keepKeys(Value& document, std::string_view from, std::string_view to) {
  Value* plan = document.find("plan");
  for (Value& door : itemsIn(plan != nullptr ? plan->find("doors") : nullptr)) {
    const std::span<Value> allowed = itemsIn(door.find("allow"));
    const auto allows = [&](std::string_view name) {
      return std::any_of(allowed.begin(), allowed.end(),
                         [&](const Value& one) { return matchesWildcard(textIn(&one), name); });
    };
    if (allows(from) && !allows(to)) door.find("allow")->as<Value::List>()->emplace_back(to);
  }
}

}  // namespace

void forEachName(Value& document, const NameVisitor& visit) { NameWalk(visit).walkScenario(document); }

Value renamed(Value document, std::string_view kind, std::string_view from, std::string_view to) {
  std::vector<std::string_view> kinds{"Entity", "Object", "Site", "Door"};
  for (const sim::Field& table : sim::typeOf<sim::Tables>().fields) kinds.push_back(table.name);
  if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end())
    throw Error(concat("Expected Entity, Object, Site, Door or a table to rename in, but found ", quote(kind),
                       ".", didYouMean(kind, kinds)));

  double crowd = 0;
  for (const Value& entity : itemsIn(kind == "Entity" ? document.find("entities") : nullptr)) {
    const Value* count = entity.find("count");
    if (count != nullptr && equalsIgnoringCase(textIn(entity.find("name")), from))
      crowd = count->number().value_or(limits::kEntities);
  }
  forEachName(document, [&](std::string_view its, std::string& name) {
    // An object's name may stand where an entity's does.
    if ((its != kind && !(kind == "Object" && its == "Entity")) || !startsWithIgnoringCase(trim(name), from))
      return;
    const std::string rest(trim(name).substr(from.size()));
    const bool isNumber = !rest.starts_with('0') && rest.find_first_not_of("0123456789") == std::string::npos;
    if (rest.empty() || (crowd > 0 && (rest == "*" || (isNumber && parseNumber(rest) <= crowd))))
      name = concat(to, rest);
  });
  if (kind == "Entity" && crowd == 0) keepKeys(document, from, to);
  return document;
}

}  // namespace aggroscope::scenario
