#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "aggroscope/aggro/graph.hpp"

namespace aggroscope::aggro {

/// Which sources an update has to visit, so that it need not look at the others.
///
/// An entry decays in the same second of every minute, so its source is listed under that second once and
/// for all. A source to which anything else happened is *woken* for the next update.
class Agenda {
 public:
  /// Lists the source under the second in which an entry with this `lastDecay` is due.
  void scheduleDecay(Graph& graph, NodeIndex source, Ticks lastDecay);

  void wake(Graph& graph, NodeIndex node);

  /// Starts a pass over the sources that are awake or may have a decay due.
  void beginPass(const Graph& graph, Ticks now);

  /// The next of them in ascending id, or kNoIndex. A source that is woken ahead of the pass joins it, so
  /// the result is that of visiting every source.
  NodeIndex next(const Graph& graph);

  /// A source whose decay comes a few visits from now, or kNoIndex.
  [[nodiscard]] NodeIndex upcoming() const {
    return nextDue_ + 2 < due_.size() ? due_[nextDue_ + 2] : kNoIndex;
  }

  /// The node may be listed in vain, or of no more use: look at it when the pass ends.
  void doubt(NodeIndex node) { doubted_.push_back(node); }

  /// Doubts the visited node, unless it was only woken and still has entries.
  void foundNothingDue(const Graph& graph, NodeIndex node);

  /// Drops the listings that were in vain, and frees the nodes that nothing refers to any more.
  void endPass(Graph& graph);

  struct Visit {
    EntityId id = EntityId::Invalid;
    NodeIndex node = kNoIndex;

    friend bool operator<(const Visit& a, const Visit& b) { return a.id < b.id; }
    friend bool operator>(const Visit& a, const Visit& b) { return b < a; }
  };

  /// Those woken for the next pass, in no order.
  [[nodiscard]] const std::vector<Visit>& awake() const { return awake_; }

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::size_t kSeconds = 60;

  struct Second {
    std::vector<NodeIndex> sources;
    std::size_t sorted = 0;  ///< How many, from the front, are in ascending id.
  };

  void dropStaleListings(const Graph& graph, std::size_t second);

  std::array<Second, kSeconds> seconds_;
  std::vector<Visit> awake_;
  std::vector<NodeIndex> doubted_;
  Ticks lastPass_ = -kTicksPerMinute;

  // The pass under way. These are empty between passes, and keep their room.
  bool passing_ = false;
  std::uint64_t dueSeconds_ = 0;
  std::vector<NodeIndex> due_;  // In ascending id.
  std::size_t nextDue_ = 0;
  std::vector<Visit> woken_;  // A heap, with the lowest id on top.
  Visit current_;
};

}  // namespace aggroscope::aggro
