// Who sees whom (N15).
#include <algorithm>
#include <functional>
#include <map>

#include "../world/actions.hpp"
#include "../world/aggro_bridge.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "systems.hpp"

namespace aggroscope::sim {
namespace {

/// Who matches each name with a `*`. Guards mostly look out for a few, and a search among those few is far
/// quicker than one in the whole crowd.
struct NameMatches {
  static constexpr bool kSaved = false;
  static constexpr std::size_t kMaxPatterns = 64;

  struct Pattern {
    EntityIndex tried = 0;  ///< It has been tried on the entities before this one.
    std::vector<EntityIndex> matches;
  };

  /// Null if so many match that the whole crowd may as well be searched.
  const std::vector<EntityIndex>* find(const std::string& name, const Entities& entities) {
    if (patterns.size() == kMaxPatterns && !patterns.contains(name)) return nullptr;
    auto& [tried, matches] = patterns[name];
    const std::size_t most = entities.size() / 4;
    for (; tried < entities.size() && matches.size() <= most; ++tried) {
      if (matchesWildcard(name, entities.roster().nameOf(idAt(tried)))) matches.push_back(tried);
    }
    return matches.size() <= most ? &matches : nullptr;
  }

  [[nodiscard]] std::size_t heapBytes() const {
    std::size_t total = 0;
    for (const auto& [name, pattern] : patterns) total += pattern.matches.size() * sizeof(EntityIndex);
    return total;
  }

  std::map<std::string, Pattern> patterns;
};

Cone coneOf(EntityId watcher, const Sight& sight, const Entities& entities) {
  return {entities.bodies.steering[indexOf(watcher)].facing, sight.angle};
}

Visibility visibilityFrom(Vec2 eye, double range, const Cone& cone, EntityId other, const Entities& entities,
                          const Navigation& navigation) {
  const Vec2 point = entities.bodies.position(indexOf(other));
  if (entities.status[indexOf(other)].parked) return Visibility::Parked;
  if (lengthSquared(point - eye) > range * range) return Visibility::TooFar;
  if (!cone.contains(point - eye)) return Visibility::OutsideCone;
  return navigation.hasLineOfSight(eye, point) ? Visibility::Seen : Visibility::Blocked;
}

/// One step's looking.
class Looking {
 public:
  Looking(WorldState& state, const Navigation& navigation) : state_(state), navigation_(navigation) {}

  /// In ascending id. It is good until the next call.
  const std::vector<EntityId>& seenBy(EntityId watcher, const Sight& sight) {
    const Vec2 eye = positionOf(watcher);
    const Cone cone = coneOf(watcher, sight, entities_);
    findCandidates(sight, eye, cone);
    std::erase_if(seen_, [&](EntityId other) {
      return other == watcher || !entities_.exists(other) ||
             visibilityFrom(eye, sight.range, cone, other, entities_, navigation_) != Visibility::Seen;
    });
    if (seen_.size() <= Sight::kMaxSeen) return seen_;
    stableSort(seen_, [&](EntityId a, EntityId b) {
      return lengthSquared(positionOf(a) - eye) < lengthSquared(positionOf(b) - eye);
    });
    seen_.resize(Sight::kMaxSeen);
    std::sort(seen_.begin(), seen_.end());
    return seen_;
  }

 private:
  [[nodiscard]] Vec2 positionOf(EntityId entity) const { return entities_.bodies.position(indexOf(entity)); }

  void findCandidates(const Sight& sight, Vec2 eye, const Cone& cone) {
    constexpr std::size_t kMaxTriedInTurn = 16;
    if (lastName_ == nullptr || *lastName_ != sight.of) lookUp(sight.of);
    seen_.clear();
    if (matches_ == nullptr) {
      seen_ = entities_.within(eye, sight.range, cone);
      if (sight.of == "*") return;
      std::erase_if(seen_, [&](EntityId other) {
        return !matchesWildcard(sight.of, entities_.roster().nameOf(other));
      });
    } else if (matches_->size() <= kMaxTriedInTurn) {
      for (const EntityIndex index : *matches_) {
        if (lengthSquared(entities_.bodies.position(index) - eye) <= sight.range * sight.range)
          seen_.push_back(idAt(index));
      }
    } else {
      ProximityGrid& grid = grids_[matches_];
      if (grid.isStaleFor(sight.range)) grid.build(sight.range, entities_.bodies, *matches_);
      for (const EntityIndex index : grid.within(entities_.bodies, eye, sight.range, cone))
        seen_.push_back(idAt(index));
    }
  }

  void lookUp(const std::string& name) {
    lastName_ = &name;
    if (name.find('*') != std::string::npos) {
      matches_ = state_.resources.edit<NameMatches>().find(name, entities_);
      return;
    }
    const EntityId only = entities_.roster().find(name);
    only_.assign(entities_.exists(only) ? 1 : 0, indexOf(only));
    matches_ = &only_;
  }

  WorldState& state_;
  const Navigation& navigation_;
  Entities& entities_ = state_.entities;
  std::vector<EntityId> seen_;
  std::map<const std::vector<EntityIndex>*, ProximityGrid> grids_;  // Each of one name's matches.

  // The members of a crowd come one after the other, and all look for the same name.
  const std::string* lastName_ = nullptr;
  const std::vector<EntityIndex>* matches_ = nullptr;
  std::vector<EntityIndex> only_;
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
  return visibilityFrom(entities.bodies.position(indexOf(watcher)), sight.range,
                        coneOf(watcher, sight, entities), other, entities, navigation);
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
