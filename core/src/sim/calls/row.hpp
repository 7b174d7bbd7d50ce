#pragma once

#include <array>
#include <tuple>

#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/world.hpp"

// Makes a row of the table of calls from a pointer to a member function.
namespace aggroscope::sim {

/// What a C++ signature does not say about a parameter: its name, its help and its limits.
struct Parameter {
  std::string_view name;
  std::string_view help;
  Rules rules{};
  bool optional = false;  ///< If it is left out, it is 0 or empty.
  const Type* type = nullptr;
};

Call makeRow(std::string_view name, std::string_view help, std::initializer_list<Parameter> parameters,
             std::initializer_list<const Type*> types);

/// Reads each argument into its slot. Returns whether all was well.
bool readArguments(const Call& call, std::span<const Value> arguments, void* const* slots, Decoder& decoder);

/// The type that owns an argument or a result while it is converted from or to a `Value`.
template <class T>
using Held = std::conditional_t<std::is_same_v<T, std::string_view>, std::string, std::remove_cvref_t<T>>;

template <class Owner, class AnyWorld>
auto& ownerIn(AnyWorld& world) {
  if constexpr (std::is_same_v<Owner, aggro::Manager>) {
    return world.aggro();
  } else if constexpr (std::is_same_v<Owner, pseudo::Manager>) {
    return world.pseudo();
  } else {
    return world;
  }
}

template <class Owner>
constexpr CallGroup kGroupOf = std::is_same_v<Owner, aggro::Manager>    ? CallGroup::Aggro
                               : std::is_same_v<Owner, pseudo::Manager> ? CallGroup::PseudoSimulation
                                                                        : CallGroup::World;

template <class Pointer>
struct Method;

template <class OwnerType, class ResultType, class... Arguments>
struct Method<ResultType (OwnerType::*)(Arguments...)> {
  using Owner = OwnerType;
  using Result = Held<ResultType>;
  static constexpr bool kConst = false;

  static Call describe(std::string_view name, std::string_view help,
                       std::initializer_list<Parameter> parameters) {
    Call call = makeRow(name, help, parameters, {&typeOf<Held<Arguments>>()...});
    call.group = kGroupOf<Owner>;
    call.result = &typeOf<Result>();
    return call;
  }

  template <auto Function>
  static Value run(const Call& call, World& world, std::span<const Value> arguments, Decoder& decoder) {
    return withArguments(call, arguments, decoder, [&](auto&... held) {
      const auto work = [&] { return static_cast<Result>((ownerIn<Owner>(world).*Function)(held...)); };
      // The world's own calls drain their effects themselves, and `Load` must be the outermost.
      return kGroupOf<Owner> == CallGroup::World ? work() : world.asOneCall(work);
    });
  }

  template <auto Function>
  static Value runAlone(const Call& call, Owner& owner, std::span<const Value> arguments) {
    Decoder decoder;
    Value result = withArguments(call, arguments, decoder, [&](auto&... held) {
      return static_cast<Result>((owner.*Function)(held...));
    });
    decoder.throwIfFailed();
    return result;
  }

  /// Installs or removes an override that runs the script. If the script fails before it has called the
  /// native body, the native body runs. If it gives no usable result, the native result stands in (L7).
  template <auto Function, auto Point>
  static void route(const Call& call, World& world, bool on) {
    auto& point = ownerIn<Owner>(world).overrides().*Point;
    point = nullptr;
    if (!on) return;
    point = [&call, &world, &point](Arguments... arguments) -> Result {
      const std::array<Value, sizeof...(arguments)> values{toValue(arguments)...};
      ScriptRelay& scripts = Context::of(world).scripts;
      const OverrideOutcome outcome = scripts.runOverride(call, values);
      if (outcome.kind == OverrideOutcome::Kind::Failed && !point.nativeResult()) {
        static_cast<void>((ownerIn<Owner>(world).*Function)(arguments...));
      }
      scripts.logOverride(call, values, point.nativeResult().has_value());
      if constexpr (!std::is_void_v<Result>) {
        Result result = point.nativeResult().value_or(Result());
        if (outcome.kind == OverrideOutcome::Kind::Returned) {
          Decoder().read(outcome.result, result, {.saturates = true});
        }
        return result;
      }
    };
  }

 private:
  /// Decodes the arguments and, if all is well, hands them to `work` and encodes its result.
  template <class Work>
  static Value withArguments(const Call& call, std::span<const Value> arguments, Decoder& decoder,
                             Work work) {
    const auto withSlots = [&](auto&... held) -> Value {
      const std::array<void*, sizeof...(held)> slots{&held...};
      if (!readArguments(call, arguments, slots.data(), decoder)) return {};
      if constexpr (std::is_void_v<Result>) {
        work(held...);
        return {};
      } else {
        return encode(work(held...));
      }
    };
    std::tuple<Held<Arguments>...> held;
    return std::apply(withSlots, held);
  }

  template <class T>
  static Value toValue(T argument) {
    if constexpr (std::is_constructible_v<Value, T>) {
      return argument;
    } else {
      return encode(argument);
    }
  }
};

template <class Owner, class Result, class... Arguments>
struct Method<Result (Owner::*)(Arguments...) const> : Method<Result (Owner::*)(Arguments...)> {
  static constexpr bool kConst = true;
};

/// Makes the row for a member function. If the function can be overridden, `Point` is its member in the
/// manager's `Overrides`.
template <auto Function, auto Point = nullptr>
Call row(std::string_view name, std::string_view help, std::initializer_list<Parameter> parameters = {},
         CallTraits traits = {}) {
  using M = Method<decltype(Function)>;
  Call call = M::describe(name, help, parameters);
  call.traits = traits;
  call.traits.query |= M::kConst;
  call.run = &M::template run<Function>;
  if constexpr (std::is_same_v<typename M::Owner, aggro::Manager>)
    call.runOnManager = &M::template runAlone<Function>;
  if constexpr (!std::is_null_pointer_v<decltype(Point)>)
    call.routeToScripts = &M::template route<Function, Point>;
  return call;
}

void addAggroCalls(std::vector<Call>& table);
void addPseudoCalls(std::vector<Call>& table);
void addEffectCalls(std::vector<Call>& table);
void addWorldCalls(std::vector<Call>& table);
void addPlacesCalls(std::vector<Call>& table);

}  // namespace aggroscope::sim
