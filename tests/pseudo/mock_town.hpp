#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "aggroscope/pseudo/manager.hpp"

namespace aggroscope::test {

using Ids = std::vector<std::int64_t>;
using pseudo::Level;
using pseudo::TaskType;

/// The manager in a host whose people have only a level and their flags.
struct MockTown : pseudo::Host {
  struct Person {
    Level level = Level::SLOD2;
    bool ticks = true;
    bool temporarily = false;
  };

  pseudo::Manager manager{*this};
  std::map<EntityId, Person> people;
  Ticks clock = 0;
  Ids ran;  ///< Whose tasks, in order.
  int badRequests = 0;
  std::function<Ticks(const pseudo::TaskKey&)> task = [](const pseudo::TaskKey&) { return Ticks{0}; };

  MockTown() {
    for (std::int64_t id = 1; id <= 5; ++id) people[EntityId{id}] = {};
  }

  Person& person(std::int64_t id) { return people.at(EntityId{id}); }

  void pass(int frames = 1) {
    for (int i = 0; i < frames; ++i) manager.Update(clock += kTicksPerSecond, kRealSecondsPerStep);
  }

  void schedule(std::int64_t id, Ticks due = 0, TaskType type = TaskType::Timeline) {
    manager.StaticRegisterTimelineSimulateOnlyTask({EntityId{id}, type, due});
  }

  void moveTo(std::int64_t id, Level level) {
    const Level previous = std::exchange(person(id).level, level);
    manager.OnEntitySimulationLevelChanged_ForTickDisable(EntityId{id}, previous, level);
  }

  [[nodiscard]] Ids those(bool Person::*flag) const {
    Ids ids;
    for (const auto& [id, one] : people) {
      if (one.*flag) ids.push_back(toNumber(id));
    }
    return ids;
  }

  [[nodiscard]] Ticks now() const override { return clock; }
  [[nodiscard]] bool exists(EntityId entity) const override { return people.contains(entity); }
  [[nodiscard]] std::vector<EntityId> entitiesAt(Level level) const override {
    std::vector<EntityId> ids;
    for (const auto& [id, one] : people) {
      if (one.level == level) ids.push_back(id);
    }
    return ids;
  }
  [[nodiscard]] bool isTickEnabledRaw(EntityId entity) const override { return people.at(entity).ticks; }
  void setTickEnabled(EntityId entity, bool enabled) override { people.at(entity).ticks = enabled; }
  Ticks runTask(const pseudo::TaskKey& key) override {
    ran.push_back(toNumber(key.entityId));
    return task(key);
  }
  void setTemporarilyEnabled(EntityId entity, bool enabled) override {
    people.at(entity).temporarily = enabled;
  }
  void onBadRequest(const pseudo::TaskRequest& /*request*/) override { ++badRequests; }
};

}  // namespace aggroscope::test
