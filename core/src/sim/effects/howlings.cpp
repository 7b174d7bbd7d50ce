#include "howlings.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "../checks.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/howlings.hpp"
#include "aggroscope/sim/world.hpp"
#include "scripts.hpp"

namespace aggroscope::sim {
namespace {

/// A time of the row, as whole steps of the clock. It is never less than one step.
Ticks ticksOf(double time, TimeBasis basis) {
  const int stepsPerUnit = basis == TimeBasis::WorldMinutes ? kStepsPerGameMinute : kStepsPerRealSecond;
  return std::clamp(roundAmount(time * stepsPerUnit), 1, limits::kSteps) * kTicksPerSecond;
}

ActiveHowling* findHowling(Entities& entities, EntityId emitter, std::string_view id) {
  Emitter* component = entities.components<Emitter>().find(emitter);
  if (component == nullptr) return nullptr;
  for (ActiveHowling& howling : component->howlings) {
    if (equalsIgnoringCase(howling.id, id)) return &howling;
  }
  return nullptr;
}

void remember(WorldState& state, const RecentHowlings::Sound& sound) {
  std::vector<RecentHowlings::Sound>& sounds = state.resources.edit<RecentHowlings>().sounds;
  std::erase_if(sounds, [&](const RecentHowlings::Sound& old) {
    return old.step + RecentHowlings::kSteps <= sound.step ||
           (old.emitter == sound.emitter && old.row == sound.row);
  });
  if (sounds.size() < RecentHowlings::kMax) sounds.push_back(sound);
}

/// Our short form: each bystander in range runs the script as its `Self`, with the source as its `Target`.
void soundShortForm(Context& context, std::uint32_t row, EntityId source, EntityId spared) {
  const HowlingRow& howling = context.tables.howlings[row];
  Entities& entities = context.state.entities;
  const std::uint32_t script = context.tables.scripts.indexOf(howling.scriptId);
  if (script == kNoIndex || !entities.exists(source)) return;
  const Vec2 centre = entities.bodies.position(indexOf(source));
  remember(context.state, {context.state.step, row, source, {centre}, true});
  for (const EntityId hearer : entities.within(centre, howling.radius)) {
    if (hearer == source || hearer == spared || !entities.exists(hearer)) continue;
    if (howling.needsSight &&
        !context.navigation.hasLineOfSight(centre, entities.bodies.position(indexOf(hearer))))
      continue;
    if (!context.effects.spendRun()) return;
    runScript(context, script, hearer, source);
  }
}

/// One sounding of a howling in the game's form. It first settles who hears, and only then runs their
/// scripts, so that no receiver's script changes who the others are.
class Sounding {
 public:
  Sounding(Context& context, EntityId emitter, std::uint32_t row)
      : context_(context), emitter_(emitter), rowIndex_(row), row_(context.tables.howlings[row]) {}

  void run() {
    ActiveHowling* active = findHowling(entities_, emitter_, row_.id);
    if (active == nullptr) return;
    origin_ = originOf(*active, emitter_, entities_);
    const auto mostReceivers = static_cast<std::size_t>(active->mostReceivers);
    std::vector<EntityId> inRange = findInRange();
    if (row_.frequency.type == FrequencyType::OneTime) removeHowling(entities_, emitter_, row_.id);
    if (row_.frequency.type == FrequencyType::Enter) {
      keepNewcomers(inRange);
      if (inRange.empty()) return;
    }

    remember(context_.state, {context_.state.step, rowIndex_, emitter_, origin_});
    const auto cause = context_.events.causedBy(log(EventType::HowlingSent, EntityId::Invalid));
    stableSort(inRange, [&](EntityId a, EntityId b) {
      return lengthSquared(positionOf(a) - origin_.position) <
             lengthSquared(positionOf(b) - origin_.position);
    });
    std::vector<EntityId> receivers;
    for (const EntityId entity : inRange) {
      const Why why =
          mostReceivers > 0 && receivers.size() == mostReceivers ? Why::Full : whyNotHeardBy(entity);
      if (why == Why::None) receivers.push_back(entity);
      if (why != Why::None) log(EventType::HowlingMissed, entity, why);
    }
    for (const EntityId receiver : receivers) deliverTo(receiver);
  }

 private:
  [[nodiscard]] Vec2 positionOf(EntityId entity) const { return entities_.bodies.position(indexOf(entity)); }

  EventId log(EventType type, EntityId receiver, Why why = Why::None) {
    return context_.events.emit(
        {.type = type, .source = emitter_, .target = receiver, .why = why, .detail = rowIndex_});
  }

