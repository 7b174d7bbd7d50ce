#pragma once

#include <cstdint>
#include <vector>

#include "aggroscope/sim/context.hpp"

// The systems that walls bring. Only a world with a plan has the first three.
namespace aggroscope::sim {

/// Takes up the chases and walks that were given up, once there is a path (N9).
void retryGivenUp(Components<GivenUp>& givenUp, Entities& entities, Navigation& navigation,
                  aggro::Manager& aggro);

/// Takes the place of `moveBodies`: everyone in the frame goes round solids, and arrives along a path (N7,
/// N8).
class MoveAlongPaths {
 public:
  void operator()(Entities& entities, Components<Route>& routes, Navigation& navigation,
                  const aggro::Manager& aggro, EventRecorder& events, motion::Frame& frame);

 private:
  class Step;

  /// A corner that a body went round in this step.
  struct Turn {
    EntityIndex body = 0;
    Vec2 corner;
  };

  // These last only for a step. They are kept so that a step allocates nothing.
  std::vector<Vec2> starts_;  ///< Where each of the frame's pursuers began.
  std::vector<Turn> turns_;
  std::vector<std::uint64_t> turnsByBody_;
  motion::Frame followers_;
  places::Path path_;
};

/// Ends the chases and the walks that have had no path for `giveUpSteps` (N9).
void giveUp(Entities& entities, Components<GivenUp>& givenUp, Navigation& navigation, aggro::Manager& aggro,
            AggroBridge& aggroBridge);

/// Gives a fleeing entity a place to run to, or ends its order (N11).
void steerFleeing(EntityId entity, Entities& entities, Navigation& navigation);
void steerAllFleeing(const Components<Fleeing>& fleeing, Entities& entities, Navigation& navigation);

}  // namespace aggroscope::sim
