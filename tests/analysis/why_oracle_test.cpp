// Why? against the plain facts of random runs: whoever has somewhere to go and stands still is told a cause,
// and every cause that is named is a real one.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "aggroscope/analysis/explain.hpp"
#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

using sim::Action;

constexpr int kOracleSeeds = 12;

/// The doors of `randomWorld`, each between the room of its own index and the next, going anticlockwise.
constexpr std::array<std::string_view, 4> kRingOfDoors{"South", "East", "North", "West"};

/// Nothing for a point in the line of the inner walls.
std::optional<std::size_t> roomAt(Vec2 point) {
  if (std::abs(point.x - 1500) <= 5 || std::abs(point.y - 1500) <= 5) return std::nullopt;
  return point.y < 1500 ? (point.x < 1500 ? 0 : 1) : (point.x < 1500 ? 3 : 2);
}

template <class IsOpen>
bool areJoined(std::size_t from, std::size_t to, IsOpen isOpen) {
  const auto isOpenRound = [&](std::size_t room, std::size_t end) {
    while (room != end && isOpen(kRingOfDoors[room])) room = (room + 1) % 4;
    return room == end;
  };
  return isOpenRound(from, to) || isOpenRound(to, from);
}

/// An order that the entity was given, and that it has neither carried out nor left for a chase.
struct OpenOrder {
  bool isFlight = false;
  Vec2 point;
  double distance = 0;
  bool hasEnded = false;
};

/// What one entity is doing at one step, by the world's own getters.
class WalkerFacts {
 public:
  WalkerFacts(const sim::World& world, EntityId entity, const OpenOrder* order)
      : world_(world), entity_(entity), record_(world.GetEntity(entity).value()), order_(order) {}

  [[nodiscard]] bool hasSomewhereToGo() const {
    if (record_.action == Action::Follow)
      return length(positionOf(record_.chase->target) - record_.position) > 1;
    return record_.action != Action::None || order_ != nullptr || !goals().empty();
  }

  /// How many causes of standing still the explanation names. It fails the test at a false one.
  [[nodiscard]] int checkCauses(const analysis::Explanation& why,
                                std::map<std::string_view, int>& seen) const {
    int causes = 0;
    for (const std::string& sentence : why.reasons) {
      CAPTURE(sentence);
      const auto names = [&](std::string_view cause) {
        const bool isNamed = sentence.find(cause) != std::string::npos;
        causes += isNamed ? 1 : 0;
        seen[cause] += isNamed ? 1 : 0;
        return isNamed;
      };
      if (names("has no path")) REQUIRE(isBlockedAsSaid(sentence));
      if (names("gave up the walk")) REQUIRE((order_ != nullptr && !order_->isFlight));
      if (names("was cornered")) REQUIRE((order_ != nullptr && order_->isFlight));
      if (names("has stopped")) REQUIRE((record_.action == Action::Follow && touchesSolid()));
      if (names("A hit reaction holds")) REQUIRE(world_.isStunned(index_));
      if (names("is parked")) REQUIRE(record_.state == pseudo::EntityState::TimelineSimulateOnly);
      if (names("tick off") || names("tick is switched off")) REQUIRE(!record_.tickEnabled);
      if (names("ticks only once")) REQUIRE(record_.level == pseudo::Level::SLOD2);
      if (names("while possessed")) REQUIRE(record_.possessed);
    }
    return causes;
  }

 private:
  [[nodiscard]] Vec2 positionOf(EntityId entity) const {
    return world_.entities().bodies.position(sim::indexOf(entity));
  }
  [[nodiscard]] bool isUnlocked(std::string_view door) const {
    return world_.GetDoor(door) != places::DoorState::Locked;
  }

  /// Where it should be going, whatever it is doing.
  [[nodiscard]] std::vector<Vec2> goals(bool evenWithoutAutonomy = false) const {
    std::vector<Vec2> points;
    const sim::DestinationsComponent& own = world_.entities().destinations[index_];
    const EntityId top = world_.aggro().GetTopTarget(entity_);
    if (record_.action == Action::Chase) points.push_back(positionOf(record_.chase->target));
    if (record_.action == Action::WalkTo || record_.action == Action::WalkOut)
      points.push_back(own.destination);
    if (record_.action == Action::Wander) points.push_back(own.wanderPoint);
    if (world_.aggro().chaseObstacle(entity_) == aggro::ChaseObstacle::NoPath ||
        (evenWithoutAutonomy && world_.exists(top)))
      points.push_back(positionOf(top));
    if (const auto back = world_.aggro().walkBackOf(entity_); back && top == EntityId::Invalid)
      points.push_back(toVec2(*back));
    const std::uint32_t site = world_.entities().character[index_].site;
    if (site != kNoIndex && (record_.autonomy || evenWithoutAutonomy) &&
        world_.tables().sites[site].position != record_.position)
      points.push_back(world_.tables().sites[site].position);
    for (const sim::ObjectSpec& object : world_.tables().objects.rows()) {
      if (evenWithoutAutonomy && record_.action == Action::Chase)
        points.push_back(world_.LocateObject(object.id).position);
    }
    return points;
  }

