#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <memory>
#include <numbers>
#include <vector>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/event_types.hpp"
#include "aggroscope/sim/howlings.hpp"
#include "frame_effects.hpp"
#include "frame_guards.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::int32_t kArrivalSteps = 30;

/// Where one column of numbers lies among the frame's bytes. JavaScript puts a typed array in its place.
template <class Number>
struct Column {
  std::size_t offset = 0;
  std::size_t length = 0;
};

template <class Number>
sim::Type describe(sim::Tag<Column<Number>> /*tag*/) {
  static const std::string name = concat(std::is_floating_point_v<Number> ? "Float"
                                         : std::is_signed_v<Number>       ? "Int"
                                                                          : "Uint",
                                         sizeof(Number) * 8, "Array");
  sim::Type type = sim::detail::typeFor<Column<Number>>(sim::Kind::Any, name);
  type.get = [](const void* address) {
    const auto& column = *static_cast<const Column<Number>*>(address);
    return object({{"array", name}, {"offset", column.offset}, {"length", column.length}});
  };
  return type;
}

struct EntityFlags {
  bool parked = false;
  bool tickOff = false;
  bool tracked = false;
  bool possessed = false;
  bool stunned = false;
  bool autonomyBlocked = false;
  bool temporarilyEnabled = false;
};

sim::Type describe(sim::Tag<EntityFlags> /*tag*/) {
  using F = EntityFlags;
  return sim::record<F>("EntityFlag", {{&F::parked, "Parked", "Its state is `TimelineSimulateOnly`."},
                                       {&F::tickOff, "TickOff", "Its raw tick flag is off."},
                                       {&F::tracked, "Tracked", "The SLOD2 cheat tracks it."},
                                       {&F::possessed, "Possessed"},
                                       {&F::stunned, "Stunned", "It is in a hit reaction."},
                                       {&F::autonomyBlocked, "AutonomyBlocked"},
                                       {&F::temporarilyEnabled, "TemporarilyEnabled"}});
}

struct EdgeFlags {
  bool top = false;
  bool chasing = false;
  bool arrivalFired = false;
  bool arrivalDeferred = false;
  bool userAborted = false;
  bool mutual = false;
};

sim::Type describe(sim::Tag<EdgeFlags> /*tag*/) {
  using F = EdgeFlags;
  return sim::record<F>("EdgeFlag", {{&F::top, "Top"},
                                     {&F::chasing, "Chasing"},
                                     {&F::arrivalFired, "ArrivalFired"},
                                     {&F::arrivalDeferred, "ArrivalDeferred"},
                                     {&F::userAborted, "UserAborted"},
                                     {&F::mutual, "Mutual", "The target holds aggro on the source too."}});
}

struct FrameEntities {
  std::int64_t count = 0;
  Column<std::int32_t> id;
  Column<double> x;
  Column<double> y;
  Column<float> facing;
  Column<std::uint8_t> level;
  Column<std::uint8_t> action;
  Column<std::uint8_t> flags;
};

sim::Type describe(sim::Tag<FrameEntities> /*tag*/) {
  using E = FrameEntities;
  return sim::record<E>("FrameEntities", {{&E::count, "count"},
                                          {&E::id, "id"},
                                          {&E::x, "x"},
                                          {&E::y, "y"},
                                          {&E::facing, "facing", "In degrees: 0 is +x and 90 is +y."},
                                          {&E::level, "level", "An index into `LEVELS`."},
                                          {&E::action, "action", "An index into `ACTIONS`."},
                                          {&E::flags, "flags", "The bits of `EntityFlag`."}});
}

struct FrameEdges {
  std::int64_t count = 0;
  Column<std::int32_t> source;
  Column<std::int32_t> target;
  Column<std::int32_t> total;
  Column<std::uint8_t> disposition;
  Column<std::uint8_t> flags;
};

constexpr std::string_view kRowHelp = "An index into the frame's entities, not an id.";

sim::Type describe(sim::Tag<FrameEdges> /*tag*/) {
  using E = FrameEdges;
  return sim::record<E>("FrameEdges", {{&E::count, "count"},
                                       {&E::source, "source", kRowHelp},
                                       {&E::target, "target", kRowHelp},
                                       {&E::total, "total"},
                                       {&E::disposition, "disposition",
                                        "That of the top reason, as an index into `DISPOSITIONS`."},
                                       {&E::flags, "flags", "The bits of `EdgeFlag`."}});
}

