// Plays two runs side by side, and finds what differs. Ids may differ, so entities are matched by name.
#include <algorithm>
#include <iterator>
#include <map>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "side.hpp"

namespace aggroscope::analysis {
namespace {

using Differences = std::vector<Difference>;

void add(Differences& differences, std::string subject, std::string a, std::string b) {
  if (a != b) differences.push_back({std::move(subject), std::move(a), std::move(b)});
}

/// Removes from `own` each sentence that has a partner in `others`, one for one, and keeps the order of the
/// rest.
std::vector<std::string> without(std::vector<std::string> own, const std::vector<std::string>& others) {
  std::map<std::string_view, int> partners;
  for (const std::string& sentence : others) ++partners[sentence];
  std::erase_if(own, [&](const std::string& sentence) {
    const auto found = partners.find(sentence);
    return found != partners.end() && found->second-- > 0;
  });
  return own;
}

void compareHappenings(const Side& a, const Side& b, Differences& differences) {
  const std::vector<std::string> inA = a.happenings();
  const std::vector<std::string> inB = b.happenings();
  if (inA == inB) return;
  std::vector<std::string> onlyA = without(inA, inB);
  std::vector<std::string> onlyB = without(inB, inA);
  onlyA.resize(std::max(onlyA.size(), onlyB.size()));
  onlyB.resize(onlyA.size());
  for (std::size_t i = 0; i < onlyA.size(); ++i) add(differences, "Event", onlyA[i], onlyB[i]);
}

constexpr std::array kFlagNames{", chasing", ", fired", ", deferred", ", aborted"};

std::array<bool, kFlagNames.size()> flagsOf(const aggro::Entry& entry) {
  return {entry.chaseRunning, entry.arrivalFired, entry.arrivalDeferred(), entry.userAborted};
}

/// An entity in one of the worlds.
struct Twin {
  const sim::World& world;
  EntityId id;

  /// The fields that are compared at every step. Descriptions in words are made only once one of these
  /// differs.
  struct Outline {
    Vec2 position;
    Vec2 facing;
    sim::Action action;
    pseudo::Level level;
    std::string_view emotion;
    std::array<bool, 5> flags;

    friend bool operator==(const Outline&, const Outline&) = default;
  };

  [[nodiscard]] Outline outline() const {
    const sim::EntityIndex index = sim::indexOf(id);
    const sim::Entities& all = world.entities();
    const sim::StatusComponent& status = all.status[index];
    return {
        all.bodies.position(index),
        all.bodies.steering[index].facing,
        world.actionOf(index),
        status.level,
        all.label(all.character[index].emotion),
        {status.parked, status.tickEnabled, status.hasAutonomy(), status.possessed, world.isStunned(index)}};
  }

  [[nodiscard]] Value::Object fields() const {
    Value::Object members =
        *sim::toPlain(sim::encode(*world.GetEntity(id)), &world.roster()).as<Value::Object>();
    std::erase_if(members,
                  [](const Value::Member& member) { return member.key == "id" || member.key == "chase"; });
    members.push_back({"hit reaction", world.isStunned(sim::indexOf(id))});
    return members;
  }

  [[nodiscard]] Value components() const {
    Value all = sim::toPlain(world.entities().extras.toValue(sim::Defaults::Write, id), &world.roster());
    // With a plan, even a straight walk has a route. Another path shows as another position.
    if (auto* members = all.as<Value::Object>())
      std::erase_if(*members, [](const Value::Member& member) { return member.key == "Route"; });
    return all;
  }

