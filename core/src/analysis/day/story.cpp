#include "story.hpp"

#include <array>
#include <cstdlib>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/navigation.hpp"

namespace aggroscope::analysis {
namespace {

using StoryKind = StoryDifference::Kind;
using StoryChange = StoryDifference::Change;

constexpr std::size_t kMaxPeopleNamed = 10;

/// What one kind of difference does to one person.
struct PersonalCase {
  std::string entity;
  std::int32_t count = 0;
  std::int32_t stepsOff = 0;
  std::int32_t step = 0;  ///< Of the one that is most off, or else of the first.
  std::string deed{};
};

std::string worstOf(StoryChange change, const PersonalCase& worst) {
  const std::string deed = concat(worst.entity, ' ', worst.deed);
  const std::string others = worst.count > 1 ? concat(", and has ", worst.count - 1, " more like it.") : ".";
  if (change == StoryChange::Missing)
    return concat("Only in the full run, ", deed, " (step ", worst.step, ')', others);
  if (change == StoryChange::Extra)
    return concat("Only in the cheap run, ", deed, " (step ", worst.step, ')', others);
  return concat(deed, ' ', counted(worst.stepsOff, "step"), change == StoryChange::Late ? " late" : " early",
                " (step ", worst.step, ").");
}

StoryDifference sumUp(StoryKind kind, StoryChange change, std::vector<PersonalCase> cases,
                      std::int64_t inFullRun) {
  constexpr std::array<std::string_view, 4> kNouns{"schedule change", "message", "arrival", "visit"};
  stableSort(cases, [](const PersonalCase& a, const PersonalCase& b) {
    return std::tuple(a.stepsOff, a.count, b.step) > std::tuple(b.stepsOff, b.count, a.step);
  });
  StoryDifference difference{.kind = kind,
                             .change = change,
                             .of = inFullRun,
                             .people = std::ssize(cases),
                             .step = cases.front().step,
                             .stepsOff = cases.front().stepsOff,
                             .worst = worstOf(change, cases.front())};
  for (const PersonalCase& one : cases) {
    difference.count += one.count;
    if (difference.entities.size() < kMaxPeopleNamed) difference.entities.push_back(one.entity);
  }
  std::string people = cases.size() > 3 ? concat(cases.size(), " people") : cases.front().entity;
  for (std::size_t i = 1; i < cases.size() && cases.size() <= 3; ++i)
    people += concat(i + 1 < cases.size() ? ", " : " and ", cases[i].entity);
  const std::string_view noun = kNouns.at(static_cast<std::size_t>(kind));
  difference.summary =
      concat(change == StoryChange::Extra
                 ? counted(difference.count, concat("extra ", noun))
                 : concat(difference.count, " of ", counted(inFullRun, noun), ' ', sim::enumName(change)),
             ", for ", people);
  return difference;
}

}  // namespace

void Story::read(const sim::World& world, sim::EventId id) {
  using enum sim::EventType;
  const sim::Event& event = world.log()[id];
  const auto note = [&](StoryKind kind, std::string deed) {
    Key key{kind, world.roster().label(event.source), std::move(deed)};
    steps_[key].push_back(event.step);
    return key;
  };
  const auto site = [&] { return std::string_view(world.tables().sites[event.detail].id); };
  const auto due = [&] { return scenario::briefTimeOf(event.value); };
  const auto target = [&] { return world.roster().label(event.target); };

  if (event.type == ScheduleFinished) {
    lastFinish_ = note(StoryKind::Schedule, concat("ends the schedule at ", site(), " due ", due()));
    lastFinishDue_ = {event.source, event.value};
  } else if (event.type == ScheduleStarted) {
    // A schedule that ends as the next begins is one change.
    if (std::exchange(lastFinishDue_, {EntityId::Invalid, 0}) == std::pair(event.source, event.value))
      steps_[lastFinish_].pop_back();
    note(StoryKind::Schedule, concat("starts the schedule at ", site(), " due ", due()));
  } else if (event.type == MessageSent) {
    note(StoryKind::Message, concat("sends ", target(), " the message due ", due()));
  } else if (event.type == ArrivalFired) {
    note(StoryKind::Arrival, concat("arrives at ", target(), " for ", world.aggro().reason(event.reason).id));
  } else if (event.type == Reached && static_cast<sim::Action>(event.value) != sim::Action::Schedule) {
    note(StoryKind::Place, concat("reaches ", event.detail != kNoIndex ? site() : "its point", " by ",
                                  sim::enumName(static_cast<sim::Action>(event.value))));
  }
}

void Story::noteSitesReached(const sim::World& world) {
  const sim::Entities& entities = world.entities();
  reachedUntil_.resize(entities.size(), -1);
  for (sim::EntityIndex index = 0; index < entities.size(); ++index) {
    const sim::CharacterComponent& character = entities.character[index];
    if (character.site == kNoIndex || reachedUntil_[index] == character.nextBoundary ||
        !world.exists(sim::idAt(index)))
      continue;
    const sim::Site& site = world.tables().sites[character.site];
    if (!entities.status[index].reachedSite && !world.navigation().isAtSite(index)) continue;
    reachedUntil_[index] = character.nextBoundary;
    const std::string deed = concat("reaches ", site.id, " for the schedule that ends ",
                                    scenario::briefTimeOf(character.nextBoundary));
    steps_[{StoryKind::Place, world.roster().label(sim::idAt(index)), deed}].push_back(world.currentStep());
  }
}

std::vector<StoryDifference> Story::differencesFrom(const Story& full) const {
  std::map<std::pair<StoryChange, StoryKind>, std::vector<PersonalCase>> cases;
  const auto add = [&](const Key& key, StoryChange change, std::int32_t step, std::int32_t stepsOff) {
    const auto& [kind, entity, deed] = key;
    // The keys come in order, so one person's are together.
    std::vector<PersonalCase>& list = cases[{change, kind}];
    if (list.empty() || list.back().entity != entity) list.push_back({entity});
    PersonalCase& own = list.back();
    if (own.count++ == 0 || stepsOff > own.stepsOff || (stepsOff == own.stepsOff && step < own.step))
      own = {entity, own.count, stepsOff, step, deed};
  };
  const auto stepsIn = [](const Story& story, const Key& key) {
    const auto found = story.steps_.find(key);
    return found == story.steps_.end() ? std::vector<std::int32_t>() : found->second;
  };

  std::map<StoryKind, std::int64_t> inFullRun;
  for (const auto& [key, due] : full.steps_) {
    inFullRun[std::get<StoryKind>(key)] += std::ssize(due);
    const std::vector<std::int32_t> own = stepsIn(*this, key);
    for (std::size_t i = 0; i < due.size(); ++i) {
      if (i >= own.size()) {
        add(key, StoryChange::Missing, due[i], 0);
      } else if (own[i] != due[i]) {
        add(key, own[i] > due[i] ? StoryChange::Late : StoryChange::Early, own[i], std::abs(own[i] - due[i]));
      }
    }
  }
  for (const auto& [key, own] : steps_) {
    for (std::size_t i = stepsIn(full, key).size(); i < own.size(); ++i)
      add(key, StoryChange::Extra, own[i], 0);
  }

  std::vector<StoryDifference> differences;
  differences.reserve(cases.size());
  for (auto& [what, list] : cases)
    differences.push_back(sumUp(what.second, what.first, std::move(list), inFullRun[what.second]));
  return differences;
}

}  // namespace aggroscope::analysis
