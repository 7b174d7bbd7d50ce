// How an entity's last chase ended, and what became of the aggro behind it, read backwards out of the log.
#include <algorithm>

#include "../wording.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

using sim::Event;
using sim::EventId;
using sim::EventType;
using sim::kNoEvent;
using sim::Why;

/// One of `kChaseEndCauses`, and the clause that says it.
struct Conclusion {
  std::string_view cause;
  std::string_view clause;
};

class Ending {
 public:
  Ending(const sim::World& world, EntityId entity, Explanation& explanation)
      : world_(world), entity_(entity), explanation_(explanation) {
    words_.set("self", explanation.entity);
  }

  void tell() {
    if (!world_.exists(entity_)) tellDestruction();
    if (!world_.entities().status[sim::indexOf(entity_)].chasing) tellLastChase();
    tellDestroyedTarget();
  }

 private:
  void tellDestruction() {
    const EventId id =
        latest(log_.endId(), [](const Event& event) { return event.type == EventType::Destroyed; });
    std::string_view pattern = "{self} no longer exists.";
    if (id != kNoEvent) {
      nameOrigin(log_[id]);
      words_.set("step", log_[id].step);
      pattern = "{self} no longer exists: at step {step}, {origin} destroyed {self}.";
    } else if (world_.state().loadedAtStep >= 0 && first_ == world_.state().firstEventSinceLoad) {
      words_.set("step", world_.state().loadedAtStep);
      pattern = "{self} no longer exists: the save that was loaded at step {step} does not hold {self}.";
    }
    explanation_.headline = words_(pattern);
  }

  /// Without this, nothing would say why the entity has turned to a lesser target.
  void tellDestroyedTarget() {
    const EventId id = latest(log_.endId(), [&](const Event& event) {
      return event.type == EventType::EntryRemoved && !world_.exists(event.target);
    });
    if (id != kNoEvent && isPartOfDestroying(id, log_[id].target)) tellRemoval(id);
  }

  void tellLastChase() {
    const EventId end =
        latest(log_.endId(), [](const Event& event) { return event.type == EventType::ChaseEnded; });
    const bool holdsAggro = !world_.aggro().entriesOf(entity_).empty();
    const EventId lastRemoval = holdsAggro ? kNoEvent : latest(log_.endId(), [](const Event& event) {
      return event.type == EventType::EntryRemoved;
    });
    if (end != kNoEvent) {
      tellChase(end);
      const EntityId chased = log_[end].target;
      if (log_[end].why == Why::Lost) {
        told_.push_back(removalOf(chased, end));
      } else if (world_.aggro().findEntry(entity_, chased) == nullptr) {
        tellRemoval(removalOf(chased, log_.endId()));
      }
    }
    tellRemoval(lastRemoval);
    if (!holdsAggro)
      explanation_.causes = chainFrom(world_, world_.state(), end != kNoEvent ? end : lastRemoval);
  }

  /// The entity's last event before `end` that passes the test, since the last `Load`.
  template <class Test>
  [[nodiscard]] EventId latest(EventId end, Test test) const {
    for (EventId id = end - 1; id >= first_; --id) {
      if (log_[id].source == entity_ && test(log_[id])) return id;
    }
    return kNoEvent;
  }

  [[nodiscard]] EventId removalOf(EntityId target, EventId end) const {
    return latest(end, [&](const Event& event) {
      return event.type == EventType::EntryRemoved && event.target == target;
    });
  }

  void nameOrigin(const Event& event) {
    const std::string origin = describe(world_, event.origin);
    words_.set("origin", origin.empty() ? "the host program" : origin);
  }

  void tellChase(EventId id) {
    const Event& end = log_[id];
    const std::string target = world_.roster().label(end.target);
    words_.set("target", target);
    words_.set("step", end.step);
    const Conclusion outcome = outcomeOfChase(id);
    explanation_.reasons.push_back(words_("{self} chased {target} until step {step}, when ") +
                                   words_(outcome.clause));
    explanation_.lastChase = ChaseEnding{target, end.step, outcome.cause, id};
  }

  void tellRemoval(EventId id) {
    if (id == kNoEvent || std::find(told_.begin(), told_.end(), id) != told_.end()) return;
    told_.push_back(id);
    words_.set("target", world_.roster().label(log_[id].target));
    words_.set("step", log_[id].step);
    const Conclusion outcome = outcomeOfAggro(id);
    explanation_.reasons.push_back(words_("The aggro on {target} ended at step {step}, when ") +
                                   words_(outcome.clause));
  }

