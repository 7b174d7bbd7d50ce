#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "aggroscope/base/detail/scoped_value.hpp"

namespace aggroscope {

template <class Signature>
class OverridePoint;

/// A manager function whose body can be replaced. Inside the replacement, calling the same function runs the
/// native body (L5):
///
///     manager.overrides().AddAggro = [&](EntityId source, EntityId target, int value, std::string_view why)
///     {
///       return manager.AddAggro(source, target, value * 2, why);
///     };
///
/// Assigning `nullptr` takes it off. Both may be done at any time, also from inside the replacement.
template <class Result, class... Arguments>
class OverridePoint<Result(Arguments...)> {
 public:
  using Body = std::function<Result(Arguments...)>;
  using NativeResult = std::conditional_t<std::is_void_v<Result>, std::monostate, Result>;

  OverridePoint& operator=(Body body) {
    body_ = body ? std::make_shared<Body>(std::move(body)) : nullptr;
    return *this;
  }

  [[nodiscard]] bool isSet() const { return body_ != nullptr; }

  /// Also true while a replacement that has taken itself off is still running.
  [[nodiscard]] bool isInUse() const { return isSet() || running_; }

  /// While the replacement runs, this is the native body's latest result. It is empty until the replacement
  /// has called that body.
  [[nodiscard]] const std::optional<NativeResult>& nativeResult() const { return nativeResult_; }

  /// Runs the replacement if there is one, and otherwise `native()`, which is the native body with these
  /// arguments bound.
  template <class Native>
  Result dispatch(Native native, Arguments... arguments) {
    if (running_) return runNested(native);
    if (!body_) return native();
    const std::shared_ptr<Body> body = body_;
    const ScopedValue running(running_, true);
    nativeResult_.reset();
    return (*body)(arguments...);
  }

 private:
  template <class Native>
  Result runNested(Native native) {
    if constexpr (std::is_void_v<Result>) {
      native();
      nativeResult_.emplace();
    } else {
      return nativeResult_.emplace(native());
    }
  }

  std::shared_ptr<Body> body_;
  bool running_ = false;
  std::optional<NativeResult> nativeResult_;
};

}  // namespace aggroscope
