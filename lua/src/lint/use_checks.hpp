#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lint/uses.hpp"
#include "mods/sources.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {

using NameSet = std::set<std::string, std::less<>>;

/// What the mods make themselves, or only ask about. Neither kind need be a name of the game.
struct OwnNames {
  void learn(const Use& use);

  NameSet globals;
  NameSet keys;    ///< Assigned in any table.
  NameSet probed;  ///< As `Type.member`.
  bool makesGlobalsByKey = false;
};

/// For a use that the ModKit's own check blocks.
[[nodiscard]] std::optional<Complaint> checkBlocked(const Use& use);

/// Checks the uses in one file.
class UseChecker {
 public:
  UseChecker(const Sources& sources, const Source& source, const OwnNames& own, NameSet& unchecked)
      : sources_(sources), api_(sources.api()), source_(source), own_(own), unchecked_(unchecked) {}

  [[nodiscard]] std::vector<Complaint> check(const Use& use);

 private:
  void checkGlobal(std::string_view name);
  void checkRead(const Use& use);
  void checkMember(std::string_view owner, std::string_view key);
  void checkCall(const Use& use);
  void checkNamespaceCall(const Use& use, const scenario::GameMember& member);
  void checkCommandLine(const Use& use);
  void checkModule(std::string_view name);
  /// Returns whether the name is real.
  bool checkName(std::string_view kind, std::string_view name, const scenario::NameCheck& check);
  void add(std::optional<Complaint> complaint);

  const Sources& sources_;
  const scenario::GameApi& api_;
  const Source& source_;
  const OwnNames& own_;
  NameSet& unchecked_;
  std::vector<Complaint> found_;
};

}  // namespace aggroscope::lua
