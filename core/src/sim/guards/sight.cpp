// Who sees whom (N15).
#include <algorithm>
#include <functional>
#include <map>

#include "../world/actions.hpp"
#include "../world/aggro_bridge.hpp"
#include "aggroscope/motion/steering.hpp"
#include "aggroscope/sim/decoder.hpp"
#include "aggroscope/sim/howlings.hpp"
#include "systems.hpp"

namespace aggroscope::sim {
namespace {

/// Who matches each name with a `*`. Guards mostly look out for a few, and to try those few is far quicker
/// than to search a crowd for who is near.
struct NameMatches {
  static constexpr bool kSaved = false;
  static constexpr std::size_t kMaxPatterns = 64;
  static constexpr std::size_t kMaxMatches = 32;

  struct Pattern {
    EntityIndex tried = 0;  ///< It has been tried on the entities before this one.
    std::vector<EntityId> matches;
  };

  /// Null if there are many.
  const std::vector<EntityId>* find(const std::string& name, const Entities& entities) {
    if (patterns.size() == kMaxPatterns && !patterns.contains(name)) return nullptr;
    auto& [tried, matches] = patterns[name];
    for (; tried < entities.size() && matches.size() <= kMaxMatches; ++tried) {
      if (matchesWildcard(name, entities.roster().nameOf(idAt(tried)))) matches.push_back(idAt(tried));
    }
    return matches.size() <= kMaxMatches ? &matches : nullptr;
  }

  std::map<std::string, Pattern> patterns;
};

/// One step's looking.
class Looking {
 public:
  Looking(WorldState& state, const Navigation& navigation) : state_(state), navigation_(navigation) {}

  /// In ascending id. It is good until the next call.
  const std::vector<EntityId>& seenBy(EntityId watcher, const Sight& sight) {
    const Vec2 eye = positionOf(watcher);
    findCandidates(sight, eye);
    std::erase_if(seen_, [&](EntityId other) {
      return other == watcher || !entities_.exists(other) ||
             visibilityOf(other, watcher, sight, entities_, navigation_) != Visibility::Seen;
    });
    if (seen_.size() <= Sight::kMaxSeen) return seen_;
    std::stable_sort(seen_.begin(), seen_.end(), [&](EntityId a, EntityId b) {
      return lengthSquared(positionOf(a) - eye) < lengthSquared(positionOf(b) - eye);
    });
    seen_.resize(Sight::kMaxSeen);
    std::sort(seen_.begin(), seen_.end());
    return seen_;
  }

 private:
  [[nodiscard]] Vec2 positionOf(EntityId entity) const { return entities_.bodies.position(indexOf(entity)); }

  void findCandidates(const Sight& sight, Vec2 eye) {
    if (lastName_ == nullptr || *lastName_ != sight.of) {
      lastName_ = &sight.of;
      only_ = {entities_.roster().find(sight.of)};
      few_ = sight.of.find('*') == std::string::npos
                 ? &only_
                 : state_.resources.edit<NameMatches>().find(sight.of, entities_);
    }
    if (few_ != nullptr) {
      seen_ = *few_;
      return;
    }
    seen_ = entities_.within(eye, sight.range);
    std::erase_if(
        seen_, [&](EntityId other) { return !matchesWildcard(sight.of, entities_.roster().nameOf(other)); });
  }

  WorldState& state_;
  const Navigation& navigation_;
  Entities& entities_ = state_.entities;
  std::vector<EntityId> seen_;

