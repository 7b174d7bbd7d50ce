#include "chart.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "aggroscope/scenario/narration.hpp"

namespace aggroscope::analysis {
namespace {

constexpr std::size_t kMaxDayRows = 40;

/// Someone is at a site within this many centimetres, beyond the radius in which they stroll.
constexpr double kSiteReach = 150;

/// The site of its schedule if it is there, or else the nearest that it is at. kNoIndex if there is none.
std::uint32_t siteUnder(const sim::World& world, sim::EntityIndex index) {
  const sim::Entities& entities = world.entities();
  const auto distanceTo = [&](std::uint32_t site) {
    return length(world.tables().sites[site].position - entities.bodies.position(index));
  };
  double reach = kSiteReach + entities.destinations[index].wanderRadius;
  const std::uint32_t scheduled = entities.character[index].site;
  if (scheduled != kNoIndex && distanceTo(scheduled) <= reach) return scheduled;
  std::uint32_t nearest = kNoIndex;
  for (std::uint32_t site = 0; site < world.tables().sites.size(); ++site) {
    if (distanceTo(site) > reach) continue;
    reach = distanceTo(site);
    nearest = site;
  }
  return nearest;
}

}  // namespace

DayCharter::DayCharter(const sim::WorldSetup& setup) {
  for (const sim::Site& site : setup.sites) chart_.sites.push_back(site.id);
  for (const sim::EntitySpec& spec : setup.entities) {
    for (std::int32_t member = 0; member < spec.headcount(); ++member) join(spec.name);
  }
}

/// Puts the next entity into the row of that name.
void DayCharter::join(std::string_view row) {
  std::vector<DayRow>& rows = chart_.rows;
  auto known = std::find_if(rows.begin(), rows.end(), [&](const DayRow& one) { return one.name == row; });
  if (known == rows.end() && rows.size() == kMaxDayRows) known = rows.end() - 1;
  if (known == rows.end())
    known = rows.insert(known, {std::string(rows.size() + 1 < kMaxDayRows ? row : "All others")});
  ++known->people;
  rowOf_.push_back(static_cast<std::size_t>(known - rows.begin()));
}

void DayCharter::addColumn(const sim::World& world, std::span<const std::int32_t> ticks) {
  // A crowd that is spawned later is known only by its members' names.
  while (rowOf_.size() < world.entities().size()) {
    const std::string name = world.roster().label(sim::idAt(static_cast<sim::EntityIndex>(rowOf_.size())));
    join(std::string_view(name).substr(0, std::max<std::size_t>(name.find_last_not_of("0123456789") + 1, 1)));
  }
  struct Sum {
    std::int32_t people = 0;
    double ticks = 0;
  };
  std::map<std::pair<std::size_t, std::uint32_t>, Sum> sums;
  for (const EntityId entity : world.entities().living()) {
    const sim::EntityIndex index = sim::indexOf(entity);
    Sum& sum = sums[{rowOf_[index], siteUnder(world, index)}];
    ++sum.people;
    sum.ticks += index < ticks.size() ? ticks[index] : 0;
  }
  const double steps = world.currentStep() - (chart_.columns.empty() ? 0 : chart_.columns.back().step);
  for (const auto& [place, sum] : sums) {
    DayBand band{.column = static_cast<std::int32_t>(chart_.columns.size()),
                 .people = sum.people,
                 .idle = std::round(100 * (1 - sum.ticks / sum.people / steps)) / 100};
    if (place.second != kNoIndex) band.site = static_cast<std::int32_t>(place.second);
    chart_.rows[place.first].bands.push_back(band);
  }
  chart_.columns.push_back({world.currentStep(), scenario::briefTimeOf(world.now())});
}

}  // namespace aggroscope::analysis