  /// Describes each aggro entry, as in `Jun (ItemStolen 10, AttackedByOther 40, fired)`.
  [[nodiscard]] std::string aggro() const {
    std::string text;
    for (const aggro::Entry& entry : world.aggro().entriesOf(id)) {
      text.append(text.empty() ? "" : "; ").append(world.roster().nameOf(entry.target));
      const char* joint = " (";
      for (const aggro::Bucket& bucket : entry.buckets) {
        text.append(std::exchange(joint, ", ")).append(world.aggro().reason(bucket.reason).id);
        text.append(" ").append(std::to_string(bucket.value));
      }
      for (std::size_t i = 0; i < kFlagNames.size(); ++i) text.append(flagsOf(entry)[i] ? kFlagNames[i] : "");
      text.append(")");
    }
    return text;
  }
};

std::string shown(const Value& value) {
  return value.as<std::string>() != nullptr ? *value.as<std::string>() : scenario::toBriefJson(value);
}

/// Long values are cut short, unless that would hide how they differ.
void addValues(Differences& differences, std::string subject, const Value& a, const Value& b) {
  if (a == b) return;
  const bool lookAlike = shown(a) == shown(b);
  add(differences, std::move(subject), lookAlike ? scenario::toJson(a) : shown(a),
      lookAlike ? scenario::toJson(b) : shown(b));
}

/// Compares two entities' components, or two worlds' resources.
void compareDeclaredState(std::string_view owner, const Value& a, const Value& b, Differences& differences) {
  if (a == b) return;
  const auto subject = [&](std::string_view key) { return concat(owner, "'s ", key); };
  if (const auto* members = a.as<Value::Object>()) {
    for (const auto& [key, value] : *members) {
      if (b.find(key) != nullptr) addValues(differences, subject(key), value, *b.find(key));
      if (b.find(key) == nullptr) add(differences, subject(key), shown(value), "");
    }
  }
  if (const auto* members = b.as<Value::Object>()) {
    for (const auto& [key, value] : *members) {
      if (a.find(key) == nullptr) add(differences, subject(key), "", shown(value));
    }
  }
}

Value resourcesOf(const sim::World& world) {
  return sim::toPlain(world.state().resources.toValue(sim::Defaults::Write), &world.roster());
}

/// Takes a resource that lists doors or objects out of two worlds' resources, and compares those that both
/// have. One that only a single run has is scenery like a wall: it parts the runs once it acts on someone.
void compareByName(std::string_view resource, Value& a, Value& b, Differences& differences) {
  const auto take = [&](Value& resources) {
    std::map<std::string, Value> byName;
    Value* found = resources.find(resource);
    if (found == nullptr) return byName;
    for (Value& item : *found->find("all")->as<Value::List>()) {
      std::string name = shown(*item.find("name"));
      byName.emplace(std::move(name), std::move(item));
    }
    std::erase_if(*resources.as<Value::Object>(),
                  [&](const Value::Member& member) { return member.key == resource; });
    return byName;
  };
  const std::map<std::string, Value> inB = take(b);
  for (const auto& [name, item] : take(a)) {
    if (const auto twin = inB.find(name); twin != inB.end())
      compareDeclaredState(name, item, twin->second, differences);
  }
}

void compareResources(Value a, Value b, Differences& differences) {
  if (a == b) return;
  compareByName("Doors", a, b, differences);
  compareByName("Objects", a, b, differences);
  compareDeclaredState("The world", a, b, differences);
}

void compareEntity(const Twin& a, const Twin& b, Differences& differences) {
  const auto subject = [&](std::string_view part) {
    return concat(a.world.roster().nameOf(a.id), "'s ", part);
  };
  if (std::string inA = a.aggro(), inB = b.aggro(); inA != inB) add(differences, subject("aggro"), inA, inB);
  compareDeclaredState(a.world.roster().nameOf(a.id), a.components(), b.components(), differences);
  // Once the runs have parted, nothing is passed over.
  if (differences.empty() && a.outline() == b.outline()) return;
  const Value::Object inA = a.fields();
  const Value::Object inB = b.fields();
  for (std::size_t i = 0; i < inA.size(); ++i)
    addValues(differences, subject(inA[i].key), inA[i].value, inB[i].value);
}

/// A quick test for two runs that have equal rosters and have not parted. If it holds, `compareEntity` would
/// find nothing.
bool isUnchanged(const sim::World& a, const sim::World& b, EntityId entity) {
  const auto sameBucket = [&](const aggro::Bucket& x, const aggro::Bucket& y) {
    return x.value == y.value && a.aggro().reason(x.reason).id == b.aggro().reason(y.reason).id;
  };
  const auto sameEntry = [&](const aggro::Entry& x, const aggro::Entry& y) {
    return x.target == y.target && flagsOf(x) == flagsOf(y) &&
           std::equal(x.buckets.begin(), x.buckets.end(), y.buckets.begin(), y.buckets.end(), sameBucket);
  };
  if (!b.exists(entity) || Twin{a, entity}.outline() != Twin{b, entity}.outline()) return false;
  const std::span<const aggro::Entry> inA = a.aggro().entriesOf(entity);
  const std::span<const aggro::Entry> inB = b.aggro().entriesOf(entity);
  return std::equal(inA.begin(), inA.end(), inB.begin(), inB.end(), sameEntry) &&
         a.entities().extras.hasSameValues(b.entities().extras, entity);
}

/// The living entity with the same name in the other world, or the invalid id.
EntityId twinOf(const sim::World& world, EntityId entity, const sim::World& other) {
  const std::string_view name = world.roster().nameOf(entity);
  const EntityId twin =
      other.exists(entity) && other.roster().nameOf(entity) == name ? entity : other.roster().find(name);
  return other.exists(twin) ? twin : EntityId::Invalid;
}

/// Adds all that differs between the two runs at their current step.
void findDifferences(const Side& a, const Side& b, Differences& differences) {
  compareHappenings(a, b, differences);
  const auto clockOf = [](Ticks now) {
    return concat("day ", now / kTicksPerDay, ", ", scenario::timeOfDayOf(now));
  };
  if (a.world().now() != b.world().now())
    add(differences, "The clock", clockOf(a.world().now()), clockOf(b.world().now()));
  // Most steps have no difference, and while ids mean the same in both worlds that is quick to see.
  const bool haveSameNames = a.world().roster() == b.world().roster();
  if (!haveSameNames || !a.world().state().resources.hasSameValues(b.world().state().resources))
    compareResources(resourcesOf(a.world()), resourcesOf(b.world()), differences);

  for (const EntityId entity : a.world().entities().living()) {
    if (haveSameNames && differences.empty() && isUnchanged(a.world(), b.world(), entity)) continue;
    const EntityId twin = twinOf(a.world(), entity, b.world());
    if (twin == EntityId::Invalid) {
      add(differences, a.world().roster().label(entity), "exists", "");
    } else {
      compareEntity({a.world(), entity}, {b.world(), twin}, differences);
    }
  }
  for (const EntityId entity : b.world().entities().living()) {
    if (haveSameNames && a.world().exists(entity)) continue;
    if (twinOf(b.world(), entity, a.world()) == EntityId::Invalid)
      add(differences, b.world().roster().label(entity), "", "exists");
  }
}

}  // namespace

Comparison compare(scenario::Scenario a, scenario::Scenario b, const CompareOptions& options) {
  Comparison comparison{.steps = std::max(lastStep(a), lastStep(b))};
  Side sideA(std::move(a), options);
  Side sideB(std::move(b), options);
  for (std::int32_t step = 0;; ++step) {
    if (!comparison.partsAt) findDifferences(sideA, sideB, comparison.differences);
    if (!comparison.partsAt && !comparison.differences.empty()) comparison.partsAt = step;
    if (options.onProgress) options.onProgress(step, comparison.steps);
    if (step == comparison.steps) break;
    sideA.step();
    sideB.step();
  }
  comparison.differenceCount = static_cast<std::int32_t>(comparison.differences.size());
  comparison.differences.resize(std::min(comparison.differences.size(), options.maxDifferences));
  sideA.tally(comparison.outcomes, &Tally::a);
  sideB.tally(comparison.outcomes, &Tally::b);
  std::erase_if(comparison.outcomes, [](const Tally& row) { return row.a == 0 && row.b == 0; });
  return comparison;
}

}  // namespace aggroscope::analysis
