// What an entity does and why. The manager's own predicates decide, and this only finds the words.
#include <array>

#include "../wording.hpp"
#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

using aggro::ChaseObstacle;

struct Assessment {
  std::string_view state;
  std::string_view headline;
  std::string_view reason{};
};

constexpr Assessment kStuckFlag{
    "StuckFlag", "{self} is stuck: flagged as chasing {target}, with no chase.",
    "The action ended, but NotifyChaseFinished never lowered bChasingActionRunning, and no chase starts "
    "while that is up (A16)."};

constexpr Assessment verdictOn(ChaseObstacle obstacle) {
  switch (obstacle) {
    case ChaseObstacle::None:
      return {"AboutToChase", "{self} is about to chase {target}.",
              "Nothing stands in the way: chases start in the manager's next update (A15)."};
    case ChaseObstacle::ChaseRunning:
      return {"Chasing", "{self} is chasing {target}."};
    case ChaseObstacle::InstantReason:
      return {
          "InstantReason", "{self} holds aggro on {target}, but gives no chase.",
          "{reason} is an instant reason, which starts no chase, and only the top entry is chased (A16)."};
    case ChaseObstacle::ArrivalFired:
      return {"ArrivalFired", "{self} has already reached {target}.",
              "An arrival fires once. Only new aggro on {target} starts another chase (A4)."};
    case ChaseObstacle::UserAborted:
      return {"UserAborted", "{self} was called off the chase of {target}.",
              "The user cancelled it. Only new aggro on {target} starts it again (A4)."};
    case ChaseObstacle::ArrivalDeferred:
      return {"ArrivalDeferred", "{self}'s arrival at {target} is waiting to fire."};
    case ChaseObstacle::NoChaseInteraction:
      return {"NoChaseInteraction", "{self} cannot chase {target}: chasing is switched off.",
              "The setting ChaseInteractionBagId is None (A16)."};
    case ChaseObstacle::Possessed:
      return {"Possessed", "{self} leaves {target} to the player.",
              "{self} is possessed and {reason} has bPossessManualControl, so nothing starts or fires by "
              "itself (A16)."};
    case ChaseObstacle::Stunned:
      return {"Stunned", "{self} is in a hit reaction, and cannot chase {target} yet."};
    case ChaseObstacle::Disabled:
      return {"Disabled", "{self} does not tick, and so cannot chase {target}."};
    case ChaseObstacle::NoPath:
      return {"NoPath", "{self} has given up chasing {target}.",
              "The aggro stays on top, and the chase starts again as soon as there is a path (N9)."};
    case ChaseObstacle::NoAggro:
      break;
  }
  return {"NoAggro", "{self} holds no aggro."};
}

constexpr EnumArray<sim::Action, std::string_view> kActions{
    "",
    "{self} walks out the path of a chase whose aggro was cleared (A21).",
    "{self} is walking somewhere on an order.",
    "{self} is walking back to where the pursuit began (A22).",
    "{self} follows the target that SetChase gave.",
    "{self} is walking to the site of a schedule.",
    "{self} is wandering.",
    "",
    "{self} is fleeing (N11).",
    "{self} is on patrol (N12)."};

class Present {
 public:
  Present(const sim::World& world, EntityId entity, Explanation& explanation)
      : world_(world), entity_(entity), explanation_(explanation) {}

  void tell() {
    words_.set("self", explanation_.entity);
    const ChaseObstacle obstacle = manager_.chaseObstacle(entity_);
    if (leading_ != nullptr) tellRanking();
    const bool stuck = obstacle == ChaseObstacle::ChaseRunning && !status_.chasing;
    const Assessment verdict = stuck ? kStuckFlag : verdictOn(obstacle);
    explanation_.state = verdict.state;
    explanation_.headline = words_(verdict.headline);
    say(verdict.reason);
    if (status_.chasing && leading_ != nullptr) tellChase();
    explainEnding(world_, entity_, explanation_);
    tellArrivals();
    tellLastRefusal();
    tellHindrances();
    tellAutonomy();
  }

 private:
  void say(std::string_view pattern) {
    if (!pattern.empty()) explanation_.reasons.push_back(words_(pattern));
  }

  void nameEntry(const aggro::Entry& entry) {
    words_.set("other", world_.roster().label(entry.target));
    words_.set("otherTotal", entry.total());
    words_.set("otherReason", manager_.reason(entry.topReason()).id);
  }

  void tellRanking() {
    const aggro::Entry* rival = nullptr;
    for (const aggro::Entry& entry : entries_) {
      if (&entry != leading_ && (rival == nullptr || entry.total() > rival->total())) rival = &entry;
    }
    explanation_.target = world_.roster().label(leading_->target);
    explanation_.margin = leading_->total() - (rival != nullptr ? rival->total() : 0);
    words_.set("target", explanation_.target);
    words_.set("total", leading_->total());
    words_.set("reason", manager_.reason(leading_->topReason()).id);
    if (rival == nullptr) return say("{target} is the only target, with {total} aggro.");

    nameEntry(*rival);
    words_.set("margin", std::abs(explanation_.margin));
    if (explanation_.margin > 0)
      return say("{target} leads {other} by {margin}: {total} against {otherTotal}.");
    if (explanation_.margin < 0)
      return say("{other} has passed {target} by {margin}: {otherTotal} against {total}.");
    words_.set("top", world_.roster().label(aggro::topOf(entries_)->target));
    say("{target} and {other} tie at {total}. The entry on {top} is the older, and so is on top (A9).");
  }

