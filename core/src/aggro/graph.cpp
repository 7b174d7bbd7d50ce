#include "aggroscope/aggro/detail/graph.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/sort.hpp"

namespace aggroscope::aggro {
namespace {

/// Ids count as dense while they are below this many times the number of nodes.
constexpr std::size_t kIdsPerNode = 2;

/// Doubling would leave up to half of the largest array unused.
template <class T>
T& growByOne(std::vector<T>& items) {
  if (items.size() == items.capacity()) items.reserve(items.size() + items.size() / 8 + 1);
  return items.emplace_back();
}

}  // namespace

NodeIndex Graph::findOrAdd(EntityId id) {
  AGGROSCOPE_ASSERT(id != EntityId::Invalid, "The invalid id marks a free node");
  NodeIndex node = find(id);
  if (node != kNoIndex) return node;
  if (free_.empty()) {
    node = static_cast<NodeIndex>(nodes_.size());
    growByOne(nodes_);
    growByOne(coldNodes_);
    if (entryHints_.size() < nodes_.size()) widenHints();
  } else {
    node = free_.back();
    free_.pop_back();
  }
  const auto number = static_cast<std::uint64_t>(id);
  if (!isDirect(id) && number < kIdsPerNode * nodes_.size())
    widenDirect(2 * static_cast<std::size_t>(number) + 2);
  nodes_[node].id = id;
  if (isDirect(id)) {
    direct_[static_cast<std::size_t>(id)] = node;
  } else {
    index_.insert(hashOf(id), node);
  }
  return node;
}

void Graph::widenDirect(std::size_t size) {
  direct_.resize(size, kNoIndex);
  for (NodeIndex node = 0; node < nodes_.size(); ++node) {
    const EntityId id = nodes_[node].id;
    if (!isDirect(id) || std::exchange(direct_[static_cast<std::size_t>(id)], node) == node) continue;
    index_.erase(hashOf(id), node);
  }
  if (index_.size() == 0) index_ = {};
}

void Graph::widenHints() {
  entryHints_.assign(2 * entryHints_.size(), nullptr);
  for (const Node& node : nodes_) {
    if (!node.entries.empty()) entryHints_[hintOf(node.id)] = node.entries.data();
  }
}

void Graph::release(NodeIndex node) {
  AGGROSCOPE_ASSERT(!isLinked(node), "The node is still in use");
  if (const EntityId id = nodes_[node].id; isDirect(id)) {
    direct_[static_cast<std::size_t>(id)] = kNoIndex;
  } else {
    index_.erase(hashOf(id), node);
  }
  nodes_[node] = Node();
  coldNodes_[node] = ColdNode();
  free_.push_back(node);
}

Entry& Graph::addEntry(NodeIndex source, EntityId target) {
  AGGROSCOPE_ASSERT(nodes_[source].entryOn(target) == nullptr, "A source has one entry for each target");
  const NodeIndex targetNode = findOrAdd(target);
  auto& holders = coldNodes_[targetNode].holders;
  Entry& entry = growByOne(nodes_[source].entries);
  entryHints_[hintOf(nodes_[source].id)] = nodes_[source].entries.data();
  entry.target = target;
  entry.holderSlot = holders.size();
  holders.append(source);
  ++entryCount_;
  return entry;
}

NodeIndex Graph::removeEntry(NodeIndex source, const Entry& entry) {
  AGGROSCOPE_ASSERT(nodes_[source].entryOn(entry.target) == &entry, "The entry is not this source's");
  const NodeIndex targetNode = find(entry.target);
  auto& holders = coldNodes_[targetNode].holders;
  const NodeIndex last = holders[holders.size() - 1];
  holders[entry.holderSlot] = last;
  nodes_[last].entryOn(entry.target)->holderSlot = entry.holderSlot;
  holders.erase(holders.end() - 1);

  if (entry.pickupDecisionMade) setPickup(nodes_[source].id, entry.target, EntityId::Invalid);
  auto& entries = nodes_[source].entries;
  entries.erase(entries.begin() + (&entry - entries.data()));
  --entryCount_;
  return targetNode;
}

EntityId Graph::pickupOf(EntityId source, EntityId target) const {
  const auto found = pickups_.find({source, target});
  return found == pickups_.end() ? EntityId::Invalid : found->second;
}

void Graph::setPickup(EntityId source, EntityId target, EntityId object) {
  pickups_.erase({source, target});
  if (object != EntityId::Invalid) pickups_[{source, target}] = object;
}

std::vector<NodeIndex> Graph::all() const {
  std::vector<NodeIndex> used;
  for (NodeIndex node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].id != EntityId::Invalid) used.push_back(node);
  }
  stableSort(used, [&](NodeIndex a, NodeIndex b) { return nodes_[a].id < nodes_[b].id; });
  return used;
}

std::size_t Graph::bytes() const {
  // The second bucket stands for what some entries keep on the heap, and for the allocator's own share.
  return nodes_.size() * (sizeof(Node) + sizeof(ColdNode)) + entryCount_ * (sizeof(Entry) + sizeof(Bucket)) +
         index_.bytes() + direct_.size() * sizeof(NodeIndex);
}

void Graph::validate() const {
  std::size_t entries = 0;
  std::size_t holders = 0;
  const std::vector<NodeIndex> used = all();
  for (const NodeIndex index : used) {
    const Node& node = nodes_[index];
    AGGROSCOPE_ASSERT(find(node.id) == index, "The index does not lead to a node");
    entries += node.entries.size();
    holders += coldNodes_[index].holders.size();
    for (const Entry& entry : node.entries) {
      const NodeIndex target = find(entry.target);
      AGGROSCOPE_ASSERT(target != kNoIndex && target != index, "An entry is on nobody, or on its own source");
      AGGROSCOPE_ASSERT(node.entryOn(entry.target) == &entry, "Two entries have one target");
      AGGROSCOPE_ASSERT(entry.holderSlot < coldNodes_[target].holders.size() &&
                            coldNodes_[target].holders[entry.holderSlot] == index,
                        "The reverse index does not have an entry where the entry says");
      AGGROSCOPE_ASSERT(!entry.chaseRunning || node.chasedEntry() == &entry, "A source has two chases");
      entry.buckets.validate();
    }
  }
  const auto direct =
      direct_.size() - static_cast<std::size_t>(std::count(direct_.begin(), direct_.end(), kNoIndex));
  AGGROSCOPE_ASSERT(entries == entryCount_ && holders == entryCount_, "The entries are miscounted");
  AGGROSCOPE_ASSERT(used.size() == index_.size() + direct && used.size() + free_.size() == nodes_.size(),
                    "A node is neither in use nor free");
  for (const auto& pickup : pickups_) {
    const NodeIndex source = find(pickup.first.first);
    const Entry* entry = source == kNoIndex ? nullptr : nodes_[source].entryOn(pickup.first.second);
    AGGROSCOPE_ASSERT(entry != nullptr && entry->pickupDecisionMade, "A pickup has outlived its decision");
  }
}

}  // namespace aggroscope::aggro
