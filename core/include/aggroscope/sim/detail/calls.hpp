#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/type.hpp"

// Every input to a world is a call, described once here. The table drives scenarios, Lua and JS, and the
// forms, types and schemas that are generated for them.
namespace aggroscope::aggro {
class Manager;
}

namespace aggroscope::sim {

class World;

enum class CallGroup : std::uint8_t { Aggro, PseudoSimulation, World };

/// `FB2AggroManager`, `FB2PseudoSimulationManager` or `World`.
std::string_view nameOf(CallGroup group);

struct CallTraits {
  bool query = false;       ///< It changes nothing, unless it is overridden.
  bool isStatic = false;    ///< The game declares it static.
  bool beside = false;      ///< It is our addition to the manager's documented functions.
  int format = 1;           ///< The first format of scenarios that has it: see `format.hpp`.
  std::string_view rule{};  ///< Of the aggro manager's calls: the rule of the manual that says what it does.
};

struct Call {
  std::string_view name;
  std::string_view help;
  CallGroup group = CallGroup::World;
  std::uint16_t index = 0;        ///< Its index in `calls()`.
  std::vector<Field> parameters;  ///< Those that are not `required` come last, and may be left out.
  const Type* result = nullptr;
  CallTraits traits{};

  /// Decodes the arguments and, if all is well, makes the call. Use `invoke`.
  Value (*run)(const Call&, World&, std::span<const Value>, Decoder&) = nullptr;

  /// Makes one of the aggro manager's calls on a manager that has no world. It is null for any other call.
  Value (*runOnManager)(const Call&, aggro::Manager&, std::span<const Value>) = nullptr;

  /// Checks the arguments beyond their types, as far as that needs no world. It may be null. Call it through
  /// `checkArguments`.
  void (*check)(std::span<const Value>, Decoder&) = nullptr;

  /// Turns the scripts' override on or off. It is null unless the call can be overridden. Call it through
  /// `World::setOverridden`.
  void (*routeToScripts)(const Call&, World&, bool on) = nullptr;

  [[nodiscard]] bool isOverridePoint() const { return routeToScripts != nullptr; }

  /// Such as `AddAggro(InSourceEntityId, InTargetEntityId, InAggroValue, InAggroReason)`.
  [[nodiscard]] std::string signature() const;
};

/// A manager's property.
struct Property {
  std::string_view name;
  std::string_view help;
  CallGroup group = CallGroup::Aggro;
  const Type* type = nullptr;
  Value (*get)(const World&) = nullptr;
};

std::span<const Call> calls();
std::span<const Property> properties();

/// These ignore letter case and spaces around the name, and give null if there is none.
const Call* findCall(std::string_view name);
const Property* findProperty(std::string_view name);

/// The message for an unknown name: `There is no call "X". Did you mean...`
std::string complainOfCall(std::string_view unknownName);

/// Makes the call. An entity may be given as an `EntityId`, a name or a number. Use `toPlain` to turn the
/// result into JSON's types. If the arguments are wrong, it throws `Error` and leaves the world as it was.
Value invoke(World& world, const Call& call, std::span<const Value> arguments);

/// Checks the arguments as far as is possible without a world. A problem's path is the decoder's current path
/// followed by the argument's index, such as `[0]`.
void checkArguments(const Call& call, std::span<const Value> arguments, Decoder& decoder);

}  // namespace aggroscope::sim
