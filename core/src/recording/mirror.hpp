#pragma once

#include "aggroscope/recording/detail/entity_directory.hpp"
#include "aggroscope/recording/detail/line.hpp"
#include "aggroscope/sim/playback.hpp"

namespace aggroscope::recording {

/// Makes a world hold what a recording says, so that every view of a world can show it. None of our rules
/// runs: each event that it logs is a line of the recording, or the difference between two lines.
class Mirror {
 public:
  Mirror(sim::World& world, const EntityDirectory& directory)
      : world_(world), playback_(world), directory_(directory) {}

  void apply(const Line& line);

  /// Only changes the entity, and leaves all aggro as it is.
  void place(const EntityLine& line);

 private:
  void apply(const AggroLine& line, Ticks now);
  void logChanges(EntityId source, const std::vector<aggro::Entry>& before);
  void logValues(EntityId source, const aggro::Entry* before, const aggro::Entry& after);
  void logChase(EntityId source, const aggro::Entry* before);
  void logRemark(const Line& line, EntityId source);

  /// Gives the entity its place and its name in the world, without making it exist.
  void introduce(EntityId entity);
  void spawn(EntityId entity);

  sim::World& world_;
  sim::Playback playback_;
  const sim::Entities& entities_ = world_.entities();
  const EntityDirectory& directory_;
  sim::Why reduction_ = sim::Why::Decay;  // What a loss is put down to, going by the last call.
};

}  // namespace aggroscope::recording
