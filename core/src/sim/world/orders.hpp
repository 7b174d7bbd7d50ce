#pragma once

#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

/// Orders an entity that exists to a point. To a chaser that is a user's cancel, which may run Lua (W8).
void giveOrder(Context& context, EntityId entity, Order order, Vec2 destination);

}  // namespace aggroscope::sim
