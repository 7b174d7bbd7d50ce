// The aggro manager alone. Each source has 4 random targets, the sources are made evenly over a minute, and
// in each step a random 1% of them get an `AddAggro`. A round is one game minute.
#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "bench.hpp"
#include "support/heap.hpp"
#include "support/plain_aggro.hpp"

namespace aggroscope::bench {
namespace {

constexpr std::uint32_t kTargets = 4;
constexpr std::uint32_t kMinute = kStepsPerGameMinute;
constexpr std::int32_t kFirstValue = 200;
constexpr std::int32_t kAddedValue = 20;
constexpr std::string_view kReason = "AttackedByOther";

struct Workload {
  struct Add {
    std::uint32_t entry;  ///< Its source is this divided by kTargets.
    std::uint32_t target;
  };

  explicit Workload(std::uint32_t count) : sources(count) {
    Random random{count};
    const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random.next() % end); };
    const std::uint32_t share = (sources - 1) / kTargets;  // One target from each keeps them distinct.
    for (std::uint32_t source = 0; source < sources; ++source) {
      positions.push_back(toVec3(random.pointInUnitDisc() * 2000));
      for (std::uint32_t i = 0; i < kTargets; ++i) {
        targets.push_back((source + 1 + i * share + below(share)) % sources);
      }
    }
    for (std::vector<Add>& ofStep : adds) {
      while (ofStep.size() < sources / 100) {
        const std::uint32_t entry = below(sources * kTargets);
        ofStep.push_back({entry, targets[entry]});
      }
    }
  }

  [[nodiscard]] double nanosecondsEach(double secondsOfMinute) const {
    return secondsOfMinute * 1e9 / kMinute / sources;
  }

  std::uint32_t sources;
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> targets;  ///< By entry.
  std::array<std::vector<Add>, kMinute> adds;
};

enum class Api : std::uint8_t {
  OneByOne,  ///< The game's own functions, and a host that gives one position at a time.
  Bulk,      ///< The game's own functions, and `Host::locateAll`.
  Batch,     ///< `AddAggroBatch` and `Host::locateAll`.
};

/// Plays the workload on the manager or on the plain model, in a game where nobody moves.
template <class Rules, Api kApi = Api::OneByOne>
class Player : aggro::Host {
 public:
  /// A source's entries are made, and so decay, that many seconds apart.
  explicit Player(const Workload& work, std::uint32_t secondsApart = 0) : work_(work) {
    for (std::uint32_t second = 0; second < kMinute; ++second) {
      step();
      for (std::uint32_t source = second; source < work.sources + kMinute; source += kMinute) {
        for (std::uint32_t i = 0; i < kTargets; ++i) {
          const std::uint32_t holder = source - i * secondsApart;  // Below 0 it wraps, and is skipped.
          if (holder < work.sources) add(holder, work.targets[holder * kTargets + i], kFirstValue);
        }
      }
    }
  }

  void playMinute() {
    for (const auto& adds : work_.adds) {
      step();
      if constexpr (kApi == Api::Batch) {
        batch_.clear();
        for (const auto& [entry, target] : adds) {
          batch_.push_back({EntityId{entry / kTargets}, EntityId{target}, kAddedValue, kReason});
        }
        rules_.AddAggroBatch(batch_);
      } else {
        for (const auto& [entry, target] : adds) add(entry / kTargets, target, kAddedValue);
      }
    }
  }

  [[nodiscard]] std::vector<std::int32_t> totals() const {
    std::vector<std::int32_t> all;
    for (std::uint32_t source = 0; source < work_.sources; ++source) {
      for (const auto& entry : rules_.GetEntries(EntityId{source})) all.push_back(entry.total);
    }
    return all;
  }

 private:
  void step() { rules_.Update(now_ += kTicksPerSecond); }
  void add(std::uint32_t source, std::uint32_t target, std::int32_t value) {
    rules_.AddAggro(EntityId{source}, EntityId{target}, value, kReason);
  }

  [[nodiscard]] Ticks now() const override { return now_; }
  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const override {
    return work_.positions[static_cast<std::size_t>(entity)];
  }
  void willLocate(EntityId entity) const override {
    prefetch(&work_.positions[static_cast<std::size_t>(entity)], sizeof(Vec3));
  }
  bool locateAll(std::span<const EntityId> entities,
                 std::span<std::optional<Vec3>> positions) const override {
    if (kApi == Api::OneByOne) return false;
    for (std::size_t i = 0; i < entities.size(); ++i) {
      positions[i].emplace(work_.positions[static_cast<std::size_t>(entities[i])]);
    }
    return true;
  }
  void startChase(EntityId /*source*/, EntityId /*target*/, double /*arrivalDistance*/) override {}
  bool endChase(EntityId /*source*/, aggro::ChaseEnd /*why*/) override { return true; }
  void fireArrival(EntityId /*source*/, EntityId /*target*/, aggro::ReasonId /*reason*/) override {}

  const Workload& work_;
  Ticks now_ = 0;
  std::vector<aggro::Addition> batch_;
  Rules rules_{*this};
};

/// Only the decays that are due, with their distance multiplier, and the adds, on a flat array of totals.
void playBareMinute(const Workload& work, const aggro::Settings& s, std::vector<std::int32_t>& totals) {
  for (std::uint32_t second = 0; second < kMinute; ++second) {
    for (std::uint32_t source = second; source < work.sources; source += kMinute) {
      for (std::uint32_t entry = source * kTargets; entry < (source + 1) * kTargets; ++entry) {
        const double gap = distance(work.positions[source], work.positions[work.targets[entry]]);
        const double along = std::clamp((gap - s.nearDistance) / (s.farDistance - s.nearDistance), 0.0, 1.0);
        const double multiplier =
            s.nearDecayMultiplier + (s.farDecayMultiplier - s.nearDecayMultiplier) * along;
        totals[entry] -= roundAmount(s.decayPerMinute * multiplier);
      }
    }
    for (const Workload::Add& add : work.adds[second]) {
      totals[add.entry] = std::min(totals[add.entry] + kAddedValue, s.maxAggro);
    }
  }
}

