#include <algorithm>

#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

struct GraphView {
  std::vector<Named> nodes;
  std::vector<EntryView> edges;
  std::int64_t omitted = 0;
};

sim::Type describe(sim::Tag<GraphView> /*tag*/) {
  using G = GraphView;
  return sim::record<G>(
      "Graph", {{&G::nodes, "nodes"},
                {&G::edges, "edges"},
                {&G::omitted, "omitted", "How many entities with aggro, held or received, were left out."}});
}

/// The entities chosen so far, in order of distance from the first.
class Neighbourhood {
 public:
  Neighbourhood(const sim::World& world, std::size_t most)
      : world_(world), most_(most), chosen_(world.entities().size()) {}

  /// Adds the entity and then, breadth first, those that it holds aggro on or that hold aggro on it.
  void spreadFrom(EntityId start) {
    std::size_t next = members_.size();
    for (add(start); next < members_.size() && !full(); ++next) {
      const EntityId member = members_[next];
      for (const aggro::Entry& entry : world_.aggro().entriesOf(member)) add(entry.target);
      for (const EntityId holder : world_.aggro().holdersOf(member)) add(holder);
    }
  }

  [[nodiscard]] bool full() const { return members_.size() >= most_; }
  [[nodiscard]] bool has(EntityId id) const { return world_.exists(id) && chosen_[sim::indexOf(id)] != 0; }

 private:
  void add(EntityId id) {
    if (full() || !world_.exists(id) || has(id)) return;
    chosen_[sim::indexOf(id)] = 1;
    members_.push_back(id);
  }

  const sim::World& world_;
  std::size_t most_;
  std::vector<std::uint8_t> chosen_;
  std::vector<EntityId> members_;
};

bool isLinked(const sim::World& world, EntityId id) {
  const aggro::Graph& all = world.aggro().state().graph;
  const aggro::NodeIndex node = all.find(id);
  return node != kNoIndex && all.isLinked(node);
}

}  // namespace

Value graph(const sim::World& world, EntityId around, std::int32_t mostNodes) {
  const auto most = static_cast<std::size_t>(mostNodes);
  std::vector<EntityId> linked = world.entities().living();
  std::erase_if(linked, [&](EntityId id) { return !isLinked(world, id); });

  Neighbourhood shown(world, most);
  const bool centred = linked.size() > most && world.exists(around) && isLinked(world, around);
  if (centred) shown.spreadFrom(around);
  for (std::size_t i = 0; !centred && i < linked.size() && !shown.full(); ++i) shown.spreadFrom(linked[i]);

  GraphView view;
  for (const EntityId id : linked) {
    if (!shown.has(id)) continue;
    view.nodes.push_back(named(world.roster(), id));
    for (const aggro::Entry& entry : world.aggro().entriesOf(id)) {
      if (shown.has(entry.target)) view.edges.push_back(entryView(world, id, entry));
    }
  }
  view.omitted = std::ssize(linked) - std::ssize(view.nodes);
  return sim::toView(view);
}

}  // namespace aggroscope::inspect
