#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aggroscope/aggro/detail/agenda.hpp"
#include "aggroscope/aggro/detail/call_observer.hpp"
#include "aggroscope/aggro/detail/decay_curve.hpp"
#include "aggroscope/aggro/detail/graph.hpp"
#include "aggroscope/aggro/detail/position_batch.hpp"
#include "aggroscope/aggro/host.hpp"
#include "aggroscope/aggro/overrides.hpp"
#include "aggroscope/aggro/records.hpp"
#include "aggroscope/aggro/settings.hpp"
#include "aggroscope/base/detail/table.hpp"

namespace aggroscope::aggro {

/// Why a source is not starting a chase: the first of these that applies (A15, A16).
enum class ChaseObstacle : std::uint8_t {
  None,
  NoAggro,
  ChaseRunning,  ///< An entry is marked as being chased. After an override, there may be no action behind it.
  InstantReason,
  ArrivalFired,
  UserAborted,
  ArrivalDeferred,
  NoChaseInteraction,
  Possessed,
  Stunned,
  Disabled,
  NoPath,  ///< The host says that the source has given up on the target.
};

/// The arguments of one `AddAggro`, for `AddAggroBatch`.
struct Addition {
  EntityId source = EntityId::Invalid;
  EntityId target = EntityId::Invalid;
  std::int32_t value = 0;
  std::string_view reason;
};

/// The game's `FB2AggroManager`: who holds aggro on whom, why and how much, and when to give chase.
///
/// It knows its game only as a `Host`. Call `Update` once a frame and `OnEntityRemoved` when an entity
/// goes. The capitalised functions are the game's, and those in `Overrides` go through their override.
class Manager {
 public:
  /// Everything that changes, as plain values: a copy is a keyframe.
  struct State {
    Settings settings;
    Graph graph;
    Agenda agenda;
  };

  /// The host must outlive the manager. A later row replaces an earlier one with the same id. Throws `Error`
  /// if there are too many rows.
  explicit Manager(Host& host, Settings settings = {}, std::vector<Reason> reasons = starterReasons());

  /// The same without an exception: it returns null, and `problem` says why.
  static std::unique_ptr<Manager> create(Host& host, Settings settings, std::vector<Reason> reasons,
                                         std::string& problem);
  Manager(const Manager&) = delete;
  Manager& operator=(const Manager&) = delete;

  /// Decays, fires deferred arrivals, and ends and starts chases (A15). `now` is the host's clock. A frame
  /// may have any length: the decay of a skipped hour is caught up. The cost follows what has changed, and
  /// not the number of sources.
  void Update(Ticks now);

  /// Provokes the source. A chase starts in the next `Update`, but an instant reason fires before this
  /// returns. False means that nothing changed, and `Host::onRefused` hears why (A1 to A6).
  bool AddAggro(EntityId source, EntityId target, std::int32_t value, std::string_view reason);

  /// These take up to `value` from the reason's bucket, on every target or on one (A7).
  void DecreaseAggroByReason(EntityId source, std::string_view reason, std::int32_t value);
  void DecreaseAggroByTargetReason(EntityId source, EntityId target, std::string_view reason,
                                   std::int32_t value);

  /// These drop all the source's entries, or one. Removing what is not there is harmless (A8).
  void RemoveAggro(EntityId source);
  void RemoveAggroForTarget(EntityId source, EntityId target);

  /// Everyone forgets the target or, given a reason, only that reason for it (A21).
  void ClearAggroTargetingMe(EntityId target, std::string_view reason = {});

  /// Drops the entity's entries and those on it. Call it once `Host::locate` no longer finds it (A20).
  void OnEntityRemoved(EntityId entity);

  /// Ours, not the game's. It does what `AddAggro` of each in turn would, overrides included, but sooner,
  /// because it reads ahead. Returns how many were accepted.
  std::size_t AddAggroBatch(std::span<const Addition> additions);

  /// The host's answers about a chase action (A17, A18). An arrival fires once for each add. A chase that
  /// only finishes starts again in the next update, and an aborted one waits for more aggro.
  void NotifyChaseArrived(EntityId source, EntityId target);
  void NotifyChaseFinished(EntityId source);
  void NotifyChaseAbortedByUser(EntityId source);

