#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::test {

using Lines = std::vector<std::string>;

/// The starter rows, then a chase reason that stops short and starts even when possessed, and a second
/// instant one.
inline std::vector<aggro::Reason> testReasons() {
  std::vector<aggro::Reason> rows = aggro::starterReasons();
  rows.push_back({.id = "Compelled",
                  .disposition = aggro::Disposition::Neutral,
                  .possessManualControl = false,
                  .offsetDistanceOverride = 250,
                  .onTriggeredEmotionId = "Dazed"});
  rows.push_back({.id = "Startled", .autoChase = false, .possessManualControl = false});
  return rows;
}

/// A host in which nothing moves by itself. It does as it is told, and writes down each thing in order.
class MockGame : public aggro::Host {
 public:
  struct Actor {
    Vec3 position{};
    aggro::Condition condition{};
    EntityId chasing = EntityId::Invalid;
    double arrivalDistance = 0;
    bool blocked = false;
    std::optional<Vec3> walkingBackTo{};
    std::string emotion{};
  };

  std::map<EntityId, Actor> actors;
  Ticks clock = 0;
  std::function<void()> onFire = [] {};

  /// What it was told since it was last asked.
  Lines told() { return std::exchange(log_, {}); }

  /// The same, but only the lines that start so.
  Lines told(std::string_view start) {
    Lines lines = told();
    std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(start); });
    return lines;
  }

  [[nodiscard]] Ticks now() const override { return clock; }
  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const override {
    return actors.contains(entity) ? std::optional(actors.at(entity).position) : std::nullopt;
  }
  [[nodiscard]] aggro::Condition conditionOf(EntityId entity) const override {
    return actors.contains(entity) ? actors.at(entity).condition : aggro::Condition{};
  }

  void startChase(EntityId source, EntityId target, double distance) override {
    actors.at(source).chasing = target;
    actors.at(source).arrivalDistance = distance;
    note("chase", source, target);
  }
  void setArrivalDistance(EntityId source, double distance) override {
    actors.at(source).arrivalDistance = distance;
  }
  bool endChase(EntityId source, aggro::ChaseEnd why) override {
    constexpr std::array kWhy{"Arrived", "Paused", "Switched", "Lost", "Cleared", "Aborted", "Finished"};
    if (!actors.contains(source) || actors.at(source).chasing == EntityId::Invalid) return false;
    note("end", source, std::exchange(actors.at(source).chasing, EntityId::Invalid), pick(kWhy, why));
    return true;
  }
  void fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) override {
    note("fire", source, target, row(reason).id);
    onFire();
  }
  void setAutonomyBlocked(EntityId source, bool blocked) override {
    if (!actors.contains(source)) return;
    actors.at(source).blocked = blocked;
    note(blocked ? "block" : "unblock", source);
  }
  void setWalkBack(EntityId source, std::optional<Vec3> point) override {
    if (actors.contains(source)) actors.at(source).walkingBackTo = point;
  }
  void applyEmotion(EntityId source, aggro::ReasonId reason) override {
    actors.at(source).emotion = row(reason).onTriggeredEmotionId;
  }

  void onAdded(EntityId source, EntityId target, aggro::ReasonId reason, int value) override {
    note("add", source, target, row(reason).id, value);
  }
  void onRefused(EntityId /*source*/, EntityId /*target*/, std::string_view /*reason*/,
                 aggro::Refusal why) override {
    note("refuse", pick(std::array{"Value", "Reason", "Entity", "TooManyTargets"}, why));
  }
  void onReduced(EntityId source, EntityId target, aggro::ReasonId reason, int value,
                 aggro::Reduction why) override {
    note("reduce", source, target, row(reason).id, value,
         pick(std::array{"Decay", "Leash", "Cap", "Call"}, why));
  }
  void onEntryRemoved(EntityId source, EntityId target, int totalLeft) override {
    note("remove", source, target, totalLeft);
  }
  void onTopTargetChanged(EntityId source, EntityId target) override { note("top", source, target); }
  void onArrivalDeferred(EntityId source, EntityId target, aggro::ReasonId reason) override {
    note("defer", source, target, row(reason).id);
  }
  void onRunaway(EntityId source, EntityId target, aggro::ReasonId /*reason*/) override {
    note("runaway", source, target);
  }
  void onDangling(EntityId entity) override { note("dangling", entity); }

 private:
  static const char* pick(const auto& names, auto choice) {
    return names.at(static_cast<std::size_t>(choice));
  }
  static std::string word(EntityId id) { return concat(' ', toNumber(id)); }
  static std::string word(const auto& piece) { return concat(' ', piece); }
  void note(const char* what, const auto&... pieces) { log_.push_back(concat(what, word(pieces)...)); }
  [[nodiscard]] const aggro::Reason& row(aggro::ReasonId id) const {
    return reasons_.at(static_cast<std::size_t>(id));
  }

  std::vector<aggro::Reason> reasons_ = testReasons();
  Lines log_;
};

inline constexpr EntityId kMina{1};
inline constexpr EntityId kJun{2};
inline constexpr EntityId kSora{3};
inline constexpr EntityId kNobody{99};
inline constexpr std::string_view kAttacked = "AttackedByOther";

/// The manager in a mock game with three people, who stand on one spot.
struct Scene : MockGame {
  aggro::Manager manager{*this, {}, testReasons()};

  Scene() { actors = {{kMina, {}}, {kJun, {}}, {kSora, {}}}; }

  /// One update for each game second.
  void pass(int seconds = 1) {
    for (int i = 0; i < seconds; ++i) manager.Update(clock += kTicksPerSecond);
  }

  template <class Field, class Value>
  void set(Field aggro::Settings::*field, Value value) {
    aggro::Settings settings = manager.GetSetting();
    settings.*field = value;
    manager.setSettings(settings);
  }

  void setCondition(aggro::Condition condition) {
    actors.at(kMina).condition = condition;
    manager.wake(kMina);
  }

  /// Mina's, as are `mina`, `entry` and `buckets`.
  bool add(EntityId target, int value, std::string_view reason = kAttacked) {
    return manager.AddAggro(kMina, target, value, reason);
  }
  Actor& mina() { return actors.at(kMina); }
  [[nodiscard]] aggro::EntryRecord entry(std::size_t index = 0) const {
    return manager.GetEntries(kMina).at(index);
  }
  [[nodiscard]] Lines buckets(std::size_t index = 0) const {
    Lines lines;
    for (const auto& bucket : entry(index).reasons) lines.push_back(concat(bucket.reason, ' ', bucket.value));
    return lines;
  }
};

}  // namespace aggroscope::test
