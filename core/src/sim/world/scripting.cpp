// The world's dealings with its script host.
#include "aggroscope/sim/world.hpp"
#include "scripted_override.hpp"

namespace aggroscope::sim {

OverrideOutcome ScriptedOverride::run() const {
  ++world_.state_.overrides[call_.index].timesCalled;
  const auto origin = world_.attributeTo({Origin::Kind::Override, call_.index});
  // Never the outermost call: the manager is in the middle of one, even if C++ made it directly.
  const auto work = [&] { return world_.scripts_->callOverride(call_, arguments_); };
  return world_.nested(work);
}

void ScriptedOverride::report(bool ranNative) const {
  const auto entityAt = [&](std::size_t index) {
    const auto* id = index < arguments_.size() ? arguments_[index].as<EntityId>() : nullptr;
    return id == nullptr ? EntityId::Invalid : *id;
  };
  world_.emit({.type = EventType::OverrideCalled,
               .source = entityAt(0),
               .target = entityAt(1),
               .detail = call_.index,
               .value = ranNative ? 1 : 0});
}

void World::setOverridden(const Call& call, bool overridden) {
  if (!call.isOverridePoint() ||
      std::exchange(state_.overrides[call.index].inForce, overridden) == overridden)
    return;
  call.routeToScripts(call, *this, overridden);
  state_.autonomyWasOverridden |= aggro_.overrides().HasActiveChaseAggro.isSet();
}

void World::tellScripts(const std::function<void(ScriptHost&)>& tell) {
  if (!scripts_) return;
  asOneCall([&] {
    const auto origin = attributeTo({Origin::Kind::Lua});
    tell(*scripts_);
  });
}

Value World::RunLua(std::string_view code) {
  if (!scripts_) warn({"not-simulated", "RunLua did nothing, since this world runs without Lua."});
  Value result;
  tellScripts([&](ScriptHost& host) { result = host.run(code); });
  return result;
}

void World::print(std::string_view text) { emit({.type = EventType::Log}, text); }

}  // namespace aggroscope::sim
