#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/script_commands.hpp"
#include "static_findings.hpp"

namespace aggroscope::analysis {
namespace {

/// Follows every name in the rows and the calls that a description says is a row of some table.
class ReferenceChecker {
 public:
  explicit ReferenceChecker(const sim::World& world) : world_(world) {}

  template <class Row>
  void checkTable(std::string_view table, const Table<Row>& rows) {
    for (const Row& row : rows.rows()) {
      owner_ = concat("The ", table, " row ", quote(row.id));
      checkFields(sim::typeOf<Row>(), &row);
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
  void checkFields(const sim::Type& type, const void* object, const sim::Rules& rules = {}) {
    if (type.kind == sim::Kind::Text) return checkName(rules.names, *static_cast<const std::string*>(object));
    if (&type == &sim::typeOf<sim::ScriptExecute>())
      checkCommand(*static_cast<const sim::ScriptExecute*>(object));
    if (&type == &sim::typeOf<sim::ScriptCondition>())
      checkCommand(*static_cast<const sim::ScriptCondition*>(object));
    for (const sim::Field& field : type.fields) checkFields(*field.type, field.in(object), field.rules);
    for (std::size_t i = 0; type.size != nullptr && i < type.size(object); ++i)
      checkFields(*type.element, type.at(const_cast<void*>(object), i), rules);
  }

  template <class Step>
  void checkCommand(const Step& step) {
    checkName(sim::tableNamedByS1(step), step.s1);
  }

  void checkName(std::string_view table, std::string_view id) {
    if (isNone(id) || findings.size() >= kMaxStaticFindings) return;
    const sim::DataTables& catalog = world_.tables();
    if (table == "Aggro") checkIn(table, world_.aggro().reasons(), id);
    if (table == "Script") checkIn(table, catalog.scripts, id);
    if (table == "Howling") checkIn(table, catalog.howlings, id);
    if (table == "HowlingEffect") checkIn(table, catalog.howlingEffects, id);
    if (table == "Condition") checkIn(table, catalog.conditions, id);
    if (table == "AutoPickup") checkIn(table, catalog.autoPickups, id);
    if (table == "Interaction" && !isStarterInteraction(id)) checkIn(table, catalog.interactions, id);
  }

  template <class Row>
  void checkIn(std::string_view table, const Table<Row>& rows, std::string_view id) {
    if (rows.find(id) != nullptr) return;
    std::string text = concat(owner_, " names ", quote(id), ", but the ", table, " table has no such row.");
    const auto saysTheSame = [&](const Finding& finding) { return finding.text.starts_with(text); };
    if (std::any_of(findings.begin(), findings.end(), saysTheSame)) return;
    findings.push_back({kDanglingId, step_, text + rows.suggest(id), kDanglingIdCure, {}});
  }

  static bool isStarterInteraction(std::string_view id) {
    static const std::vector<aggro::Reason> starters = aggro::starterReasons();
    return std::any_of(starters.begin(), starters.end(), [&](const aggro::Reason& row) {
      return equalsIgnoringCase(row.onArrivedInteractionId, id);
    });
  }

  const sim::World& world_;
  std::string owner_;  // What is being checked, as a sentence would begin.
  std::int32_t step_ = 0;
};

}  // namespace

std::vector<Finding> findDanglingIds(const scenario::Simulation& run) {
  const sim::DataTables& catalog = run.world().tables();
  ReferenceChecker checker(run.world());
  checker.checkTable("Aggro", run.world().aggro().reasons());
  checker.checkTable("Script", catalog.scripts);
  checker.checkTable("Howling", catalog.howlings);
  checker.checkTable("HowlingEffect", catalog.howlingEffects);
  checker.checkTable("Condition", catalog.conditions);
  for (std::size_t i = 0; i < run.results().size(); ++i) checker.checkCall(run.scenario().calls[i]);
  return std::move(checker.findings);
}

}  // namespace aggroscope::analysis
