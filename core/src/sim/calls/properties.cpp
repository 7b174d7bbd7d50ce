#include "../checks.hpp"
#include "row.hpp"

namespace aggroscope::sim {
namespace {

template <auto Getter>
Property property(std::string_view name, std::string_view help) {
  using M = Method<decltype(Getter)>;
  return {name, help, kGroupOf<typename M::Owner>, &typeOf<typename M::Result>(),
          [](const World& world) { return encode((ownerIn<typename M::Owner>(world).*Getter)()); }};
}

std::string complainOfProperty(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Property& known : properties()) names.push_back(known.name);
  return concat("There is no property ", quote(name), ".", didYouMean(name, names));
}

}  // namespace

std::span<const Property> properties() {
  using P = pseudo::Manager;
  static const std::array table{
      property<&aggro::Manager::ActiveAggros>("ActiveAggros",
                                              "Each source that holds aggro, with its entries."),
      property<&P::DisableTickForSLOD2Active>("DisableTickForSLOD2Active", "Whether the cheat is on."),
      property<&P::NextTickDisabledTaskUpdateIndex>("NextTickDisabledTaskUpdateIndex",
                                                    "The cursor in TickDisabledTaskKeyLookupList, from 0."),
      property<&P::NextUpdateIndex>("NextUpdateIndex", "The cursor in TaskKeyLookupList, from 0."),
      property<&P::TaskKeyLookupList>("TaskKeyLookupList",
                                      "The tasks of parked entities, in the order in which they take turns."),
      property<&P::TaskListMap>("TaskListMap", "Each of those tasks, with when it is due."),
      property<&P::TemporarilyEnabledTickDisabledEntityMap>(
          "TemporarilyEnabledTickDisabledEntityMap",
          "Who ticks for now though its raw flag is off, with the real seconds left."),
      property<&P::TickDisabledByCommand>("TickDisabledByCommand", "Whom the cheat turned off."),
      property<&P::TickDisabledTaskAccumulatedRealSeconds>(
          "TickDisabledTaskAccumulatedRealSeconds",
          "Real seconds since the last look at the tick-disabled tasks."),
      property<&P::TickDisabledTaskKeyLookupList>(
          "TickDisabledTaskKeyLookupList",
          "Who holds a tick-disabled task, in the order in which they take turns."),
      property<&P::TickDisabledTaskMap>("TickDisabledTaskMap",
                                        "Each tick-disabled task, with when it is due."),
      property<&P::bProcessingTickDisabledTask>("bProcessingTickDisabledTask",
                                                "True during a look at the tick-disabled tasks."),
  };
  return table;
}

const Property* findProperty(std::string_view name) {
  for (const Property& known : properties()) {
    if (equalsIgnoringCase(known.name, trim(name))) return &known;
  }
  return nullptr;
}

Value World::GetProperty(std::string_view name) const {
  if (const Property* found = findProperty(name)) return found->get(*this);
  throw Error(complainOfProperty(name));
}

void checkProperty(std::span<const Value> arguments, Decoder& decoder) {
  const Decoder::PathScope place(decoder, std::size_t{0});
  std::string name;
  decoder.read(arguments[0], name, {.names = "Property"});
  if (findProperty(name) == nullptr) decoder.fail(complainOfProperty(name));
}

}  // namespace aggroscope::sim