const Row speed("aggro manager: 100,000 sources with 4 targets each", [] {
  const Workload work(100'000);
  Player<aggro::Manager> manager(work);
  Player<aggro::Manager, Api::Batch> batched(work);
  Player<test::PlainAggro> plain(work);
  const aggro::Settings settings;
  std::vector<std::int32_t> totals(work.targets.size(), kFirstValue);

  const auto seconds = race({[&] { manager.playMinute(); }, [&] { playBareMinute(work, settings, totals); },
                             [&] { plain.playMinute(); }, [&] { batched.playMinute(); }});
  require(manager.totals() == totals && batched.totals() == totals && plain.totals() == totals,
          "all four end with the same totals");

  alsoInWasm("the manager in batches, for each source and step", work.nanosecondsEach(seconds[3]), "ns", 1.5);
  alsoInWasm("the manager one by one, for each source and step", work.nanosecondsEach(seconds[0]), "ns", 1.5);
  figure("a bare loop of the due decays and the adds", work.nanosecondsEach(seconds[1]), "ns");
  figure("the plain model, which scans everything", work.nanosecondsEach(seconds[2]), "ns");
  atLeast("the plain model against the manager", seconds[2] / seconds[0], "x", 10);
  atMost("the manager in batches against the bare loop", seconds[3] / seconds[1], "x", 2);
  atMost("the manager one by one against the bare loop", seconds[0] / seconds[1], "x", 3.5);
});

const Row staggered("aggro manager: 100,000 sources whose 4 entries decay in different seconds", [] {
  const Workload work(100'000);
  Player<aggro::Manager> manager(work, kMinute / kTargets);
  Player<aggro::Manager, Api::Batch> batched(work, kMinute / kTargets);
  const auto seconds = race({[&] { manager.playMinute(); }, [&] { batched.playMinute(); }});
  require(manager.totals().size() == work.targets.size() && manager.totals() == batched.totals(),
          "both keep every entry, with the same totals");
  figure("in batches, for each source and step", work.nanosecondsEach(seconds[1]), "ns");
  figure("one by one", work.nanosecondsEach(seconds[0]), "ns");
});

// `managers.bench.js` compares JavaScript with this row.
const Row bulk("aggro manager: 10,000 sources, with positions in bulk", [] {
  const Workload work(10'000);
  double best = 1;
  for (int crowd = 0; crowd < 5; ++crowd) {
    Player<aggro::Manager, Api::Bulk> manager(work);
    best = std::min(best, race({[&] { manager.playMinute(); }})[0]);
  }
  figure("for each source and step", work.nanosecondsEach(best), "ns");
});

const Row reasons("aggro reasons: 6,000 and 60,000 on one entry", [] {
  struct Pair : aggro::Host {
    [[nodiscard]] Ticks now() const override { return 0; }
    [[nodiscard]] std::optional<Vec3> locate(EntityId /*entity*/) const override { return Vec3(); }
    void startChase(EntityId /*source*/, EntityId /*target*/, double /*arrivalDistance*/) override {}
    bool endChase(EntityId /*source*/, aggro::ChaseEnd /*why*/) override { return true; }
    void fireArrival(EntityId /*source*/, EntityId /*target*/, aggro::ReasonId /*reason*/) override {}
  } host;
  const auto costOfOne = [&](int count) {
    std::vector<aggro::Reason> rows;
    rows.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) rows.push_back({.id = concat("Reason", i)});
    aggro::Manager manager(host, {.maxAggro = count}, rows);
    const auto addAll = [&] {
      manager.RemoveAggro(EntityId{1});
      for (const aggro::Reason& row : rows) manager.AddAggro(EntityId{1}, EntityId{2}, 1, row.id);
    };
    const double seconds = race({addAll})[0];
    require(manager.entriesOf(EntityId{1})[0].total() == count, "every reason is kept");
    return seconds / count;
  };
  atMost("adding one of 60,000 against one of 6,000", costOfOne(60'000) / costOfOne(6'000), "x", 3);
});

const Row scale("aggro scaling: 10,000 to 1,000,000 sources", [] {
  std::vector<double> costs;
  double mostBytes = 0;
  for (const std::uint32_t sources : {10'000U, 100'000U, 1'000'000U}) {
    const Workload work(sources);
    const std::int64_t before = test::heapUse().bytes;
    Player<aggro::Manager> manager(work);
    costs.push_back(work.nanosecondsEach(race({[&] { manager.playMinute(); }})[0]));
    const double bytes = static_cast<double>(test::heapUse().bytes - before) / (sources * kTargets);
    mostBytes = std::max(mostBytes, bytes);
    figure(concat(sources, " sources, for each source and step"), costs.back(), "ns");
    figure(concat(sources, " sources, heap for each entry"), bytes, "bytes");
  }
  const auto [least, most] = std::minmax_element(costs.begin(), costs.end());
  atMost("the highest cost for a source against the lowest", *most / *least, "x", 3);
  atMost("the most heap for an entry with one reason, indexes included", mostBytes, "bytes", 128);
});

}  // namespace
}  // namespace aggroscope::bench