  // The members of a crowd come one after the other, and all look for the same name.
  const std::string* lastName_ = nullptr;
  const std::vector<EntityId>* few_ = nullptr;
  std::vector<EntityId> only_;
};

struct Change {
  EventType type = EventType::Spotted;
  EntityId watcher = EntityId::Invalid;
  EntityId other = EntityId::Invalid;
};

void noteChanges(EntityId watcher, const std::vector<EntityId>& before, const std::vector<EntityId>& now,
                 std::vector<Change>& changes) {
  for (const EntityId other : before) {
    if (!std::binary_search(now.begin(), now.end(), other))
      changes.push_back({EventType::LostSight, watcher, other});
  }
  for (const EntityId other : now) {
    if (!std::binary_search(before.begin(), before.end(), other))
      changes.push_back({EventType::Spotted, watcher, other});
  }
}

void giveUpSearch(EntityId watcher, const Entities& entities, aggro::Manager& aggro,
                  AggroBridge& aggroBridge) {
  const EntityId target = idAt(entities.bodies.pursuit[indexOf(watcher)].chase.target);
  if (!entities.status[indexOf(watcher)].chasing) return;
  aggroBridge.endAction(watcher, aggro::ChaseEnd::Finished);
  aggro.RemoveAggroForTarget(watcher, target);
}

}  // namespace

Visibility visibilityOf(EntityId other, EntityId watcher, const Sight& sight, const Entities& entities,
                        const Navigation& navigation) {
  const Vec2 eye = entities.bodies.position(indexOf(watcher));
  const Vec2 point = entities.bodies.position(indexOf(other));
  if (entities.status[indexOf(other)].parked) return Visibility::Parked;
  if (lengthSquared(point - eye) > sight.range * sight.range) return Visibility::TooFar;
  if (!isWithinAngle(entities.bodies.steering[indexOf(watcher)].facing, point - eye, sight.angle))
    return Visibility::OutsideCone;
  return navigation.hasLineOfSight(eye, point) ? Visibility::Seen : Visibility::Blocked;
}

void Awareness::check(const World& /*world*/, Decoder& decoder) const {
  if (std::adjacent_find(inSight.begin(), inSight.end(), std::greater_equal()) != inSight.end())
    decoder.fail("Those in sight must be in ascending id.");
}

/// Everyone looks before any aggro is added, since an override may then do anything.
void lookAround(const Components<Sight>& sights, WorldState& state, const Navigation& navigation,
                const pseudo::Manager& pseudo, aggro::Manager& aggro, AggroBridge& aggroBridge,
                EventRecorder& events) {
  if (sights.empty()) return;
  Entities& entities = state.entities;
  Components<Awareness>& awareness = entities.components<Awareness>();
  Looking looking(state, navigation);
  std::vector<Change> changes;
  std::vector<EntityId> searchers;
  for (const EntityId watcher : sights.owners()) {
    const StatusComponent& status = entities.statusOf(watcher);
    if (!status.enabled() || !hasTurn(indexOf(watcher), status, state.clock, pseudo.settings())) continue;
    const Sight& sight = *sights.find(watcher);
    const std::vector<EntityId>& seen = looking.seenBy(watcher, sight);
    if (seen.empty() && awareness.find(watcher) == nullptr) continue;

    Awareness& aware = awareness.edit(watcher);
    noteChanges(watcher, aware.inSight, seen, changes);
    aware.inSight = seen;
    for (Awareness::Trail& trail : aware.trails) {
      if (!std::binary_search(seen.begin(), seen.end(), trail.target)) continue;
      trail.lastSeen = entities.bodies.position(indexOf(trail.target));
      if (indexOf(trail.target) == entities.bodies.pursuit[indexOf(watcher)].chase.target)
        aware.searchedSteps = 0;
    }
    if (aware.searchedSteps > 0) searchers.push_back(watcher);
    if (aware.inSight.empty() && aware.trails.empty()) awareness.remove(watcher);
  }

  for (const auto& [type, watcher, other] : changes) {
    const auto cause = events.causedBy(events.emit({type, watcher, other}));
    const Sight* sight = sights.find(watcher);
    if (type != EventType::Spotted || sight == nullptr || sight->reason.empty()) continue;
    aggro.AddAggro(watcher, other, sight->value, std::string(sight->reason));
  }
  for (const EntityId watcher : searchers) {
    if (hasSearchedInVain(watcher, entities)) giveUpSearch(watcher, entities, aggro, aggroBridge);
  }
}

}  // namespace aggroscope::sim
