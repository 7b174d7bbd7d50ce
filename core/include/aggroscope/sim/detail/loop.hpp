#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/enum_array.hpp"

namespace aggroscope::sim {

/// The parts of a step, in their order (W3).
enum class Phase : std::uint8_t { Clock, Levels, Aggro, Main, Tasks, Scripts };

inline constexpr std::array kPhases{Phase::Clock, Phase::Levels, Phase::Aggro,
                                    Phase::Main,  Phase::Tasks,  Phase::Scripts};
static_assert(kPhases.size() == kEnumCount<Phase>);

/// The systems of a step. Those of one phase run in the order in which they were added.
class Loop {
 public:
  /// Makes and owns an object with `void update()`. Its members are in no keyframe or save, so prefer
  /// `World::addSystem`, with the state in components. Add systems between steps.
  template <class System, class... Arguments>
  System& addSystem(Phase phase, Arguments&&... arguments) {
    auto system = std::make_shared<System>(std::forward<Arguments>(arguments)...);
    add(phase, [system] { system->update(); });
    return *system;
  }

  void add(Phase phase, std::function<void()> update) { systems_[phase].push_back(std::move(update)); }

  void run(Phase phase) const {
    for (const auto& update : systems_[phase]) update();
  }

 private:
  EnumArray<Phase, std::vector<std::function<void()>>> systems_;
};

}  // namespace aggroscope::sim
