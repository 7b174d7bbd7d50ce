#include "side.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/detail/navigation.hpp"

namespace aggroscope::analysis {
namespace {

using sim::EventType;
using sim::Why;
using Outcome = scenario::CallResult::Outcome;

/// A row of the table of outcomes that counts events, or adds up their values.
struct Counter {
  std::string_view name;
  EventType type;
  Why why = Why::None;  ///< None matches every `why`.
  bool addsValues = false;
};

constexpr std::array<Counter, 10> kCounters{{
    {"Aggro added", EventType::AggroAdded, Why::None, true},
    {"Aggro decayed or taken", EventType::AggroReduced, Why::None, true},
    {"AddAggro refused", EventType::AggroRefused},
    {"Chases started", EventType::ChaseStarted},
    {"Chases switched", EventType::ChaseEnded, Why::Switched},
    {"Chases lost", EventType::ChaseEnded, Why::Lost},
    {"Messages withheld", EventType::MessageWithheld},
    {"Level changes", EventType::LevelChanged},
    {"Warnings", EventType::Warning},
    {"Arrivals", EventType::ArrivalFired},
}};

bool isOfCall(const RunFailure& failure) {
  return failure.kind == RunFailure::Kind::Expect || failure.kind == RunFailure::Kind::Refusal;
}

}  // namespace

Side::Side(scenario::Scenario scenario, const CompareOptions& options)
    : run_(std::move(scenario), findings_.watching({.scripts = options.scripts, .extend = options.extend})),
      counts_(kCounters.size()),
      arrivalsByReason_(world().aggro().reasons().size()) {
  count();
}

void Side::step() {
  firstEvent_ = world().log().endId();
  firstResult_ = run_.results().size();
  run_.step();
  count();
}

void Side::count() {
  const sim::EventLog& log = world().log();
  firstEvent_ = std::max(firstEvent_, log.firstId());
  for (sim::EventId id = firstEvent_; id < log.endId(); ++id) {
    const sim::Event& event = log[id];
    if (event.type == EventType::ArrivalFired) ++arrivalsByReason_[static_cast<std::size_t>(event.reason)];
    if (event.type == EventType::PathFailed) ++pathsFailed_;
    for (std::size_t i = 0; i < kCounters.size(); ++i) {
      const Counter& counter = kCounters[i];
      if (counter.type == event.type && (counter.why == Why::None || counter.why == event.why))
        counts_[i] += counter.addsValues ? event.value : 1;
    }
  }
}

std::vector<std::string> Side::happenings() const {
  std::vector<std::string> sentences;
  const sim::EventLog& log = world().log();
  for (sim::EventId id = firstEvent_; id < log.endId(); ++id) {
    const EventType type = log[id].type;
    if (type == EventType::OverrideCalled || type == EventType::Log || type == EventType::Warning) continue;
    sentences.push_back(scenario::narrate(world(), world().state(), id));
  }
  for (std::size_t i = firstResult_; i < run_.results().size(); ++i) {
    const Outcome outcome = outcomeOf(run_.scenario().calls[i], run_.results()[i], world());
    const std::string& name = run_.scenario().calls[i].name;
    if (outcome == Outcome::Failed) sentences.push_back("The expect of " + name + " fails.");
    if (outcome == Outcome::Error) sentences.push_back("A call of " + name + " is refused.");
  }
  return sentences;
}

void Side::tally(std::vector<Tally>& table, std::int64_t Tally::*column) const {
  std::size_t next = 0;
  const auto put = [&](std::string_view name, std::int64_t figure) {
    auto row =
        std::find_if(table.begin(), table.end(), [&](const Tally& known) { return known.name == name; });
    if (row == table.end())
      row = table.insert(table.begin() + static_cast<std::ptrdiff_t>(next), {std::string(name)});
    (*row).*column = figure;
    next = static_cast<std::size_t>(row - table.begin()) + 1;
  };
  for (std::size_t i = 0; i < kCounters.size(); ++i) put(kCounters[i].name, counts_[i]);
  for (std::uint32_t i = 0; i < arrivalsByReason_.size(); ++i) {
    if (arrivalsByReason_[i] > 0)
      put("Arrivals for " + world().aggro().reasons()[i].id, arrivalsByReason_[i]);
  }

  std::int64_t aggroLeft = 0;
  std::int64_t blocked = 0;
  for (const aggro::Node& node : world().aggro().state().graph.nodes()) {
    for (const aggro::Entry& entry : node.entries) aggroLeft += entry.total();
    blocked += node.autonomyBlocked ? 1 : 0;
  }
  if (world().navigation().plan() != nullptr) put("Paths failed", pathsFailed_);
  put("Aggro left at the end", aggroLeft);
  put("Without autonomy at the end", blocked);
  put("Entities at the end", std::ssize(world().entities().living()));
  const std::vector<RunFailure> failures = judge(run_).failures;
  put("Expectations failed", std::count_if(failures.begin(), failures.end(), isOfCall));
  for (const Finding& finding : findings_.of(run_)) {
    if (finding.count > 0) put(concat("Entities with ", finding.code), finding.count);
  }
}

}  // namespace aggroscope::analysis
