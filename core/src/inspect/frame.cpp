#include <cmath>
#include <cstring>
#include <numbers>
#include <vector>

#include "aggroscope/base/random.hpp"
#include "aggroscope/scenario/json.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::int32_t kArrivalSteps = 30;

/// The first flag is bit 0.
std::uint8_t bitsOf(std::initializer_list<bool> flags) {
  unsigned bits = 0;
  unsigned place = 0;
  for (const bool flag : flags) bits |= (flag ? 1U : 0U) << place++;
  return static_cast<std::uint8_t>(bits);
}

/// Quicker than the simulation's own, and its last bit reaches no result.
float drawnDegreesOf(Vec2 direction) {
  return static_cast<float>(std::atan2(direction.y, direction.x) * (180 / std::numbers::pi));
}

/// Lays columns end to end, each on a multiple of 8 bytes so that JavaScript can view it in place.
class Packer {
 public:
  template <class Row, class Read>
  void column(const char* table, const char* name, const std::vector<Row>& rows, Read read) {
    using Number = std::invoke_result_t<Read, const Row&>;
    char* out = reserve(table, name, std::is_integral_v<Number>, sizeof(Number), rows.size());
    for (const Row& row : rows) {
      const Number number = read(row);
      std::memcpy(out, &number, sizeof number);
      out += sizeof number;
    }
  }

  std::string finish(Value header) && {
    extend(header, {{"columns", std::move(columns_)}});
    const std::string text = scenario::toJson(header);
    const auto length = static_cast<std::uint32_t>(text.size());
    bytes_.append(text).append(sizeof length, '\0');
    std::memcpy(&bytes_[bytes_.size() - sizeof length], &length, sizeof length);
    return std::move(bytes_);
  }

 private:
  char* reserve(const char* table, const char* name, bool integral, std::size_t width, std::size_t count) {
    const std::size_t offset = (bytes_.size() + 7) / 8 * 8;
    const std::string type = concat(width == 1 ? 'u' : integral ? 'i' : 'f', width * 8);
    columns_.push_back(object({{"table", table}, {"name", name}, {"type", type}, {"offset", offset}}));
    bytes_.resize(offset + width * count);
    return &bytes_[offset];
  }

  std::string bytes_;
  Value::List columns_;
};

/// The living entities, and the row that each has in the frame.
struct Cast {
  explicit Cast(const sim::World& world) : rows(world.entities().size()) {
    for (const EntityId id : world.entities().living()) {
      rows[sim::indexOf(id)] = static_cast<std::int32_t>(members.size());
      members.push_back(sim::indexOf(id));
    }
  }

  [[nodiscard]] std::int32_t rowOf(EntityId id) const { return rows[sim::indexOf(id)]; }

  std::vector<std::int32_t> rows;
  std::vector<sim::EntityIndex> members;
};

std::size_t packEntities(Packer& packer, const sim::World& world, const Cast& cast) {
  using Index = sim::EntityIndex;
  const sim::Entities& all = world.entities();
  const auto column = [&](const char* name, auto read) {
    packer.column("entities", name, cast.members, read);
  };
  column("id", [](Index i) { return static_cast<std::int32_t>(sim::idAt(i)); });
  column("x", [&](Index i) { return all.bodies.position(i).x; });
  column("y", [&](Index i) { return all.bodies.position(i).y; });
  column("facing", [&](Index i) { return drawnDegreesOf(all.bodies.steering[i].facing); });
  column("level", [&](Index i) { return static_cast<std::uint8_t>(all.status[i].level); });
  column("action", [&](Index i) { return static_cast<std::uint8_t>(world.actionOf(i)); });
  column("flags", [&](Index i) {
    const sim::Status& state = all.status[i];
    const bool tracked = world.pseudo().state().tracked.find(sim::idAt(i)) != nullptr;
    return bitsOf({state.parked, !state.tickEnabled, tracked, state.possessed, world.isStunned(i),
                   state.autonomyBlocked, state.temporarilyEnabled});
  });
  return cast.members.size();
}

