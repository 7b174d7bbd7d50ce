#include "aggroscope/sim/view.hpp"

#include <forward_list>
#include <mutex>
#include <utility>

#include "aggroscope/sim/plain.hpp"

namespace aggroscope::sim {

Type describe(Tag<std::string_view> /*tag*/) {
  Type type = detail::typeFor<std::string_view>(Kind::Text);
  type.get = [](const void* object) { return Value(*static_cast<const std::string_view*>(object)); };
  return type;
}

namespace detail {
namespace {

const SentType* lastRegistered = nullptr;

void appendFields(const Type& type, const void* record, Value::Object& members) {
  for (const Field& field : type.fields) {
    const void* member = field.in(record);
    if (field.name.empty()) {
      appendFields(*field.type, member, members);
    } else if (field.type->name != kAbsent || field.type->size(member) > 0) {
      members.push_back({std::string(field.name), encodeView(*field.type, member)});
    }
  }
}

}  // namespace

SentType::SentType(const Type& (*getType)()) noexcept
    : type(getType), next(std::exchange(lastRegistered, this)) {}

const SentType* firstSentType() { return lastRegistered; }

Value encodeView(const Type& type, const void* object) {
  const auto element = [&](std::size_t index) {
    return encodeView(*type.element, type.at(const_cast<void*>(object), index));
  };
  if (type.kind == Kind::Optional) return type.size(object) > 0 ? element(0) : Value();
  if (type.kind == Kind::List) {
    Value::List list(type.size(object));
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = element(i);
    return list;
  }
  if (type.kind != Kind::Record) return toPlain(encode(type, object));
  Value::Object members;
  members.reserve(type.fields.size());
  appendFields(type, object, members);
  return members;
}

const Type* keep(Type type) {
  static std::mutex mutex;
  static std::forward_list<Type> kept;
  const std::scoped_lock lock(mutex);
  return &kept.emplace_front(std::move(type));
}

const Type* renamed(const Type& type, std::string_view name, std::span<const std::string_view> choices) {
  Type copy = type;
  copy.name = name;
  for (const std::string_view choice : choices) {
    copy.enumerators.push_back({choice, static_cast<int>(copy.enumerators.size())});
  }
  return keep(std::move(copy));
}

}  // namespace detail
}  // namespace aggroscope::sim
