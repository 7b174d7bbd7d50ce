#include "aggroscope/aggro/recorder.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/scoped_value.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "entity_tracker.hpp"

namespace aggroscope::aggro {

/// Stands between the manager and its game. The lines of one call come in the order in which a checker needs
/// them: first what the manager read about entities, then the call, then the sources that it changed.
class Recorder::Tap final : public Host, public CallObserver {
 public:
  Tap(Manager& manager, Sink sink, RecorderOptions options)
      : manager_(manager),
        options_(std::move(options)),
        writer_(manager, std::move(sink), options_),
        game_(manager.replaceHost(*this)),
        entities_(game_, options_, writer_) {
    manager_.setObserver(this);
    writer_.setClock(game_.now());
    writeEverything();
  }
  Tap(const Tap&) = delete;
  Tap& operator=(const Tap&) = delete;

  ~Tap() override {
    AGGROSCOPE_ASSERT(open_.empty(), "A recorder is destroyed between the manager's calls");
    writer_.flush();
    manager_.setObserver(nullptr);
    manager_.replaceHost(game_);
  }

  void track(EntityId entity) {
    catchUp();
    static_cast<void>(locate(entity));
  }

  void sample() {
    catchUp();
    entities_.sample(options_.entitiesPerFrame, noticed_);
    sampled_ = true;
  }

  void note(std::string_view text) {
    catchUp();
    writer_.note(text);
  }

  void flush() { writer_.flush(); }

  std::string snapshot() {
    AGGROSCOPE_ASSERT(open_.empty(), "A snapshot is taken between the manager's calls");
    catchUp();
    writer_.flush();
    std::string text;
    LineWriter start(
        manager_, [&](std::string_view lines) { text += lines; }, options_);
    start.takeClockOf(writer_);
    entities_.writeAllTo(start);
    for (const SavedSource& source : manager_.save()) start.aggro(source.id, Provenance::Given);
    start.flush();
    return text;
  }

 private:
  struct OpenCall {
    ManagerCall call;
    bool overridden = false;
    bool needsLine = false;  ///< The game made it, and its line is still to be written.
  };

  struct ChangedSource {
    EntityId id = EntityId::Invalid;
    Provenance provenance = Provenance::Rules;
  };

  static bool isUpdate(const ManagerCall& call) { return call.function == "Update"; }
  static bool isQuery(const ManagerCall& call) { return call.function.starts_with("Has"); }

  /// Reads the clock. A game that loads a save may set its clock and entities after the manager, so the new
  /// state is written only now, when the game is next heard from.
  void catchUp() {
    if (!open_.empty()) return;
    writer_.setClock(game_.now());
    if (!std::exchange(replaced_, false)) return;
    writer_.settings();
    entities_.sample(SIZE_MAX, noticed_);
    for (const EntityId entity : entities_.ids()) changed_.push_back({entity, Provenance::Given});
    writeEverything();
  }

  void writeEverything() {
    for (const SavedSource& source : manager_.save()) {
      static_cast<void>(locate(source.id));
      for (const EntryRecord& entry : source.aggro.entries) static_cast<void>(locate(entry.targetEntityId));
      changed_.push_back({source.id, Provenance::Given});
    }
    writeChangedSources();
  }

  void markChanged(EntityId source) {
    // A checker makes the calls from `fireArrival` after the update and not in the middle of it. So it cannot
    // know whether the same update went on to start their chases.
    const bool untimely = arrivalDepth_ > 0 && isUpdate(open_.front().call);
    const Provenance provenance = overrideDepth_ > 0 ? Provenance::Overridden
                                  : untimely         ? Provenance::Given
                                                     : Provenance::Rules;
    if (changed_.empty() || changed_.back().id != source || changed_.back().provenance < provenance) {
      changed_.push_back({source, provenance});
    }
  }

  void writeChangedSources() {
    stableSort(changed_, [](const ChangedSource& a, const ChangedSource& b) {
      return a.id != b.id ? a.id < b.id : a.provenance > b.provenance;
    });
    EntityId written = EntityId::Invalid;
    for (const auto& [id, provenance] : changed_) {
      if (std::exchange(written, id) != id) writer_.aggro(id, provenance);
    }
    changed_.clear();
  }

  /// The manager learns of a new condition or a vanished entity only if the game tells it. Writing the
  /// sources concerned after this update shows whether the game did.
  void markNoticed() {
    for (const EntityId entity : noticed_) {
      if (!manager_.entriesOf(entity).empty()) markChanged(entity);
      if (game_.locate(entity)) continue;
      for (const EntityId holder : manager_.holdersOf(entity)) markChanged(holder);
    }
    noticed_.clear();
  }

  // CallObserver

  void callBegins(const ManagerCall& call, bool overridden) override {
    if (isUpdate(call) && !sampled_) sample();
    catchUp();
    // The calls that the manager or an override makes are left out, because a checker's manager makes them
    // too.
    const bool byGame = overrideDepth_ == 0 && open_.size() == arrivalDepth_;
    open_.push_back({call, overridden, byGame && !isQuery(call)});
    overrideDepth_ += overridden ? 1 : 0;
    if (isUpdate(call)) {
      sampled_ = false;
      markNoticed();
    } else if (call.function == "ClearAggroTargetingMe" && call.first) {
      for (const EntityId holder : manager_.holdersOf(*call.first)) markChanged(holder);
    } else if (call.first && !isQuery(call) && (overridden || !manager_.entriesOf(*call.first).empty())) {
      markChanged(*call.first);
    }
  }

  void callEnds(std::optional<bool> result) override {
    writeOpenCall(result);
    overrideDepth_ -= open_.back().overridden ? 1 : 0;
    open_.pop_back();
    if (!open_.empty()) return;
    writer_.releaseCalls();
    writeChangedSources();
    writer_.flushIfDue();
  }

