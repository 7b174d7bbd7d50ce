#include "annotations.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::scenario {
namespace {

void skipSpaces(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r"), rest.size()));
}

bool takeSign(std::string_view& rest, std::string_view sign) {
  skipSpaces(rest);
  if (!rest.starts_with(sign)) return false;
  rest.remove_prefix(sign.size());
  return true;
}

std::string_view takeFirst(std::string_view& rest, std::size_t length) {
  const std::string_view taken = rest.substr(0, length);
  rest.remove_prefix(taken.size());
  return taken;
}

/// A name, which may hold dots.
std::string_view takeWord(std::string_view& rest) {
  skipSpaces(rest);
  std::size_t length = 0;
  while (length < rest.size() && (isNameLetter(rest[length]) || rest[length] == '.' || rest[length] == '-'))
    ++length;
  return takeFirst(rest, length);
}

/// A type ends at the first space, comma or closing bracket that is outside its own brackets and quotes, and
/// that no `|` or `:` bridges.
std::string_view takeType(std::string_view& rest) {
  skipSpaces(rest);
  int depth = 0;
  std::size_t length = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    const char letter = rest[at];
    if (letter == ' ' || letter == '\t' || letter == '\r') continue;
    const bool isBridged =
        at == length || letter == '|' || rest[length - 1] == '|' || rest[length - 1] == ':';
    if (depth == 0 && (!isBridged || letter == ',' || letter == '#' || letter == '@')) break;
    if (letter == '"' || letter == '\'') at = std::min(rest.find(letter, at + 1), rest.size() - 1);
    if (letter == '(' || letter == '<' || letter == '[' || letter == '{') ++depth;
    if ((letter == ')' || letter == '>' || letter == ']' || letter == '}') && depth-- == 0) break;
    length = at + 1;
  }
  return takeFirst(rest, length);
}

/// The language server lets a call leave out a parameter that may be nil, or that has no type.
bool mayBeNil(std::string_view type) {
  if (type.empty() || type.ends_with('?')) return true;
  for (; !type.empty(); takeSign(type, "|")) {
    const std::string_view choice = trim(takeFirst(type, type.find('|')));
    if (choice == "nil" || choice == "any" || choice == "unknown" || choice.ends_with('?')) return true;
  }
  return false;
}

/// Reads `name? type`, or `name?: type`.
GameParameter takeParameter(std::string_view& rest, bool hasColon) {
  const std::string_view name = takeWord(rest);
  const bool isMarked = takeSign(rest, "?");
  const std::string_view type = !hasColon || takeSign(rest, ":") ? takeType(rest) : "";
  return {std::string(name), !isMarked && !mayBeNil(type), std::string(type)};
}

void addParameter(GameSignature& signature, GameParameter parameter) {
  if (parameter.name == "...") {
    signature.takesMore = true;
  } else if (parameter.name == "self" && signature.parameters.empty() && !signature.isMethod) {
    signature.isMethod = true;
  } else {
    signature.parameters.push_back(std::move(parameter));
  }
}

/// Reads `fun(name: type): result`. It gives nothing for any other type, or for one that it cannot follow.
std::optional<GameSignature> signatureIn(std::string_view rest) {
  if (!takeSign(rest, "fun") || !takeSign(rest, "(")) return {};
  GameSignature signature;
  while (!takeSign(rest, ")")) {
    GameParameter parameter = takeParameter(rest, true);
    if (parameter.name.empty()) return {};
    addParameter(signature, std::move(parameter));
    takeSign(rest, ",");
  }
  if (takeSign(rest, "|")) return {};
  for (bool more = takeSign(rest, ":"); more; more = takeSign(rest, ","))
    signature.results.emplace_back(takeType(rest));
  return signature;
}

}  // namespace

