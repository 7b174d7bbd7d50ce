#include "aggroscope/sim/detail/calls.hpp"

#include <algorithm>

#include "../decoding.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/event_filter.hpp"
#include "aggroscope/sim/format.hpp"
#include "aggroscope/sim/guards.hpp"
#include "aggroscope/sim/plain.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

/// Each event is tried on each trigger.
constexpr std::size_t kMaxTriggers = 1000;

struct WrittenCall {
  std::optional<std::int32_t> step;
  std::string name;
  Value::List args;
  Value expect;
  std::string note;
  Value when;
  std::int32_t after = 0;
  bool repeat = false;
};

sim::Type describe(sim::Tag<WrittenCall> /*tag*/) {
  using C = WrittenCall;
  return sim::record<C>(
      "Call",
      {{&C::step,
        "step",
        "When it is made; by default that of the call before.",
        {.min = 0, .max = limits::kSteps}},
       {&C::when,
        "when",
        "In place of a step: an event filter. It is made when such an event is first logged.",
        {.format = 3}},
       {&C::after,
        "after",
        "How many steps a trigger waits after its event.",
        {.min = 0, .max = limits::kSteps, .format = 3}},
       {&C::repeat, "repeat", "A trigger runs for each such event, and not only the first.", {.format = 3}},
       {&C::name,
        "call",
        "A function of either manager, or a world call.",
        {.names = "Name", .required = true}},
       {&C::args, "args", "Its arguments."},
       {&C::expect, "expect", "What its result must match."},
       {&C::note, "note", "A remark for the reader."}});
}

void checkAgainstTable(WrittenCall& call, sim::Decoder& decoder) {
  const sim::Call* known = sim::findCall(call.name);
  const sim::Decoder::PathScope place(decoder, known == nullptr ? "call" : "args");
  if (known == nullptr) return decoder.fail(sim::complainOfCall(call.name));
  call.name = known->name;
  sim::checkArguments(*known, call.args, decoder);
}

void checkTrigger(const WrittenCall& call, sim::Decoder& decoder) {
  if (call.when.isNull()) {
    if (call.after != 0 || call.repeat)
      decoder.fail(R"("after" and "repeat" need a "when", which names the event to wait for.)");
    return;
  }
  if (call.step)
    decoder.fail(
        R"(Expected "step" or "when", but found both. To limit the steps, put a "step" in the filter.)");
  const sim::Decoder::PathScope place(decoder, "when");
  static_cast<void>(sim::EventFilter(call.when, decoder));
}

void readEach(std::span<const Value> list, std::vector<Call>& calls, sim::Decoder& decoder) {
  calls.reserve(list.size());
  std::int32_t step = 0;
  for (std::size_t i = 0; i < list.size() && decoder.problems().size() < kMaxProblems; ++i) {
    const sim::Decoder::PathScope place(decoder, i);
    WrittenCall call;
    const bool isSound = decoder.read(list[i], call);
    if (isSound || (!call.name.empty() && (!call.args.empty() || sim::findCall(call.name) == nullptr))) {
      checkAgainstTable(call, decoder);
    }
    checkTrigger(call, decoder);
    step = call.step.value_or(step);
    calls.push_back({call.when.isNull() ? step : limits::kSteps,
                     std::move(call.name),
                     std::move(call.args),
                     {},
                     std::move(call.note),
                     i,
                     std::move(call.when),
                     call.after,
                     call.repeat});
    if (list[i].find("expect") != nullptr) calls.back().expect = std::move(call.expect);
  }
}

}  // namespace

const sim::Type& callType() { return sim::typeOf<WrittenCall>(); }

std::vector<Call> readCalls(const Value& written, Problems& problems) {
  sim::Decoder decoder;
  decoder.refuseUnknownKeys = true;
  const sim::Decoder::PathScope place(decoder, "calls");
  std::vector<Call> calls;
  if (const auto* list = written.as<Value::List>()) {
    readEach(*list, calls, decoder);
  } else if (written.find("call") != nullptr) {
    // PowerShell writes a list with one item as that item alone.
    readEach({&written, 1}, calls, decoder);
  } else if (!written.isNull()) {
    decoder.expected("a list of calls", written);
  }
  append(problems, problemsOf(decoder));
  stableSort(calls, [](const Call& a, const Call& b) {
    return std::pair(a.isTrigger(), a.step) < std::pair(b.isTrigger(), b.step);
  });
  if (calls.size() > kMaxTriggers && calls[calls.size() - kMaxTriggers - 1].isTrigger())
    problems.push_back({concat("These pass the limit of ", kMaxTriggers, " calls with a when."), "calls"});
  return calls;
}

int formatOf(const Call& call) {
  const sim::Call* known = sim::findCall(call.name);
  if (known == nullptr) return 1;
  const bool fleesMany = call.name == "Flee" && call.args.size() > 1 && sim::standsForMany(call.args[1]);
  int format = call.isTrigger() || fleesMany ? 3 : known->traits.format;
  for (std::size_t i = 0; i < std::min(call.args.size(), known->parameters.size()); ++i) {
    const sim::Field& parameter = known->parameters[i];
    format = std::max({format, parameter.rules.format, sim::formatOf(*parameter.type, call.args[i])});
    if (parameter.rules.names == "EventFilter")
      format = std::max(format, sim::EventFilter(call.args[i]).format());
  }
  return format;
}

Value callsToValue(const std::vector<Call>& calls) {
  Value::List list;
  list.reserve(calls.size());
  for (const Call& call : calls) {
    Value::Object written;
    written.push_back(call.isTrigger() ? Value::Member{"when", call.when} : Value::Member{"step", call.step});
    if (call.after != 0) written.push_back({"after", call.after});
    if (call.repeat) written.push_back({"repeat", true});
    written.push_back({"call", call.name});
    if (!call.args.empty()) written.push_back({"args", sim::toPlain(call.args)});
    if (call.expect) written.push_back({"expect", *call.expect});
    if (!call.note.empty()) written.push_back({"note", call.note});
    list.emplace_back(std::move(written));
  }
  return list;
}

}  // namespace aggroscope::scenario
