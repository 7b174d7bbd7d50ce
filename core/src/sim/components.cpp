#include "aggroscope/sim/components.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/world.hpp"
#include "checks.hpp"

namespace aggroscope::sim {
namespace {

std::string_view keyOf(const StateKind& kind) { return kind.type == nullptr ? "" : kind.type->name; }

const StateKind* findSavedKind(std::span<const StateKind* const> declared, std::string_view key,
                               bool isComponent, Decoder& decoder) {
  std::vector<std::string_view> keys;
  for (const StateKind* kind : declared) {
    if (kind->type == nullptr || kind->isComponent != isComponent) continue;
    if (equalsIgnoringCase(keyOf(*kind), key)) return kind;
    keys.push_back(keyOf(*kind));
  }
  decoder.fail(concat("This world has no ", isComponent ? "component " : "resource ", quote(key),
                      ". The save may come from a program that adds its own.", didYouMean(key, keys)));
  return nullptr;
}

}  // namespace

StateStore::StateStore(const StateStore& other) {
  entries_.reserve(other.entries_.size());
  for (const Entry& entry : other.entries_) entries_.push_back({entry.kind, entry.storage->clone()});
}

Storage& StateStore::findOrCreate(const StateKind& kind) {
  if (Storage* found = find(kind)) return *found;
  const auto next = std::find_if(entries_.begin(), entries_.end(),
                                 [&](const Entry& entry) { return keyOf(*entry.kind) > keyOf(kind); });
  return *entries_.insert(next, {&kind, kind.create()})->storage;
}

void StateStore::add(const SpecComponents& given, EntityId entity) {
  for (const StateKind* kind : builtInState()) {
    if (kind->specType != nullptr && kind->specType->size(&given) > 0)
      kind->copyFrom(given, findOrCreate(*kind), entity);
  }
}

void StateStore::attach(Entities& entities, EntityId entity) const {
  for (const auto& [kind, storage] : entries_) {
    if (kind->attach == nullptr) continue;
    if (const void* value = storage->findUntyped(entity)) kind->attach(value, entities, entity);
  }
}

void StateStore::remove(EntityId entity) {
  for (const Entry& entry : entries_) entry.storage->remove(entity);
}

Value StateStore::toValue(Defaults defaults, EntityId entity) const {
  Value::Object members;
  for (const auto& [kind, storage] : entries_) {
    const void* object = kind->type == nullptr ? nullptr : storage->findUntyped(entity);
    if (object == nullptr) continue;
    Value value = encode(*kind->type, object, {}, defaults);
    if (!kind->isComponent && value == encode(*kind->type, kind->type->create().get(), {}, defaults))
      continue;
    members.push_back({std::string(keyOf(*kind)), std::move(value)});
  }
  return members.empty() ? Value() : Value(std::move(members));
}

bool StateStore::hasSameValues(const StateStore& other, EntityId entity) const {
  int unmatched = 0;
  for (const auto& [kind, storage] : other.entries_)
    unmatched += kind->type != nullptr && storage->findUntyped(entity) != nullptr ? 1 : 0;
  for (const auto& [kind, storage] : entries_) {
    const void* own = kind->type == nullptr ? nullptr : storage->findUntyped(entity);
    if (own == nullptr) continue;
    const Storage* otherStorage = other.find(*kind);
    const void* twin = otherStorage == nullptr ? nullptr : otherStorage->findUntyped(entity);
    if (twin == nullptr || !equal(*kind->type, own, twin)) return false;
    --unmatched;
  }
  return unmatched == 0;
}

void StateStore::read(const Value& saved, std::span<const StateKind* const> declared, const World& world,
                      Decoder& decoder, EntityId entity) {
  if (saved.isNull()) return;
  if (saved.as<Value::Object>() == nullptr) return decoder.expected("an object in { }", saved);
  for (const auto& [key, value] : *saved.as<Value::Object>()) {
    const Decoder::PathScope place(decoder, key);
    const StateKind* kind = findSavedKind(declared, key, entity != EntityId::Invalid, decoder);
    if (kind == nullptr) continue;
    void* object = findOrCreate(*kind).editUntyped(entity);
    if (!decoder.read(*kind->type, value, object)) continue;
    checkSites(*kind->type, object, world.tables().sites, decoder);
    if (kind->check != nullptr) kind->check(object, world, decoder);
  }
}

const Type& builtInStateType(bool components) {
  const auto describeAll = [](bool ofEntities) {
    Type record{.kind = Kind::Record, .name = ofEntities ? "Components" : "Resources"};
    for (const StateKind* kind : builtInState()) {
      if (kind->isComponent != ofEntities || kind->type == nullptr) continue;
      const Type optional{.kind = Kind::Optional, .name = detail::kAbsent, .element = kind->type};
      record.fields.push_back({kind->type->name, {}, detail::keep(optional), {.format = kind->format}});
    }
    return record;
  };
  static const Type allComponents = describeAll(true);
  static const Type allResources = describeAll(false);
  return components ? allComponents : allResources;
}

std::size_t StateStore::bytes() const {
  std::size_t total = 0;
  for (const Entry& entry : entries_) total += entry.storage->bytes();
  return total;
}

}  // namespace aggroscope::sim
