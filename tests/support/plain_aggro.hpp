#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "aggroscope/aggro/host.hpp"
#include "aggroscope/aggro/records.hpp"
#include "aggroscope/aggro/settings.hpp"

namespace aggroscope::test {

/// The aggro rules as they read, with no index and no agenda: every update looks at every source. It shares
/// no logic with `aggro::Manager`, which the tests hold to it and the benchmark races against it.
class PlainAggro {
 public:
  explicit PlainAggro(aggro::Host& host, aggro::Settings settings = {},
                      std::vector<aggro::Reason> reasons = aggro::starterReasons());

  void Update(Ticks now);
  bool AddAggro(EntityId source, EntityId target, std::int32_t value, std::string_view reason);
  void DecreaseAggroByReason(EntityId source, std::string_view reason, std::int32_t value);
  void DecreaseAggroByTargetReason(EntityId source, EntityId target, std::string_view reason,
                                   std::int32_t value);
  void RemoveAggro(EntityId source);
  void RemoveAggroForTarget(EntityId source, EntityId target);
  void ClearAggroTargetingMe(EntityId target, std::string_view reason = {});
  void OnEntityRemoved(EntityId entity);
  void NotifyChaseArrived(EntityId source, EntityId target);
  void NotifyChaseFinished(EntityId source);
  void NotifyChaseAbortedByUser(EntityId source);

  [[nodiscard]] std::vector<aggro::EntryRecord> GetEntries(EntityId source) const;
  [[nodiscard]] EntityId GetTopTarget(EntityId source) const;

  void wake(EntityId /*entity*/) {}
  void forgetWalkBack(EntityId source);
  void setSettings(aggro::Settings settings) { settings_ = std::move(settings); }

 private:
  struct Bucket {
    aggro::ReasonId reason = aggro::ReasonId::None;
    std::int64_t value = 0;
    Ticks updated = 0;
    Vec3 origin{};
  };

  struct Entry {
    EntityId target = EntityId::Invalid;
    Ticks lastDecay = 0;
    std::vector<Bucket> buckets{};
    aggro::ReasonId deferred = aggro::ReasonId::None;
    bool fired = false;
    bool chasing = false;
    bool aborted = false;
    bool removed = false;

    [[nodiscard]] std::int64_t total() const;
    [[nodiscard]] aggro::ReasonId topReason() const;
  };

  struct Source {
    EntityId id = EntityId::Invalid;
    std::vector<Entry> entries{};
    EntityId lastTop = EntityId::Invalid;
    std::optional<Vec3> walkBack{};
    bool blocked = false;
    bool walkingBack = false;

    [[nodiscard]] Entry* on(EntityId target);
    [[nodiscard]] Entry* chased();
    [[nodiscard]] const Entry* top() const;
  };

  Source& sourceOf(EntityId id) { return sources_.try_emplace(id, Source{id}).first->second; }
  [[nodiscard]] const aggro::Reason& row(aggro::ReasonId id) const;
  [[nodiscard]] aggro::ReasonId findRow(std::string_view name) const;

  template <class Picks>
  void take(const Source& source, Entry& entry, std::int64_t amount, aggro::Reduction why, Picks picks);
  void decayOneMinute(const Source& source, Entry& entry);
  void tidy(Source& source, aggro::ChaseEnd whyLost = aggro::ChaseEnd::Lost);
  void fire(const Source& source, Entry& entry, aggro::ReasonId reason);
  void endChase(Source& source, aggro::ChaseEnd why);
  void steer(Source& source, aggro::Condition condition);
  [[nodiscard]] double arrivalDistance(const Entry& entry) const;

  aggro::Host& host_;
  aggro::Settings settings_;
  std::vector<aggro::Reason> reasons_;
  std::map<EntityId, Source> sources_;
};

}  // namespace aggroscope::test
