#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/describe.hpp"

// A view is what C++ sends to JavaScript, and what `--json` prints. It is a plain struct, described like any
// other type (see `sim/describe.hpp`) and sent with `toView`:
//
//     struct Door { std::string name; bool open = false; };
//
//     Type describe(Tag<Door>) {
//       return record<Door>("Door", {{&Door::name, "name"}, {&Door::open, "open", "People can pass."}});
//     }
//
//     Value answer = toView(Door{"Front", true});
//
// The build generates a TypeScript type for everything that passes through `toView`, with the help texts as
// comments. A member whose key is empty adds its own fields to the record, as a base class would.

namespace aggroscope::sim {

/// It can be sent, but not read.
Type describe(Tag<std::string_view>);

namespace detail {

/// A link in the list of all the types that the program sends. The list is complete before `main` starts.
struct SentType {
  explicit SentType(const Type& (*getType)()) noexcept;

  const Type& (*type)();
  const SentType* next;
};

const SentType* firstSentType();

template <class T>
inline const SentType kSentType(&typeOf<T>);

Value encodeView(const Type& type, const void* object);

/// The name of an optional type whose key is left out, where other optionals are sent as null.
inline constexpr std::string_view kAbsent = "absent";

/// Keeps a type that was made for one field until the program ends.
const Type* keep(Type type);

/// An optional that has the same bytes as its element, and is empty when they hold the default value.
template <class T>
const Type* optionalOver(std::string_view name) {
  return keep(
      {.kind = Kind::Optional,
       .name = name,
       .element = &typeOf<T>(),
       .size = [](const void* object) -> std::size_t { return *static_cast<const T*>(object) != T{}; },
       .at = [](void* object, std::size_t) { return object; }});
}

const Type* renamed(const Type& type, std::string_view name, std::span<const std::string_view> choices = {});

}  // namespace detail

/// The view as a plain value, which holds only what JSON has.
template <class T>
Value toView(const T& view) {
  return detail::encodeView(detail::kSentType<T>.type(), &view);
}

/// A member that is sent as null when it is empty or zero.
template <class Record, class T>
Member<Record> orNull(T Record::*member, std::string_view key, std::string_view help = {}) {
  Member<Record> field(member, key, help);
  field.type = detail::optionalOver<T>({});
  return field;
}

/// A member whose key is left out when it is empty or zero.
template <class Record, class T>
Member<Record> orAbsent(T Record::*member, std::string_view key, std::string_view help = {}) {
  Member<Record> field(member, key, help);
  field.type = detail::optionalOver<T>(detail::kAbsent);
  return field;
}

/// A text member that holds one of `choices`. TypeScript gets their union, under the name `typeName`.
template <class Record, class T>
Member<Record> oneOf(T Record::*member, std::string_view key, std::string_view typeName,
                     std::span<const std::string_view> choices, std::string_view help = {}) {
  Member<Record> field(member, key, help);
  field.type = detail::renamed(*field.type, typeName, choices);
  return field;
}

/// A `Value` member that holds a type which TypeScript already has, such as `Scenario` or `JsonObject`.
template <class Record>
Member<Record> holding(Value Record::*member, std::string_view key, std::string_view typeName,
                       std::string_view help = {}) {
  Member<Record> field(member, key, help);
  field.type = detail::renamed(*field.type, typeName);
  return field;
}

/// A `Value` member that holds an encoded `type`. It is for records that no C++ struct stands behind.
template <class Record>
Member<Record> holding(Value Record::*member, std::string_view key, const Type& type,
                       std::string_view help = {}) {
  Member<Record> field(member, key, help);
  Type encoded = *field.type;
  encoded.element = &type;
  field.type = detail::keep(std::move(encoded));
  return field;
}

/// A part of a long list.
template <class Row>
struct Page {
  std::int64_t total = 0;
  std::int64_t offset = 0;
  std::vector<Row> rows{};
};

template <class Row>
Type describe(Tag<Page<Row>> /*tag*/) {
  using P = Page<Row>;
  static const std::string name = concat("Page<", typeOf<Row>().name, '>');
  return record<P>(name, {{&P::total, "total", "How many rows match, on all pages."},
                          {&P::offset, "offset"},
                          {&P::rows, "rows"}});
}

}  // namespace aggroscope::sim