  // Queries. They give copies, which no later call can spoil.
  [[nodiscard]] std::vector<EntryRecord> GetEntries(EntityId source) const;
  [[nodiscard]] std::optional<EntryRecord> GetTopEntry(EntityId source) const;
  [[nodiscard]] std::string_view GetTopReason(EntityId source) const;
  [[nodiscard]] EntityId GetTopTarget(EntityId source) const;
  [[nodiscard]] const Settings& GetSetting() const { return state_.settings; }
  [[nodiscard]] bool HasActiveAggro(EntityId source);
  [[nodiscard]] bool HasActiveChaseAggro(EntityId source);
  [[nodiscard]] bool HasAggroByReason(EntityId source, std::string_view reason) const;
  [[nodiscard]] bool HasHostileAggroTarget(EntityId source, EntityId target) const;
  [[nodiscard]] bool IsAggroTargetOf(EntityId source, EntityId target) const;
  [[nodiscard]] std::vector<std::pair<EntityId, SourceRecord>> ActiveAggros() const;  ///< In ascending id.

  /// Call it when the entity's `Condition` has changed. An update looks only at the sources that have a decay
  /// due or were woken.
  void wake(EntityId entity);

  /// The source has walked back, or was moved or ordered elsewhere (A22).
  void forgetWalkBack(EntityId source);

  /// The source has been knocked down, so each of its entries decides anew whether to pick something up
  /// (G20).
  void forgetPickupDecisions(EntityId source);

  /// Blocks or frees the source's autonomy by asking `HasActiveChaseAggro` again. While that is overridden
  /// its answer may change at any time, so call this in each frame for each entity that ticks (A11).
  void refreshAutonomy(EntityId source);

  /// They act at once, on running chases too. `problemWith` must find nothing in them.
  void setSettings(Settings settings);
  [[nodiscard]] Overrides& overrides() { return overrides_; }

  /// Adds a row to the table, or replaces the one with its id. Gives `ReasonId::None` if the table is full.
  ReasonId addReason(Reason row);

  /// For tools such as `Recorder`, between calls. `replaceHost` returns the host that the manager had.
  Host& replaceHost(Host& host);
  void setObserver(CallObserver* observer) { observer_ = observer; }

  // Looking without copying. None of these reaches an override.
  [[nodiscard]] const Table<Reason>& reasons() const { return reasons_; }
  [[nodiscard]] const Reason& reason(ReasonId id) const { return reasons_[static_cast<std::uint32_t>(id)]; }
  [[nodiscard]] ReasonId findReason(std::string_view name) const;

  /// The span and the pointer are valid until the next call that changes anything.
  [[nodiscard]] std::span<const Entry> entriesOf(EntityId source) const;
  [[nodiscard]] const Entry* findEntry(EntityId source, EntityId target) const;

  [[nodiscard]] std::vector<EntityId> holdersOf(EntityId target) const;  ///< In ascending id.
  [[nodiscard]] SourceRecord recordOf(EntityId source) const;
  [[nodiscard]] std::optional<Vec3> walkBackOf(EntityId source) const;  ///< Where its pursuit began (A22).
  [[nodiscard]] ChaseObstacle chaseObstacle(EntityId source) const;
  [[nodiscard]] bool isChaseEntry(const Entry& entry) const { return reason(entry.topReason()).autoChase; }
  /// Whether a running chase stays on its target although `top` may now be another entry (A15).
  [[nodiscard]] bool keepsTarget(const Entry& chased, const Entry& top) const;
  /// Whether the source is possessed and this reason then neither chases nor fires (A16, A18).
  [[nodiscard]] bool leavesToPlayer(ReasonId id, Condition condition) const;
  [[nodiscard]] double arrivalDistance(ReasonId id) const;
  /// What `DecayPerMinute` is multiplied by at this distance (A12).
  [[nodiscard]] double decayMultiplier(double distanceToTarget) const;
  /// What an entry loses in a game minute at this distance or, with `leashed`, what a leashed one does (A13).
  [[nodiscard]] std::int32_t decayInAMinute(double distanceToTarget, bool leashed) const;
  /// Whether the source is so far from the bucket's origin that the bucket decays faster (A13).
  [[nodiscard]] bool isLeashed(const Bucket& bucket, const Vec3& sourcePosition) const;

  /// For rollback and replay. A state fits only a manager with the same table of reasons. `setState` tells
  /// the host nothing, so the host must restore its own actions and flags.
  [[nodiscard]] const State& state() const { return state_; }
  void setState(const State& state);

  /// A portable copy of all aggro, in ascending id.
  [[nodiscard]] std::vector<SavedSource> save() const;

  /// Replaces the settings and all aggro; the host restores its own actions and flags. Throws `Error` and
  /// changes nothing if the records name an unknown reason or break an invariant.
  void load(const Settings& settings, std::span<const SavedSource> sources);

