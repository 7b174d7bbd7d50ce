#include "aggroscope/inspect/view.hpp"

#include <forward_list>
#include <mutex>
#include <utility>

#include "aggroscope/inspect/object.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::sim {

Type describe(Tag<std::string_view> /*tag*/) {
  Type type = detail::typeFor<std::string_view>(Kind::Text);
  type.get = [](const void* object) { return Value(*static_cast<const std::string_view*>(object)); };
  return type;
}

}  // namespace aggroscope::sim

namespace aggroscope::inspect {

Value object(std::initializer_list<Pair> members) {
  Value made = Value::Object();
  extend(made, members);
  return made;
}

void extend(Value& object, std::initializer_list<Pair> members) {
  Value::Object& all = *object.as<Value::Object>();
  all.reserve(all.size() + members.size());
  for (const Pair& member : members) all.push_back({member.key, std::move(member.value)});
}

namespace detail {
namespace {

const SentType* lastRegistered = nullptr;

void appendFields(const sim::Type& type, const void* record, Value::Object& members) {
  for (const sim::Field& field : type.fields) {
    const void* member = field.in(record);
    if (field.name.empty()) {
      appendFields(*field.type, member, members);
    } else if (field.type->name != kAbsent || field.type->size(member) > 0) {
      members.push_back({std::string(field.name), encodeView(*field.type, member)});
    }
  }
}

}  // namespace

SentType::SentType(const sim::Type& (*getType)()) noexcept
    : type(getType), next(std::exchange(lastRegistered, this)) {}

const SentType* firstSentType() { return lastRegistered; }

Value encodeView(const sim::Type& type, const void* object) {
  const auto element = [&](std::size_t index) {
    return encodeView(*type.element, type.at(const_cast<void*>(object), index));
  };
  if (type.kind == sim::Kind::Optional) return type.size(object) > 0 ? element(0) : Value();
  if (type.kind == sim::Kind::List) {
    Value::List list(type.size(object));
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = element(i);
    return list;
  }
  if (type.kind != sim::Kind::Record) return sim::toPlain(sim::encode(type, object));
  Value::Object members;
  members.reserve(type.fields.size());
  appendFields(type, object, members);
  return members;
}

const sim::Type* keep(sim::Type type) {
  static std::mutex mutex;
  static std::forward_list<sim::Type> kept;
  const std::scoped_lock lock(mutex);
  return &kept.emplace_front(std::move(type));
}

const sim::Type* renamed(const sim::Type& type, std::string_view name,
                         std::span<const std::string_view> choices) {
  sim::Type copy = type;
  copy.name = name;
  for (const std::string_view choice : choices) {
    copy.enumerators.push_back({choice, static_cast<int>(copy.enumerators.size())});
  }
  return keep(std::move(copy));
}

}  // namespace detail
}  // namespace aggroscope::inspect
