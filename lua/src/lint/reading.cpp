#include "lint/reading.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "aggroscope/base/detail/text.hpp"
#include "api/game_names.hpp"
#include "api/rules.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "lint/use_checks.hpp"
#include "mods/modules.hpp"
#include "mods/overrides.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::size_t kMaxLintWarnings = 1000;

/// The class whose objects the game hands to a file's callbacks and overrides.
struct FileOwner {
  std::string type;  ///< Empty if that is not known.
  bool isBound = false;
};

std::string typeOfBinding(const scenario::Binding& binding) {
  if (binding.type == "Zoi") return "FB2Character";
  if (binding.type == "Manager") return concat("FB2", binding.key, "Manager");
  return binding.type == "Component" ? scenario::componentClass(binding.key) : "";
}

FileOwner ownerOf(const Source& source) {
  if (source.side != Side::Simulation) return {};
  FileOwner owner;
  for (const scenario::Binding& binding : source.mod->bindings) {
    if (!source.isSpelt(binding.script)) continue;
    const std::string type = typeOfBinding(binding);
    owner = {!owner.isBound || owner.type == type ? type : "", true};
  }
  if (!owner.isBound && isChunkName(source.module)) owner.type = classOfModule(source.module);
  return owner;
}

/// The types of parameters: by what the game hands a callback or an override, or by the `---@param` above.
class ParameterFinder {
 public:
  ParameterFinder(const Source& source, const FileOwner& owner, const GameApi& api)
      : owner_(owner), api_(api) {
    for (std::string_view rest = source.text; !rest.empty();) {
      lines_.push_back(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(lines_.back().size() + 1, rest.size()));
    }
  }

  std::string_view operator()(const ParameterQuery& parameter) const {
    const std::string_view name = parameter.function;
    const bool isCallback = std::count(kCallbackNames.begin(), kCallbackNames.end(), name) != 0;
    const bool isOverride = name.starts_with(kOverridePrefix);
    if (owner_.isBound && parameter.index == 1 && (isCallback || isOverride) && !owner_.type.empty())
      return owner_.type;
    if (!owner_.isBound && isOverride && parameter.index == 0) {
      const scenario::GameMember* function =
          api_.findMember(owner_.type, name.substr(kOverridePrefix.size()));
      if (function != nullptr && !function->signatures.empty() && function->signatures.front().isMethod)
        return owner_.type;
    }
    return annotated(parameter);
  }

 private:
  [[nodiscard]] std::string_view annotated(const ParameterQuery& parameter) const {
    const std::string opening = concat("---@param ", parameter.name, ' ');
    for (auto above = std::min(static_cast<std::size_t>(parameter.line), lines_.size()); above > 1; --above) {
      const std::string_view line = trim(lines_[above - 2]);
      if (!line.starts_with("--")) break;
      if (!line.starts_with(opening)) continue;
      const std::string_view rest = trim(line.substr(opening.size()));
      const std::string_view type = rest.substr(0, rest.find(' '));
      return trim(rest.substr(type.size())).starts_with('|') ? "" : type;
    }
    return {};
  }

  const FileOwner& owner_;
  const GameApi& api_;
  std::vector<std::string_view> lines_;
};

/// Remembers which mod was first to take each global or override point.
class Claims {
 public:
  /// Gives the place of another mod's claim, but only once for each mod.
  const Place* claim(std::string name, const Source& source, int line) {
    Entry& entry =
        entries_.try_emplace(std::move(name), Entry{{source.file, line}, {source.mod}}).first->second;
    return entry.mods.insert(source.mod).second ? &entry.first : nullptr;
  }

  std::optional<std::string> claimGlobal(const Use& use, const Source& source) {
    if (use.kind != Use::Kind::Write || !use.value.isGlobal("_G")) return {};
    const Place* first = claim(concat(folderOf(source.side), use.key), source, use.line);
    if (first == nullptr) return {};
    return concat("this assigns the global ", use.key, ", which another mod assigns at ", first->text(), ".");
  }

 private:
  struct Entry {
    Place first;
    std::set<const scenario::Mod*> mods;
  };
  std::map<std::string, Entry> entries_;
};

class ModReader {
 public:
  explicit ModReader(const Sources& sources) : sources_(sources) {}