  Conclusion outcomeOfChase(EventId id) {
    const Event& end = log_[id];
    nameOrigin(end);
    switch (end.why) {
      case Why::Arrived:
        return end.origin.kind == sim::Origin::Kind::World
                   ? Conclusion{"Arrived", "{self} caught up (A17)."}
                   : Conclusion{"Arrived", "{origin} reported an arrival (A17)."};
      case Why::Aborted:
        return {"Cancelled", "{origin} cancelled the chase."};
      case Why::Finished:
        return {"Finished", "{origin} ended the chase."};
      case Why::NoPath:
        return {"NoPath", "{self} gave up for want of a path (N9)."};
      case Why::LostTrail:
        return {"LostTrail", "{self} had looked round in vain where the trail ended (N16)."};
      case Why::Paused:
        return {"Paused", wasSwitchedOff(id) ? "{self} stopped ticking (A15)."
                                             : "a hit reaction interrupted the chase (A15)."};
      case Why::Switched:
        return outcomeOfSwitch(id);
      default:
        const EventId removal = removalOf(end.target, id);
        return outcomeOfAggro(removal != kNoEvent && log_[removal].step == end.step ? removal : id);
    }
  }

  /// A hit reaction has no event, so a pause is put down to one unless the entity had stopped ticking.
  [[nodiscard]] bool wasSwitchedOff(EventId pause) const {
    const EventId id = latest(pause, [](const Event& event) {
      return event.type == EventType::TickChanged || event.type == EventType::StateChanged ||
             event.type == EventType::ChaseStarted;
    });
    if (id == kNoEvent || log_[id].type == EventType::ChaseStarted) return false;
    if (log_[id].type == EventType::TickChanged) return log_[id].value == 0;
    return static_cast<pseudo::EntityState>(log_[id].value) != pseudo::EntityState::Simulate;
  }

  Conclusion outcomeOfSwitch(EventId id) {
    const Event& end = log_[id];
    if (end.reason != aggro::ReasonId::None && !world_.aggro().reason(end.reason).autoChase) {
      words_.set("reason", world_.aggro().reason(end.reason).id);
      return {"InstantReason", "{reason}, an instant reason, became the top one (A15)."};
    }
    // The change of top target may be logged later in the same step than the end of the chase.
    const EventId change = latest(log_.firstAtStep(end.step + 1), [&](const Event& event) {
      return event.type == EventType::TopTargetChanged && event.target != end.target &&
             event.target != EntityId::Invalid;
    });
    words_.set("rival", change != kNoEvent ? world_.roster().label(log_[change].target) : "another target");
    return {"Switched", "{rival} had more aggro (A15)."};
  }

  /// `id` is the removal of an entry.
  Conclusion outcomeOfAggro(EventId id) {
    const Event& removal = log_[id];
    nameOrigin(removal);
    if (isPartOfDestroying(id, removal.target)) return {"TargetDestroyed", "{origin} destroyed {target}."};
    if (isPartOfDestroying(id, entity_)) return {"Destroyed", "{origin} destroyed {self}."};
    if (followsEnding(id, Why::LostTrail)) return {"Removed", "{self} gave up the search (N16)."};
    const sim::FloorPlan* plan = world_.navigation().plan();
    if (plan != nullptr && plan->dropUnreachable && followsEnding(id, Why::NoPath))
      return {"Removed", "the plan's dropUnreachable removed the aggro (N9)."};
    const EventId last = latest(id, [&](const Event& event) {
      return event.type == EventType::AggroReduced && event.target == removal.target;
    });
    if (removal.value > 0 || last == kNoEvent) return {"Removed", "{origin} removed the aggro."};
    if (log_[last].why == Why::Call) return {"Decreased", "{origin} took the last of the aggro."};
    return {"Decayed", log_[last].why == Why::Leash
                           ? "the last of the aggro decayed, faster for being past its leash (A13)."
                           : "the last of the aggro decayed (A12)."};
  }

  /// A chaser that gives up loses its aggro in the same step, with no call behind it.
  [[nodiscard]] bool followsEnding(EventId id, Why why) const {
    const Event& removal = log_[id];
    if (removal.origin.kind != sim::Origin::Kind::World) return false;
    const EventId end = latest(id, [](const Event& event) { return event.type == EventType::ChaseEnded; });
    return end != kNoEvent && log_[end].why == why && log_[end].step == removal.step &&
           log_[end].target == removal.target;
  }

  /// `Destroy` takes an entity's aggro apart first, and logs `Destroyed` last.
  [[nodiscard]] bool isPartOfDestroying(EventId id, EntityId destroyed) const {
    if (world_.exists(destroyed)) return false;
    const Event& removal = log_[id];
    for (EventId next = id + 1; next < log_.endId() && log_[next].step == removal.step; ++next) {
      const Event& event = log_[next];
      if (event.type == EventType::Destroyed && event.source == destroyed) {
        return event.origin.kind == removal.origin.kind && event.origin.index == removal.origin.index;
      }
    }
    return false;
  }

  const sim::World& world_;
  EntityId entity_;
  Explanation& explanation_;
  const sim::EventLog& log_ = world_.log();
  EventId first_ = firstEventOfThisWorld(world_.state());
  Wording words_;
  std::vector<EventId> told_;  ///< The removals that a sentence has told of.
};

}  // namespace

void explainEnding(const sim::World& world, EntityId entity, Explanation& explanation) {
  Ending(world, entity, explanation).tell();
}

}  // namespace aggroscope::analysis
