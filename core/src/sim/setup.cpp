#include "aggroscope/sim/setup.hpp"

#include <array>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/data_tables.hpp"
#include "aggroscope/sim/entities.hpp"
#include "aggroscope/sim/references.hpp"
#include "checks.hpp"

namespace aggroscope::sim {
namespace {

using PathScope = Decoder::PathScope;

void checkIds(const std::vector<std::string_view>& ids, std::string_view key, Decoder& decoder) {
  const PathScope table(decoder, key);
  static const std::size_t starterRows = aggro::starterReasons().size();
  if (ids.size() > limits::kTableRows - starterRows) {
    return decoder.fail(
        concat("There are ", ids.size(), " rows, and the limit is ", limits::kTableRows, " in all."));
  }
  struct Seen {
    std::string_view id;
  };
  Table<Seen> seen;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const PathScope row(decoder, i);
    if (isNone(ids[i])) {
      decoder.fail("It needs a name other than None.");
    } else if (seen.find(ids[i]) != nullptr) {
      decoder.fail(
          concat(quote(ids[i]), " is given twice (letter case does not count). Keep one, or rename one."));
    }
    seen.put({ids[i]});
  }
}

template <class Row>
void checkIds(const std::vector<Row>& rows, std::string_view key, Decoder& decoder) {
  std::vector<std::string_view> ids(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) ids[i] = rows[i].id;
  checkIds(ids, key, decoder);
}

void checkSchedule(const Schedule& schedule, const Table<Site>& sites, Decoder& decoder) {
  if (schedule.start.minutes == schedule.end.minutes) {
    decoder.fail("It starts when it ends, which could mean never or all day. For all day, write 0 to 2400.");
  }
  const PathScope site(decoder, "Site");
  if (schedule.site.empty()) decoder.fail("A schedule needs a site.");
  checkReference(sites, "site", schedule.site, decoder);
}

Table<Timeline> checkTimelines(const std::vector<TimelineRow>& rows, const Table<Site>& sites,
                               Decoder& decoder) {
  const PathScope table(decoder, "Timeline");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const PathScope row(decoder, i);
    const PathScope schedules(decoder, "Schedules");
    for (std::size_t j = 0; j < rows[i].schedules.size(); ++j) {
      const PathScope schedule(decoder, j);
      checkSchedule(rows[i].schedules[j], sites, decoder);
    }
    if (const auto overlap = Timeline(rows[i], sites).findOverlap()) {
      const PathScope second(decoder, overlap->second);
      decoder.fail(concat("It overlaps Schedules[", overlap->first,
                          "]. One may start when the other ends, but no sooner."));
    }
  }
  return layOutTimelines(rows, sites);
}

void checkKnown(const Roster& roster, std::string_view name, Decoder& decoder) {
  if (roster.find(name) != EntityId::Invalid || decoder.problems().size() >= Decoder::kMaxProblems) return;
  decoder.fail(roster.complainOf(orNone(name)));
}

Roster checkEntities(const std::vector<EntitySpec>& specs, const Table<Timeline>& timelines,
                     const Table<Site>& sites, Decoder& decoder) {
  const PathScope entities(decoder, "entities");
  Roster roster;
  EntityIndex next = 0;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    const PathScope entity(decoder, i);
    checkEntity(specs[i], timelines, sites, decoder);
    for (std::int32_t member = 0; member < specs[i].headcount() && !specs[i].name.empty(); ++member) {
      std::string name = specs[i].nameOf(member);
      if (roster.find(name) != EntityId::Invalid) {
        const PathScope key(decoder, "name");
        decoder.fail(
            concat("Two entities are named ", quote(name), " (letter case does not count). Rename one."));
        break;
      }
      roster.assign(idAt(next++), std::move(name));
    }
  }
  for (std::size_t i = 0; i < specs.size(); ++i) {
    const PathScope entity(decoder, i);
    const PathScope messages(decoder, "messages");
    for (std::size_t j = 0; j < specs[i].messages.size(); ++j) {
      const PathScope message(decoder, j);
      const PathScope to(decoder, "to");
      checkKnown(roster, specs[i].messages[j].to, decoder);
    }
  }
  return roster;
}

/// A howling is in the short form or in the game's, and sets no field that its form would pass over.
void checkHowlings(const std::vector<HowlingRow>& rows, Decoder& decoder) {
  constexpr std::array<std::string_view, 6> kOnlyInGamesForm{
      "EffectsInfo", "FiltersInfo", "FrequencyInfo", "TimeBasis", "bFilterSameSite", "bAllowCharacter"};
  const PathScope table(decoder, "Howling");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const PathScope row(decoder, i);
    if (rows[i].scriptId.empty()) {
      const PathScope key(decoder, "Radius");
      if (rows[i].radius > 0 && !rows[i].effects.howlingEffectId.empty())
        decoder.fail(
            "Radius belongs to the short form. With EffectsInfo, write FiltersInfo.FilterCircle.Radius.");
      continue;
    }
    const Value written = encode(rows[i], Defaults::Omit);
    for (const std::string_view name : kOnlyInGamesForm) {
      if (written.find(name) == nullptr) continue;
      const PathScope key(decoder, name);
      decoder.fail(concat("A row with ScriptId is in the short form, which has no ", name,
                          ". Remove that, or replace Radius and ScriptId with FiltersInfo and EffectsInfo."));
    }
  }
}

