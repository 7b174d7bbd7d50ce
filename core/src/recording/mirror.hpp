#pragma once

#include "aggroscope/recording/entity_directory.hpp"
#include "aggroscope/recording/line.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::recording {

/// Makes a world hold what a recording says, so that every view of a world can show it. None of our rules
/// runs: each event that it logs is a line of the recording, or the difference between two lines.
class Mirror {
 public:
  Mirror(sim::World& world, const EntityDirectory& directory)
      : world_(world), entities_(world.context().state.entities), directory_(directory) {}

  /// Takes out the world's own systems, so that it changes only as it is told.
  static void prepare(sim::World& world) { world.loop() = sim::Loop(); }

  void apply(const Line& line);

  /// Only changes the entity, and leaves all aggro as it is.
  void place(const EntityLine& line);

  /// `facing` is a unit vector.
  void move(EntityId entity, Vec2 position, Vec2 facing);

 private:
  void apply(const AggroLine& line, Ticks now);
  void logChanges(EntityId source, const std::vector<aggro::Entry>& before);
  void logValues(EntityId source, const aggro::Entry* before, const aggro::Entry& after);
  void logChase(EntityId source, const aggro::Entry* before);
  void logRemark(const Line& line, EntityId source);

  /// Gives the entity its place and its name in the world, without making it exist.
  void introduce(EntityId entity);
  void spawn(EntityId entity);
  void emit(const sim::Event& event, std::string_view text = {}) {
    world_.context().events.emit(event, text);
  }

  sim::World& world_;
  sim::Entities& entities_;
  const EntityDirectory& directory_;
  sim::Why reduction_ = sim::Why::Decay;  // What a loss is put down to, going by the last call.
};

}  // namespace aggroscope::recording
