#include "triggers.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

// Triggers that set each other off stop where arrivals do (A19).
constexpr int kMaxChain = 16;
constexpr std::size_t kMaxRuns = 100'000;

void warnOfRunaway(sim::World& world, std::string_view what) {
  world.warn({"runaway-arrivals",
              concat(what, ", so the rest were dropped. Narrow a filter, or take out a repeat.")});
}

void fillInEntities(Value& value, const Value& source, const Value& target) {
  if (const auto* text = value.as<std::string>()) {
    if (const bool isSource = equalsIgnoringCase(trim(*text), "$source");
        isSource || equalsIgnoringCase(trim(*text), "$target"))
      value = isSource ? source : target;
  } else if (auto* list = value.as<Value::List>()) {
    for (Value& item : *list) fillInEntities(item, source, target);
  } else if (auto* members = value.as<Value::Object>()) {
    for (Value::Member& member : *members) fillInEntities(member.value, source, target);
  }
}

/// A name serves for an entity and for a text alike. Only one that another entity has taken over will not do.
Value argumentFor(EntityId entity, const sim::Roster& roster) {
  const std::string_view name = roster.nameOf(entity);
  return roster.find(name) == entity && !name.empty() ? Value(name) : Value(entity);
}

}  // namespace

Triggers::Triggers(std::span<const Call> calls) {
  std::map<std::uint64_t, std::uint64_t> alike;
  for (const Call& call : calls) {
    if (!call.isTrigger()) continue;
    const std::uint64_t hash = hashIgnoringCase(concat(toJson(call.when), call.name));
    all_.push_back({call, sim::EventFilter(call.when), formatHex(hash + alike[hash]++)});
    const std::size_t index = all_.size() - 1;
    byKey_.emplace(all_.back().key, index);
    if (const std::string& name = all_.back().filter.requiredName(); name.empty()) {
      forAnyone_.push_back(index);
    } else {
      byName_.emplace(hashIgnoringCase(name), index);
    }
  }
}

void Triggers::beginStep(sim::World& world, std::size_t callsBefore) {
  if (all_.empty()) return;
  nextEvent_ = world.log().firstAtStep(world.currentStep());
  std::vector<Waiting>& waiting = world.resource<sim::TriggerState>().waiting;
  for (Waiting& one : waiting) --one.stepsLeft;
  const auto isDue = [](const Waiting& one) { return one.stepsLeft <= 0; };
  std::vector<Waiting> due;
  std::copy_if(waiting.begin(), waiting.end(), std::back_inserter(due), isDue);
  std::erase_if(waiting, isDue);
  for (const Waiting& one : due) run(world, one, callsBefore);
  catchUp(world, callsBefore);
}

void Triggers::catchUp(sim::World& world, std::size_t callsBefore) {
  std::size_t runs = 0;
  for (int depth = 0; !all_.empty() && nextEvent_ < world.log().endId(); ++depth) {
    const std::vector<Waiting> due = readLog(world);
    runs += due.size();
    if (!due.empty() && (depth == kMaxChain || runs > kMaxRuns)) {
      warnOfRunaway(world, depth == kMaxChain
                               ? concat("Triggers set each other off more than ", kMaxChain, " deep")
                               : concat("Triggers ran more than ", kMaxRuns, " times at once"));
      nextEvent_ = world.log().endId();
      return;
    }
    for (const Waiting& one : due) run(world, one, callsBefore);
  }
}

/// The triggers that the event may set off, in the scenario's order.
void Triggers::findCandidates(const sim::Event& event, const sim::Roster& roster,
                              std::vector<std::size_t>& found) const {
  found = forAnyone_;
  if (byName_.empty()) return;
  for (const EntityId entity : {event.source, event.target}) {
    const auto [first, end] = byName_.equal_range(hashIgnoringCase(trim(roster.nameOf(entity))));
    for (auto named = first; named != end; ++named) found.push_back(named->second);
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

/// Gives the runs that are due at once, and puts the others in the world to wait.
std::vector<Triggers::Waiting> Triggers::readLog(sim::World& world) {
  const sim::EventLog& log = world.log();
  auto& state = world.resource<sim::TriggerState>();
  std::vector<Waiting> due;
  std::vector<std::size_t> candidates;
  bool overflows = false;
  for (nextEvent_ = std::max(nextEvent_, log.firstId()); nextEvent_ < log.endId(); ++nextEvent_) {
    const sim::Event& event = log[nextEvent_];
    findCandidates(event, world.roster(), candidates);
    for (const std::size_t index : candidates) {
      const Trigger& trigger = all_[index];
      if (!trigger.filter.matches(world, nextEvent_)) continue;
      if (!trigger.call.repeat) {
        if (std::find(state.spent.begin(), state.spent.end(), trigger.key) != state.spent.end()) continue;
        state.spent.push_back(trigger.key);
      }
      const Waiting one{trigger.key, trigger.call.after, event.source, event.target, nextEvent_};
      if (one.stepsLeft == 0) {
        if (due.size() <= kMaxRuns) due.push_back(one);
      } else if (state.waiting.size() < kMaxRuns) {
        state.waiting.push_back(one);
      } else {
        overflows = true;
      }
    }
  }
  if (overflows) warnOfRunaway(world, concat("More than ", kMaxRuns, " runs of triggers were waiting"));
  return due;
}

void Triggers::run(sim::World& world, const Waiting& due, std::size_t callsBefore) {
  const auto known = byKey_.find(due.trigger);
  if (known == byKey_.end()) return;  // It came with a save from another scenario.
  Trigger& trigger = all_[known->second];
  Call call{.name = trigger.call.name, .args = trigger.call.args, .expect = trigger.call.expect};
  for (Value& argument : call.args)
    fillInEntities(argument, argumentFor(due.source, world.roster()),
                   argumentFor(due.target, world.roster()));

  const auto cause = world.causedBy(due.cause);
  Run made{world.currentStep(), callsBefore, perform(world, call).result};
  if (!trigger.first) trigger.first = made;
  const CallResult::Outcome outcome = made.result.outcome;
  if (!trigger.firstFailed &&
      (outcome == CallResult::Outcome::Failed || outcome == CallResult::Outcome::Error))
    trigger.firstFailed = std::move(made);
}

const Triggers::Run* Triggers::runToReport(std::size_t trigger) const {
  const std::optional<Run>& run = all_[trigger].firstFailed ? all_[trigger].firstFailed : all_[trigger].first;
  return run ? &*run : nullptr;
}

void Triggers::forgetAfter(std::size_t calls, std::int32_t step) {
  for (Trigger& trigger : all_) {
    for (std::optional<Run>* run : {&trigger.first, &trigger.firstFailed}) {
      if (*run && ((*run)->step > step || (*run)->callsBefore > calls)) run->reset();
    }
  }
}

}  // namespace aggroscope::scenario
