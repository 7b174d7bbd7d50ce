#include "aggroscope/recording/import.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "adopt.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/motion/steering.hpp"
#include "aggroscope/recording/check.hpp"
#include "aggroscope/scenario/mod_source.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/sim/playback.hpp"
#include "mirror.hpp"
#include "pace.hpp"

namespace aggroscope::recording {
namespace {

constexpr const char* kSlot = "Recording";

AggroLine lineOf(const aggro::SavedSource& source) {
  AggroLine line{source.id};
  if (source.aggro.walkBackCaptured) line.walkBack = source.aggro.walkBackLocation;
  for (const aggro::EntryRecord& entry : source.aggro.entries) {
    RecordedEntry& recorded =
        line.entries.emplace_back(RecordedEntry{.target = entry.targetEntityId,
                                                .deferredReason = entry.deferredReason,
                                                .lastDecay = entry.lastDecayGameTimeTicks,
                                                .chaseRunning = entry.chasingActionRunning,
                                                .arrivalFired = entry.arrivalFired,
                                                .arrivalDeferred = entry.arrivalDeferred,
                                                .userAborted = entry.userAborted});
    for (const aggro::BucketRecord& bucket : entry.reasons) {
      recorded.buckets.push_back(
          {bucket.reason, bucket.value, bucket.lastUpdateGameTimeTicks, bucket.originLocation});
    }
  }
  return line;
}

bool holdsReason(const sim::SavedWorld& save, std::string_view reason) {
  for (const aggro::SavedSource& source : save.aggro) {
    for (const aggro::EntryRecord& entry : source.aggro.entries) {
      const auto isOfReason = [&](const aggro::BucketRecord& bucket) { return bucket.reason == reason; };
      if (entry.deferredReason == reason ||
          std::any_of(entry.reasons.begin(), entry.reasons.end(), isOfReason))
        return true;
    }
  }
  return false;
}

/// Makes the scenario begin from the save. The save's settings become the scenario's, where they can be
/// edited.
void startFrom(scenario::Scenario& scenario, sim::SavedWorld save) {
  std::erase_if(scenario.saves,
                [](const scenario::Save& other) { return equalsIgnoringCase(other.slot, kSlot); });
  scenario.setup.settings = save.settings;
  scenario.setup.seed = save.seed;
  // A focus on someone who was spawned later stays in the save alone.
  const bool keepsFocus = save.simulation.focus == scenario.setup.simulation.focus;
  scenario.setup.simulation = save.simulation;
  if (!keepsFocus) scenario.setup.simulation.focus.clear();
  scenario.saves.push_back({kSlot, std::move(save)});
  // Triggers are rules of the level, and the save says how far they have got.
  std::erase_if(scenario.calls, [](const scenario::Call& call) { return !call.isTrigger(); });
  scenario.calls.insert(scenario.calls.begin(),
                        {.name = "StartFrom", .args = {kSlot}, .note = "The recorded moment"});
  for (std::size_t i = 0; i < scenario.calls.size(); ++i) {
    scenario.calls[i].index = i;
    scenario.calls[i].expect.reset();
  }
  scenario.warnings.clear();
}

}  // namespace

class Importer::Moment {
 public:
  Moment(const Header& header, const EntityDirectory& directory, const ImportOptions& options)
      : header_(header),
        directory_(directory),
        options_(options),
        world_(scenario::prepare(header.rules).valueOrThrow().setup),
        mirror_(world_, directory) {
    checker_.begin(header, directory);
    scenario::putBack(header_.scenario, header_.rules.files);
  }

  void take(const Line& line) {
    if (!firstClock_) firstClock_ = line.clock;
    lastStep_ = line.step;
    seen_.resize(directory_.size());
    const bool isPast = line.step <= options_.step;
    if (isPast) mirror_.apply(line);
    if (isPast && !header_.hasUpdates) checker_.take(line);
    if (isPast && line.as<UpdateLine>() != nullptr) ++updates_;

    if (const auto* aggro = line.as<AggroLine>()) {
      seen_[sim::indexOf(aggro->source)].chasing =
          std::any_of(aggro->entries.begin(), aggro->entries.end(),
                      [](const RecordedEntry& entry) { return entry.chaseRunning == true; });
    } else if (const auto* entity = line.as<EntityLine>()) {
      Seen& seen = seen_[sim::indexOf(entity->id)];
      if (entity->position) seen.pace.add(toVec2(*entity->position), line.clock, seen.chasing);
      seen.givesFacing = seen.givesFacing || (isPast && entity->facing);
      if (!isPast && entity->stunned == false && !seen.stunEndsAt) seen.stunEndsAt = line.step;
    }
  }

