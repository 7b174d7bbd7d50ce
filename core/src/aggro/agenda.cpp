#include "aggroscope/aggro/detail/agenda.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace aggroscope::aggro {
namespace {

/// Rounded up, so that a clock that moves in whole seconds has exactly one second to look at.
constexpr Ticks wholeSeconds(Ticks time) { return (time + kTicksPerSecond - 1) / kTicksPerSecond; }

constexpr std::size_t secondOf(Ticks time) { return static_cast<std::size_t>(wholeSeconds(time) % 60); }
constexpr std::uint64_t bitOf(std::size_t second) { return std::uint64_t{1} << second; }

bool isUnused(const Graph& graph, NodeIndex index) {
  const Node& node = graph[index];
  return node.id != EntityId::Invalid && !graph.isLinked(index) && node.decaySeconds == 0 && !node.awake &&
         !node.autonomyBlocked && !node.walkBackCaptured;
}

}  // namespace

void Agenda::scheduleDecay(Graph& graph, NodeIndex source, Ticks lastDecay) {
  AGGROSCOPE_ASSERT(lastDecay >= 0, "A negative time has no second of the minute");
  const std::size_t second = secondOf(lastDecay);
  if ((graph[source].decaySeconds & bitOf(second)) != 0) return;
  graph[source].decaySeconds |= bitOf(second);
  seconds_[second].sources.push_back({graph[source].id, source});
}

void Agenda::wake(Graph& graph, NodeIndex node) {
  if (std::exchange(graph[node].awake, true)) return;
  const Visit visit{graph[node].id, node};
  if (passing_ && current_ < visit) {
    woken_.push_back(visit);
    std::push_heap(woken_.begin(), woken_.end(), std::greater<>());
  } else {
    awake_.push_back(visit);
  }
}

void Agenda::cancelWake(Graph& graph, NodeIndex node) {
  if (awake_.empty() || awake_.back().node != node) return;
  awake_.pop_back();
  graph[node].awake = false;
}

void Agenda::beginPass(Ticks now) {
  const Ticks last = wholeSeconds(now);
  const Ticks first = std::max<Ticks>({lastPass_ / kTicksPerSecond + 1, last - 59, 0});
  lastPass_ = now;
  dueSeconds_ = 0;
  std::sort(awake_.begin(), awake_.end());
  planned_.swap(awake_);
  for (Ticks time = first; time <= last; ++time) {
    const auto second = static_cast<std::size_t>(time % 60);
    auto& [sources, sorted] = seconds_[second];
    if (const auto tail = sources.begin() + static_cast<std::ptrdiff_t>(sorted); tail != sources.end()) {
      std::sort(tail, sources.end());
      unite(std::span(sources).first(sorted), std::span(sources).subspan(sorted));
      std::copy(united_.begin(), united_.end(), sources.begin());
      sorted = sources.size();
    }
    unite(planned_, sources);
    planned_.swap(united_);
    dueSeconds_ |= bitOf(second);
  }
  united_.clear();
  passing_ = true;
}

void Agenda::unite(std::span<const Visit> a, std::span<const Visit> b) {
  united_.resize(a.size() + b.size());
  united_.erase(std::set_union(a.begin(), a.end(), b.begin(), b.end(), united_.begin()), united_.end());
}

NodeIndex Agenda::next() {
  AGGROSCOPE_ASSERT(passing_, "No pass is under way");
  const bool anyPlanned = nextPlanned_ < planned_.size();
  if (anyPlanned) current_ = planned_[nextPlanned_];
  if (!woken_.empty() && !(anyPlanned && current_ < woken_.front())) {
    if (anyPlanned && current_.node == woken_.front().node) ++nextPlanned_;
    current_ = woken_.front();
    std::pop_heap(woken_.begin(), woken_.end(), std::greater<>());
    woken_.pop_back();
    return current_.node;
  }
  return anyPlanned ? planned_[nextPlanned_++].node : kNoIndex;
}