struct FrameArrivals {
  std::int64_t count = 0;
  Column<std::int32_t> source;
  Column<std::int32_t> target;
  Column<std::int32_t> age;
};

sim::Type describe(sim::Tag<FrameArrivals> /*tag*/) {
  using A = FrameArrivals;
  return sim::record<A>("FrameArrivals", {{&A::count, "count"},
                                          {&A::source, "source", kRowHelp},
                                          {&A::target, "target", kRowHelp},
                                          {&A::age, "age", "Steps since it fired."}});
}

struct FrameFocus {
  std::int64_t id = 0;
  Vec2 position;
  Value rings;
};

sim::Type describe(sim::Tag<FrameFocus> /*tag*/) {
  using F = FrameFocus;
  return sim::record<F>("FrameFocus", {{&F::id, "id"},
                                       {&F::position, "position"},
                                       sim::holding(&F::rings, "rings", "[number, number]",
                                                    "The distances at which SLOD1 and SLOD2 begin.")});
}

struct FrameHeader {
  RunStatus status;
  Value buffer;  ///< JavaScript fills it in.
  FrameEntities entities;
  FrameEdges edges;
  FrameArrivals arrivals;
  std::int64_t namesVersion = 0;
  std::int32_t maxAggro = 0;
  std::optional<FrameFocus> focus;
  std::vector<FrameObject> objects;
  std::vector<FrameHowling> howlings;
  std::vector<FramePatrol> patrols;
  std::vector<FrameWatcher> watchers;
};

sim::Type describe(sim::Tag<FrameHeader> /*tag*/) {
  using F = FrameHeader;
  return sim::record<F>(
      "Frame",
      {{&F::status, ""},
       sim::holding(&F::buffer, "buffer", "ArrayBuffer",
                    "Holds every column. It is the caller's own, to transfer to another thread."),
       {&F::entities, "entities", "The living entities, in ascending id."},
       {&F::edges, "edges", "The aggro entries."},
       {&F::arrivals, "arrivals", "The arrivals of the last `ARRIVAL_STEPS` steps."},
       {&F::namesVersion, "namesVersion", "Changes when `names()` does."},
       {&F::maxAggro, "maxAggro"},
       {&F::focus, "focus", "The entity whose distance sets the others' levels."},
       {&F::objects, "objects", "All that have not been destroyed."},
       {&F::howlings, "howlings", "Up to 200 that are on an emitter, and those that sounded lately."},
       {&F::patrols, "patrols", "Up to 100 routes."},
       {&F::watchers, "watchers", "Up to 100 of those who have sight, and tick."}});
}

/// A struct of bools as a byte, with its first member in bit 0.
template <class Flags>
std::uint8_t bitsOf(const Flags& flags) {
  static_assert(sizeof(Flags) <= 8, "A ninth flag needs a wider column.");
  std::array<bool, sizeof(Flags)> each{};
  std::memcpy(each.data(), &flags, sizeof flags);
  unsigned bits = 0;
  for (std::size_t bit = 0; bit < each.size(); ++bit) bits |= (each[bit] ? 1U : 0U) << bit;
  return static_cast<std::uint8_t>(bits);
}

Constant flagBitsOf(const sim::Type& flags) {
  Constant constant{flags.name, Value::Object(), "The bits of a frame's `flags`."};
  for (const sim::Field& flag : flags.fields) {
    constant.value.as<Value::Object>()->push_back({std::string(flag.name), 1 << flag.offset});
    if (!flag.help.empty()) constant.help += concat(" `", flag.name, "`: ", flag.help);
  }
  return constant;
}

/// The place of a value in its enum's description, which is its index in JavaScript's list of the names.
template <class Enum>
std::uint8_t codeOf(Enum value) {
  static const std::vector<Enumerator>& values = sim::typeOf<Enum>().enumerators;
  std::uint8_t code = 0;
  while (code + 1U < values.size() && values[code].number != static_cast<int>(value)) ++code;
  return code;
}

