#include "game.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace crowd {
namespace {

using aggroscope::kTicksPerSecond;

constexpr double kGameSecondsPerRealSecond = 30;
constexpr int kPeople = 12;
constexpr float kStroll = 1.2F;  // Metres to a real second.
constexpr float kRun = 3.6F;
constexpr std::array kNames{"Baker", "Smith",  "Porter", "Tailor", "Fisher", "Weaver",  "Miller",  "Cooper",
                            "Mason", "Carter", "Potter", "Brewer", "Tanner", "Glazier", "Cobbler", "Grocer"};

aggro::Settings designedSettings() { return {.maxAggro = 120, .decayPerMinute = 5, .offsetDistance = 130}; }

aggro::Settings settingsWith(Bug bug) {
  aggro::Settings settings = designedSettings();
  if (bug == Bug::WrongCap) settings.maxAggro = 1200;
  return settings;
}

/// The manager works in centimetres with z up.
Vec3 toManager(const float* point) { return {point[0] * 100.0, point[2] * 100.0, point[1] * 100.0}; }

Point toDetour(const Vec3& point) {
  return {static_cast<float>(point.x / 100), static_cast<float>(point.z / 100),
          static_cast<float>(point.y / 100)};
}

}  // namespace

Game::Game(std::ostream& recording, Bug bug, unsigned seed)
    : bug_(bug),
      dice_(seed),
      manager_(*this, settingsWith(bug)),
      // This one statement is all that recording takes. The options only make it nicer to look at.
      recorder_(manager_, recording,
                {.source = "The crowd engine",
                 .rate = kGameSecondsPerRealSecond,
                 .nameOf = [this](EntityId id) { return people_.at(id).name; },
                 .statedSettings = designedSettings(),
                 .moreHeader = R"("plan":)" + level_.plan}) {
  crowd_->init(kPeople + 1, 0.5F, level_.mesh.get());
  for (int i = 0; i < kPeople; ++i) addPerson();
}

double Game::playFrame() {
  const double realSeconds = static_cast<double>(8000 + roll(42000)) / 1e6;
  clock_ += static_cast<Ticks>(realSeconds * kGameSecondsPerRealSecond * kTicksPerSecond);
  if (clock_ >= nextTroubleAt_) stirUpTrouble();
  manager_.Update(clock_);
  for (auto& [id, person] : people_) steer(id, person);
  crowd_->update(static_cast<float>(realSeconds), nullptr);
  for (auto& [id, person] : people_) {
    if (person.quarry != EntityId::Invalid && distance(*locate(id), *locate(person.quarry)) <= person.reach)
      arrive(id, person);
  }
  return realSeconds;
}

void Game::addPerson() {
  dtCrowdAgentParams body{};
  body.radius = 0.35F;
  body.height = 1.8F;
  body.maxAcceleration = 20;
  body.maxSpeed = kStroll;
  body.collisionQueryRange = 3;
  body.pathOptimizationRange = 20;
  body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;

  const auto id =
      static_cast<EntityId>(dice_() >> 1U);  // A handle of the engine's, with all of its 63 bits in use.
  const std::size_t generation = born_ / kNames.size();
  people_[id] = {
      .name = kNames.at(born_++ % kNames.size()) + (generation > 0 ? std::to_string(generation + 1) : ""),
      .agent = crowd_->addAgent(level_.spots[roll(level_.spots.size())].data(), &body)};
  recorder_.track(id);
}

void Game::stirUpTrouble() {
  nextTroubleAt_ = clock_ + static_cast<Ticks>(20 + roll(60)) * kTicksPerSecond;
  const EntityId one = anyone();
  const EntityId other = anyone();
  const std::size_t what = roll(20);
  if (what == 0) {
    recorder_.note(people_.at(one).name + " leaves town");
    crowd_->removeAgent(people_.at(one).agent);
    people_.erase(one);
    manager_.OnEntityRemoved(one);
    addPerson();
  } else if (what <= 2) {
    for (auto& [id, person] : people_) {
      if (std::exchange(person.possessed, id == one) != person.possessed && bug_ != Bug::MissedWake)
        manager_.wake(id);
    }
  } else {
    const std::array reasons{"AttackedByOther", "AttackedByOther", "ItemStolen", "Threatened", "CallToEat"};
    const char* reason = reasons.at(roll(reasons.size()));
    manager_.AddAggro(one, other, static_cast<int>(20 + roll(120)), reason);
  }
}

