#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "aggroscope/aggro/detail/graph.hpp"

namespace aggroscope::aggro {

/// Which sources an update has to visit, so that it need not look at the others.
///
/// An entry decays in the same second of every minute, so its source is listed under that second of the
/// minute. A listing may be stale, so a visit must check that something is due. A source to which anything
/// else has happened is *woken*, which lists it for the next update.
class Agenda {
 public:
  struct Visit {
    EntityId id = EntityId::Invalid;
    NodeIndex node = kNoIndex;

    friend bool operator<(const Visit& a, const Visit& b) { return a.id < b.id; }
    friend bool operator>(const Visit& a, const Visit& b) { return b < a; }
  };

  /// Lists the source under the second in which an entry with this `lastDecay` is due.
  void scheduleDecay(Graph& graph, NodeIndex source, Ticks lastDecay);

  /// Has the node visited in the pass under way if its turn is yet to come, and otherwise in the next.
  void wake(Graph& graph, NodeIndex node);

  /// Takes back the latest `wake` if it was of this node, whose visit has since dealt with the cause.
  void cancelWake(Graph& graph, NodeIndex node);

  /// Starts a pass over the sources that are awake or may have a decay due.
  void beginPass(Ticks now);

  /// The next of them in ascending id, or kNoIndex. A source that is woken ahead of the pass joins it, so
  /// the result is that of visiting every source.
  NodeIndex next();

  /// The visits that were planned when the pass began and are yet to come.
  [[nodiscard]] std::span<const Visit> upcoming() const { return std::span(planned_).subspan(nextPlanned_); }

  /// The node may no longer need its listings, or be needed at all. That is checked when the pass ends.
  void reviewLater(NodeIndex node) { toReview_.push_back(node); }

  /// The visited node had no decay due. Unless it was merely woken, its listing for this second may be stale.
  void foundNothingDue(const Graph& graph, NodeIndex node);

  /// Drops the stale listings, and frees the nodes that nothing refers to any more.
  void endPass(Graph& graph);

  /// Those woken for the next pass, in no order.
  [[nodiscard]] const std::vector<Visit>& awake() const { return awake_; }

  [[nodiscard]] std::size_t bytes() const;

  /// Asserts that the lists agree with the nodes, and that no decay or unused node can be missed.
  void validate(const Graph& graph) const;

 private:
  static constexpr std::size_t kSeconds = 60;

  struct Second {
    std::vector<Visit> sources;
    std::size_t sorted = 0;  ///< How many, from the front, are in ascending id.
  };

  /// Merges two sorted lists into `united_`.
  void unite(std::span<const Visit> a, std::span<const Visit> b);
  void dropStaleListings(const Graph& graph, std::size_t second);

  std::array<Second, kSeconds> seconds_;
  std::vector<Visit> awake_;
  std::vector<NodeIndex> toReview_;
  Ticks lastPass_ = -kTicksPerMinute;

  // The pass under way. These are empty between passes, but keep their capacity.
  bool passing_ = false;
  std::uint64_t dueSeconds_ = 0;
  std::vector<Visit> united_;
  std::vector<Visit> planned_;  // The due and the awake together, in ascending id.
  std::size_t nextPlanned_ = 0;
  std::vector<Visit> woken_;  // Those woken during the pass: a heap, with the lowest id on top.
  Visit current_;
};

}  // namespace aggroscope::aggro