std::size_t packEdges(Packer& packer, const sim::World& world, const Cast& cast) {
  struct Edge {
    EntityId source;
    const aggro::Entry* entry;
    bool top;
  };
  std::vector<Edge> edges;
  for (const sim::EntityIndex index : cast.members) {
    const std::span<const aggro::Entry> entries = world.aggro().entriesOf(sim::idAt(index));
    const aggro::Entry* top = aggro::topOf(entries);
    for (const aggro::Entry& entry : entries) {
      if (world.exists(entry.target)) edges.push_back({sim::idAt(index), &entry, &entry == top});
    }
  }
  const auto column = [&](const char* name, auto read) { packer.column("edges", name, edges, read); };
  column("source", [&](const Edge& edge) { return cast.rowOf(edge.source); });
  column("target", [&](const Edge& edge) { return cast.rowOf(edge.entry->target); });
  column("total", [](const Edge& edge) { return edge.entry->total(); });
  column("disposition", [&](const Edge& edge) {
    return static_cast<std::uint8_t>(world.aggro().reason(edge.entry->topReason()).disposition);
  });
  column("flags", [&](const Edge& edge) {
    const aggro::Entry& entry = *edge.entry;
    return bitsOf({edge.top, entry.chaseRunning, entry.arrivalFired, entry.arrivalDeferred(),
                   entry.userAborted, entryOn(world, entry.target, edge.source) != nullptr});
  });
  return edges.size();
}

std::size_t packArrivals(Packer& packer, const sim::World& world, const Cast& cast) {
  using Event = const sim::Event*;
  const sim::EventLog& log = world.log();
  std::vector<Event> arrivals;
  for (sim::EventId id = log.firstAtStep(world.currentStep() - kArrivalSteps + 1); id < log.endId(); ++id) {
    const sim::Event& event = log[id];
    if (event.type != sim::EventType::ArrivalFired) continue;
    if (world.exists(event.source) && world.exists(event.target)) arrivals.push_back(&event);
  }
  const auto column = [&](const char* name, auto read) { packer.column("arrivals", name, arrivals, read); };
  column("source", [&](Event event) { return cast.rowOf(event->source); });
  column("target", [&](Event event) { return cast.rowOf(event->target); });
  column("age", [&](Event event) { return world.currentStep() - event->step; });
  return arrivals.size();
}

/// Within 53 bits, as a JavaScript number must be.
std::int64_t hashOfNames(const sim::World& world) {
  std::uint64_t hash = 0;
  for (sim::EntityIndex index = 0; index < world.entities().size(); ++index) {
    hash = mix(hash, std::hash<std::string_view>()(world.roster().nameOf(sim::idAt(index))));
  }
  return static_cast<std::int64_t>(hash >> 11U);
}

Value focusOf(const sim::World& world) {
  const EntityId focus = world.focus();
  if (focus == EntityId::Invalid) return {};
  const pseudo::Settings& settings = world.pseudo().settings();
  return object({{"id", toNumber(focus)},
                 {"position", point(world.entities().bodies.position(sim::indexOf(focus)))},
                 {"rings", Value::List{settings.slod1Distance, settings.slod2Distance}}});
}

}  // namespace

std::string frame(const scenario::Simulation& run) {
  const sim::World& world = run.world();
  const Cast cast(world);
  Packer packer;
  Value header = status(run);
  extend(header, {{"entities", object({{"count", packEntities(packer, world, cast)}})},
                  {"edges", object({{"count", packEdges(packer, world, cast)}})},
                  {"arrivals", object({{"count", packArrivals(packer, world, cast)}})},
                  {"namesVersion", hashOfNames(world)},
                  {"maxAggro", world.aggro().GetSetting().maxAggro},
                  {"focus", focusOf(world)}});
  return std::move(packer).finish(std::move(header));
}

}  // namespace aggroscope::inspect
