#include "aggroscope/sim/type.hpp"

#include <algorithm>

#include "aggroscope/base/detail/bit_cast.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/format.hpp"

namespace aggroscope::sim {
namespace {

const void* elementOf(const Type& type, const void* sequence, std::size_t index) {
  return type.at(const_cast<void*>(sequence), index);
}

Value encodeRecord(const Type& type, const void* object, Defaults defaults) {
  const std::shared_ptr<void> blank = defaults == Defaults::Omit ? type.create() : nullptr;
  Value::Object members;
  if (!blank) members.reserve(type.fields.size());
  for (const Field& field : type.fields) {
    Value value = encode(*field.type, field.in(object), field.rules, defaults);
    if (blank && !field.rules.required &&
        value == encode(*field.type, field.in(blank.get()), field.rules, defaults)) {
      continue;
    }
    members.push_back({std::string(field.name), std::move(value)});
  }
  return members;
}

std::uint64_t bitsOf(double number) {
  number += 0.0;  // -0 becomes 0, as it does on its way through a save.
  return bitCast<std::uint64_t>(number);
}

std::uint64_t digestOf(const Value& leaf) {
  if (const auto* flag = leaf.as<bool>()) return *flag ? 1 : 0;
  if (const auto* integer = leaf.as<std::int64_t>()) return static_cast<std::uint64_t>(*integer);
  if (const auto* number = leaf.as<double>()) return bitsOf(*number);
  if (const auto* text = leaf.as<std::string>()) return hashIgnoringCase(*text);
  if (const auto* id = leaf.as<EntityId>()) return static_cast<std::uint64_t>(*id);
  if (const auto* point = leaf.as<Vec2>()) return mix(bitsOf(point->x), bitsOf(point->y));

  // A field of the kind `Any`, such as an entity's saved components, may hold more values.
  std::uint64_t digest = 0;
  if (const auto* list = leaf.as<Value::List>()) {
    for (const Value& item : *list) digest = mix(digest, digestOf(item));
    return mix(digest, list->size());
  }
  if (const auto* object = leaf.as<Value::Object>()) {
    for (const auto& [key, member] : *object)
      digest = mix(mix(digest, hashIgnoringCase(key)), digestOf(member));
    return mix(digest, ~std::uint64_t{object->size()});
  }
  return digest;
}

std::uint64_t hashRecord(std::uint64_t seed, const Type& type, const void* object) {
  std::shared_ptr<void> blank;
  for (const Field& field : type.fields) {
    if (field.rules.format == 1) {
      seed = hash(seed, *field.type, field.in(object));
      continue;
    }
    if (field.type->kind == Kind::Any && static_cast<const Value*>(field.in(object))->isNull()) continue;
    if (!blank) blank = type.create();
    const std::uint64_t digest = hash(0, *field.type, field.in(object));
    if (digest != hash(0, *field.type, field.in(blank.get())))
      seed = mix(mix(seed, hashIgnoringCase(field.name)), digest);
  }
  return seed;
}

}  // namespace

const Field* Type::findField(std::string_view key) const {
  key = trim(key);
  const auto isKey = [&](std::string_view text) {
    return text.size() == key.size() && equalsIgnoringCase(text, key);
  };
  for (const Field& field : fields) {
    if (isKey(field.name) || (!key.empty() && isKey(field.rules.alias))) return &field;
  }
  return nullptr;
}

Value encode(const Type& type, const void* object, const Rules& rules, Defaults defaults) {
  const auto element = [&](std::size_t index) {
    return encode(*type.element, elementOf(type, object, index), rules, defaults);
  };
  switch (type.kind) {
    case Kind::Nothing:
      return {};
    case Kind::Record:
      return encodeRecord(type, object, defaults);
    case Kind::Optional:
      return type.size(object) == 0 ? Value() : element(0);
    case Kind::List: {
      Value::List list(type.size(object));
      for (std::size_t i = 0; i < list.size(); ++i) list[i] = element(i);
      return list;
    }
    case Kind::EntityMap: {
      Value::EntityMap map(type.size(object));
      for (std::size_t i = 0; i < map.size(); ++i) map[i] = {type.keyAt(object, i), element(i)};
      return map;
    }
    case Kind::Enum: {
      Value number = type.get(object);
      for (const Enumerator& enumerator : type.enumerators) {
        if (enumerator.number == *number.as<std::int64_t>()) return enumerator;
      }
      return number;
    }
    default: {
      Value leaf = type.get(object);
      const auto* text = leaf.as<std::string>();
      if (text != nullptr && text->empty() && !rules.names.empty()) return kNone;
      return leaf;
    }
  }
}

bool equal(const Type& type, const void* a, const void* b) {
  if (type.get != nullptr) return type.get(a) == type.get(b);
  for (const Field& field : type.fields) {
    if (!equal(*field.type, field.in(a), field.in(b))) return false;
  }
  if (type.size == nullptr) return true;
  const std::size_t count = type.size(a);
  if (count != type.size(b)) return false;
  for (std::size_t i = 0; i < count; ++i) {
    if (type.keyAt != nullptr && type.keyAt(a, i) != type.keyAt(b, i)) return false;
    if (!equal(*type.element, elementOf(type, a, i), elementOf(type, b, i))) return false;
  }
  return true;
}

std::uint64_t hash(std::uint64_t seed, const Type& type, const void* object) {
  if (type.get != nullptr) return mix(seed, digestOf(type.get(object)));
  if (type.kind == Kind::Record) return hashRecord(seed, type, object);
  if (type.size == nullptr) return seed;
  const std::size_t count = type.size(object);
  for (std::size_t i = 0; i < count; ++i) {
    if (type.keyAt != nullptr) seed = mix(seed, static_cast<std::uint64_t>(type.keyAt(object, i)));
    seed = hash(seed, *type.element, elementOf(type, object, i));
  }
  return mix(seed, count);
}

int formatOf(const Type& type, const Value& written) {
  int format = 1;
  const auto* items = written.as<Value::List>();
  const auto* members = written.as<Value::Object>();
  if (type.kind == Kind::Point) {
    format = written.as<std::string>() != nullptr ? 3 : 1;  // A site's name in place of a point.
  } else if (type.kind == Kind::List && items != nullptr) {
    for (const Value& item : *items) format = std::max(format, formatOf(*type.element, item));
  } else if (type.element != nullptr) {
    format = formatOf(*type.element, written);  // An optional, or a list of one that is written as its item.
  } else if (members != nullptr) {
    for (const auto& [key, value] : *members) {
      const Field* field = type.findField(key);
      if (field != nullptr) format = std::max({format, field->rules.format, formatOf(*field->type, value)});
    }
  }
  return format;
}

}  // namespace aggroscope::sim