  [[nodiscard]] scenario::Scenario scenario() {
    if (options_.step > lastStep_) {
      throw Error(
          concat("There is no step ", options_.step, ": the recording ends at step ", lastStep_, "."));
    }
    std::optional<scenario::Scenario> made = fromOwnScenario();
    if (!made) made = fromLines();
    if (const std::vector<std::string> missing = scenario::leftOutOf(header_.scenario); !missing.empty()) {
      const std::string text = concat("The run was recorded with a mod whose ", missing.front(),
                                      " is not here as it was then, so this starts from the recorded lines "
                                      "alone. For the exact run, import it with that --mod.");
      made->description += ' ' + text;
      made->warnings.push_back({.message = text, .code = "mod-left-out"});
    }
    made->title =
        concat(header_.source.empty() ? "A recording" : header_.source, ", from step ", options_.step);
    made->steps = lastStep_ - options_.step;
    return std::move(*made);
  }

 private:
  struct Seen {
    Pace pace;
    bool chasing = false;
    bool givesFacing = false;
    std::optional<std::int32_t> stunEndsAt;
  };

  /// A run is a pure function of its scenario, so playing that gives the moment exactly, with all that no
  /// line holds.
  [[nodiscard]] std::optional<scenario::Scenario> fromOwnScenario() const {
    std::optional<scenario::Scenario> own = scenario::readScenario(header_.scenario).value;
    if (header_.scenario.isNull() || !own) return std::nullopt;
    scenario::Simulation run(*own, {.scripts = options_.scripts});
    while (run.currentStep() < updates_) {
      run.step();
      if (options_.onProgress) options_.onProgress();
    }
    if (!agreesWithLines(run.world())) return std::nullopt;

    own = scenario::drawn(std::move(*own));
    own->saves.clear();
    own->checks.clear();  // They speak of the whole run, and its beginning is cut off.
    own->measures.clear();
    startFrom(*own, run.world().capture());
    const Value tasks = sim::tasksOf(run.world());
    if (!tasks.as<Value::Object>()->empty()) own->calls.front().args.push_back(tasks);
    for (const scenario::File& file : header_.rules.files) {
      const auto isSame = [&](const scenario::File& other) {
        return other.path == file.path || other.text == file.text;
      };
      if (std::none_of(own->files.begin(), own->files.end(), isSame)) own->files.push_back(file);
    }
    own->description = "The recorded run, played on from this moment without its later calls.";
    return own;
  }

  /// The lines are what counts, and they may have been edited, or made by a version that plays the scenario
  /// differently.
  [[nodiscard]] bool agreesWithLines(const sim::World& played) const {
    const auto playedId = [&](EntityId entity) {
      const Value id = directory_.recordedId(entity);
      return static_cast<EntityId>(id.as<std::int64_t>() != nullptr ? *id.as<std::int64_t>() : -1);
    };
    const std::vector<EntityId> living = world_.entities().living();
    return std::all_of(living.begin(), living.end(), [&](EntityId entity) {
      const std::span<const aggro::Entry> recorded = world_.aggro().entriesOf(entity);
      const std::span<const aggro::Entry> ours = played.aggro().entriesOf(playedId(entity));
      return std::equal(recorded.begin(), recorded.end(), ours.begin(), ours.end(),
                        [&](const auto& a, const auto& b) {
                          return playedId(a.target) == b.target && a.total() == b.total() &&
                                 a.chaseRunning == b.chaseRunning;
                        });
    });
  }