  void writeOpenCall(std::optional<bool> result) {
    OpenCall& open = open_.back();
    if (!std::exchange(open.needsLine, false)) return;
    if (open_.size() > 1 && isUpdate(open_.front().call)) {
      writer_.holdCall(open.call, result, open.overridden);
    } else {
      writer_.call(open.call, result, open.overridden);
    }
  }

  void settingsChanged() override {
    catchUp();
    writer_.settings();
  }

  void stateReplaced() override { replaced_ = true; }

  // Host: what the manager reads.

  [[nodiscard]] Ticks now() const override { return game_.now(); }
  void willLocate(EntityId entity) const override { game_.willLocate(entity); }

  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const override {
    const std::optional<Vec3> position = game_.locate(entity);
    entities_.sawPosition(entity, position);
    return position;
  }

  bool locateAll(std::span<const EntityId> entities,
                 std::span<std::optional<Vec3>> positions) const override {
    if (!game_.locateAll(entities, positions)) return false;
    for (std::size_t i = 0; i < entities.size(); ++i) entities_.sawPosition(entities[i], positions[i]);
    return true;
  }

  [[nodiscard]] Condition conditionOf(EntityId entity) const override {
    const Condition condition = game_.conditionOf(entity);
    entities_.sawCondition(entity, condition);
    return condition;
  }

  // Host: what tells that a source has changed.

  void fireArrival(EntityId source, EntityId target, ReasonId reason) override {
    markChanged(source);
    // What the game does now comes after the call that fired. An `AddAggro` that fires has been accepted.
    const OpenCall& open = open_.back();
    if (!isUpdate(open.call))
      writeOpenCall(open.call.function == "AddAggro" ? std::optional(true) : std::nullopt);
    const ScopedValue depth(arrivalDepth_, open_.size());
    game_.fireArrival(source, target, reason);
  }

  void onRunaway(EntityId source, EntityId target, ReasonId reason) override {
    markChanged(source);
    game_.onRunaway(source, target, reason);
  }

  void startChase(EntityId source, EntityId target, double arrivalDistance) override {
    markChanged(source);
    game_.startChase(source, target, arrivalDistance);
  }

  std::optional<EntityId> choosePickup(EntityId source, ReasonId reason) override {
    markChanged(source);
    return game_.choosePickup(source, reason);
  }

  void fetchFirst(EntityId source, EntityId object) override { game_.fetchFirst(source, object); }

  bool endChase(EntityId source, ChaseEnd why) override {
    markChanged(source);
    return game_.endChase(source, why);
  }

  void setWalkBack(EntityId source, std::optional<Vec3> point) override {
    markChanged(source);
    game_.setWalkBack(source, point);
  }

  void onAdded(EntityId source, EntityId target, ReasonId reason, int value) override {
    markChanged(source);
    game_.onAdded(source, target, reason, value);
  }

  void onReduced(EntityId source, EntityId target, ReasonId reason, int value, Reduction why) override {
    markChanged(source);
    game_.onReduced(source, target, reason, value, why);
  }

  void onEntryRemoved(EntityId source, EntityId target, int totalLeft) override {
    markChanged(source);
    game_.onEntryRemoved(source, target, totalLeft);
  }

  void onArrivalDeferred(EntityId source, EntityId target, ReasonId reason) override {
    markChanged(source);
    game_.onArrivalDeferred(source, target, reason);
  }

  // Host: what is only passed on.

  [[nodiscard]] bool mayRetarget(EntityId source) const override { return game_.mayRetarget(source); }

  [[nodiscard]] bool hasGivenUpOn(EntityId source, EntityId target) const override {
    const bool givenUp = game_.hasGivenUpOn(source, target);
    entities_.sawGivingUp(source, target, givenUp);
    return givenUp;
  }
  void setArrivalDistance(EntityId source, double distance) override {
    game_.setArrivalDistance(source, distance);
  }
  void setAutonomyBlocked(EntityId source, bool blocked) override {
    game_.setAutonomyBlocked(source, blocked);
  }
  void applyEmotion(EntityId source, ReasonId reason) override { game_.applyEmotion(source, reason); }
  void onTopTargetChanged(EntityId source, EntityId target) override {
    game_.onTopTargetChanged(source, target);
  }
  void onDangling(EntityId entity) override { game_.onDangling(entity); }
  void onRefused(EntityId source, EntityId target, std::string_view reason, Refusal why) override {
    game_.onRefused(source, target, reason, why);
  }

  Manager& manager_;
  RecorderOptions options_;
  LineWriter writer_;
  Host& game_;
  mutable EntityTracker entities_;  // The host's questions are const, but each answer is noted.

  std::vector<OpenCall> open_;    // The outermost call comes first.
  std::size_t arrivalDepth_ = 0;  // How many calls were open when the running `fireArrival` began.
  int overrideDepth_ = 0;
  std::vector<ChangedSource> changed_;
  std::vector<EntityId> noticed_;
  bool sampled_ = false;
  bool replaced_ = false;
};

Recorder::Recorder(Manager& manager, Sink sink, RecorderOptions options)
    : tap_(std::make_unique<Tap>(manager, std::move(sink), std::move(options))) {}

Recorder::~Recorder() = default;

void Recorder::track(EntityId entity) { tap_->track(entity); }
void Recorder::sample() { tap_->sample(); }
void Recorder::note(std::string_view text) { tap_->note(text); }
void Recorder::flush() { tap_->flush(); }
std::string Recorder::snapshot() { return tap_->snapshot(); }

}  // namespace aggroscope::aggro
