#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/references.hpp"
#include "static_findings.hpp"

namespace aggroscope::analysis {
namespace {

/// Follows every name in the rows and the calls that a description says is a row of some table.
class ReferenceChecker {
 public:
  explicit ReferenceChecker(const sim::World& world)
      : tables_(sim::tablesIn(world.tables().rows)), ids_(tables_.size()) {
    for (std::size_t table = 0; table < tables_.size(); ++table) {
      for (std::size_t i = 0; i < tables_[table].size(); ++i) ids_[table].put({tables_[table].idOf(i)});
    }
  }

  void checkTables() {
    for (const sim::AnyTable& table : tables_) {
      for (std::size_t i = 0; i < table.size(); ++i) {
        owner_ = concat("The ", table.name(), " row ", quote(table.idOf(i)));
        checkAllIn(table.rowType(), table.row(i));
      }
    }
  }

  void checkComponents(const sim::EntitySpec& spec, const scenario::Simulation& run) {
    for (const sim::StateKind* kind : sim::builtInState()) {
      if (kind->specType == nullptr || spec.components.empty()) continue;
      owner_ = concat("The ", kind->specKey.name, " of ", quote(spec.name));
      checkAllIn(*kind->specType, &spec.components);
      // Someone may yet be spawned, so only the whole run shows that a name is wrong.
      if (run.furthest().step < lastStep(run.scenario())) continue;
      sim::forEachReference(*kind->specType, &spec.components,
                            [&](std::string_view what, const std::string& name) {
                              if (what == "Entity") checkAnyoneMatches(name, run.furthest().entities);
                            });
    }
  }

  void checkCall(const scenario::Call& call) {
    // To expect something of a refused AddAggro is a test of the refusal.
    const sim::Call* known = call.name == "AddAggro" && call.expect ? nullptr : sim::findCall(call.name);
    for (std::size_t i = 0; known != nullptr && i < std::min(call.args.size(), known->parameters.size());
         ++i) {
      const auto* name = call.args[i].as<std::string>();
      if (name == nullptr || known->parameters[i].rules.names != "Aggro") continue;
      owner_ = concat("A call of ", call.name);
      step_ = call.step;
      checkName("Aggro", trim(*name));
    }
  }

  std::vector<Finding> findings;

 private:
  struct Id {
    std::string_view id;
  };

  void checkAllIn(const sim::Type& type, const void* object) {
    sim::forEachReference(type, object,
                          [&](std::string_view kind, const std::string& name) { checkName(kind, name); });
  }

  void checkName(std::string_view table, std::string_view id) {
    if (isNone(id) || findings.size() >= kMaxStaticFindings ||
        (table == "Interaction" && isStarterInteraction(id)))
      return;
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      if (tables_[i].name() == table) checkIn(table, ids_[i], id);
    }
  }

  void checkAnyoneMatches(std::string_view pattern, const sim::Entities& entities) {
    if (findings.size() >= kMaxStaticFindings || entities.roster().find(pattern) != EntityId::Invalid) return;
    for (sim::EntityIndex index = 0; index < entities.size(); ++index) {
      if (matchesWildcard(pattern, entities.roster().nameOf(sim::idAt(index)))) return;
    }
    findings.push_back({kDanglingId,
                        step_,
                        concat(owner_, " matches nobody. ", entities.roster().complainOf(pattern)),
                        "Correct the name. The members of a crowd take a *, as in Thief*.",
                        {}});
  }

  void checkIn(std::string_view table, const Table<Id>& rows, std::string_view id) {
    if (rows.find(id) != nullptr) return;
    std::string text = concat(owner_, " names ", quote(id), ", but the ", table, " table has no such row.");
    const auto saysTheSame = [&](const Finding& finding) { return finding.text.starts_with(text); };
    if (std::any_of(findings.begin(), findings.end(), saysTheSame)) return;
    findings.push_back({kDanglingId, step_, text + rows.suggest(id), std::string(kDanglingIdCure), {}});
  }

  static bool isStarterInteraction(std::string_view id) {
    static const std::vector<aggro::Reason> starters = aggro::starterReasons();
    return std::any_of(starters.begin(), starters.end(), [&](const aggro::Reason& row) {
      return equalsIgnoringCase(row.onArrivedInteractionId, id);
    });
  }

  std::vector<sim::AnyTable> tables_;
  std::vector<Table<Id>> ids_;  // Of each of those.
  std::string owner_;           // What is being checked, as a sentence would begin.
  std::int32_t step_ = 0;
};

}  // namespace

std::vector<Finding> findDanglingIds(const scenario::Simulation& run) {
  ReferenceChecker checker(run.world());
  checker.checkTables();
  for (const sim::EntitySpec& spec : run.scenario().setup.entities) checker.checkComponents(spec, run);
  for (std::size_t i = 0; i < run.results().size(); ++i) checker.checkCall(run.scenario().calls[i]);
  return std::move(checker.findings);
}

}  // namespace aggroscope::analysis