Constant codeNamesOf(std::string_view name, const sim::Type& type) {
  Value::List all;
  for (const Enumerator& value : type.enumerators) all.emplace_back(value.name);
  return {name, std::move(all), "The names of an enum's values, in order of their codes."};
}

Constant eventCategories() {
  Value::Object byType;
  for (const sim::EventInfo& info : sim::eventTypes())
    byType.push_back({std::string(info.name), sim::enumName(info.category)});
  return {"EVENT_CATEGORIES", std::move(byType), "What each type of event is about."};
}

/// Quicker than `motion::degreesOf`. Its last bit may differ between platforms, which is harmless in a
/// drawing.
float drawnDegreesOf(Vec2 direction) {
  return static_cast<float>(std::atan2(direction.y, direction.x) * (180 / std::numbers::pi));
}

/// Lays columns end to end, each on a multiple of 8 bytes so that JavaScript can view it in place.
class Packer {
 public:
  template <class Row, class Read>
  auto column(const std::vector<Row>& rows, Read read) {
    using Number = std::invoke_result_t<Read, const Row&>;
    const Column<Number> placed{(bytes_.size() + 7) / 8 * 8, rows.size()};
    bytes_.resize(placed.offset + sizeof(Number) * rows.size());
    char* out = &bytes_[placed.offset];
    for (const Row& row : rows) {
      const Number number = read(row);
      std::memcpy(out, &number, sizeof number);
      out += sizeof number;
    }
    return placed;
  }

  std::string finish(const FrameHeader& header) && {
    const std::string text = scenario::toJson(sim::toView(header));
    const auto length = static_cast<std::uint32_t>(text.size());
    bytes_.append(text).append(sizeof length, '\0');
    std::memcpy(&bytes_[bytes_.size() - sizeof length], &length, sizeof length);
    return std::move(bytes_);
  }

 private:
  std::string bytes_;
};

/// The living entities, and the row that each has in the frame.
struct EntityRows {
  explicit EntityRows(const sim::World& world) : rows(new std::int32_t[world.entities().size()]) {
    for (const EntityId id : world.entities().living()) {
      rows[sim::indexOf(id)] = static_cast<std::int32_t>(indexes.size());
      indexes.push_back(sim::indexOf(id));
    }
  }

  [[nodiscard]] std::int32_t rowOf(EntityId id) const { return rows[sim::indexOf(id)]; }

  /// By entity index. It is not cleared, so that destroyed entities cost nothing.
  std::unique_ptr<std::int32_t[]> rows;
  std::vector<sim::EntityIndex> indexes;
};

FrameEntities packEntities(Packer& packer, const sim::World& world, const EntityRows& living) {
  using Index = sim::EntityIndex;
  const sim::Entities& all = world.entities();
  const auto column = [&](auto read) { return packer.column(living.indexes, read); };
  const auto flagsOf = [&](Index i) {
    const sim::StatusComponent& state = all.status[i];
    return bitsOf(EntityFlags{.parked = state.parked,
                              .tickOff = !state.tickEnabled,
                              .tracked = world.pseudo().state().tracked.find(sim::idAt(i)) != nullptr,
                              .possessed = state.possessed,
                              .stunned = world.isStunned(i),
                              .autonomyBlocked = state.autonomyBlocked,
                              .temporarilyEnabled = state.temporarilyEnabled});
  };
  return {.count = std::ssize(living.indexes),
          .id = column([](Index i) { return static_cast<std::int32_t>(sim::idAt(i)); }),
          .x = column([&](Index i) { return all.bodies.position(i).x; }),
          .y = column([&](Index i) { return all.bodies.position(i).y; }),
          .facing = column([&](Index i) { return drawnDegreesOf(all.bodies.steering[i].facing); }),
          .level = column([&](Index i) { return codeOf(all.status[i].level); }),
          .action = column([&](Index i) { return codeOf(world.actionOf(i)); }),
          .flags = column(flagsOf)};
}