void Annotations::read(std::string_view comment) {
  if (!takeSign(comment, "@")) return;
  const std::string_view tag = takeWord(comment);
  if (tag == "class") {
    readClass(comment);
  } else if (tag == "field") {
    readField(comment);
  } else if (tag == "enum") {
    declare(comment).isEnum = true;
  } else if (tag == "alias") {
    types_[std::string(withoutNamespace(takeWord(comment)))];
  } else if (tag == "type") {
    variableType_ = trim(comment);
  } else if (tag == "param") {
    parameters_.push_back(takeParameter(comment, false));
  } else if (tag == "return") {
    readResults(comment);
  } else if (tag == "overload") {
    // One that cannot be followed may take anything.
    overloads_.push_back(signatureIn(comment).value_or(GameSignature{.takesMore = true}));
  }
}

void Annotations::clear() {
  declared_.clear();
  variableType_ = {};
  parameters_.clear();
  results_.clear();
  overloads_.clear();
}

GameType& Annotations::declare(std::string_view& rest) {
  if (takeSign(rest, "(")) takeFirst(rest, rest.find(')') + 1);
  declared_ = withoutNamespace(takeWord(rest));
  GameType& type = types_[declared_];
  type.isWhole = true;
  return type;
}

void Annotations::readClass(std::string_view rest) {
  std::vector<std::string>& parents = declare(rest).parents;
  if (rest.starts_with('<')) takeFirst(rest, rest.find('>') + 1);
  for (bool more = takeSign(rest, ":"); more; more = takeSign(rest, ",")) {
    const std::string_view written = takeType(rest);
    const std::string_view parent = withoutNamespace(written.substr(0, written.find('<')));
    if (std::find(parents.begin(), parents.end(), parent) == parents.end()) parents.emplace_back(parent);
  }
}

void Annotations::readField(std::string_view rest) {
  if (declared_.empty()) return;
  GameType& type = types_[declared_];
  for (const std::string_view scope : {"public ", "private ", "protected ", "package "})
    takeSign(rest, scope);
  std::string_view name;
  if (takeSign(rest, "[")) {
    name = takeType(rest);
    takeSign(rest, "]");
    if (name.size() < 2 || (name.front() != '"' && name.front() != '\'')) {
      // It has members of any name, which a parent that nothing defines also stands for.
      if (name == "string" || name == "any") type.parents.emplace_back("table");
      return;
    }
    name = name.substr(1, name.size() - 2);
  } else {
    name = takeWord(rest);
  }
  takeSign(rest, "?");
  if (!name.empty()) setType(type.members[std::string(name)], rest);
}

void Annotations::readResults(std::string_view rest) {
  do {
    results_.emplace_back(takeType(rest));
    takeWord(rest);
  } while (takeSign(rest, ","));
}

std::vector<GameSignature> Annotations::signatures(const std::vector<std::string_view>& names,
                                                   bool hasColon) const {
  GameSignature signature{.results = results_, .isMethod = hasColon};
  for (const std::string_view name : names) {
    const auto described = std::find_if(parameters_.begin(), parameters_.end(),
                                        [&](const GameParameter& other) { return other.name == name; });
    addParameter(signature,
                 described != parameters_.end() ? *described : GameParameter{std::string(name), false});
  }
  std::vector<GameSignature> all{std::move(signature)};
  for (const GameSignature& overload : overloads_) all.emplace_back(overload).isMethod |= hasColon;
  return all;
}

void setType(GameMember& member, std::string_view type) {
  if (std::optional<GameSignature> signature = signatureIn(type)) {
    member.signatures.push_back(std::move(*signature));
  } else {
    member.type = withoutNamespace(takeType(type));
  }
}

std::string_view withoutNamespace(std::string_view name) {
  for (const std::string_view prefix : {"inzoi.", "UE."}) {
    const std::string_view rest = name.substr(std::min(prefix.size(), name.size()));
    if (name.starts_with(prefix) && !rest.empty() && rest.front() != lowerCase(rest.front())) return rest;
  }
  return name;
}

}  // namespace aggroscope::scenario
