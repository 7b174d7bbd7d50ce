#include <algorithm>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

template <class Described>
bool encodeAlike(const Described& a, const Described& b) {
  return sim::encode(a, sim::Defaults::Omit) == sim::encode(b, sim::Defaults::Omit);
}

/// It goes item by item, since a large save as one `Value` takes many times its own memory.
bool alike(const Save& a, const Save& b) {
  const auto itemsAlike = [](const auto& inA, const auto& inB) {
    return std::equal(inA.begin(), inA.end(), inB.begin(), inB.end(),
                      [](const auto& x, const auto& y) { return encodeAlike(x, y); });
  };
  return a.slot == b.slot && itemsAlike(a.world.entities, b.world.entities) &&
         itemsAlike(a.world.aggro, b.world.aggro) &&
         encodeAlike(withoutLists(a.world), withoutLists(b.world));
}

bool alike(const Problem& a, const Problem& b) { return describe(a) == describe(b); }
bool alike(const Call& a, const Call& b) {
  return (a.isTrigger() || a.step == b.step) && a.when == b.when && a.after == b.after &&
         a.repeat == b.repeat && a.name == b.name && a.args == b.args && a.expect == b.expect;
}

constexpr auto kAlike = [](const auto& a, const auto& b) { return alike(a, b); };

template <class Item>
bool allAlike(const std::vector<Item>& a, const std::vector<Item>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), kAlike);
}

std::vector<Call>::const_iterator firstTrigger(const Scenario& scenario) {
  return std::partition_point(scenario.calls.begin(), scenario.calls.end(),
                              [](const Call& call) { return !call.isTrigger(); });
}

}  // namespace

bool startAlike(const Scenario& a, const Scenario& b) {
  return a.files == b.files && a.client == b.client && a.test == b.test && allAlike(a.warnings, b.warnings) &&
         allAlike(a.saves, b.saves) && encodeAlike(a.setup, b.setup) &&
         std::equal(firstTrigger(a), a.calls.end(), firstTrigger(b), b.calls.end(), kAlike);
}

std::optional<CallDifference> firstCallDifference(const Scenario& a, const Scenario& b) {
  const auto endA = firstTrigger(a);
  const auto endB = firstTrigger(b);
  const auto [inA, inB] = std::mismatch(a.calls.begin(), endA, b.calls.begin(), endB, kAlike);
  if (inA == endA && inB == endB) return std::nullopt;
  return CallDifference{
      static_cast<std::size_t>(inA - a.calls.begin()),
      std::min(inA == endA ? limits::kSteps : inA->step, inB == endB ? limits::kSteps : inB->step)};
}

}  // namespace aggroscope::scenario
