#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

#include "aggroscope/sim/detail/event_recorder.hpp"

// A *system* is a function whose parameters name the parts of the world that it needs. This file lists those
// parts. Take each by reference, and as `const` where the system only reads it.
namespace aggroscope::sim {

class Navigation;

/// All that is behind a `World`. It is private to the library.
class Context;

/// The time, as a system sees it.
struct Clock {
  std::int32_t step = 0;
  Ticks now = 0;
};

Clock partOf(Context& context, Tag<Clock>);
Entities& partOf(Context& context, Tag<Entities>);
WorldState& partOf(Context& context, Tag<WorldState>);
const DataTables& partOf(Context& context, Tag<DataTables>);
aggro::Manager& partOf(Context& context, Tag<aggro::Manager>);
pseudo::Manager& partOf(Context& context, Tag<pseudo::Manager>);
motion::Frame& partOf(Context& context, Tag<motion::Frame>);  ///< Who moves in this step, and who arrived.
EventRecorder& partOf(Context& context, Tag<EventRecorder>);
Navigation& partOf(Context& context, Tag<Navigation>);  ///< Include `sim/detail/navigation.hpp` to use it.
World& partOf(Context& context, Tag<World>);

template <class T>
Components<T>& partOf(Context& context, Tag<Components<T>> /*tag*/) {
  return partOf(context, Tag<Entities>{}).components<T>();
}

template <class T>
Resource<T>& partOf(Context& context, Tag<Resource<T>> /*tag*/) {
  return partOf(context, Tag<WorldState>{}).resources.storage<Resource<T>>();
}

namespace detail {

/// Lets saves that hold this component or resource be loaded. Throws `Error` if another has its name.
void declare(Context& context, const StateKind& kind);

template <class Part>
void declareIfState(Context& context) {
  if constexpr (requires { Part::kind(); }) declare(context, Part::kind());
}

template <class System, class... Parameters>
std::function<void()> bindParts(Context& context, System system,
                                Tag<std::function<void(Parameters...)>> /*tag*/) {
  (declareIfState<std::remove_cvref_t<Parameters>>(context), ...);
  // The parts are looked up at every call, because a load or a seek replaces the storages.
  return [&, system = std::move(system)]() mutable {
    system(partOf(context, Tag<std::remove_cvref_t<Parameters>>{})...);
  };
}

/// Gives the system its parts, and declares the components and resources among them.
template <class System>
std::function<void()> bindParts(Context& context, System system) {
  using Signature = decltype(std::function{system});
  return bindParts(context, std::move(system), Tag<Signature>{});
}

}  // namespace detail
}  // namespace aggroscope::sim
