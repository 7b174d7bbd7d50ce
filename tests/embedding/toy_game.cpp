// The aggro manager inside a game that is not ours: a stealth level with its own handles, clock and
// movement. It links to `aggroscope::aggro` and nothing else. The numbered comments are all there is to do.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "aggroscope/aggro/manager.hpp"

using aggroscope::EntityId;
using aggroscope::Ticks;
using aggroscope::Vec3;
namespace aggro = aggroscope::aggro;

struct Actor {
  std::string name;
  Vec3 position;
  EntityId prey = EntityId::Invalid;
  double reach = 0;
  std::optional<Vec3> post{};
};

// 1. Be the manager's host. Five functions are needed; the others have defaults.
class Level : public aggro::Host {
 public:
  // 2. Give it your settings and your reasons.
  aggro::Manager threats{
      *this,
      {.decayPerMinute = 10},
      {{.id = "Noise", .onArrivedInteractionId = "questions"},
       {.id = "Theft", .offsetDistanceOverride = 50, .onArrivedInteractionId = "arrests"}}};
  std::map<EntityId, Actor> actors;
  std::string story;

  [[nodiscard]] Ticks now() const override { return clock_; }

  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const override {
    const auto found = actors.find(entity);
    return found == actors.end() ? std::nullopt : std::optional(found->second.position);
  }

  void startChase(EntityId source, EntityId target, double arrivalDistance) override {
    actors.at(source).prey = target;
    actors.at(source).reach = arrivalDistance;
    tell(source, "goes for", target);
  }

  bool endChase(EntityId source, aggro::ChaseEnd /*why*/) override {
    return std::exchange(actors.at(source).prey, EntityId::Invalid) != EntityId::Invalid;
  }

  // The one function that may call back into the manager.
  void fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) override {
    tell(source, threats.reason(reason).onArrivedInteractionId, target);
    threats.RemoveAggroForTarget(source, target);
  }

  void setWalkBack(EntityId source, std::optional<Vec3> point) override { actors.at(source).post = point; }

  void frame(double seconds) {
    // 3. Update it once a frame. Frames may have any length; here a real second is 30 game seconds.
    clock_ += static_cast<Ticks>(seconds * 30 * aggroscope::kTicksPerSecond);
    threats.Update(clock_);

    // 4. Move your chasers in your own way, and say when one gets there.
    for (auto& [id, actor] : actors) {
      if (actor.prey != EntityId::Invalid) {
        if (walk(actor, actors.at(actor.prey).position, seconds) > actor.reach) continue;
        threats.NotifyChaseArrived(id, std::exchange(actor.prey, EntityId::Invalid));
        threats.NotifyChaseFinished(id);
      } else if (actor.post && walk(actor, *actor.post, seconds) < 1) {
        threats.forgetWalkBack(id);
      }
    }
  }

  // 5. Say when an entity goes.
  void despawn(EntityId entity) {
    threats.OnEntityRemoved(entity);
    actors.erase(entity);
  }

 private:
  /// Returns the distance left.
  static double walk(Actor& actor, const Vec3& goal, double seconds) {
    Vec3& at = actor.position;
    const double part = std::min(1.0, 400 * seconds / std::max(distance(at, goal), 1.0));
    at = {at.x + (goal.x - at.x) * part, at.y + (goal.y - at.y) * part, at.z + (goal.z - at.z) * part};
    return distance(at, goal);
  }

  void tell(EntityId source, const std::string& verb, EntityId target) {
    story += actors.at(source).name + ' ' + verb + ' ' + actors.at(target).name + ".\n";
  }

  Ticks clock_ = 0;
};

int main() {
  // Any 64-bit value but -1 will do for an id, such as a generation and a slot.
  const auto handle = [](std::int64_t generation, std::int64_t slot) {
    return EntityId{generation << 32 | slot};
  };
  const EntityId guard = handle(7, 0);
  const EntityId cat = handle(1, 1);
  const EntityId thief = handle(42, 2);

  Level level;
  level.actors = {{guard, {"The guard", {0, 0, 0}}},
                  {cat, {"the cat", {-1500, 0, 0}}},
                  {thief, {"the thief", {600, 300, 400}}}};
  const auto play = [&](int frames) {
    for (int i = 0; i < frames; ++i) level.frame(i % 10 == 0 ? 0.05 : 1.0 / 60);
  };

  level.threats.AddAggro(guard, cat, 100, "Noise");
  play(30);
  level.threats.AddAggro(guard, thief, 200, "Theft");
  play(150);
  level.despawn(cat);
  play(300);
  std::fputs(level.story.c_str(), stdout);

  const bool backAtPost = distance(level.actors.at(guard).position, {0, 0, 0}) < 1;
  const bool asExpected = level.story ==
                          "The guard goes for the cat.\n"
                          "The guard goes for the thief.\n"
                          "The guard arrests the thief.\n"
                          "The guard goes for the cat.\n";
  return backAtPost && asExpected ? 0 : 1;
}
