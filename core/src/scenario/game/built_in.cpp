// Reads names.json, and adds the names that the simulation itself describes.

#include <algorithm>
#include <array>

#include "../mods/paths.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"

namespace aggroscope::scenario {
namespace {

// NOLINTNEXTLINE(*-avoid-c-arrays): deducing a std::array of this length passes the compilers' limits.
constexpr char kNamesJson[] = {
#include "game_names.inc"
};

/// The pieces of a text between any of the separators, without the empty ones.
std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    if (!piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

std::vector<std::string_view> wordsIn(const Value& lines) {
  std::vector<std::string_view> words;
  for (const Value& line : *lines.as<Value::List>()) {
    for (const std::string_view word : piecesOf(*line.as<std::string>(), " ")) words.push_back(word);
  }
  return words;
}

/// Reads the parameters of `name(self, first, second?, ...)`.
GameSignature listedSignature(std::string_view text) {
  GameSignature signature;
  const std::size_t open = text.find('(');
  for (const std::string_view word : piecesOf(text.substr(open, text.find(')') - open), "(, ")) {
    if (word == "self") {
      signature.isMethod = true;
    } else if (word == "...") {
      signature.takesMore = true;
    } else {
      signature.parameters.push_back({std::string(word.substr(0, word.find('?'))), !word.ends_with('?')});
    }
  }
  return signature;
}

void addListedClasses(GameTypes& types, const Value& classes, bool areWhole) {
  for (const auto& [heading, members] : *classes.as<Value::Object>()) {
    const std::vector<std::string_view> names = piecesOf(heading, " :");
    GameType& type = types[std::string(names.front())];
    type.parents.assign(names.begin() + 1, names.end());
    type.isWhole = areWhole;
    for (const Value& line : *members.as<Value::List>()) {
      const std::string& text = *line.as<std::string>();
      GameMember& member = type.members[text.substr(0, text.find_first_of("(:"))];
      const std::size_t colon = text.find(": ");
      std::string result = colon == std::string::npos ? "" : text.substr(colon + 2);
      if (text.find('(') == std::string::npos) {
        member.type = std::move(result);
      } else {
        member.signatures.emplace_back(listedSignature(text)).results = {result};
      }
    }
  }
}

/// As in C++, each value of a whole enum is one more than the last unless it has an `=`.
void addListedEnums(GameTypes& types, const Value& enums, bool areWhole) {
  for (const auto& [name, values] : *enums.as<Value::Object>()) {
    GameType& type = types[name] = {.isEnum = true, .isWhole = areWhole};
    std::int64_t number = 0;
    for (const std::string_view value : wordsIn(values)) {
      const std::vector<std::string_view> sides = piecesOf(value, "=");
      if (sides.size() > 1) number = static_cast<std::int64_t>(parseNumber(sides.back()).value_or(0));
      GameMember& member = type.members[std::string(sides.front())];
      if (areWhole) member.number = number++;
    }
  }
}

/// The type of a call's result as Lua sees it, if that is a class or an array of one.
std::string classNameOf(const sim::Type& type) {
  if (type.kind == sim::Kind::List) return concat(classNameOf(*type.element), "[]");
  if (type.kind == sim::Kind::Optional) return classNameOf(*type.element);
  return std::string(type.kind == sim::Kind::Record ? type.name : "");
}

void addSimulated(GameTypes& types) {
  for (const sim::Type* described : sim::gameEnums()) {
    GameType& type = types[std::string(described->name)] = {.isEnum = true, .isWhole = true};
    for (const Enumerator& value : described->enumerators)
      type.members[std::string(value.name)].number = value.number;
  }
  const auto membersOf = [&](sim::CallGroup group) -> auto& {
    const GameType manager{.parents = {"FB2ManagerBase"}, .isWhole = true};
    return types.try_emplace(std::string(sim::nameOf(group)), manager).first->second.members;
  };
  for (const sim::Property& property : sim::properties())
    membersOf(property.group)[std::string(property.name)];
  for (const sim::Call& call : sim::calls()) {
    if (call.group == sim::CallGroup::World || call.traits.beside) continue;
    GameSignature signature{.results = {classNameOf(*call.result)}, .isMethod = !call.traits.isStatic};
    for (const sim::Field& parameter : call.parameters)
      signature.parameters.push_back({std::string(parameter.name), parameter.rules.required});
    // Its fields are out-parameters, which a script may also pass (L12).
    signature.takesMore = call.result == &sim::typeOf<pseudo::RestoreResult>();
    membersOf(call.group)[std::string(call.name)].signatures = {signature};
    if (call.isOverridePoint()) membersOf(call.group)[concat("Override_", call.name)];
  }
}

void addClassesOfKeys(GameTypes& types) {
  for (const auto& key : types.at("EB2ManagerType").members) types[concat("FB2", key.first, "Manager")];
  for (const auto& key : types.at("EB2ComponentType").members) types[componentClass(key.first)];
  for (const char* marker : {"FB2MaxManager", "FB2InvalidComponent", "FB2NumComponent"}) types.erase(marker);
}

}  // namespace

const GameApi& GameApi::builtIn() {
  static const Value names = parseJson({std::data(kNamesJson), std::size(kNamesJson)}).valueOrThrow();
  static const GameApi known = [] {
    GameApi api;
    for (const std::string_view name : wordsIn(*names.find("otherTypes")))
      api.types_[std::string(name)].isEnum = name.starts_with('E');
    addListedClasses(api.types_, *names.find("wholeClasses"), true);
    addListedClasses(api.types_, *names.find("partialClasses"), false);
    addListedEnums(api.types_, *names.find("wholeEnums"), true);
    addListedEnums(api.types_, *names.find("partialEnums"), false);
    addSimulated(api.types_);
    addClassesOfKeys(api.types_);
    api.linkChildren();

    api.events_ = wordsIn(*names.find("events"));
    api.wholeCommandGroups_ = wordsIn(*names.find("wholeCommandGroups"));
    api.tables_ = wordsIn(*names.find("tables"));
    for (const sim::Field& table : sim::typeOf<sim::Tables>().fields) api.tables_.push_back(table.name);
    for (const auto& [kind, commands] : *names.find("commands")->as<Value::Object>()) {
      using Scope = GameCommand::Scope;
      const Scope scope = kind.ends_with("B2Authority")    ? Scope::Simulation
                          : kind.ends_with("B1Standalone") ? Scope::Client
                                                           : Scope::Either;
      for (const Value& line : *commands.as<Value::List>()) {
        const std::string_view text = *line.as<std::string>();
        const std::vector<std::string_view> ids = piecesOf(text.substr(0, text.find('(')), "|");
        const GameCommand command{std::string(ids.front()), listedSignature(text).parameters, scope,
                                  kind.find("Cheat") != std::string::npos};
        for (const std::string_view id : ids) api.commands_.emplace(foldCase(id), command);
      }
    }
    return api;
  }();
  return known;
}

}  // namespace aggroscope::scenario
