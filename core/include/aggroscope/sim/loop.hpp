#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace aggroscope::sim {

/// The parts of a step, in their order (W3).
enum class Phase : std::uint8_t { Clock, Levels, Aggro, Main, Tasks, Scripts };

inline constexpr std::array kPhases{Phase::Clock, Phase::Levels, Phase::Aggro,
                                    Phase::Main,  Phase::Tasks,  Phase::Scripts};

/// The systems of a step. Those of one phase run in the order in which they were added.
class Loop {
 public:
  /// Makes a system, which is anything with `void update()`. The loop owns it. A system's own state is in
  /// no keyframe or save. Systems are added between steps.
  template <class System, class... Arguments>
  System& addSystem(Phase phase, Arguments&&... arguments) {
    auto system = std::make_shared<System>(std::forward<Arguments>(arguments)...);
    add(phase, [system] { system->update(); });
    return *system;
  }

  void add(Phase phase, std::function<void()> update) {
    systems_[static_cast<std::size_t>(phase)].push_back(std::move(update));
  }

  void run(Phase phase) const {
    for (const auto& update : systems_[static_cast<std::size_t>(phase)]) update();
  }

 private:
  std::array<std::vector<std::function<void()>>, kPhases.size()> systems_;
};

}  // namespace aggroscope::sim