  /// In ascending id. Each entity that is looked at counts against the step's runs, which bounds all the
  /// work.
  std::vector<EntityId> findInRange() {
    std::vector<EntityId> found;
    if (!row_.allowCharacter || context_.effects.isOutOfRuns()) return found;
    for (const EntityId entity : row_.sameSite
                                     ? entities_.atSameSite(origin_.position, context_.tables.sites.rows())
                                     : entities_.within(origin_.position, reachOf(row_.filters))) {
      if (entity == emitter_) continue;
      if (!context_.effects.spendRun()) break;
      if (row_.sameSite || isInArea(row_.filters, origin_, positionOf(entity))) found.push_back(entity);
    }
    return found;
  }

  /// To come into sight, or to turn towards the emitter, counts as entering too.
  void keepNewcomers(std::vector<EntityId>& inRange) {
    std::erase_if(inRange, [&](EntityId entity) { return whyNotNoticedBy(entity) != Why::None; });
    std::vector<EntityId>& entered = findHowling(entities_, emitter_, row_.id)->entered;
    std::vector<EntityId> newcomers;
    std::set_difference(inRange.begin(), inRange.end(), entered.begin(), entered.end(),
                        std::back_inserter(newcomers));
    if (row_.frequency.allowMultiple) {
      entered = inRange;
    } else {
      const auto added = entered.insert(entered.end(), newcomers.begin(), newcomers.end());
      std::inplace_merge(entered.begin(), added, entered.end());
    }
    inRange = std::move(newcomers);
  }

  [[nodiscard]] Why whyNotNoticedBy(EntityId entity) const {
    const Vec2 facing = entities_.bodies.steering[indexOf(entity)].facing;
    if (row_.filters.facingOrigin.required && dot(facing, origin_.position - positionOf(entity)) < 0)
      return Why::Facing;
    const bool isHidden =
        row_.needsSight && !context_.navigation.hasLineOfSight(origin_.position, positionOf(entity));
    return isHidden ? Why::Sight : Why::None;
  }

  Why whyNotHeardBy(EntityId entity) {
    if (const Why why = whyNotNoticedBy(entity); why != Why::None) return why;
    if (isCoolingDown(entity)) return Why::Cooltime;
    const TargetFilters& filters = row_.filters;
    const ScriptScope scope{context_, "Howling", row_.id, entity, emitter_};
    const ConditionRow* condition = context_.tables.conditions.find(filters.conditionId);
    const bool meetsRow = filters.conditionId.empty() || (condition != nullptr && holds(scope, *condition));
    if (!meetsRow || !allHold(scope, filters.conditions) || (effect_ != nullptr && effect_->onlyForGhost))
      return Why::Condition;
    return filters.probability >= 1 || context_.state.random.fraction() < filters.probability ? Why::None
                                                                                              : Why::Chance;
  }

  [[nodiscard]] bool isCoolingDown(EntityId entity) const {
    const Receiver* receiver = entities_.components<Receiver>().find(entity);
    return receiver != nullptr && effect_ != nullptr &&
           std::any_of(receiver->cooltimes.begin(), receiver->cooltimes.end(), [&](const Cooltime& cooltime) {
             return cooltime.end > context_.state.clock && equalsIgnoringCase(cooltime.effect, effect_->id);
           });
  }

  void deliverTo(EntityId receiver) {
    if (!entities_.exists(receiver)) return;
    const auto cause = context_.events.causedBy(log(EventType::HowlingHeard, receiver));
    if (effect_ == nullptr) return;
    if (effect_->cooltime > 0) {
      const Ticks now = context_.state.clock;
      std::vector<Cooltime>& cooltimes = entities_.components<Receiver>().edit(receiver).cooltimes;
      std::erase_if(cooltimes, [&](const Cooltime& cooltime) { return cooltime.end <= now; });
      cooltimes.push_back({effect_->id, now + ticksOf(effect_->cooltime, TimeBasis::TickSeconds)});
    }
    const HowlingEffect* drawn = drawEffect();
    const std::uint32_t script =
        drawn == nullptr ? kNoIndex : context_.tables.scripts.indexOf(drawn->script.scriptId);
    if (script == kNoIndex) return;
    const bool onEmitter = drawn->script.runsOn == BaseObject::Self;
    runScript(context_, script, onEmitter ? emitter_ : receiver, onEmitter ? receiver : emitter_);
  }

  /// Null if no effect has any weight. A lone effect takes no random number.
  const HowlingEffect* drawEffect() {
    double total = 0;
    for (const HowlingEffect& effect : effect_->effects) total += effect.weight.base;
    double left = effect_->effects.size() > 1 ? context_.state.random.fraction() * total : 0;
    const HowlingEffect* drawn = nullptr;
    for (const HowlingEffect& effect : effect_->effects) {
      if (effect.weight.base > 0 && left >= 0) drawn = &effect;
      left -= effect.weight.base;
    }
    return drawn;
  }