  ModReading read() && {
    forEachUse([&](const Source& source, const FileOwner&, const Use& use) { ownOn(source).learn(use); });
    forEachUse([&](const Source& source, const FileOwner& owner, const Use& use) {
      for (const Complaint& complaint : UseChecker(sources_, source, ownOn(source), unchecked_).check(use))
        add(reading_.lint.warnings, warningAt({source.file, use.line}, complaint));
      checkOverride(source, owner, use);
      if (const std::optional<std::string> clash = claims_.claimGlobal(use, source)) {
        sim::Warning warning = warningAt({source.file, use.line}, {{}, std::string(use.key), *clash});
        warning.code = "global-clash";
        add(reading_.conflicts, std::move(warning));
      }
    });
    reading_.lint.uncheckedNames.assign(unchecked_.begin(), unchecked_.end());
    return std::move(reading_);
  }

 private:
  OwnNames& ownOn(const Source& source) { return own_.at(source.side == Side::Client ? 1 : 0); }

  void add(std::vector<sim::Warning>& warnings, sim::Warning warning) {
    if (warnings.size() < kMaxLintWarnings && said_.insert(warning.text).second)
      warnings.push_back(std::move(warning));
  }

  template <class Visit>
  void forEachUse(Visit visit) {
    for (const Source& source : sources_.all()) {
      if (source.isTest()) continue;
      const FileOwner owner = ownerOf(source);
      const auto failure = machine_.enter([&](lua_State* state) {
        pushChunk(state, source.file, source.text);
        findUses(state, sources_.api(), ParameterFinder(source, owner, sources_.api()),
                 [&](const Use& use) { visit(source, owner, use); });
      });
      if (!failure) continue;
      std::string_view message = failure->message;
      const Place place = takePlace(message).value_or(Place{source.file});
      const std::string text = concat("the file does not compile: ", message,
                                      hintFor(message, sources_.lineOf(place.file, place.line)));
      add(reading_.lint.warnings, warningAt(place, {Warning::LuaError, source.file, text}));
    }
  }

  void checkOverride(const Source& source, const FileOwner& owner, const Use& use) {
    if (use.kind != Use::Kind::Write || !use.key.starts_with(kOverridePrefix)) return;
    if (use.arguments.front().kind == StaticValue::Kind::Nothing) return;
    const bool isOnClass = use.value.kind == StaticValue::Kind::Object;
    if (!isOnClass && (owner.type.empty() || use.value.kind != StaticValue::Kind::Table)) return;
    const std::string name = concat(isOnClass ? use.value.name : owner.type, '.', use.key);
    const Place place{source.file, use.line};
    if (const NameCheck check = sources_.api().checkMember(owner.type, use.key);
        !isOnClass && check.isWrong())
      add(reading_.lint.warnings, warningAt(place, complainOfName({}, name, check)));

    // Each Zoi and component may have scripts of several mods, and what the game does then is not known.
    if (!isOnClass && owner.isBound && !owner.type.ends_with("Manager")) return;
    if (const Place* first = claims_.claim(name, source, use.line)) {
      add(reading_.conflicts,
          warningAt(place, {Warning::OverrideShadowed, name,
                            concat("another mod overrides ", name, " too, at ", first->text(),
                                   ". Only the one that loads last runs, unless it calls the other.")}));
    }
  }

  const Sources& sources_;
  Machine machine_{nullptr};
  std::array<OwnNames, 2> own_;
  NameSet unchecked_;
  NameSet said_;
  Claims claims_;
  ModReading reading_;
};

}  // namespace

ModReading readMods(const Sources& sources) {
  return sources.all().empty() ? ModReading() : ModReader(sources).read();
}

void dropRepeats(std::vector<sim::Warning>& warnings, std::span<const sim::Warning> given) {
  std::erase_if(warnings, [&](const sim::Warning& warning) {
    return std::any_of(given.begin(), given.end(), [&](const sim::Warning& other) {
      if (other.file != warning.file) return false;
      // A wrapper of the game's function is warned of at its own line when it runs, and here at its caller's.
      if (other.code == warning.code && other.subject == warning.subject) return true;
      return other.line == warning.line &&
             (other.code == warning.code ? warning.code == "lua-error" : other.code.starts_with("override-"));
    });
  });
}

void checkGlobals(Context& context) {
  Claims claims;
  for (const Source& source : context.sources.all()) {
    if (source.isTest()) continue;
    // A file that does not compile gets its error when it is loaded.
    std::ignore = context.machine.enter([&](lua_State* state) {
      pushChunk(state, source.file, source.text);
      findUses(state, context.sources.api(), nullptr, [&](const Use& use) {
        if (const std::optional<Complaint> blocked = checkBlocked(use))
          warn(context, {source.file, use.line}, *blocked);
        if (const std::optional<std::string> clash = claims.claimGlobal(use, source))
          noteFinding(context, "global-clash", {source.file, use.line}, *clash);
      });
    });
  }
}

}  // namespace aggroscope::lua
