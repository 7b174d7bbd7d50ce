#include <algorithm>
#include <array>
#include <limits>

#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::size_t kMaxSeries = 16;
constexpr std::int32_t kMaxPoints = 4096;

struct PlotSeries {
  Named target;
  std::vector<std::optional<std::int64_t>> totals;
};

sim::Type describe(sim::Tag<PlotSeries> /*tag*/) {
  using S = PlotSeries;
  return sim::record<S>(
      "PlotSeries",
      {{&S::target, "target"},
       {&S::totals, "totals", "One for each of the plot's `steps`, and null where there is no entry."}});
}

struct PlotMark {
  std::int32_t step = 0;
  std::string_view kind;
  std::optional<Named> target;
};

sim::Type describe(sim::Tag<PlotMark> /*tag*/) {
  using M = PlotMark;
  constexpr std::array<std::string_view, 2> kKinds{"switch", "arrival"};
  return sim::record<M>(
      "PlotMark",
      {{&M::step, "step"}, sim::oneOf(&M::kind, "kind", "PlotMarkKind", kKinds), {&M::target, "target"}});
}

struct PlotView {
  std::vector<std::int32_t> steps;
  std::vector<PlotSeries> series;
  std::vector<PlotMark> marks;
};

sim::Type describe(sim::Tag<PlotView> /*tag*/) {
  using P = PlotView;
  return sim::record<P>(
      "Plot", {{&P::steps, "steps", "They ascend and end at the horizon. A total holds until the next one."},
               {&P::series, "series"},
               {&P::marks, "marks"}});
}

/// One source's totals over a run. Keyframes give exact totals at their steps, also where the log no longer
/// reaches; between them the events tell each change.
class History {
 public:
  History(EntityId source, const sim::WorldState& furthest)
      : source_(source), furthest_(furthest), grain_(furthest.step / kMaxPoints + 1) {}

  /// Moves on to a later state of the run. A `Load` logs no changes of aggro, so after one the totals are
  /// taken from that state.
  void advanceTo(const sim::WorldState& world, const aggro::Manager::State* aggro) {
    const bool loaded = aggro != nullptr && world.loadedAtStep >= step_;
    step_ = world.step;
    const std::int32_t until = loaded ? world.loadedAtStep : step_;
    const sim::EventLog& log = furthest_.log;
    for (sim::EventId id = read_; id < world.log.endId() && log.has(id) && log[id].step <= until; ++id) {
      if (log[id].source == source_) apply(log[id]);
    }
    read_ = world.log.endId();
    if (aggro != nullptr) anchor(until, *aggro);
  }

  PlotView finish() && {
    reach(furthest_.step);
    for (Series& series : series_) {
      for (const auto& change : series.changes) series.peak = std::max(series.peak, change.second);
    }
    std::erase_if(series_, [](const Series& series) { return series.peak == 0; });
    while (series_.size() > kMaxSeries) {
      series_.erase(std::min_element(series_.begin(), series_.end(),
                                     [](const Series& a, const Series& b) { return a.peak < b.peak; }));
    }
    std::vector<PlotSeries> all;
    all.reserve(series_.size());
    for (const Series& series : series_) all.push_back({nameOf(series.target), totalsOf(series)});
    return {std::move(steps_), std::move(all), std::move(marks_)};
  }

 private:
  struct Series {
    EntityId target = EntityId::Invalid;
    std::int64_t total = 0;
    std::int64_t peak = 0;
    std::vector<std::pair<std::size_t, std::int64_t>> changes{};  ///< At most one for each of `steps_`.
  };

  void anchor(std::int32_t step, const aggro::Manager::State& state) {
    const aggro::Graph& graph = state.graph;
    maxAggro_ = state.settings.maxAggro;
    const aggro::NodeIndex node = graph.find(source_);
    for (std::size_t i = 0; i < series_.size(); ++i) {
      if (node == kNoIndex || graph[node].entryOn(series_[i].target) == nullptr) set(step, series_[i], 0);
    }
    if (node == kNoIndex) return;
    for (const aggro::Entry& entry : graph[node].entries) set(step, seriesOf(entry.target), entry.total());
  }

  void apply(const sim::Event& event) {
    using enum sim::EventType;
    if (event.type == TopTargetChanged || event.type == ArrivalFired) {
      if (marks_.size() == kMaxPoints || event.target == EntityId::Invalid) return;
      marks_.push_back({event.step, event.type == ArrivalFired ? "arrival" : "switch", nameOf(event.target)});
    } else if (event.type == AggroAdded) {
      Series& series = seriesOf(event.target);
      // A bucket that saturates takes less than the event says (A2), but the total ends at the cap anyway.
      saturated_ = series.total + event.value > std::numeric_limits<std::int32_t>::max();
      set(event.step, series, saturated_ ? maxAggro_ : series.total + event.value);
    } else if (event.type == AggroReduced && !(saturated_ && event.why == sim::Why::Cap)) {
      Series& series = seriesOf(event.target);
      set(event.step, series, series.total - event.value);
    } else if (event.type == EntryRemoved) {
      set(event.step, seriesOf(event.target), 0);
    }
  }

  Series& seriesOf(EntityId target) {
    for (Series& series : series_) {
      if (series.target == target) return series;
    }
    return series_.emplace_back(Series{.target = target});
  }

  /// Makes sure that the step has a point. In a long run, steps that are close together share one.
  void reach(std::int32_t step) {
    const std::int32_t rounded = std::min((step + grain_ - 1) / grain_ * grain_, furthest_.step);
    if (rounded > steps_.back()) steps_.push_back(rounded);
  }

  void set(std::int32_t step, Series& series, std::int64_t total) {
    if (total == series.total) return;
    reach(step);
    series.total = total;
    if (!series.changes.empty() && series.changes.back().first == steps_.size() - 1)
      series.changes.pop_back();
    series.changes.emplace_back(steps_.size() - 1, total);
  }

  [[nodiscard]] std::vector<std::optional<std::int64_t>> totalsOf(const Series& series) const {
    std::vector<std::optional<std::int64_t>> totals(steps_.size());
    auto change = series.changes.begin();
    std::int64_t total = 0;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      if (change != series.changes.end() && change->first == i) total = (change++)->second;
      if (total > 0) totals[i] = total;
    }
    return totals;
  }

  [[nodiscard]] Named nameOf(EntityId entity) const { return named(furthest_.entities.roster(), entity); }

  EntityId source_;
  const sim::WorldState& furthest_;
  std::int32_t grain_;
  std::int32_t step_ = 0;
  sim::EventId read_ = 0;
  std::int32_t maxAggro_ = std::numeric_limits<std::int32_t>::max();
  bool saturated_ = false;
  std::vector<std::int32_t> steps_{0};
  std::vector<Series> series_;
  std::vector<PlotMark> marks_;
};

}  // namespace

Value plot(const scenario::Simulation& run, EntityId entity) {
  const sim::WorldState& furthest = run.furthest();
  History history(entity, furthest);
  for (const sim::Keyframe& keyframe : run.keyframes().all()) {
    if (keyframe.world.step <= furthest.step) history.advanceTo(keyframe.world, &keyframe.aggro);
  }
  history.advanceTo(furthest, run.currentStep() == furthest.step ? &run.world().aggro().state() : nullptr);
  return sim::toView(std::move(history).finish());
}

}  // namespace aggroscope::inspect