void Agenda::foundNothingDue(const Graph& graph, NodeIndex node) {
  if (graph[node].entries.empty() || (graph[node].decaySeconds & dueSeconds_) != 0) reviewLater(node);
}

void Agenda::endPass(Graph& graph) {
  passing_ = false;
  planned_.clear();
  nextPlanned_ = 0;
  std::uint64_t staleSeconds = 0;
  for (const NodeIndex index : toReview_) {
    Node& node = graph[index];
    std::uint64_t stale = node.decaySeconds & dueSeconds_;
    for (const Entry& entry : node.entries) stale &= ~bitOf(secondOf(entry.lastDecay));
    node.decaySeconds &= ~stale;
    staleSeconds |= stale;
  }
  for (std::size_t second = 0; staleSeconds >> second != 0; ++second) {
    if ((staleSeconds & bitOf(second)) != 0) dropStaleListings(graph, second);
  }
  for (const NodeIndex index : toReview_) {
    if (isUnused(graph, index)) graph.release(index);
  }
  toReview_.clear();
}

void Agenda::dropStaleListings(const Graph& graph, std::size_t second) {
  const auto isStale = [&](Visit listed) { return (graph[listed.node].decaySeconds & bitOf(second)) == 0; };
  auto& sources = seconds_[second].sources;
  sources.erase(std::remove_if(sources.begin(), sources.end(), isStale), sources.end());
  const auto sortedEnd = std::is_sorted_until(sources.begin(), sources.end());
  seconds_[second].sorted = static_cast<std::size_t>(sortedEnd - sources.begin());
}

std::size_t Agenda::bytes() const {
  std::size_t listings = awake_.size();
  for (const Second& second : seconds_) listings += second.sources.size();
  return listings * sizeof(Visit) + toReview_.size() * sizeof(NodeIndex);
}

void Agenda::validate(const Graph& graph) const {
  AGGROSCOPE_ASSERT(!passing_ && planned_.empty() && woken_.empty(), "A pass was left unfinished");
  std::vector<std::uint64_t> listed(graph.nodes().size());
  for (std::size_t second = 0; second < kSeconds; ++second) {
    const std::span sources(seconds_[second].sources);
    const std::size_t sorted = seconds_[second].sorted;
    AGGROSCOPE_ASSERT(sorted <= sources.size() && std::is_sorted(sources.data(), sources.data() + sorted),
                      "A second's sources are not in ascending id");
    for (const auto& [id, node] : sources) {
      AGGROSCOPE_ASSERT(graph[node].id == id, "A node was freed while it was listed");
      AGGROSCOPE_ASSERT((listed[node] & bitOf(second)) == 0, "A source is listed twice under one second");
      listed[node] |= bitOf(second);
    }
  }
  std::vector<int> wakes(listed.size());
  for (const Visit& visit : awake_) {
    AGGROSCOPE_ASSERT(graph[visit.node].id == visit.id, "A node was freed while it was awake");
    ++wakes[visit.node];
  }
  std::vector<bool> inReview(listed.size());
  for (const NodeIndex node : toReview_) inReview[node] = true;

  for (NodeIndex index = 0; index < listed.size(); ++index) {
    const Node& node = graph[index];
    AGGROSCOPE_ASSERT(node.decaySeconds == listed[index],
                      "A node is not listed under the seconds that it says");
    AGGROSCOPE_ASSERT(wakes[index] == (node.awake ? 1 : 0), "A node's awake flag is not its listing");
    AGGROSCOPE_ASSERT(!isUnused(graph, index) || inReview[index], "An unused node will never be freed");
    for (const Entry& entry : node.entries) {
      AGGROSCOPE_ASSERT((listed[index] & bitOf(secondOf(entry.lastDecay))) != 0,
                        "An entry will miss its decay");
    }
  }
}

}  // namespace aggroscope::aggro