  [[nodiscard]] scenario::Scenario fromLines() {
    const Ticks clock = firstClock_.value_or(0) + options_.step * kTicksPerSecond;
    if (!header_.hasUpdates) fillInAggro(clock);
    sim::SavedWorld save = world_.capture();
    save.clock = clock;
    scenario::Scenario made = header_.rules;
    made.setup.start = {static_cast<int>(save.clock % kTicksPerDay / kTicksPerMinute)};
    addLearntReasons(made, save);

    for (sim::SavedEntity& entity : save.entities) {
      complete(entity);
      made.setup.entities.push_back({.name = entity.name,
                                     .position = entity.position,
                                     .facing = std::round(motion::degreesOf(entity.facing)),
                                     .speed = entity.speed,
                                     .possessed = entity.possessed,
                                     .tickEnabled = entity.tickEnabled});
    }
    std::erase_if(save.aggro, [&](const aggro::SavedSource& source) { return !world_.exists(source.id); });
    for (aggro::SavedSource& source : save.aggro) complete(source);
    startFrom(made, std::move(save));
    made.description =
        concat("The entities and their aggro are as recorded. Speeds are measured from the recording, ",
               "and nobody moves but to chase or to walk back.");
    return made;
  }

  /// A source's last line may be old, and leave much out. The checker's manager has made the calls and the
  /// decays since.
  void fillInAggro(Ticks clock) {
    for (const EntityId entity : world_.entities().living())
      mirror_.apply({.clock = clock, .content = AggroLine{entity}});
    for (const aggro::SavedSource& source : checker_.aggroAt(clock))
      mirror_.apply({.clock = clock, .content = lineOf(source)});
  }

  /// The reasons that the recording used but its table lacked. The stand-in for a reason that no line gave is
  /// needed only if our rules could not fill it in.
  void addLearntReasons(scenario::Scenario& made, const sim::SavedWorld& save) const {
    const std::vector<aggro::Reason>& rows = world_.aggro().reasons().rows();
    std::copy_if(
        rows.begin() + firstLearntReason_, rows.end(), std::back_inserter(made.setup.tables.aggro),
        [&](const aggro::Reason& row) { return row.id != kUnknownReason || holdsReason(save, row.id); });
  }

  void complete(sim::SavedEntity& entity) const {
    const Seen& seen = seen_[sim::indexOf(entity.id)];
    entity.name = directory_.roster().label(entity.id);
    entity.speed = seen.pace.speed();
    entity.spawnPoint = entity.position;
    if (entity.hitReactionStepsLeft)
      entity.hitReactionStepsLeft = seen.stunEndsAt.value_or(lastStep_ + 1) - 1 - options_.step;
    if (!entity.chase) return;
    if (!world_.exists(entity.chase->target)) return entity.chase.reset();
    entity.chase->aim = world_.entities().bodies.position(sim::indexOf(entity.chase->target));
    entity.chase->cooldown =
        roundAmount(world_.aggro().GetSetting().pathRefreshIntervalGameMinutes * kStepsPerGameMinute);
    if (const Vec2 way = entity.chase->aim - entity.position; way != Vec2())
      entity.intent = way / length(way);
    if (!seen.givesFacing) entity.facing = entity.intent;
  }

  void complete(aggro::SavedSource& source) const {
    const aggro::Manager& manager = world_.aggro();
    std::erase_if(source.aggro.entries,
                  [&](const aggro::EntryRecord& entry) { return !world_.exists(entry.targetEntityId); });
    source.lastTopTarget = manager.GetTopTarget(source.id);
    for (const aggro::Entry& entry : manager.entriesOf(source.id)) {
      source.autonomyBlocked =
          source.autonomyBlocked || (manager.isChaseEntry(entry) && world_.exists(entry.target));
    }
  }

  Header header_;
  const EntityDirectory& directory_;
  const ImportOptions& options_;
  sim::World world_;
  Mirror mirror_;
  Checker checker_;
  std::ptrdiff_t firstLearntReason_ = world_.aggro().reasons().size();

  std::vector<Seen> seen_;
  std::optional<Ticks> firstClock_;
  std::int32_t lastStep_ = 0;
  std::int32_t updates_ = 0;  // Up to the moment. A run of ours has one in each step.
};

Importer::Importer(ImportOptions options) : options_(std::move(options)) {}
Importer::~Importer() = default;

void Importer::begin(const Header& header, const EntityDirectory& entities) {
  moment_ = std::make_unique<Moment>(header, entities, options_);
}

void Importer::take(const Line& line) { moment_->take(line); }

scenario::Scenario Importer::scenario() const {
  if (!moment_) throw Error("There is no recording to import.");
  return moment_->scenario();
}

}  // namespace aggroscope::recording