  void tellChase() {
    const aggro::Entry& top = *aggro::topOf(entries_);
    if (!manager_.keepsTarget(*leading_, top)) {
      return say(
          manager_.isChaseEntry(*leading_)
              ? "The manager's next update drops this chase (A15)."
              : "The top reason, {reason}, is an instant one, so the next update ends the chase (A15).");
    }
    const double ratio = manager_.GetSetting().targetSwitchRatio;
    words_.set("ratio", formatNumber(ratio));
    if (&top != leading_) {
      say(ratio == 1
              ? "A tie does not end a chase: a rival needs more than {target} has (A15)."
              : "TargetSwitchRatio keeps the chase going until a rival has over {ratio} times as much.");
    }
    const motion::Bodies& bodies = world_.entities().bodies;
    const std::optional<double> gap = world_.navigation().pathLength(
        bodies.position(index_), bodies.position(sim::indexOf(leading_->target)), entity_);
    if (!gap) return;
    words_.set("gap", roundAmount(*gap));
    words_.set("reach", roundAmount(bodies.pursuit[index_].arrivalDistance));
    words_.set("how", world_.navigation().plan() != nullptr ? " by the shortest path" : "");
    say("{target} is {gap} cm away{how}, and {reason} fires within {reach} cm.");
  }

  void tellArrivals() {
    for (const aggro::Entry& entry : entries_) {
      if (entry.arrivalDeferred()) {
        nameEntry(entry);
        say("The arrival at {other} came during a hit reaction, and fires when that is over (A18).");
      } else if (&entry == leading_ && !manager_.isChaseEntry(entry) && !entry.arrivalFired &&
                 manager_.leavesToPlayer(entry.topReason(), {.possessed = status_.possessed})) {
        say("Nothing fires, since {self} is possessed and {reason} has bPossessManualControl (A18).");
      }
    }
  }

  /// Explains why there is no aggro where a user may expect some.
  void tellLastRefusal() {
    const sim::EventLog& log = world_.log();
    for (sim::EventId id = log.endId() - 1; id >= firstEventOfThisWorld(world_.state()); --id) {
      const sim::Event& event = log[id];
      if (event.source != entity_) continue;
      if (event.type == sim::EventType::AggroAdded) return;
      const bool withheld = event.type == sim::EventType::OverrideCalled && event.value == 0 &&
                            sim::calls()[event.detail].name == "AddAggro";
      if (!withheld && event.type != sim::EventType::AggroRefused) continue;
      words_.set("step", event.step);
      words_.set("event", scenario::narrate(world_, world_.state(), id));
      return say(withheld ? "At step {step}, Override_AddAggro did not pass on aggro meant for {self}."
                          : "At step {step}, AddAggro was refused. {event}");
    }
  }

  void tellHindrances() {
    words_.set("step", status_.stunnedThrough);
    if (world_.isStunned(index_)) say("A hit reaction holds {self} through step {step} (W7).");
    if (status_.parked) return say("{self} is parked, and only follows a timeline (P2).");
    if (!status_.enabled()) {
      return say(world_.pseudo().state().tracked.find(entity_) != nullptr
                     ? "The SLOD2 cheat has switched {self}'s tick off (P11)."
                     : "{self}'s tick is switched off (P2).");
    }
    words_.set("spread", world_.pseudo().settings().spreadOutMax);
    if (status_.level == pseudo::Level::SLOD2)
      say("At SLOD2, {self} ticks only once in {spread} steps (P2).");
    say(kActions[world_.actionOf(index_)]);
    if (world_.actionOf(index_) != sim::Action::None &&
        world_.entities().bodies.steering[index_].speed == 0) {
      say("{self}'s speed is 0, so {self} cannot move.");
    }
  }

  void tellAutonomy() {
    if (!status_.autonomy) say("{self}'s own autonomy switch is off.");
    const aggro::Entry* blocker = nullptr;
    for (const aggro::Entry& entry : entries_) {
      if (manager_.isChaseEntry(entry) && (blocker == nullptr || &entry == leading_)) blocker = &entry;
    }
    if (status_.autonomyBlocked != (blocker != nullptr)) {
      say(status_.autonomyBlocked ? "Autonomy is blocked, because Override_HasActiveChaseAggro says so (A11)."
                                  : "Override_HasActiveChaseAggro keeps autonomy from being blocked (A11).");
    } else if (blocker != nullptr) {
      nameEntry(*blocker);
      say("The aggro on {other} blocks {self}'s autonomy, since {otherReason} is a chase reason (A11).");
    }
  }

  const sim::World& world_;
  EntityId entity_;
  Explanation& explanation_;
  const aggro::Manager& manager_ = world_.aggro();
  sim::EntityIndex index_ = sim::indexOf(entity_);
  const sim::StatusComponent& status_ = world_.entities().status[index_];
  std::span<const aggro::Entry> entries_ = manager_.entriesOf(entity_);
  const aggro::Entry* leading_ = leadingEntry(world_, entity_);
  Wording words_;
};

}  // namespace

std::vector<std::string_view> explanationStates() {
  std::vector<std::string_view> states{kStuckFlag.state, "Gone"};
  for (std::size_t obstacle = 0; obstacle < kEnumCount<ChaseObstacle>; ++obstacle) {
    states.push_back(verdictOn(static_cast<ChaseObstacle>(obstacle)).state);
  }
  return states;
}

void explainPresent(const sim::World& world, EntityId entity, Explanation& explanation) {
  Present(world, entity, explanation).tell();
}

}  // namespace aggroscope::analysis
