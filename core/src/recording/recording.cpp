#include "aggroscope/recording/recording.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/motion/steering.hpp"
#include "aggroscope/recording/limits.hpp"
#include "aggroscope/scenario/json.hpp"
#include "mirror.hpp"

namespace aggroscope::recording {
namespace {

/// Roughly the memory that a line takes.
std::size_t bytesOf(const Line& line) {
  std::size_t bytes = sizeof(Line) + line.note.size();
  if (!line.unknownKeys.empty()) bytes += 4 * scenario::toJson(line.unknownKeys).size();
  if (const auto* call = line.as<CallLine>()) bytes += call->arguments.size() * sizeof(Value);
  if (const auto* aggro = line.as<AggroLine>()) {
    for (const RecordedEntry& entry : aggro->entries)
      bytes += sizeof entry + entry.buckets.size() * sizeof(RecordedBucket);
  }
  return bytes;
}

template <class Items>
auto firstAt(const Items& items, std::int32_t step) {
  return std::partition_point(items.begin(), items.end(), [&](const auto& item) { return item.step < step; });
}

}  // namespace

void Recording::begin(const Header& header, const EntityDirectory& entities) {
  *this = Recording();
  header_ = header;
  entities_ = &entities;
}

void Recording::take(const Line& line) {
  if (bytes_ > limits::kHeldRecordingBytes) {
    throw Error(
        concat("From here on, the recording takes more than ", limits::kHeldRecordingBytes >> 20U,
               " MiB of memory, which is the limit. `aggroscope check` and `import` have no such limit."));
  }
  if (lineCount_++ == 0) {
    firstT_ = line.t;
    firstClock_ = line.clock;
  }
  lastStep_ = line.step;
  const auto* entity = line.as<EntityLine>();
  bool isKept = !line.note.empty() || !line.unknownKeys.empty();
  if (entity != nullptr) {
    lastSeen_.resize(entities_->size());
    isKept = isKept || !lastSeen_[sim::indexOf(entity->id)].exists || entity->renamed || entity->gone ||
             entity->possessed.has_value() || entity->stunned.has_value() || entity->disabled.has_value();
    takeEntity(line, *entity);
  } else if (line.as<UpdateLine>() != nullptr) {
    updateSteps_.push_back(line.step);
    bytes_ += sizeof line.step;
  } else {
    isKept = true;
  }
  if (!isKept) return;
  lines_.push_back(line);
  if (line.as<UpdateLine>() != nullptr) lines_.back().content = RemarkLine();
  bytes_ += bytesOf(line);
}

void Recording::takeEntity(const Line& line, const EntityLine& entity) {
  LastSeen& last = lastSeen_[sim::indexOf(entity.id)];
  const bool existed = std::exchange(last.exists, !entity.gone);
  if (entity.gone || (!entity.position && !entity.facing)) return;
  Move& move = last.move;
  last.givesFacing = last.givesFacing || entity.facing;
  if (entity.facing) move.facing = static_cast<float>(*entity.facing);
  if (entity.position) {
    const Vec2 way = toVec2(*entity.position) - move.position;
    if (existed && !last.givesFacing && way != Vec2()) {
      move.facing = static_cast<float>(std::round(std::atan2(way.y, way.x) * (180 / std::numbers::pi)));
    }
    move.position = toVec2(*entity.position);
    move.height = static_cast<float>(entity.position->z);
  }
  move.clock = line.clock;
  move.step = line.step;
  move.entity = static_cast<std::int32_t>(entity.id);
  moves_.push_back(move);
  bytes_ += sizeof move;
}

double Recording::heightOf(EntityId entity, std::int32_t step) const {
  const auto last = std::find_if(std::make_reverse_iterator(firstAt(moves_, step + 1)), moves_.rend(),
                                 [&](const Move& move) { return move.entity == toNumber(entity); });
  return last == moves_.rend() ? 0 : last->height;
}

scenario::Scenario Recording::stage() const {
  scenario::Scenario stage = header_.rules;
  stage.title = header_.source;
  stage.steps = lastStep_;
  return stage;
}

scenario::SimulationOptions Recording::playback(scenario::SimulationOptions options) const {
  options.scripts = nullptr;
  options.extend = [this](sim::World& world) {
    sim::Playback(world).removeSystems();
    world.addSystem(sim::Phase::Main, [this](sim::World& playing) { show(playing); });
    show(world);
  };
  return options;
}

/// Brings the world from the step before to its current one.
void Recording::show(sim::World& world) const {
  const std::int32_t step = world.currentStep();
  sim::Playback playback(world);
  playback.setTime(step, firstClock_ + step * kTicksPerSecond);
  Mirror mirror(world, *entities_);
  for (auto line = firstAt(lines_, step); line != lines_.end() && line->step == step; ++line)
    mirror.apply(*line);
  for (auto move = firstAt(moves_, step); move != moves_.end() && move->step == step; ++move) {
    playback.move(static_cast<EntityId>(move->entity), move->position);
    playback.face(static_cast<EntityId>(move->entity), motion::directionOf(move->facing));
  }
}

void Recording::replay(Listener& listener) const {
  listener.begin(header_, *entities_);
  std::vector<bool> exists(entities_->size());
  auto line = lines_.begin();
  auto move = moves_.begin();
  auto update = updateSteps_.begin();
  const auto stepOf = [](const auto& next, const auto& items) {
    return next == items.end() ? INT32_MAX : next->step;
  };
  while (true) {
    const std::int32_t nextUpdate = update == updateSteps_.end() ? INT32_MAX : *update;
    const std::int32_t step = std::min({nextUpdate, stepOf(line, lines_), stepOf(move, moves_)});
    if (step == INT32_MAX) return;
    if (nextUpdate == step) {
      listener.take(
          {.clock = firstClock_ + step * kTicksPerSecond, .step = *update++, .content = UpdateLine()});
    } else if (stepOf(line, lines_) == step) {
      if (const auto* entity = line->as<EntityLine>()) exists[sim::indexOf(entity->id)] = !entity->gone;
      listener.take(*line++);
    } else {
      const EntityLine moved{static_cast<EntityId>(move->entity),
                             Vec3{move->position.x, move->position.y, move->height}, move->facing};
      if (exists[sim::indexOf(moved.id)])
        listener.take({.clock = move->clock, .step = step, .content = moved});
      ++move;
    }
  }
}

}  // namespace aggroscope::recording
