#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/plain.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

/// A `Name*` argument, and the living entities that it stands for.
struct Crowd {
  std::size_t argument = 0;
  std::vector<EntityId> members;
};

bool takesEntity(const sim::Type& type) {
  return (type.kind == sim::Kind::Optional ? type.element->kind : type.kind) == sim::Kind::Entity;
}

std::vector<Crowd> crowdsIn(const sim::World& world, const sim::Call& call, const Value::List& arguments) {
  std::vector<Crowd> crowds;
  for (std::size_t i = 0; i < std::min(arguments.size(), call.parameters.size()); ++i) {
    const auto* text = arguments[i].as<std::string>();
    if (text == nullptr || !takesEntity(*call.parameters[i].type)) continue;
    std::string_view prefix = trim(*text);
    if (!prefix.ends_with('*')) continue;
    prefix.remove_suffix(1);
    std::vector<EntityId> members = world.entities().living();
    std::erase_if(members,
                  [&](EntityId id) { return !startsWithIgnoringCase(world.roster().nameOf(id), prefix); });
    crowds.push_back({i, std::move(members)});
  }
  return crowds;
}

/// How many times the call is made. With two crowds, their members pair up in order, and the shorter crowd
/// starts again from its first member.
std::size_t repetitions(const std::vector<Crowd>& crowds) {
  std::size_t most = 0;
  for (const Crowd& crowd : crowds) {
    if (crowd.members.empty()) return 0;
    most = std::max(most, crowd.members.size());
  }
  return most;
}

Value run(sim::World& world, const Call& written, bool& touchedWorld) {
  const sim::Call* call = sim::findCall(written.name);
  if (call == nullptr) throw Error(sim::complainOfCall(written.name));

  const auto once = [&](const Value::List& arguments) {
    const bool onlyReads = call->traits.query && !world.state().overrides[call->index].inForce;
    Value result = sim::invoke(world, *call, arguments);
    touchedWorld = touchedWorld || !onlyReads;
    return result;
  };

  const std::vector<Crowd> crowds = crowdsIn(world, *call, written.args);
  if (crowds.empty()) return once(written.args);

  Value::List arguments = written.args;
  Value::List results(repetitions(crowds));
  if (results.empty()) {
    sim::Decoder decoder;
    sim::checkArguments(*call, arguments, decoder);
    decoder.throwIfFailed();
  }
  for (std::size_t turn = 0; turn < results.size(); ++turn) {
    for (const Crowd& crowd : crowds) arguments[crowd.argument] = crowd.members[turn % crowd.members.size()];
    results[turn] = once(arguments);
  }
  return results;
}

/// JSON has no infinity, and JavaScript rounds an integer past 2^53. As text they reach the user whole, and
/// can be expected.
void writeUnsafeNumbersAsText(Value& value) {
  constexpr std::int64_t kMaxSafeInteger = (std::int64_t{1} << 53) - 1;
  if (auto* list = value.as<Value::List>()) {
    for (Value& item : *list) writeUnsafeNumbersAsText(item);
  } else if (auto* object = value.as<Value::Object>()) {
    for (Value::Member& member : *object) writeUnsafeNumbersAsText(member.value);
  } else if (const auto* integer = value.as<std::int64_t>()) {
    if (*integer > kMaxSafeInteger || *integer < -kMaxSafeInteger) value = concat(*integer);
  } else if (const auto* real = value.as<double>(); real != nullptr && !std::isfinite(*real)) {
    value = std::string(std::isnan(*real) ? "nan" : *real > 0 ? "inf" : "-inf");
  }
}

}  // namespace

Performance perform(sim::World& world, const Call& call) {
  using Outcome = CallResult::Outcome;
  Performance performance;
  CallResult& result = performance.result;
  try {
    Value actual = run(world, call, performance.touchedWorld);
    const bool holds = call.expect && sim::matches(*call.expect, actual, &world.roster());
    result.actual = sim::toPlain(std::move(actual), &world.roster());
    writeUnsafeNumbersAsText(result.actual);
    if (call.expect)
      result.outcome = holds || sim::matches(*call.expect, result.actual) ? Outcome::Passed : Outcome::Failed;
  } catch (const Error& error) {
    result = {.outcome = Outcome::Error, .error = error.what()};
  }
  return performance;
}

}  // namespace aggroscope::scenario
