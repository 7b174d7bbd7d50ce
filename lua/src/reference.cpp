#include "aggroscope/lua/reference.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/script_commands.hpp"
#include "api/api.hpp"
#include "api/game_names.hpp"
#include "mods/chase_action.hpp"
#include "mods/overrides.hpp"
#include "script_state.hpp"

namespace aggroscope::lua {
namespace {

// The game has hundreds of script commands and conditions. Beside those that we simulate, these are the ones
// about carrying things and about emotions, which a reason's scripts are most likely to use.
constexpr auto kRelatedCommands = std::to_array<std::string_view>(
    {"SpawnNewCarriableObject", "DestroyCarriableObject", "PickUpServedFoodObject", "PickUpSlotObject",
     "PickUpAttachCharacter", "PutDownDetachCharacter", "PutDownDetachCharacterAttachToGameObject",
     "PutDownInventoryObject", "PutInInventory"});
constexpr auto kRelatedConditions = std::to_array<std::string_view>(
    {"HandCarriedObjectType", "HandCarriedObjectOwnership", "HandCarriedObjectState",
     "LeftHandCarriedObjectState", "IsCarriableObject", "HasPutableObjectOnHand", "EmotionLevel",
     "EmotionTendency"});

class Reference {
 public:
  std::vector<ReferenceEntry> list() && {
    addManager(sim::CallGroup::Aggro);
    addManager(sim::CallGroup::PseudoSimulation);
    addChaseAction();
    addTables();
    addScriptCommands("EB1ExecuteType", "command", sim::executeCommands(), kRelatedCommands);
    addScriptCommands("EB1ConditionType", "condition", sim::conditionCommands(), kRelatedConditions);
    addSurroundings();
    return std::move(entries_);
  }

 private:
  void add(std::string_view owner, std::string_view kind, std::string_view name,
           Support support = Support::Simulated) {
    entries_.push_back({std::string(owner), std::string(kind), std::string(name), support});
  }

  void addManager(sim::CallGroup group) {
    const std::string_view owner = sim::nameOf(group);
    for (const sim::Property& property : sim::properties()) {
      if (property.group == group) add(owner, "property", property.name);
    }
    for (const sim::Call& call : sim::calls()) {
      if (call.group != group || call.traits.beside) continue;
      add(owner, "function", call.name);
      if (call.isOverridePoint()) add(owner, "override point", concat(kOverridePrefix, call.name));
    }
    for (const sim::Property& property : sim::properties()) {
      if (property.group == group) addFields(*property.type);
    }
  }

  void addChaseAction() {
    const std::string_view owner = nameOf(Manager::ChaseAction);
    for (const std::string_view property : kChaseProperties) add(owner, "property", property);
    for (const sim::Call& hook : chaseHooks()) {
      add(owner, "function", hook.name);
      add(owner, "override point", concat(kOverridePrefix, hook.name));
    }
    add(owner, "override point", kInheritedChaseHook, Support::Missing);
  }

  void addTables() {
    addFields(sim::typeOf<aggro::Settings>());
    for (const sim::Field& table : sim::typeOf<sim::Tables>().fields) addFields(*table.type);
  }

  /// The fields of a record and of the records inside it, leaving out those that are ours.
  void addFields(const sim::Type& type) {
    if (type.element != nullptr) return addFields(*type.element);
    if (!listed_.insert(&type).second) return;
    for (const sim::Field& field : type.fields) {
      constexpr std::array kSupportOfUse{Support::Simulated, Support::Ignored, Support::Missing};
      if (!field.rules.ours)
        add(type.name, "field", field.name, kSupportOfUse.at(static_cast<std::size_t>(field.rules.use)));
    }
    for (const sim::Field& field : type.fields) addFields(*field.type);
  }

  template <class Commands>
  void addScriptCommands(std::string_view owner, std::string_view kind, Commands simulated,
                         std::span<const std::string_view> related) {
    for (const auto& command : simulated) add(owner, kind, command.name);
    for (const std::string_view name : related) {
      const auto hasName = [&](const auto& command) { return command.name == name; };
      if (std::none_of(simulated.begin(), simulated.end(), hasName)) add(owner, kind, name, Support::Missing);
    }
  }

  /// What scripts use of the game around our systems.
  void addSurroundings() {
    for (const char* callback : kCallbackNames) add("Scripts", "callback", callback);
    for (const std::string_view callback : kHouseholdCallbacks)
      add("Scripts", "callback", callback, Support::Missing);
    for (const luaL_Reg& method : entityMethods())
      add("FB2Entity", "function", method.name,
          std::string_view(method.name) == "GetComponent" ? Support::StandIn : Support::Simulated);
    for (const luaL_Reg& function : entityManagerFunctions())
      add(nameOf(Manager::Entity), "function", function.name);
    for (const luaL_Reg& question : entityQuestions()) add("inzoi.entity", "function", question.name);
    for (const std::string_view getter : timeGetters()) add(nameOf(Manager::Time), "function", getter);
    for (const std::string_view command : simulatedCommands()) add("inzoi.cli", "command", command);
    for (const std::string_view id : gameEvents()) {
      const bool isRaised = std::count(kSimulatedEvents.begin(), kSimulatedEvents.end(), id) != 0;
      add("inzoi.event", "event", id, isRaised ? Support::Simulated : Support::StandIn);
    }
  }

  std::vector<ReferenceEntry> entries_;
  std::set<const sim::Type*> listed_;
};

}  // namespace

std::vector<ReferenceEntry> referenceEntries() { return Reference().list(); }

Value describeReference() {
  constexpr std::array kSupportNames{"simulated", "stand-in", "ignored", "missing"};
  Value::List entries;
  for (const ReferenceEntry& entry : referenceEntries()) {
    entries.emplace_back(
        Value::Object{{"owner", entry.owner},
                      {"kind", entry.kind},
                      {"name", entry.name},
                      {"support", kSupportNames.at(static_cast<std::size_t>(entry.support))}});
  }
  Value::Object enums;
  for (const GameEnum& type : gameEnums()) {
    Value::Object values;
    for (const Enumerator& value : type.values) values.push_back({std::string(value.name), value.number});
    enums.push_back({std::string(type.name), std::move(values)});
  }
  return Value::Object{{"entries", std::move(entries)}, {"enums", std::move(enums)}};
}

}  // namespace aggroscope::lua