void Game::steer(EntityId id, Person& person) {
  dtCrowdAgent& agent = *crowd_->getEditableAgent(person.agent);
  const bool chases = person.quarry != EntityId::Invalid;
  agent.params.maxSpeed = conditionOf(id).stunned ? 0.01F : chases ? kRun : kStroll;
  if (clock_ < person.nextOrderAt) return;
  person.nextOrderAt = clock_ + static_cast<Ticks>(chases ? 8 : 100 + roll(200)) * kTicksPerSecond;
  if (chases) {
    walkTo(person, toDetour(*locate(person.quarry)));
  } else if (person.walksBack) {
    if (distance(*locate(id), toManager(agent.targetPos)) < 100) manager_.forgetWalkBack(id);
  } else if (!person.holdsGrudge) {
    walkTo(person, level_.spots[roll(level_.spots.size())]);
  }
}

void Game::arrive(EntityId id, Person& person) {
  if (conditionOf(id).stunned) return;
  const EntityId quarry = person.quarry;
  endChase(id, aggro::ChaseEnd::Arrived);
  if (bug_ == Bug::UnfinishedChase) return;
  manager_.NotifyChaseArrived(id, quarry);
  manager_.NotifyChaseFinished(id);
}

void Game::walkTo(const Person& person, const Point& point) {
  dtPolyRef polygon = 0;
  Point nearest{};
  crowd_->getNavMeshQuery()->findNearestPoly(point.data(), Point{2, 2, 2}.data(), crowd_->getFilter(0),
                                             &polygon, nearest.data());
  crowd_->requestMoveTarget(person.agent, polygon, nearest.data());
}

std::optional<Vec3> Game::locate(EntityId id) const {
  return people_.contains(id) ? std::optional(toManager(agentOf(id).npos)) : std::nullopt;
}

aggro::Condition Game::conditionOf(EntityId id) const {
  const Person& person = people_.at(id);
  return {.possessed = person.possessed, .stunned = clock_ < person.stunnedUntil};
}

void Game::startChase(EntityId source, EntityId target, double arrivalDistance) {
  Person& person = people_.at(source);
  person.quarry = target;
  person.reach = arrivalDistance;
  person.nextOrderAt = clock_;
}

void Game::setArrivalDistance(EntityId source, double arrivalDistance) {
  people_.at(source).reach = arrivalDistance;
}

bool Game::endChase(EntityId source, aggro::ChaseEnd /*why*/) {
  const auto found = people_.find(source);
  if (found == people_.end() || std::exchange(found->second.quarry, EntityId::Invalid) == EntityId::Invalid)
    return false;
  if (!found->second.walksBack) crowd_->resetMoveTarget(found->second.agent);
  return true;
}

/// An attack stuns its victim, who may hit back.
void Game::fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) {
  if (manager_.reason(reason).onArrivedInteractionId != "Attack") return;
  people_.at(target).stunnedUntil = clock_ + 25 * kTicksPerSecond;
  if (bug_ != Bug::MissedWake) manager_.wake(target);
  const EntityId victim = target;
  const EntityId attacker = source;
  if (roll(2) == 0) manager_.AddAggro(victim, attacker, 40, "AttackedByOther");
}

void Game::setAutonomyBlocked(EntityId source, bool blocked) { people_.at(source).holdsGrudge = blocked; }

void Game::setWalkBack(EntityId source, std::optional<Vec3> point) {
  const auto found = people_.find(source);
  if (found == people_.end()) return;
  found->second.walksBack = point.has_value();
  if (point) walkTo(found->second, toDetour(*point));
}

}  // namespace crowd
