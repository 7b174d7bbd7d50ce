#pragma once

#include <recastnavigation/DetourCrowd.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <random>
#include <string>

#include "aggroscope/aggro/recorder.hpp"
#include "level.hpp"

namespace crowd {

namespace aggro = aggroscope::aggro;
using aggroscope::EntityId;
using aggroscope::Ticks;
using aggroscope::Vec3;

/// Mistakes that a host can make, to see what `aggroscope check` says of each.
enum class Bug : std::uint8_t { None, MissedWake, WrongCap, UnfinishedChase };

/// A small game with an engine of its own. DetourCrowd moves its people, and the aggro manager decides whom
/// they chase.
class Game final : private aggro::Host {
 public:
  Game(std::ostream& recording, Bug bug, unsigned seed);

  /// Plays one frame, which is of a different length each time. Returns its real seconds.
  double playFrame();

 private:
  struct Person {
    std::string name;
    int agent = -1;
    EntityId quarry = EntityId::Invalid;
    double reach = 0;  ///< In centimetres.
    Ticks stunnedUntil = 0;
    Ticks nextOrderAt = 0;
    bool possessed = false;
    bool holdsGrudge = false;
    bool walksBack = false;
  };

  void addPerson();
  void stirUpTrouble();
  void steer(EntityId id, Person& person);
  void arrive(EntityId id, Person& person);
  void walkTo(const Person& person, const Point& point);
  [[nodiscard]] const dtCrowdAgent& agentOf(EntityId id) const {
    return *crowd_->getAgent(people_.at(id).agent);
  }
  std::size_t roll(std::size_t sides) { return dice_() % sides; }
  EntityId anyone() {
    return std::next(people_.begin(), static_cast<std::ptrdiff_t>(roll(people_.size())))->first;
  }

  // What the manager asks of its game.
  [[nodiscard]] Ticks now() const override { return clock_; }
  [[nodiscard]] std::optional<Vec3> locate(EntityId id) const override;
  [[nodiscard]] aggro::Condition conditionOf(EntityId id) const override;
  void startChase(EntityId source, EntityId target, double arrivalDistance) override;
  void setArrivalDistance(EntityId source, double arrivalDistance) override;
  bool endChase(EntityId source, aggro::ChaseEnd why) override;
  void fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) override;
  void setAutonomyBlocked(EntityId source, bool blocked) override;
  void setWalkBack(EntityId source, std::optional<Vec3> point) override;

  Bug bug_;
  std::mt19937_64 dice_;
  Level level_;
  std::unique_ptr<dtCrowd, decltype(&dtFreeCrowd)> crowd_{dtAllocCrowd(), dtFreeCrowd};
  std::map<EntityId, Person> people_;
  std::size_t born_ = 0;
  Ticks clock_ = 12 * aggroscope::kTicksPerHour;
  Ticks nextTroubleAt_ = clock_;

  aggro::Manager manager_;
  aggro::Recorder recorder_;
};

}  // namespace crowd