  /// Whether some goal is cut off, and opening just the doors that the sentence names would join it.
  [[nodiscard]] bool isBlockedAsSaid(const std::string& sentence) const {
    const auto isNamed = [&](std::string_view door) {
      return sentence.find(quote(door)) != std::string::npos;
    };
    for (const std::string_view door : kRingOfDoors) REQUIRE(!(isNamed(door) && isUnlocked(door)));
    const std::vector<Vec2> points = goals(true);
    return std::any_of(points.begin(), points.end(), [&](Vec2 goal) {
      const auto from = roomAt(record_.position);
      const auto to = roomAt(goal);
      if (!from || !to) return true;
      return !areJoined(*from, *to, [&](std::string_view door) { return isUnlocked(door); }) &&
             areJoined(*from, *to, [&](std::string_view door) { return isUnlocked(door) || isNamed(door); });
    });
  }

  [[nodiscard]] bool touchesSolid() const {
    const auto isAtFace = [](double at) {
      return std::abs(std::abs(at - 1500) - 35) < 0.01 || std::abs(std::abs(at - 1500) - 1565) < 0.01;
    };
    const auto isInGap = [](double at) { return std::abs(at - 1500) <= 35; };
    const Vec2 at = record_.position;
    return isAtFace(at.x) || isAtFace(at.y) || isInGap(at.x) || isInGap(at.y);
  }

  const sim::World& world_;
  EntityId entity_;
  sim::EntityIndex index_ = sim::indexOf(entity_);
  sim::EntityRecord record_;
  const OpenOrder* order_;
};

/// In the last so many steps. A chaser who is already beside its target arrives at once, without moving.
bool hasBegunChase(const sim::World& world, EntityId entity, std::int32_t steps) {
  const sim::EventLog& log = world.log();
  for (sim::EventId id = log.firstAtStep(world.currentStep() + 1 - steps); id < log.endId(); ++id) {
    if (log[id].type == sim::EventType::ChaseStarted && log[id].source == entity) return true;
  }
  return false;
}

/// Takes in the orders of the present step's calls, and forgets those that have ended in the ordinary way.
void trackOrders(const scenario::Simulation& run, std::map<EntityId, OpenOrder>& orders) {
  const sim::World& world = run.world();
  std::erase_if(orders, [&](const auto& order) { return hasBegunChase(world, order.first, 1); });
  for (const scenario::Call& call : run.scenario().calls) {
    if (call.step != run.currentStep() || (call.name != "WalkTo" && call.name != "Flee")) continue;
    const Value::List& point = *call.args[1].as<Value::List>();
    const bool isFlight = call.name == "Flee";
    orders[world.roster().find(*call.args[0].as<std::string>())] = {
        isFlight, {*point[0].number(), *point[1].number()}, isFlight ? *call.args[2].number() : 0};
  }
  for (auto item = orders.begin(); item != orders.end();) {
    OpenOrder& order = item->second;
    const std::optional<sim::EntityRecord> record = world.GetEntity(item->first);
    bool isOver = !record;
    if (!isOver && record->action != Action::WalkTo && record->action != Action::Flee &&
        !std::exchange(order.hasEnded, true)) {
      const places::Path path = world.GetPath(item->first, order.point);
      const double gap = path.reachable ? path.length : length(order.point - record->position);
      isOver = order.isFlight ? gap >= order.distance - 0.01 : path.reachable && gap < 0.01;
    }
    item = isOver ? orders.erase(item) : std::next(item);
  }
}

}  // namespace

TEST_CASE("Why? gives a real cause to whoever has somewhere to go and stands still") {
  std::map<std::string_view, int> seen;
  for (int seed = 0; seed < kOracleSeeds; ++seed) {
    // After a `Load`, the orders before it are another world's, and Why? does not tell of them.
    scenario::Simulation run(randomWorld(seed, {.saves = false}, 6, 60, 160), {});
    const sim::World& world = run.world();
    std::map<EntityId, OpenOrder> orders;
    std::map<EntityId, sim::EntityRecord> unexplained;
    for (std::int32_t step = 0; step <= 160; ++step) {
      run.seek(step);
      trackOrders(run, orders);
      if (step % 3 != 0) continue;
      const std::map<EntityId, sim::EntityRecord> earlier = std::exchange(unexplained, {});
      for (const EntityId entity : world.entities().living()) {
        const WalkerFacts facts(world, entity, orders.contains(entity) ? &orders[entity] : nullptr);
        if (!facts.hasSomewhereToGo()) continue;
        const analysis::Explanation why = analysis::explain(run, entity, {.lookAhead = 0});
        CAPTURE(seed, step, why.headline, why.reasons);
        if (facts.checkCauses(why, seen) > 0) continue;
        // Whoever was told no cause last time either has moved since, or has begun something else.
        const sim::EntityRecord& now = unexplained[entity] = world.GetEntity(entity).value();
        if (const auto then = earlier.find(entity); then != earlier.end())
          REQUIRE((now.position != then->second.position || now.action != then->second.action ||
                   hasBegunChase(world, entity, 3)));
      }
    }
  }
  seen.erase("was cornered");  // It is rare in rooms this large, and has a test of its own.
  for (const auto& [cause, count] : seen) {
    CAPTURE(cause);
    CHECK(count > 0);
  }
}

}  // namespace aggroscope::test