FrameEdges packEdges(Packer& packer, const sim::World& world, const EntityRows& living) {
  struct Edge {
    EntityId source;
    const aggro::Entry* entry;
    bool top;
  };
  std::vector<Edge> edges;
  for (const sim::EntityIndex index : living.indexes) {
    const std::span<const aggro::Entry> entries = world.aggro().entriesOf(sim::idAt(index));
    const aggro::Entry* top = aggro::topOf(entries);
    for (const aggro::Entry& entry : entries) {
      if (world.exists(entry.target)) edges.push_back({sim::idAt(index), &entry, &entry == top});
    }
  }
  const auto column = [&](auto read) { return packer.column(edges, read); };
  const auto dispositionOf = [&](const Edge& edge) {
    return codeOf(world.aggro().reason(edge.entry->topReason()).disposition);
  };
  const auto flagsOf = [&](const Edge& edge) {
    const aggro::Entry& entry = *edge.entry;
    return bitsOf(EdgeFlags{.top = edge.top,
                            .chasing = entry.chaseRunning,
                            .arrivalFired = entry.arrivalFired,
                            .arrivalDeferred = entry.arrivalDeferred(),
                            .userAborted = entry.userAborted,
                            .mutual = entryOn(world, entry.target, edge.source) != nullptr});
  };
  return {.count = std::ssize(edges),
          .source = column([&](const Edge& edge) { return living.rowOf(edge.source); }),
          .target = column([&](const Edge& edge) { return living.rowOf(edge.entry->target); }),
          .total = column([](const Edge& edge) { return edge.entry->total(); }),
          .disposition = column(dispositionOf),
          .flags = column(flagsOf)};
}

FrameArrivals packArrivals(Packer& packer, const sim::World& world, const EntityRows& living) {
  using Event = const sim::Event*;
  const sim::EventLog& log = world.log();
  std::vector<Event> arrivals;
  const sim::EventId first = log.firstAtStep(world.currentStep() - kArrivalSteps + 1);
  for (sim::EventId id = std::max(first, world.state().firstEventSinceLoad); id < log.endId(); ++id) {
    const sim::Event& event = log[id];
    if (event.type != sim::EventType::ArrivalFired) continue;
    if (world.exists(event.source) && world.exists(event.target)) arrivals.push_back(&event);
  }
  const auto column = [&](auto read) { return packer.column(arrivals, read); };
  return {.count = std::ssize(arrivals),
          .source = column([&](Event event) { return living.rowOf(event->source); }),
          .target = column([&](Event event) { return living.rowOf(event->target); }),
          .age = column([&](Event event) { return world.currentStep() - event->step; })};
}

std::optional<FrameFocus> focusOf(const sim::World& world) {
  const EntityId focus = world.focus();
  if (focus == EntityId::Invalid) return {};
  const pseudo::Settings& settings = world.pseudo().settings();
  return FrameFocus{toNumber(focus), world.entities().bodies.position(sim::indexOf(focus)),
                    Value::List{settings.slod1Distance, settings.slod2Distance}};
}

}  // namespace

std::string frame(const scenario::Simulation& run) {
  const sim::World& world = run.world();
  const EntityRows living(world);
  Packer packer;
  const FrameHeader header{
      .status = statusOf(run),
      .entities = packEntities(packer, world, living),
      .edges = packEdges(packer, world, living),
      .arrivals = packArrivals(packer, world, living),
      .namesVersion = static_cast<std::int64_t>(world.roster().digest() >> 11U),  // JavaScript has 53 bits.
      .maxAggro = world.aggro().GetSetting().maxAggro,
      .focus = focusOf(world),
      .objects = objectsOf(world),
      .howlings = howlingsOf(world),
      .patrols = patrolsOf(world),
      .watchers = watchersOf(world)};
  return std::move(packer).finish(header);
}

std::vector<Constant> frameConstants() {
  return {codeNamesOf("LEVELS", sim::typeOf<pseudo::Level>()),
          codeNamesOf("DISPOSITIONS", sim::typeOf<aggro::Disposition>()),
          codeNamesOf("ACTIONS", sim::typeOf<sim::Action>()),
          codeNamesOf("EVENT_TYPES", sim::typeOf<sim::EventType>()),
          eventCategories(),
          flagBitsOf(sim::typeOf<EntityFlags>()),
          flagBitsOf(sim::typeOf<EdgeFlags>()),
          {"HOWLING_STEPS", sim::RecentHowlings::kSteps,
           "For how many steps a frame lists a howling that has sounded."},
          {"ARRIVAL_STEPS", kArrivalSteps, "For how many steps a frame lists an arrival."}};
}

}  // namespace aggroscope::inspect
