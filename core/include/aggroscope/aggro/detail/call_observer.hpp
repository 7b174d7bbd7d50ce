#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "aggroscope/base/entity_id.hpp"

namespace aggroscope::aggro {

/// One call of a manager's function. It holds only the arguments that the function has.
struct ManagerCall {
  std::string_view function;         ///< Its name, which has static storage.
  std::optional<EntityId> first{};   ///< The first entity among the arguments, which is usually the source.
  std::optional<EntityId> second{};  ///< The target, if the function takes both.
  std::optional<std::int32_t> value{};
  std::optional<std::string_view> reason{};
};

/// Sees the calls that change a manager, whoever makes them: the game, an override or the manager itself. It
/// may look at the manager, but not change it. `Recorder` is one.
class CallObserver {
 public:
  virtual ~CallObserver() = default;

  /// `overridden` says that the function has an override, so the call need not follow the manager's rules.
  virtual void callBegins(const ManagerCall& call, bool overridden) = 0;

  /// The call that began last is over. Only `AddAggro` has a result.
  virtual void callEnds(std::optional<bool> result) = 0;

  virtual void settingsChanged() = 0;

  /// `load`, `loadSource` or `setState` has replaced aggro, and perhaps the settings.
  virtual void stateReplaced() = 0;
};

/// Tells an observer, if there is one, that a call lasts as long as this object does.
class ObservedCall {
 public:
  ObservedCall(CallObserver* observer, const ManagerCall& call, bool overridden = false)
      : observer_(observer) {
    if (observer_ != nullptr) observer_->callBegins(call, overridden);
  }
  ObservedCall(const ObservedCall&) = delete;
  ObservedCall& operator=(const ObservedCall&) = delete;
  ~ObservedCall() {
    if (observer_ != nullptr) observer_->callEnds(result_);
  }

  /// Notes the call's result, and passes it on.
  bool gave(bool result) const { return result_.emplace(result); }

 private:
  CallObserver* observer_;
  mutable std::optional<bool> result_;
};

}  // namespace aggroscope::aggro
