#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/places/planner.hpp"
#include "aggroscope/recording/detail/line.hpp"
#include "decay_curve.hpp"

namespace aggroscope::recording {

/// What has happened to one entry, in our manager, since its source's last `aggro` line.
struct EntryHistory {
  EntityId target = EntityId::Invalid;
  Ticks since = 0;
  std::int32_t total = 0;          ///< At that time.
  std::optional<Ticks> lastDecay;  ///< At that time, if the recording has let us know.
  double distance = 0;             ///< From source to target at that time.
  double travelled = 0;            ///< The sum of their odometers at that time.
  bool hasLeash = false;           ///< One of its reasons uses the leash.

  /// It has been chased from within the arrival distance at each decay since this update.
  std::optional<std::int64_t> inReachSince{};

  std::int64_t added = 0;
  std::int64_t decayed = 0;
  Ticks firstDecayAt = kNever;
  Interval decayDistances{};
  double strides = 0;  ///< The longest that the last moves of source and target were at a decay, added up.
  bool capped = false;
  bool leashed = false;
  bool decreased = false;
  bool ranOut = false;
};

/// One recorded entity, and what the checker remembers of it as a source.
struct RecordedEntity {
  std::optional<Vec3> position;
  aggro::Condition condition;
  EntityId givenUpOn = EntityId::Invalid;
  bool exists = false;
  bool hasLine = false;
  double odometer = 0;
  double stride = 0;  ///< The length of its last move.

  std::vector<EntryHistory> history;
  std::string_view lastRule;              ///< Of the last call that changed it since its last `aggro` line.
  Ticks chaseEndedAt = -kTicksPerMinute;  ///< When our manager last ended a chase of its own accord.
  Ticks chaseStartedAt = kNever;          ///< When it last started one.
  bool outOfStep = false;  ///< A difference has been reported, and its next line is taken as it is.

  /// Set while the game's chase has parted from ours: whom the recording has it chasing, if anyone.
  std::optional<EntityId> disputedChase;

  [[nodiscard]] const EntryHistory* historyOf(EntityId target) const;
};

/// The game as far as the recording tells it, as the host of our manager. It moves nobody and answers no
/// chase.
class RecordedGame final : public aggro::Host {
 public:
  /// The plan must outlive it.
  explicit RecordedGame(const std::optional<sim::FloorPlan>& plan) : plan_(plan) {}

  /// The manager that this hosts.
  void attach(const aggro::Manager& manager) { manager_ = &manager; }
  void setClock(Ticks now) { now_ = now; }
  void setEntityCount(std::size_t count) { entities_.resize(count); }

  /// Tells whether its condition changed or it went, which the manager must hear of.
  bool apply(const EntityLine& line);

  [[nodiscard]] RecordedEntity& operator[](EntityId id) {
    return entities_[static_cast<std::size_t>(id) - 1];
  }
  [[nodiscard]] const RecordedEntity& operator[](EntityId id) const {
    return entities_[static_cast<std::size_t>(id) - 1];
  }

  /// A history that starts now.
  [[nodiscard]] EntryHistory startHistory(EntityId source, EntityId target) const;

  [[nodiscard]] double distanceBetween(EntityId source, EntityId target) const;

  /// Whether no wall or door of the plan stands between the two.
  [[nodiscard]] bool hasClearWay(EntityId source, EntityId target) const;

  [[nodiscard]] Ticks now() const override { return now_; }
  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const override;
  [[nodiscard]] aggro::Condition conditionOf(EntityId entity) const override {
    return locate(entity) ? (*this)[entity].condition : aggro::Condition();
  }

  [[nodiscard]] bool hasGivenUpOn(EntityId source, EntityId target) const override {
    return (*this)[source].givenUpOn == target;
  }

 private:
  void startChase(EntityId source, EntityId /*target*/, double /*arrivalDistance*/) override {
    (*this)[source].chaseStartedAt = now_;
  }
  bool endChase(EntityId source, aggro::ChaseEnd why) override;
  void fireArrival(EntityId /*source*/, EntityId /*target*/, aggro::ReasonId /*reason*/) override {}
  void onAdded(EntityId source, EntityId target, aggro::ReasonId reason, int value) override;
  void onReduced(EntityId source, EntityId target, aggro::ReasonId reason, int value,
                 aggro::Reduction why) override;
  void onEntryRemoved(EntityId source, EntityId target, int totalLeft) override;

  [[nodiscard]] EntryHistory* historyOf(EntityId source, EntityId target);

  const std::optional<sim::FloorPlan>& plan_;
  mutable std::optional<places::Planner> planner_;  // Made when it is first needed, which is seldom.
  const aggro::Manager* manager_ = nullptr;
  Ticks now_ = 0;
  std::vector<RecordedEntity> entities_;
};

}  // namespace aggroscope::recording
