#include "lint/use_checks.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "api/game_names.hpp"
#include "api/rules.hpp"
#include "api/stand_ins.hpp"
#include "mods/overrides.hpp"

namespace aggroscope::lua {
namespace {

using Is = StaticValue::Kind;

constexpr auto kKnownGlobals = std::to_array<std::string_view>(
    {"_G",      "_VERSION", "assert",       "collectgarbage", "coroutine", "debug",    "dofile",
     "error",   "File",     "getmetatable", "INZOI",          "inzoi",     "io",       "ipairs",
     "load",    "loadfile", "loadstring",   "math",           "next",      "os",       "package",
     "pairs",   "pcall",    "print",        "rawequal",       "rawget",    "rawlen",   "rawset",
     "require", "select",   "setmetatable", "string",         "table",     "tonumber", "tostring",
     "type",    "UE",       "utf8",         "warn",           "xpcall"});

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// How to name this use in a message, if the ModKit blocks it. Otherwise it is empty.
std::string blockedUse(const Use& use) {
  if (use.value.kind != Is::Global || !use.value.member.empty() || use.value.isAlias) return {};
  const std::string_view global = use.value.name;
  if (global == "_G")
    return std::string(
        use.kind == Use::Kind::Read && isAmong(use.key, {"dofile", "loadfile", "loadstring"}) ? use.key : "");
  if (use.kind == Use::Kind::Call && global == "require" && !use.arguments.empty() &&
      isAmong(use.arguments.front().name, {"http", "socket", "socket.http", "ssl", "ssl.https"}))
    return concat("require(", quote(use.arguments.front().name), ")");
  if (!isAmong(global, {"io", "debug", "File", "os"})) return {};
  if (use.kind == Use::Kind::Index) return concat(global, "[...]");
  const bool isAllowed =
      global == "os" && !use.hasColon && isAmong(use.key, {"time", "clock", "date", "difftime"});
  return use.kind == Use::Kind::Read && !isAllowed ? concat(global, use.hasColon ? ':' : '.', use.key) : "";
}

bool isLiteral(const StaticValue& value) {
  return value.kind == Is::Text || value.kind == Is::Number ||
         (value.kind == Is::Member && value.name.starts_with('E'));
}

ArgumentCount countOf(const Use& use) {
  // An open call's last argument may come to nothing.
  ArgumentCount count{use.arguments.size() - (use.isOpen && !use.arguments.empty() ? 1 : 0), 0, use.isOpen};
  while (count.lastNils < count.given && use.arguments[count.given - count.lastNils - 1].kind == Is::Nothing)
    ++count.lastNils;
  return count;
}

Receiver receiverOf(const Use& use) {
  if (use.hasColon) return Receiver::Given;
  return !use.arguments.empty() && !isLiteral(use.arguments.front()) ? Receiver::Possible : Receiver::Absent;
}

}  // namespace

void OwnNames::learn(const Use& use) {
  const bool isOfGlobals = use.value.isGlobal("_G");
  if (use.kind == Use::Kind::Write) (isOfGlobals ? globals : keys).emplace(use.key);
  if (use.kind == Use::Kind::Test && use.value.kind == Is::Member)
    probed.insert(concat(use.value.name, '.', use.value.member));
  if (use.kind == Use::Kind::Test && use.value.kind == Is::Object && !use.value.isAlias)
    probed.emplace(use.value.name);
  if (use.kind == Use::Kind::Index && isOfGlobals && !use.arguments.empty()) makesGlobalsByKey = true;
  if (use.kind == Use::Kind::Call && use.arguments.size() > 1 && use.arguments[0].isGlobal("_G")) {
    if (use.value.isGlobal("rawset") && use.arguments[1].isWholeText()) {
      globals.emplace(use.arguments[1].name);
    } else if (!use.value.isGlobal("rawget")) {
      makesGlobalsByKey = true;
    }
  }
}

std::optional<Complaint> checkBlocked(const Use& use) {
  const std::string blocked = blockedUse(use);
  if (blocked.empty()) return {};
  return Complaint{
      Warning::GameWouldRefuse, concat("a mod that uses ", blocked),
      concat("the ModKit rejects a mod that uses ", blocked, ", even on a line that never runs.")};
}

std::vector<Complaint> UseChecker::check(const Use& use) {
  add(checkBlocked(use));
  if (use.kind == Use::Kind::Read) checkRead(use);
  if (use.kind == Use::Kind::Call) checkCall(use);
  if (use.kind == Use::Kind::Write && use.value.kind == Is::Object && use.key.starts_with(kOverridePrefix))
    checkMember(use.value.name, use.key);
  return std::exchange(found_, {});
}

void UseChecker::add(std::optional<Complaint> complaint) {
  if (complaint) found_.push_back(std::move(*complaint));
}

bool UseChecker::checkName(std::string_view kind, std::string_view name, const NameCheck& check) {
  if (check.result == NameCheck::Result::Unchecked) unchecked_.insert(shorten(name, kLongestPartName));
  const bool isOnlyAskedFor = check.result == NameCheck::Result::Missing && own_.probed.contains(name);
  if (check.isWrong() && !isOnlyAskedFor) add(complainOfName(kind, name, check));
  return check.result == NameCheck::Result::Real;
}

void UseChecker::checkGlobal(std::string_view name) {
  if (own_.globals.contains(name) || std::count(kKnownGlobals.begin(), kKnownGlobals.end(), name) != 0)
    return;
  if (scenario::looksLikeGameType(name))
    return static_cast<void>(checkName("class", name, api_.checkType(name)));
  if (own_.makesGlobalsByKey || api_.findMember("_G", name) != nullptr) return;
  std::vector<std::string_view> names(kKnownGlobals.begin(), kKnownGlobals.end());
  names.insert(names.end(), own_.globals.begin(), own_.globals.end());
  const std::string subject = concat("the undefined global ", shorten(name, kLongestPartName));
  add(Complaint{Warning::GameWouldRefuse, subject,
                concat("the ModKit rejects a mod that reads ", subject, ".",
                       name == "sandbox" ? " Only test code has it." : didYouMean(name, names))});
}

void UseChecker::checkRead(const Use& use) {
  if (use.value.isGlobal("_G")) {
    if (!use.value.isAlias) checkGlobal(use.key);
  } else if (use.value.kind == Is::Object && use.value.name == "inzoi" && looksLikeGameMember(use.key)) {
    if (const std::string_view gameName = gameNameOf(use.key); gameName != use.key)
      return add(complainOfOurName(use.key, gameName));
    checkName("class", use.key, api_.checkType(use.key));
  } else if (use.value.kind == Is::Object) {
    if (!own_.keys.contains(use.key)) checkMember(use.value.name, use.key);
  } else if (use.hasColon && use.value.kind != Is::Array && looksLikeGameMember(use.key) &&
             !own_.keys.contains(use.key)) {
    const NameCheck check = api_.checkMemberOfAny(use.key);
    // The client's objects have the members of their Blueprints too.
    const bool isOpen = check.isWrong() && source_.side == Side::Client;
    checkName("member", use.key, isOpen ? NameCheck() : check);
  }
}

void UseChecker::checkMember(std::string_view owner, std::string_view key) {
  if (api_.checkType(owner).isWrong()) return;
  const NameCheck check = api_.checkMember(owner, key);
  if (check.result == NameCheck::Result::Misspelt || mayBeGameMember(owner, key))
    checkName({}, concat(owner, '.', key), check);
}

void UseChecker::checkCall(const Use& use) {
  if (use.value.isGlobal("require") && !use.arguments.empty() && use.arguments.front().isWholeText())
    checkModule(use.arguments.front().name);
  if (use.value.kind != Is::Member || own_.keys.contains(use.value.member)) return;
  const scenario::GameMember* member = api_.findMember(use.value.name, use.value.member);
  if (member == nullptr || member->signatures.empty()) return;
  if (use.value.name.starts_with("inzoi")) return checkNamespaceCall(use, *member);
  add(checkMethodCall(use.value.member, *member, countOf(use), receiverOf(use)));
}

void UseChecker::checkNamespaceCall(const Use& use, const scenario::GameMember& member) {
  const std::string name = concat(use.value.name, '.', use.value.member);
  if (use.hasColon) {
    const std::string subject = concat(name, " is called with a colon");
    return add(Complaint{Warning::GameWouldRefuse, subject, concat(subject, ". Write ", name, "(...).")});
  }
  const StaticValue first = use.arguments.empty() ? StaticValue() : use.arguments[0];
  const Is second = use.arguments.size() > 1 ? use.arguments[1].kind : Is::Unknown;
  if (name == "inzoi.cli.execute" && second == Is::Table) return add(complainOfTableOfArguments());
  add(checkArgumentCount(name, member, countOf(use)));
  if (name == "inzoi.event.off" && second == Is::Function) {
    const std::string subject = "inzoi.event.off is given a function";
    add(Complaint{Warning::GameWouldRefuse, subject,
                  subject + ". It needs the handle that inzoi.event.on gave."});
  }

  if (name == "inzoi.cli.execute" && first.kind == Is::Text) checkCommandLine(use);
  if (!first.isWholeText()) return;
  if (use.value.name == "inzoi") checkName("class", first.name, api_.checkType(first.name));
  if (use.value.name == "inzoi.event" && checkName("event", first.name, api_.checkEvent(first.name)) &&
      use.value.member == "on")
    add(checkSideOfEvent(first.name, source_.side));
}

void UseChecker::checkCommandLine(const Use& use) {
  const CommandLine line(use.arguments.front().name);
  if (line.id.empty() || line.id.find(kUnknownText) != std::string_view::npos) return;
  if (!checkName("command", line.id, api_.checkCommand(line.id))) return;
  // The simulation may run the client's commands as it closes (G23), so a function that `on_end` might call
  // is left to the run.
  const bool mayBeClosing =
      source_.side == Side::Simulation && use.isInFunction &&
      (use.inside == "on_end" || (!use.inside.starts_with("on_") && own_.keys.contains("on_end")));
  const std::optional<Side> side = mayBeClosing ? std::nullopt : std::optional(source_.side);
  for (Complaint& complaint : checkCommand(*api_.findCommand(line.id), line, side)) add(std::move(complaint));
}

/// A mod may require a module that is made later, so only a slip for one of its own is certain.
void UseChecker::checkModule(std::string_view name) {
  if (sources_.findModule(name, source_.mod, source_.side) != nullptr) return;
  if (const std::string type = classOfModule(name); scenario::looksLikeGameType(type)) {
    checkName("class", type, api_.checkType(type));
    return;
  }
  for (const Source& other : sources_.all()) {
    if (other.side != source_.side || !scenario::isNearMiss(name, other.module)) continue;
    return add(
        Complaint{Warning::LuaError, std::string(name),
                  concat("there is no module ", quote(name), ". Did you mean ", quote(other.module), "?")});
  }
}

}  // namespace aggroscope::lua