void checkPlan(const places::Plan& plan, Decoder& decoder) {
  const PathScope place(decoder, "plan");
  bool partsAreSound = true;
  const auto check = [&](const auto& part) {
    std::string problem = places::problemWith(part);
    partsAreSound = partsAreSound && problem.empty();
    if (!problem.empty()) decoder.fail(std::move(problem));
  };
  const auto checkEach = [&](std::string_view key, const auto& parts) {
    const PathScope list(decoder, key);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const PathScope item(decoder, i);
      check(parts[i]);
    }
  };
  checkEach("walls", plan.walls);
  checkEach("doors", plan.doors);
  if (const PathScope grid(decoder, "grid"); plan.grid) check(*plan.grid);
  if (partsAreSound) check(plan);
}

void checkObjects(const std::vector<ObjectSpec>& objects, const Roster& roster, Decoder& decoder) {
  if (objects.size() <= limits::kObjects) checkIds(objects, "objects", decoder);
  const PathScope list(decoder, "objects");
  if (objects.size() > limits::kObjects)
    return decoder.fail(
        concat("There are ", objects.size(), " objects, and the limit is ", limits::kObjects, "."));
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const PathScope object(decoder, i);
    if (!objects[i].id.empty()) checkEntityName(objects[i].id, decoder);
    if (roster.find(objects[i].id) != EntityId::Invalid)
      decoder.fail(concat("An entity is named ", quote(objects[i].id), " too. Rename one of them."));
    const PathScope owner(decoder, "owner");
    if (!objects[i].owner.empty()) checkKnown(roster, objects[i].owner, decoder);
  }
}

}  // namespace

std::string EntitySpec::nameOf(std::int32_t index) const { return count ? concat(name, index + 1) : name; }

std::vector<aggro::Reason> withStarterReasons(std::vector<aggro::Reason> rows) {
  Table<aggro::Reason> table(aggro::starterReasons());
  for (aggro::Reason& row : rows) table.put(std::move(row));
  return table.rows();
}

void checkEntityName(std::string_view name, Decoder& decoder) {
  const PathScope key(decoder, "name");
  if (isNone(name)) {
    decoder.fail("An entity needs a name other than None.");
  } else if (name.find('*') != std::string_view::npos) {
    decoder.fail(concat(quote(name), " has a *, which in a call stands for many entities. Leave it out."));
  } else if (name.size() > limits::kNameBytes) {
    decoder.fail(concat(quote(name), " is past the limit of ", limits::kNameBytes, " bytes for a name."));
  }
}

void checkSites(const Type& type, const void* object, const Table<Site>& sites, Decoder& decoder) {
  forEachReference(type, object, [&](std::string_view kind, const std::string& name) {
    if (kind == "Site") checkReference(sites, "site", name, decoder);
  });
}

Vec2 pointOf(const Place& place, const Table<Site>& sites) {
  return place.site.empty() ? place.point : sites[requireRow(sites, "site", place.site)].position;
}

void checkEntity(const EntitySpec& spec, const Table<Timeline>& timelines, const Table<Site>& sites,
                 Decoder& decoder) {
  checkEntityName(spec.name.empty() ? spec.name : spec.nameOf(spec.headcount() - 1), decoder);
  if (spec.level == pseudo::Level::Invalid) {
    const PathScope level(decoder, "level");
    decoder.fail("Expected SLOD0, SLOD1 or SLOD2, but found Invalid.");
  }
  for (const StateKind* kind : builtInState()) {
    if (kind->specType == nullptr) continue;
    const PathScope component(decoder, kind->specKey.name);
    checkSites(*kind->specType, &spec.components, sites, decoder);
  }
  const PathScope timeline(decoder, "timeline");
  checkReference(timelines, "timeline", spec.timeline, decoder);
}

bool checkHeadcount(std::int64_t count, Decoder& decoder) {
  if (count <= limits::kEntities) return true;
  decoder.fail(
      concat("That makes ", count, " entities, and the limit is ", limits::kEntities, " in one run."));
  return false;
}

void validate(const WorldSetup& setup, Decoder& decoder) {
  checkIds(setup.sites, "sites", decoder);
  if (setup.plan) checkPlan(*setup.plan, decoder);
  const Table<Site> sites(setup.sites);
  Table<Timeline> timelines;
  {
    const PathScope tables(decoder, "tables");
    for (const AnyTable& table : tablesIn(setup.tables)) {
      std::vector<std::string_view> ids(table.size());
      for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = table.idOf(i);
      checkIds(ids, table.name(), decoder);
    }
    checkHowlings(setup.tables.howling, decoder);
    timelines = checkTimelines(setup.tables.timeline, sites, decoder);
  }
  std::int64_t headcount = 0;
  for (const EntitySpec& spec : setup.entities) headcount += spec.headcount();
  if (const PathScope entities(decoder, "entities"); !checkHeadcount(headcount, decoder)) return;

  const Roster roster = checkEntities(setup.entities, timelines, sites, decoder);
  checkObjects(setup.objects, roster, decoder);
  const PathScope simulation(decoder, "simulation");
  const PathScope focus(decoder, "Focus");
  if (!setup.simulation.focus.empty()) checkKnown(roster, setup.simulation.focus, decoder);
}

}  // namespace aggroscope::sim
