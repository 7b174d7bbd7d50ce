// The enums of the game's rows, under the game's own names (G1).
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::sim {
namespace {

/// One of our enums under the game's name, without the value that stands for names we do not know.
template <class Enum>
Type underGameName(std::string_view name) {
  Type type = typeOf<Enum>();
  type.name = name;
  if (std::exchange(type.open, false)) type.enumerators.pop_back();
  return type;
}

/// An enum that rows write by name only. Its numbers count from 0.
Type namesOnly(std::string_view name, std::initializer_list<std::string_view> values) {
  Type type{.kind = Kind::Enum, .name = name};
  for (const std::string_view value : values)
    type.enumerators.push_back({value, static_cast<int>(type.enumerators.size())});
  return type;
}

}  // namespace

const Type& emotionType() {
  // clang-format off
  static const Type type = namesOnly("EB1EmotionType",
      {"None", "Normal", "Sleep", "Preoccupied", "Curious", "Convinced", "Excited", "Enchanting", "Funny", "Calm",
       "Touched", "Surprised", "Bored", "Tired", "Sad", "Uncomfortable", "Uneasy", "Cringing", "Irritated", "Worried"});
  // clang-format on
  return type;
}

std::span<const Type* const> gameEnums() {
  static const std::vector<Type> own{
      underGameName<BaseObject>("EB1BaseObject"),
      underGameName<CompareType>("EB1CompareType"),
      underGameName<Weekday>("EB1DayOfWeek"),
      namesOnly("EB1CharacterGroupType", {"Invalid", "ResidenceFamily", "CompanyRoleNpc", "SiteRoleNpc",
                                          "Crowd", "EventCrowd", "ServiceNpc", "StaticNpc", "ShopNpc"}),
      namesOnly("EB1HowlingEmitterType", {"Base", "VehicleAccident", "Trend", "Invalid"}),
      namesOnly("EB1UseHandType", {"Default", "Left", "Right"})};
  static const std::vector<const Type*> all = [] {
    std::vector<const Type*> types{&typeOf<aggro::Disposition>(),
                                   &typeOf<pseudo::Level>(),
                                   &typeOf<IfType>(),
                                   &typeOf<FrequencyType>(),
                                   &typeOf<TimeBasis>(),
                                   &typeOf<PickupTargetType>(),
                                   &emotionType()};
    for (const Type& type : own) types.push_back(&type);
    return types;
  }();
  return all;
}

}  // namespace aggroscope::sim
