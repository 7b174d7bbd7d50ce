// Running Lua that only reads, such as a check at every step, without a copy of the world.
#include <utility>

#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

/// Makes `to` a copy of `from`, apart from the entities and resources, which only a call can change.
void copySmallParts(WorldState& from, WorldState& to) {
  Entities fromEntities = std::move(from.entities);
  Resources fromResources = std::move(from.resources);
  Entities toEntities = std::move(to.entities);
  Resources toResources = std::move(to.resources);
  to = from;
  from.entities = std::move(fromEntities);
  from.resources = std::move(fromResources);
  to.entities = std::move(toEntities);
  to.resources = std::move(toResources);
}

}  // namespace

bool World::peek(const std::function<void(World&)>& work) {
  AGGROSCOPE_ASSERT(!context_->effects.isInsideCall() && scripts() != nullptr,
                    "Lua can peek only between calls");
  WorldState before;
  copySmallParts(state_, before);
  const std::shared_ptr<const ScriptHost::Snapshot> lua = scripts()->snapshot();
  const auto putBack = [&] {
    for (const Call& call : calls()) setOverridden(call, before.overrides[call.index].inForce);
    copySmallParts(before, state_);
    scripts()->restore(lua.get());
  };

  int refusals = 0;
  const ScopedValue<int*> peeking(refusals_, &refusals);
  const auto unobserved = events_.unobserved();
  try {
    work(*this);
  } catch (...) {
    putBack();
    throw;
  }
  putBack();
  return refusals == 0;
}

void World::requireWritable() {
  if (!isPeeking()) return;
  ++*refusals_;
  throw Error("The world is only being read.");
}

}  // namespace aggroscope::sim
