#include "parts.hpp"

#include <algorithm>

#include "aggroscope/base/text.hpp"
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::inspect {
namespace {

Value reasonView(const sim::World& world, EntityId source, const aggro::Bucket& bucket) {
  const aggro::Manager& manager = world.aggro();
  const aggro::Reason& row = manager.reason(bucket.reason);
  Value leash;
  if (row.useOriginLeashDecay) {
    const Vec2 position = world.entities().bodies.position(sim::indexOf(source));
    leash = object({{"origin", point(toVec2(bucket.origin))},
                    {"radius", manager.GetSetting().originLeashDistance},
                    {"exceeded", manager.isLeashed(bucket, toVec3(position))}});
  }
  return object({{"reason", row.id},
                 {"value", bucket.value},
                 {"disposition", sim::enumName(row.disposition)},
                 {"chases", row.autoChase},
                 {"leash", std::move(leash)}});
}

}  // namespace

Value named(const sim::Roster& roster, EntityId entity) {
  if (entity == EntityId::Invalid) return {};
  return object({{"id", toNumber(entity)}, {"name", roster.label(entity)}});
}

Value point(Vec2 position) { return Value::List{position.x, position.y}; }

Value textOrNull(std::string_view text) { return text.empty() ? Value() : Value(text); }

Value page(std::size_t total, Range range, const std::function<Value(std::size_t)>& rowAt) {
  const std::size_t first = std::min(static_cast<std::size_t>(range.offset.value_or(0)), total);
  Value::List rows(std::min(static_cast<std::size_t>(range.limit), total - first));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = rowAt(first + i);
  return object({{"total", total}, {"offset", first}, {"rows", std::move(rows)}});
}

Value entryView(const sim::World& world, EntityId source, const aggro::Entry& entry) {
  Value::List reasons;
  for (const aggro::Bucket& bucket : entry.buckets) reasons.push_back(reasonView(world, source, bucket));
  const aggro::Reason& topReason = world.aggro().reason(entry.topReason());
  return object({{"source", named(world.roster(), source)},
                 {"target", named(world.roster(), entry.target)},
                 {"total", entry.total()},
                 {"topReason", topReason.id},
                 {"disposition", sim::enumName(topReason.disposition)},
                 {"reasons", std::move(reasons)},
                 {"top", &entry == aggro::topOf(world.aggro().entriesOf(source))},
                 {"chasing", entry.chaseRunning},
                 {"arrivalFired", entry.arrivalFired},
                 {"arrivalDeferred", entry.arrivalDeferred()},
                 {"userAborted", entry.userAborted}});
}

const aggro::Entry* entryOn(const sim::World& world, EntityId source, EntityId target) {
  for (const aggro::Entry& entry : world.aggro().entriesOf(source)) {
    if (entry.target == target) return &entry;
  }
  return nullptr;
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
  const auto alike = [](char a, char b) { return lowerCase(a) == lowerCase(b); };
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), alike) != text.end();
}

}  // namespace aggroscope::inspect
