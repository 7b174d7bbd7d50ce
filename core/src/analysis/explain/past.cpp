// Where an entity's totals came from, read backwards out of the log.
#include <algorithm>

#include "../wording.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

using sim::EventType;
using sim::Why;

constexpr std::size_t kMaxAccounts = 8;

/// The events of one bucket that have the same origin and the same `why`.
struct Posting {
  sim::Event last;
  std::int64_t amount = 0;
  std::int32_t times = 0;
};

std::string_view patternOf(const Posting& posting) {
  switch (posting.last.why) {
    case Why::Decay:
      return "decay of {reason}";
    case Why::Leash:
      return "extra decay of {reason}, past its leash";
    case Why::Cap:
      return "{reason} trimmed to MaxAggro";
    case Why::Call:
      return "{reason} taken by {origin}";
    default:
      return posting.times > 1 ? "{reason} from {origin}, {times} times" : "{reason} from {origin}";
  }
}

void post(std::vector<Posting>& postings, const sim::Event& event, std::int64_t amount) {
  const bool hasOrigin = event.why == Why::None || event.why == Why::Call;
  auto posting = std::find_if(postings.begin(), postings.end(), [&](const Posting& known) {
    const sim::Origin& origin = known.last.origin;
    return known.last.why == event.why &&
           (!hasOrigin || (origin.kind == event.origin.kind && origin.index == event.origin.index));
  });
  if (posting == postings.end()) posting = postings.insert(postings.end(), {event});
  posting->amount += amount;
  ++posting->times;
}

/// Goes back until the bucket's value is accounted for, which is where the bucket was made.
void addItems(const sim::World& world, const std::vector<const sim::Event*>& newestFirst, EntityId target,
              const aggro::Bucket& bucket, std::vector<Item>& items) {
  std::vector<Posting> postings;
  std::int64_t rest = bucket.value;
  for (const sim::Event* event : newestFirst) {
    if (event->target != target || event->reason != bucket.reason) continue;
    const std::int64_t amount =
        event->type == EventType::AggroAdded ? std::min(event->value, rest) : -event->value;
    post(postings, *event, amount);
    rest -= amount;
    if (rest == 0) break;
  }

  Wording words;
  words.set("reason", world.aggro().reason(bucket.reason).id);
  const sim::WorldState& state = world.state();
  if (rest > 0 && state.firstEventSinceLoad >= state.log.firstId() && state.loadedAtStep >= 0) {
    items.push_back({rest, words("{reason} from the save that was loaded"), state.loadedAtStep});
  } else if (rest > 0) {
    items.push_back({rest, words("{reason} from before the log begins"), state.log.firstWholeStep()});
  }
  for (const bool added : {true, false}) {
    for (auto posting = postings.rbegin(); posting != postings.rend(); ++posting) {
      if ((posting->amount > 0) != added) continue;
      const std::string origin = describe(world, posting->last.origin);
      const sim::EventId cause = posting->last.cause;
      const bool isFromSight = state.log.has(cause) && state.log[cause].type == sim::EventType::Spotted;
      words.set("origin", !origin.empty() ? origin : isFromSight ? "sight" : "C++");
      words.set("times", posting->times);
      items.push_back({posting->amount, words(patternOf(*posting)), posting->last.step});
    }
  }
}

}  // namespace

void explainPast(const sim::World& world, EntityId entity, Explanation& explanation) {
  const aggro::Entry* leading = leadingEntry(world, entity);
  if (leading == nullptr) return;

  const sim::EventLog& log = world.log();
  const sim::EventId first = firstEventOfThisWorld(world.state());
  std::vector<const sim::Event*> changes;
  sim::EventId lastAdded = sim::kNoEvent;
  for (sim::EventId id = log.endId() - 1; id >= first; --id) {
    const sim::Event& event = log[id];
    const bool adds = event.type == EventType::AggroAdded;
    if (event.source != entity || (!adds && event.type != EventType::AggroReduced)) continue;
    changes.push_back(&event);
    if (adds && event.target == leading->target && event.reason == leading->topReason())
      lastAdded = std::max(lastAdded, id);
  }
  explanation.causes = chainFrom(world, world.state(), lastAdded);

  std::vector<const aggro::Entry*> entries;
  for (const aggro::Entry& entry : world.aggro().entriesOf(entity)) entries.push_back(&entry);
  while (!entries.empty() && explanation.accounts.size() < kMaxAccounts) {
    const auto largest = std::max_element(entries.begin(), entries.end(),
                                          [](auto* a, auto* b) { return a->total() < b->total(); });
    const aggro::Entry& entry = **largest;
    entries.erase(largest);
    Account account{world.roster().label(entry.target), entry.total(), {}};
    for (const aggro::Bucket& bucket : entry.buckets)
      addItems(world, changes, entry.target, bucket, account.items);
    explanation.accounts.push_back(std::move(account));
  }
}

}  // namespace aggroscope::analysis