  /// The same for one source. All others keep their aggro.
  void loadSource(const SavedSource& saved);

  /// These two without an exception: they return false, and `problem` says why.
  bool tryLoad(const Settings& settings, std::span<const SavedSource> sources, std::string& problem);
  bool tryLoadSource(const SavedSource& saved, std::string& problem);

  /// Asserts that the entries, the reverse index and the agenda agree. Call it between the manager's calls.
  /// It reads everything, so it is for tests and for hunting a bug in a host.
  void validate() const;

 private:
  // An override may add and remove entries. A NodeIndex stays valid across one, but a reference to a node or
  // an entry does not.

  // Changing entries (adding.cpp, taking.cpp). Nothing reaches an override until `settle`.
  bool add(EntityId source, EntityId target, std::int32_t value, std::string_view reasonName);
  bool addWatched(EntityId source, EntityId target, std::int32_t value, std::string_view reason);
  [[nodiscard]] bool areAddsWatched() const { return overrides_.AddAggro.isInUse() || observer_ != nullptr; }
  void readAhead(std::span<const Addition> additions);
  void decrease(EntityId source, std::optional<EntityId> target, ReasonId reasonId, std::int32_t value);
  void remove(EntityId source, std::optional<EntityId> target, ChaseEnd whyLost = ChaseEnd::Lost);
  void removeBucket(EntityId source, EntityId target, ReasonId reasonId);
  void removeEntity(EntityId entity);
  void removeDangling();
  void takeOldestFirst(EntityId source, Entry& entry, std::int64_t amount, Reduction why,
                       const Vec3* onlyLeashedFrom = nullptr);

  // Updating a source's chase, walk back and autonomy after its entries have changed (settle.cpp).
  bool dropEntry(NodeIndex node, const Entry& entry);
  bool dropEmptyEntries(NodeIndex node);
  void settle(NodeIndex node, bool lostChase = false, ChaseEnd whyLost = ChaseEnd::Lost);
  void setAutonomyBlocked(NodeIndex node, bool blocked);
  void updateWalkBack(NodeIndex node);
  void updateArrivalDistance(Node& node, const Entry* chased);
  [[nodiscard]] bool hasChaseEntry(std::span<const Entry> entries) const;
  [[nodiscard]] bool isSteady(const Node& node, const Entry* top, const Entry* chased) const;

  // A source's turn in an update (update.cpp).
  void readAhead(std::span<const Agenda::Visit> visits, Ticks now);
  void visit(NodeIndex node, Ticks now);
  bool decay(NodeIndex node, Ticks now);
  bool decayEntry(EntityId source, Entry& entry, std::int64_t minutes, std::int32_t amount, const Vec3& from,
                  const Vec3& to);

  // Chases and arrivals (chase.cpp).
  void steerChase(NodeIndex node);
  void startChase(NodeIndex node);
  void considerPickup(EntityId source, Entry& entry);
  void stopChase(NodeIndex node, ChaseEnd why);
  void arrive(EntityId source, EntityId target);
  void abort(EntityId source);
  void fire(NodeIndex node, EntityId target, ReasonId reasonId);
  void fireInChain(EntityId source, EntityId target, ReasonId reasonId);
  void fireDeferred(NodeIndex node);
  [[nodiscard]] ChaseObstacle obstacleOf(const Node& node, Condition condition) const;

  // Portable copies (records.cpp). The first two return what is wrong with the record, if anything.
  std::string loadInto(State& state, const SavedSource& saved) const;
  std::string loadEntry(State& state, NodeIndex node, const EntryRecord& record) const;
  [[nodiscard]] EntryRecord recordOf(EntityId source, const Entry& entry) const;
  [[nodiscard]] bool isBetweenCalls() const { return !updating_ && chainDepth_ == 0; }
  [[nodiscard]] Graph& graph() { return state_.graph; }
  [[nodiscard]] const Graph& graph() const { return state_.graph; }

  Host* host_;
  CallObserver* observer_ = nullptr;
  Table<Reason> reasons_;
  Overrides overrides_;
  State state_;
  PositionBatch positions_;
  DecayTable decayTable_;
  ReasonId lastAddedReason_ = ReasonId::None;  // Most adds name it again, and so need no search.
  bool updating_ = false;
  int chainDepth_ = 0;  // How many calls of `Host::fireArrival` are under way.
  int chainSize_ = 0;   // How many there have been since the outermost began.
};

}  // namespace aggroscope::aggro
