#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/calls.hpp"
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
    decoder.check();
  }
  for (std::size_t turn = 0; turn < results.size(); ++turn) {
    for (const Crowd& crowd : crowds) arguments[crowd.argument] = crowd.members[turn % crowd.members.size()];
    results[turn] = once(arguments);
  }
  return results;
}

}  // namespace

Performance perform(sim::World& world, const Call& call) {
  using Outcome = CallResult::Outcome;
  Performance performance;
  CallResult& result = performance.result;
  try {
    Value actual = run(world, call, performance.touchedWorld);
    if (call.expect) {
      result.outcome =
          sim::matches(*call.expect, actual, &world.roster()) ? Outcome::Passed : Outcome::Failed;
    }
    result.actual = sim::toPlain(std::move(actual), &world.roster());
  } catch (const Error& error) {
    result = {.outcome = Outcome::Error, .error = error.what()};
  }
  return performance;
}

}  // namespace aggroscope::scenario
