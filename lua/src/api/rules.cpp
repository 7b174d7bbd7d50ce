#include "api/rules.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "api/game_names.hpp"
#include "api/stand_ins.hpp"

namespace aggroscope::lua {
namespace {

using scenario::GameParameter;
using scenario::GameSignature;

/// The reference shows no default values. Flags usually have one, and out-parameters come back as results.
bool mustBeGiven(const GameParameter& parameter) {
  const std::string_view name = parameter.name;
  const auto hasPrefix = [&](std::string_view prefix) {
    return name.size() > prefix.size() && name.starts_with(prefix) &&
           name[prefix.size()] != lowerCase(name[prefix.size()]);
  };
  return parameter.isRequired && !hasPrefix("b") && !hasPrefix("Out");
}

const GameParameter* firstMissing(const GameSignature& signature, std::size_t count) {
  for (std::size_t index = count; index < signature.parameters.size(); ++index) {
    if (mustBeGiven(signature.parameters[index])) return &signature.parameters[index];
  }
  return nullptr;
}

/// A script may also pass a value for an out-parameter that is listed as a further result.
bool hasTooMany(const GameSignature& signature, std::size_t count) {
  return !signature.takesMore &&
         count >= signature.parameters.size() + std::max<std::size_t>(signature.results.size(), 1);
}

std::string listOf(const std::vector<GameParameter>& parameters) {
  std::string list;
  for (const GameParameter& parameter : parameters) list += concat(list.empty() ? "" : ", ", parameter.name);
  return list;
}

Value::Object readWords(std::string_view rest, bool& hasOtherWords) {
  Value::Object arguments;
  while (!(rest = trim(rest)).empty()) {
    const std::string_view key = rest.substr(0, rest.find_first_of("= "));
    rest.remove_prefix(key.size());
    if (!rest.starts_with('=')) {
      hasOtherWords = true;
      continue;
    }
    rest.remove_prefix(1);
    const char end = rest.starts_with('"') || rest.starts_with('\'') ? rest.front() : ' ';
    if (end != ' ') rest.remove_prefix(1);
    const std::string_view value = rest.substr(0, rest.find(end));
    rest.remove_prefix(std::min(value.size() + 1, rest.size()));
    arguments.push_back({std::string(key), value});
  }
  return arguments;
}

void checkCommandArguments(const scenario::GameCommand& command, const CommandLine& line,
                           std::vector<Complaint>& complaints) {
  std::vector<std::string_view> names;
  names.reserve(command.parameters.size());
  for (const GameParameter& parameter : command.parameters) names.emplace_back(parameter.name);
  const std::size_t before = complaints.size();
  for (const Value::Member& argument : line.arguments) {
    const auto isIt = [&](std::string_view name) { return equalsIgnoringCase(name, argument.key); };
    // What is not spelt like a key is a piece of a value, such as JSON with quotes inside its quotes.
    const auto isOfKey = [](char letter) {
      return letter == '_' || (lowerCase(letter) >= 'a' && lowerCase(letter) <= 'z');
    };
    if (std::any_of(names.begin(), names.end(), isIt) || argument.key.empty() ||
        !std::all_of(argument.key.begin(), argument.key.end(), isOfKey))
      continue;
    const std::string subject = concat(command.id, " has no argument ", quote(argument.key));
    std::string advice = didYouMean(argument.key, names);
    if (advice.empty())
      advice = concat(" It takes ", names.empty() ? "none" : listOf(command.parameters), ".");
    complaints.push_back({Warning::GameWouldRefuse, subject, concat(subject, ".", advice)});
  }
  if (line.hasOtherWords || complaints.size() > before) return;
  for (const GameParameter& parameter : command.parameters) {
    const auto isIt = [&](const Value::Member& given) {
      return equalsIgnoringCase(given.key, parameter.name);
    };
    if (!parameter.isRequired || std::any_of(line.arguments.begin(), line.arguments.end(), isIt)) continue;
    const std::string subject = concat(command.id, " needs its argument ", parameter.name);
    complaints.push_back({Warning::GameWouldRefuse, subject, subject + "."});
  }
}

}  // namespace

Complaint complainOfName(std::string_view kind, std::string_view name, const NameCheck& check) {
  const std::string subject = shorten(name, kLongestPartName);
  const std::string named = kind.empty() ? subject : concat(kind, ' ', quote(subject));
  return {Warning::NoSuchName, subject, concat("the game has no ", named, ".", check.suggestion())};
}

Complaint complainOfOurName(std::string_view name, std::string_view gameName) {
  return {Warning::GameWouldRefuse, concat("inzoi.", name),
          concat("the game has no inzoi.", name, ". Write inzoi.", gameName, ".")};
}

NameCheck checkPart(const GameApi& api, std::string_view owner, std::string_view member) {
  if (!member.empty()) {
    const NameCheck check = api.checkMember(owner, member);
    // Every entity here is a Zoi, whichever of its classes is named.
    const bool isOfZoi = owner == "FB2Entity" || owner == "FB2Actor";
    return isOfZoi && check.result != NameCheck::Result::Real ? api.checkMember("FB2Character", member)
                                                              : check;
  }
  if (owner.find('.') == std::string_view::npos || api.findType(owner) != nullptr)
    return api.checkType(owner);
  const NameCheck command = api.checkCommand(owner);
  const NameCheck event = api.checkEvent(owner);
  return command.result == NameCheck::Result::Real || event.result == NameCheck::Result::Missing ? command
                                                                                                 : event;
}

bool mayBeGameMember(std::string_view owner, std::string_view key) {
  return owner.starts_with("inzoi") || owner.starts_with('E') || looksLikeGameMember(key) ||
         key.starts_with("Override_");
}

std::optional<Complaint> checkArgumentCount(std::string_view function, const scenario::GameMember& member,
                                            ArgumentCount count) {
  const std::size_t least = count.given - std::min(count.lastNils, count.given);
  const auto fits = [&](const GameSignature& signature) {
    return !hasTooMany(signature, least) && (count.isOpen || firstMissing(signature, count.given) == nullptr);
  };
  if (member.signatures.empty() || std::any_of(member.signatures.begin(), member.signatures.end(), fits))
    return {};
  const GameSignature& signature = member.signatures.front();
  const std::string fault = hasTooMany(signature, least)
                                ? concat("is given ", counted(static_cast<std::int64_t>(least), "argument"))
                                : concat("is not given its ", firstMissing(signature, count.given)->name);
  const std::string subject = concat(function, ' ', fault);
  return Complaint{
      Warning::GameWouldRefuse, subject,
      concat(subject, ". In the game it takes ",
             signature.parameters.empty() ? "none" : concat('(', listOf(signature.parameters), ')'), ".")};
}

std::optional<Complaint> checkMethodCall(std::string_view function, const scenario::GameMember& member,
                                         ArgumentCount count, Receiver receiver) {
  ArgumentCount besideObject = count;
  besideObject.given -= std::min<std::size_t>(count.given, 1);
  std::optional<Complaint> withObject = checkArgumentCount(function, member, besideObject);
  if (receiver != Receiver::Absent && !withObject) return {};

  std::optional<Complaint> without = checkArgumentCount(function, member, count);
  const auto isMethod = [](const GameSignature& signature) { return signature.isMethod; };
  if (function.starts_with("Static") ||
      !std::all_of(member.signatures.begin(), member.signatures.end(), isMethod))
    return without && receiver == Receiver::Given ? withObject : without;
  const bool hasObject = receiver == Receiver::Given || (receiver == Receiver::Possible && without);
  return hasObject ? withObject : complainOfDot(function);
}

Complaint complainOfDot(std::string_view function) {
  const std::string subject = concat(function, " needs its object first");
  return {Warning::GameWouldRefuse, subject,
          concat("in the game, ", subject, ". Call it with a colon: x:", function, "(...).")};
}

Complaint complainOfTableOfArguments() {
  const std::string subject = "inzoi.cli.execute takes no table";
  return {Warning::GameWouldRefuse, subject,
          concat(subject, R"( of arguments, as it does in JavaScript. Write one line: "id key=value".)")};
}

CommandLine::CommandLine(std::string_view line) {
  line = trim(line);
  id = line.substr(0, line.find(' '));
  hasOtherWords = line.find(kUnknownText) != std::string_view::npos;
  arguments = readWords(line.substr(id.size()), hasOtherWords);
}

Value::Object parseArguments(std::string_view text) {
  bool hasOtherWords = false;
  return readWords(text, hasOtherWords);
}

bool isOfOtherSide(const scenario::GameCommand& command, Side side) {
  using Scope = scenario::GameCommand::Scope;
  return (side == Side::Simulation && command.scope == Scope::Client) ||
         (side == Side::Client && command.scope == Scope::Simulation);
}

std::vector<Complaint> checkCommand(const scenario::GameCommand& command, const CommandLine& line,
                                    std::optional<Side> side) {
  std::vector<Complaint> complaints;
  if (side && isOfOtherSide(command, *side)) {
    const bool isClient = *side == Side::Client;
    const std::string subject =
        concat(command.id, " is a command of the ", isClient ? "simulation" : "client");
    const std::string advice =
        command.id == "environment.get_time"
            ? "Write environment.get_state."
            : concat("Send a message to a script under ",
                     folderOf(isClient ? Side::Simulation : Side::Client), " that runs it.");
    complaints.push_back(
        {Warning::GameWouldRefuse, subject,
         concat(subject, ", and the game refuses it in code under ", folderOf(*side), ". ", advice)});
  } else if (command.isCheat) {
    const std::string subject = concat(command.id, " is a cheat");
    complaints.push_back(
        {Warning::GameWouldRefuse, subject,
         concat(subject, ". The game's documentation says that cheats do nothing for players, ",
                "though modders have seen some work.")});
  }
  checkCommandArguments(command, line, complaints);
  return complaints;
}

std::optional<Complaint> checkSideOfEvent(std::string_view id, Side side) {
  if (side != Side::Client || id.starts_with("character.overlap_")) return {};
  const std::string subject = concat(quote(id), " is an event of the simulation");
  return Complaint{
      Warning::GameWouldRefuse, subject,
      concat(subject, ", so code under lua/B1/ gets nil and never hears it. Listen under lua/B2/, ",
             "and send a message.")};
}

}  // namespace aggroscope::lua
