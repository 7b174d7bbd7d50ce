#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "aggroscope/aggro/entry.hpp"
#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/prefetch.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/detail/small_vector.hpp"

namespace aggroscope::aggro {

/// A node's index in the graph. It stays valid until `Graph::release`, though the node may move in memory.
using NodeIndex = std::uint32_t;

/// An entity that holds aggro, has aggro held on it, or has yet to walk back.
struct Node {
  EntityId id = EntityId::Invalid;
  std::vector<Entry> entries;  ///< In order of creation.
  EntityId lastTopTarget = EntityId::Invalid;
  std::uint64_t decaySeconds = 0;  ///< One bit for each second of the minute in which the agenda lists it.
  ReasonId chasedReason = ReasonId::None;  ///< The reason whose arrival distance the host was last given.
  bool awake = false;                      ///< The agenda lists it for the next update.
  bool autonomyBlocked = false;
  bool walkBackCaptured = false;
  bool walkingBack = false;  ///< The host was told to walk it back.

  [[nodiscard]] const Entry* entryOn(EntityId target) const {
    for (const Entry& entry : entries) {
      if (entry.target == target) return &entry;
    }
    return nullptr;
  }
  [[nodiscard]] Entry* entryOn(EntityId target) {
    return const_cast<Entry*>(static_cast<const Node*>(this)->entryOn(target));
  }

  void preloadEntries() const {
    preload(entries.data(), std::min<std::size_t>(entries.size(), 8) * sizeof(Entry));
  }

  /// The entry whose chase flag is up, of which there is at most one.
  [[nodiscard]] const Entry* chasedEntry() const {
    for (const Entry& entry : entries) {
      if (entry.chaseRunning) return &entry;
    }
    return nullptr;
  }

  /// The first entry whose arrival waits for a hit reaction to end.
  [[nodiscard]] const Entry* deferredEntry() const {
    for (const Entry& entry : entries) {
      if (entry.arrivalDeferred()) return &entry;
    }
    return nullptr;
  }
};

/// The part of a node that neither an add nor a decay reads. It is kept apart so that it stays out of the
/// cache.
struct ColdNode {
  Vec3 walkBack;
  SmallVector<NodeIndex, 4> holders;  ///< The reverse index: who has an entry on it, in no order.
};

/// Who holds aggro on whom, indexed in both directions. It only stores: the rules are the manager's.
class Graph {
 public:
  /// kNoIndex if the entity has no node.
  [[nodiscard]] NodeIndex find(EntityId id) const {
    if (isDirect(id)) return direct_[static_cast<std::size_t>(id)];
    return index_.find(hashOf(id), [&](NodeIndex node) { return nodes_[node].id == id; });
  }
  NodeIndex findOrAdd(EntityId id);

  // Finding an entity's entries reads the index, then its node, then the entries, and each read needs the one
  // before. A batch starts each of these reads for many entities before it waits for any.
  void preloadIndex(EntityId id) const {
    if (isDirect(id)) return preload(&direct_[static_cast<std::size_t>(id)], 1);
    index_.preload(hashOf(id));
  }
  void preloadNode(NodeIndex node) const { preload(&nodes_[node], sizeof(Node)); }

  /// A single call has nothing to overlap its reads with. So this starts on the entries without waiting for
  /// the index and the node that lead to them.
  void prefetchEntries(EntityId id) const { prefetch(entryHints_[hintOf(id)], 4 * sizeof(Entry)); }

  /// What `find` nearly always gives, without reading the node to make sure.
  [[nodiscard]] NodeIndex guess(EntityId id) const {
    if (isDirect(id)) return direct_[static_cast<std::size_t>(id)];
    return index_.find(hashOf(id), [](NodeIndex /*node*/) { return true; });
  }

  /// Frees a node that nothing refers to.
  void release(NodeIndex node);

  Entry& addEntry(NodeIndex source, EntityId target);

  /// Returns the target's node.
  NodeIndex removeEntry(NodeIndex source, const Entry& entry);

  /// The object that the source's entry on the target chose to pick up, or the invalid id (G20).
  [[nodiscard]] EntityId pickupOf(EntityId source, EntityId target) const;
  void setPickup(EntityId source, EntityId target, EntityId object);

  /// Every node in use, in ascending id.
  [[nodiscard]] std::vector<NodeIndex> all() const;

  [[nodiscard]] Node& operator[](NodeIndex node) { return nodes_[node]; }
  [[nodiscard]] const Node& operator[](NodeIndex node) const { return nodes_[node]; }

  [[nodiscard]] ColdNode& cold(NodeIndex node) { return coldNodes_[node]; }
  [[nodiscard]] const ColdNode& cold(NodeIndex node) const { return coldNodes_[node]; }

  /// Whether it holds aggro, or has aggro held on it.
  [[nodiscard]] bool isLinked(NodeIndex node) const {
    return !nodes_[node].entries.empty() || !coldNodes_[node].holders.empty();
  }

  /// Every node in no order, the free ones too, which have no entries.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

  /// Roughly the memory that a copy takes.
  [[nodiscard]] std::size_t bytes() const;

  /// Asserts that the index, the entries and the reverse index agree.
  void validate() const;

 private:
  static std::uint64_t hashOf(EntityId id) { return mix(static_cast<std::uint64_t>(id)); }
  [[nodiscard]] bool isDirect(EntityId id) const { return static_cast<std::uint64_t>(id) < direct_.size(); }
  [[nodiscard]] std::size_t hintOf(EntityId id) const {
    return (isDirect(id) ? static_cast<std::uint64_t>(id) : hashOf(id)) & (entryHints_.size() - 1);
  }
  void widenDirect(std::size_t size);
  void widenHints();

  std::vector<Node> nodes_;
  std::vector<ColdNode> coldNodes_;
  /// Where an id's entries were last seen. A hint may be stale or another id's, so it is only ever
  /// prefetched. Their number is a power of two.
  std::vector<const void*> entryHints_{nullptr};
  std::vector<NodeIndex> free_;
  /// By id, for a host whose ids count up from 0. It grows only while it stays small beside the nodes.
  std::vector<NodeIndex> direct_;
  HashIndex index_;  // For all other ids.
  std::size_t entryCount_ = 0;
  std::map<std::pair<EntityId, EntityId>, EntityId>
      pickups_;  // Few entries have one, so it is kept out of `Entry`.
};

}  // namespace aggroscope::aggro