  Context& context_;
  EntityId emitter_;
  std::uint32_t rowIndex_;
  const HowlingRow& row_;
  const HowlingEffectRow* effect_ = context_.tables.howlingEffects.find(row_.effects.howlingEffectId);
  Entities& entities_ = context_.state.entities;
  HowlingOrigin origin_;
};

/// `howling` has what the caller decides. The rest comes from the row.
void activate(Context& context, EntityId emitter, std::uint32_t row, ActiveHowling howling) {
  const HowlingRow& data = context.tables.howlings[row];
  Entities& entities = context.state.entities;
  if (data.effects.howlingEffectId.empty() || findHowling(entities, emitter, data.id) != nullptr ||
      !context.effects.mayDeepen("howling", data.id)) {
    return;
  }
  howling.id = data.id;
  howling.depth = context.effects.chainDepth();
  howling.nextSound = context.state.clock + (data.immediate ? 0 : kTicksPerSecond);
  if (data.frequency.type != FrequencyType::OneTime && data.frequency.duration > 0)
    howling.end = howling.nextSound + ticksOf(data.frequency.duration, data.timeBasis);
  ActiveHowling& added =
      entities.components<Emitter>().edit(emitter).howlings.emplace_back(std::move(howling));
  if (data.immediate) SoundingQueue(context).push(emitter, added);
}

}  // namespace

void addHowling(Context& context, EntityId emitter, std::uint32_t row, std::int32_t mostReceivers) {
  if (!context.state.entities.exists(emitter)) return;
  const HowlingRow& data = context.tables.howlings[row];
  if (!data.scriptId.empty() && context.effects.mayDeepen("howling", data.id)) {
    context.effects.pushHowling(context.effects.chainDepth(), [&context, emitter, row] {
      soundShortForm(context, row, emitter, EntityId::Invalid);
    });
  }
  activate(context, emitter, row, {.id = {}, .mostReceivers = mostReceivers});
}

void removeHowling(Entities& entities, EntityId emitter, std::string_view id) {
  const ActiveHowling* howling = findHowling(entities, emitter, id);
  if (howling == nullptr) return;
  std::vector<ActiveHowling>& howlings = entities.components<Emitter>().edit(emitter).howlings;
  howlings.erase(howlings.begin() + (howling - howlings.data()));
  if (howlings.empty()) entities.components<Emitter>().remove(emitter);
}

void howlOnArrival(Context& context, std::uint32_t row, EntityId source, EntityId target) {
  soundShortForm(context, row, source, target);
  if (!context.state.entities.exists(source)) return;
  activate(context, source, row, {.id = {}, .fixedOrigin = originOf({}, source, context.state.entities)});
}

void SoundingQueue::push(EntityId emitter, ActiveHowling& howling) const {
  const std::uint32_t row = context_.tables.howlings.indexOf(howling.id);
  const HowlingRow& data = context_.tables.howlings[row];
  howling.nextSound = context_.state.clock + ticksOf(data.frequency.cooldownTime, data.timeBasis);
  context_.effects.pushHowling(
      howling.depth, [&context = context_, emitter, row] { Sounding(context, emitter, row).run(); });
}

void queueDueHowlings(Components<Emitter>& emitters, const Entities& entities, Clock clock,
                      SoundingQueue soundings) {
  const Ticks now = clock.now;
  for (const EntityId emitter : emitters.owners()) {
    std::vector<ActiveHowling>& howlings = emitters.edit(emitter).howlings;
    std::erase_if(howlings, [&](const ActiveHowling& howling) { return howling.end && *howling.end <= now; });
    for (ActiveHowling& howling : howlings) {
      if (howling.nextSound <= now && !entities.status[indexOf(emitter)].parked)
        soundings.push(emitter, howling);
    }
    if (howlings.empty()) emitters.remove(emitter);
  }
}

std::size_t Emitter::heapBytes() const {
  std::size_t total = howlings.size() * sizeof(ActiveHowling);
  for (const ActiveHowling& howling : howlings) total += howling.entered.size() * sizeof(EntityId);
  return total;
}

void Emitter::check(const World& world, Decoder& decoder) const {
  for (const ActiveHowling& howling : howlings) {
    checkReference(world.tables().howlings, "howling", orNone(howling.id), decoder);
    if (!std::is_sorted(howling.entered.begin(), howling.entered.end()))
      decoder.fail("Those who entered a howling must be in ascending id.");
    if (howling.depth >= EffectQueue::kMaxDepth) decoder.fail("The depth of a howling is out of range.");
  }
}

void World::AddHowling(EntityId entity, std::string_view id) {
  const std::uint32_t row = requireRow(tables().howlings, "howling", id);
  asOneCall([&] { addHowling(*context_, entity, row); });
}

void World::RemoveHowling(EntityId entity, std::string_view id) {
  requireRow(tables().howlings, "howling", id);
  removeHowling(state_.entities, entity, id);
}

}  // namespace aggroscope::sim
