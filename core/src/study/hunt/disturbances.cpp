#include "disturbances.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace aggroscope::study {
namespace {

enum class Deed : std::uint8_t { SaveAndLoad, Possess, Order, Stun, Attack, Despawn, Cheat, Door };

/// Calls come after their step's systems, so -1 is just before the moment and 0 just after it.
constexpr std::array kOffsets{-1, -1, 0, 0, 0, 1, 2, 5, -4, 12};

/// The steps until a disturbance is undone, or that a hit lasts.
constexpr std::array kDurations{1, 3, 10, 30, 90};

constexpr const char* kSlot = "hunt";
constexpr double kOrderDistance = 1500;

}  // namespace

Disturber::Disturber(const scenario::Scenario& scenario) : lastStep_(lastStep(scenario)) {
  // A crowd's members are alike, so its ends stand for the rest. Moments name others.
  for (const sim::EntitySpec& spec : scenario.setup.entities) {
    if (spec.headcount() > 0) entities_.push_back(spec.nameOf(0));
    if (spec.headcount() > 1) entities_.push_back(spec.nameOf(spec.headcount() - 1));
  }
  scenario::Problems ignored;
  for (const scenario::Mod& mod : scenario::splitMods(scenario.files, ignored))
    bindsScripts_ |= !mod.bindings.empty() || !mod.clientBindings.empty();
  if (!scenario.setup.plan) return;
  for (const places::Door& door : scenario.setup.plan->doors) doors_.push_back(door.name);
}

std::vector<scenario::Call> Disturber::near(Moment moment, Random& random) const {
  const auto coin = [&] { return random.next() % 2 == 0; };
  if (!moment.other.empty() && coin()) std::swap(moment.entity, moment.other);
  if (!entities_.empty() && (moment.entity.empty() || random.next() % 5 == 0))
    moment.entity = pick(entities_, random);
  if (!entities_.empty() && (moment.other.empty() || coin())) moment.other = pick(entities_, random);

  const std::string& who = moment.entity;
  const std::int32_t now = std::clamp(moment.step + pick(kOffsets, random), 0, lastStep_);
  const std::int32_t duration = pick(kDurations, random);
  const std::int32_t later = std::min(now + duration, lastStep_);
  const bool isTwofold = coin();
  const auto perhapsBoth = [&](scenario::Call first, scenario::Call second) {
    return isTwofold ? std::vector{std::move(first), std::move(second)} : std::vector{std::move(first)};
  };

  if (bindsScripts_ && random.next() % 8 == 0) return {{now, "RebindScripts", {who}}};
  const int deeds = static_cast<int>(Deed::Door) + (doors_.empty() ? 0 : 1);
  switch (static_cast<Deed>(random.next() % static_cast<unsigned>(deeds))) {
    case Deed::SaveAndLoad: {
      // The save is of this moment, or of an earlier one that the load goes back to.
      const auto earlier = static_cast<std::int32_t>(random.next() % (static_cast<std::uint64_t>(now) + 1));
      const std::int32_t saved = isTwofold ? earlier : now;
      return {{saved, "Save", {kSlot}}, {isTwofold || coin() ? now : later, "Load", {kSlot}}};
    }
    case Deed::Possess:
      return perhapsBoth({now, "SetPossessed", {who, true}}, {later, "SetPossessed", {who, false}});
    case Deed::Order: {
      const Vec2 point = moment.position + random.pointInUnitDisc() * kOrderDistance;
      return {{now, "WalkTo", {who, Value::List{std::round(point.x), std::round(point.y)}}}};
    }
    case Deed::Stun:
      return {{now, "PlayHitReaction", {who, duration}}};
    case Deed::Attack:
      return perhapsBoth({now, "AddAggro", {who, moment.other, coin() ? 10 : 100, "AttackedByOther"}},
                         {now, "PlayHitReaction", {who, duration}});
    case Deed::Despawn:
      return {{now, "Destroy", {who}}};
    case Deed::Cheat:
      // The cheat stops only those who are far from the player.
      if (coin())
        return {{now, "SetSimulationLevel", {who, "SLOD2"}}, {now, "DisableB2TickForSLOD2Entities"}};
      return perhapsBoth({now, "DisableB2TickForSLOD2Entities"}, {later, "RestoreB2TickForDisabledEntities"});
    case Deed::Door: {
      const std::string& door = pick(doors_, random);
      const char* state = pick(std::array{"Locked", "Locked", "Closed", "Open"}, random);
      return perhapsBoth({now, "SetDoor", {door, state}}, {later, "SetDoor", {door, "Open"}});
    }
  }
  return {};
}

scenario::Scenario disturbed(scenario::Scenario scenario, const std::vector<scenario::Call>& disturbances) {
  std::vector<scenario::Call>& calls = scenario.calls;
  for (scenario::Call call : disturbances) {
    call.index = calls.size();
    const auto place = std::partition_point(calls.begin(), calls.end(),
                                            [&](const scenario::Call& one) { return one.step <= call.step; });
    calls.insert(place, std::move(call));
  }
  return scenario;
}

}  // namespace aggroscope::study
