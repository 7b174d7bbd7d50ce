#include "aggroscope/base/value.hpp"

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope {

Value::Value() noexcept = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(std::int64_t integer) : data_(integer) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::in_place_type<std::string>, text) {}
Value::Value(const char* text) : data_(std::in_place_type<std::string>, text) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Object object) : data_(std::move(object)) {}
Value::Value(EntityId id) : data_(id) {}
Value::Value(Vec2 point) : data_(point) {}
Value::Value(Enumerator enumerator) : data_(enumerator) {}
Value::Value(EntityMap map) : data_(std::move(map)) {}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

std::optional<double> Value::number() const {
  if (const auto* integer = as<std::int64_t>()) return static_cast<double>(*integer);
  if (const auto* real = as<double>()) return *real;
  return std::nullopt;
}

const Value* Value::find(std::string_view key) const {
  if (const auto* object = as<Object>()) {
    for (const Member& member : *object) {
      if (equalsIgnoringCase(trim(member.key), key)) return &member.value;
    }
  }
  return nullptr;
}

Value* Value::find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

bool Value::operator==(const Value& other) const {
  if (data_.index() == other.data_.index()) return data_ == other.data_;
  return number() && number() == other.number();
}

std::string summarize(const Value& value) {
  if (value.isNull()) return "null";
  if (const auto* flag = value.as<bool>()) return *flag ? "true" : "false";
  if (const auto number = value.number()) return concat("the number ", *number);
  if (const auto* text = value.as<std::string>()) return concat("the text ", quote(*text));
  if (const auto* list = value.as<Value::List>()) return concat("a list of ", list->size());
  if (const auto* enumerator = value.as<Enumerator>()) return std::string(enumerator->name);
  if (const auto* point = value.as<Vec2>()) return concat("the point [", point->x, ", ", point->y, "]");
  return value.as<EntityId>() != nullptr ? "an entity" : "an object";
}

}  // namespace aggroscope
