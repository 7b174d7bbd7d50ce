#include "lint/values.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "api/game_names.hpp"
#include "api/rules.hpp"

namespace aggroscope::lua {
namespace {

using Kind = StaticValue::Kind;

/// No command needs more, and joining a text to itself would otherwise fill the memory.
constexpr std::size_t kMaxTextBytes = 400;

}  // namespace

bool StaticValue::isWholeText() const {
  return kind == Kind::Text && name.find(kUnknownText) == std::string_view::npos;
}

StaticValue either(const StaticValue& a, const StaticValue& b) {
  if (a.kind == Kind::Nothing) return b;
  StaticValue likeA = b;
  likeA.isAlias = a.isAlias;
  return b.kind == Kind::Nothing || a == likeA ? a : StaticValue();
}

StaticValue Evaluator::ofType(std::string_view type) const {
  for (const std::string_view optional : {"?", "|nil", " | nil"}) {
    if (type.ends_with(optional)) type.remove_suffix(optional.size());
  }
  Kind kind = Kind::Object;
  if (type.ends_with("[]")) {
    type.remove_suffix(2);
    kind = Kind::Array;
  } else if (type.starts_with("TArray<") && type.ends_with('>')) {
    type = type.substr(type.find('<') + 1, type.size() - type.find('<') - 2);
    kind = Kind::Array;
  }
  // A value of an enum is a number, and has none of the enum's members.
  const scenario::GameType* known = api_.findType(type);
  return known != nullptr && !known->isEnum ? StaticValue{kind, type} : StaticValue();
}

StaticValue Evaluator::member(const StaticValue& owner, std::string_view key) const {
  if (owner.isGlobal("_G")) {
    if (key == "inzoi" || key == "INZOI") return {Kind::Object, "inzoi"};
    const Kind kind = scenario::looksLikeGameType(key) ? Kind::Object : Kind::Global;
    return {.kind = kind, .name = key, .isAlias = owner.isAlias || key == "_G"};
  }
  if (owner.kind == Kind::Global && owner.member.empty()) return {Kind::Global, owner.name, key};
  if (owner.kind == Kind::Text) return {Kind::Global, "string", key};
  if (owner.kind == Kind::Array) return {Kind::Member, "TArray", key};
  if (owner.kind != Kind::Object) return {};
  if (owner.name == "inzoi" && looksLikeGameMember(key)) return {Kind::Object, key};
  const scenario::GameMember* found = api_.findMember(owner.name, key);
  if (found != nullptr && found->signatures.empty() && !found->type.empty()) return ofType(found->type);
  return {Kind::Member, owner.name, key};
}

StaticValue Evaluator::joined(std::span<const StaticValue> pieces) {
  std::string text;
  for (const StaticValue& piece : pieces) {
    const bool fits = piece.kind == Kind::Text && text.size() + piece.name.size() <= kMaxTextBytes;
    fits ? text += piece.name : text += kUnknownText;
  }
  return {Kind::Text, keep(std::move(text))};
}

StaticValue Evaluator::formatted(std::string_view pattern) {
  if (pattern.size() > kMaxTextBytes) return {};
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    text += pattern[at] == '%' ? kUnknownText : pattern[at];
    if (pattern[at] == '%')
      at = std::min(pattern.find_first_not_of("-+ #.0123456789", at + 1), pattern.size());
  }
  return {Kind::Text, keep(std::move(text))};
}

StaticValue Evaluator::result(const StaticValue& function, std::span<const StaticValue> arguments) {
  if (function.kind == Kind::Member) return resultOfMember(function, arguments);
  if (function.kind == Kind::Object) return ofType(function.name);
  const StaticValue first = arguments.empty() ? StaticValue() : arguments.front();
  if (function.isGlobal("assert")) return first;
  if (function.isGlobal("string", "format") && first.kind == Kind::Text) return formatted(first.name);
  if ((function.isGlobal("ipairs") || function.isGlobal("pairs")) && first.kind == Kind::Array)
    return {Kind::Iterator, first.name};
  // The mod's own chunk file has the module name of its class too, but only a manager is known to win (L10).
  if (function.isGlobal("require") && first.isWholeText() && first.name.ends_with("Manager"))
    return ofType(keep(classOfModule(first.name)));
  return {};
}

StaticValue Evaluator::resultOfMember(const StaticValue& function, std::span<const StaticValue> arguments) {
  const StaticValue first = arguments.empty() ? StaticValue() : arguments.front();
  const StaticValue last = arguments.empty() ? StaticValue() : arguments.back();
  if (function.name == "TArray" && first.kind == Kind::Array) {
    if (function.member == "Get") return {Kind::Object, first.name};
    return function.member == "ToTable" ? first : StaticValue();
  }
  if (function.name == "inzoi") return first.isWholeText() ? ofType(first.name) : StaticValue();
  if (function.member == "Get" && arguments.size() <= 1 && function.name.ends_with("Manager"))
    return ofType(function.name);
  if (function.member == "GetComponent" && last.kind == Kind::Member && last.name == "EB2ComponentType")
    return ofType(keep(scenario::componentClass(last.member)));
  const scenario::GameMember* found = api_.findMember(function.name, function.member);
  if (found == nullptr || found->signatures.empty()) return {};
  StaticValue value{Kind::Nothing};
  for (const scenario::GameSignature& signature : found->signatures)
    value = either(value, signature.results.empty() ? StaticValue() : ofType(signature.results.front()));
  return value;
}

}  // namespace aggroscope::lua
