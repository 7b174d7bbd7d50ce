#include "aggroscope/scenario/detail/measures.hpp"

#include <algorithm>

#include "../decoding.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

using PathScope = sim::Decoder::PathScope;

/// A sweep's CSV has columns with these names beside those of the measures.
constexpr std::array<std::string_view, 3> kReservedNames{"seed", "hash", "findings"};

template <class Names>
bool hasName(const Names& names, std::string_view name) {
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view one) { return equalsIgnoringCase(one, name); });
}

void requireOneOf(std::initializer_list<bool> given, std::string_view keys, sim::Decoder& decoder) {
  const auto count = std::count(given.begin(), given.end(), true);
  if (count != 1) decoder.fail(concat("Expected exactly one of ", keys, ", but found ", count, "."));
}

void checkEventFilter(std::string_view key, const Value& filter, sim::Decoder& decoder) {
  if (filter.isNull()) return;
  sim::Decoder inner;
  sim::checkArguments(*sim::findCall("CountEvents"), {&filter, 1}, inner);
  const PathScope place(decoder, key);
  for (const sim::Problem& problem : inner.problems()) decoder.fail(problem.text);
}

void checkSpan(std::string_view key, const std::optional<Span>& span, sim::Decoder& decoder) {
  if (!span) return;
  const PathScope place(decoder, key);
  checkEventFilter("from", span->from, decoder);
  checkEventFilter("to", span->to, decoder);
}

void checkMeasure(const Measure& measure, sim::Decoder& decoder) {
  requireOneOf({!measure.count.isNull(), !measure.first.isNull(), measure.longest.has_value(),
                measure.total.has_value(), !measure.lua.empty()},
               "count, first, longest, total and lua", decoder);
  checkEventFilter("count", measure.count, decoder);
  checkEventFilter("first", measure.first, decoder);
  checkSpan("longest", measure.longest, decoder);
  checkSpan("total", measure.total, decoder);
  if (measure.name.empty() || hasName(kReservedNames, measure.name))
    decoder.fail(
        concat("A measure cannot be called ", quote(orNone(measure.name)), ". Give it another name."));
}

void checkCondition(const Condition& condition, const std::vector<std::string>& measures,
                    sim::Decoder& decoder) {
  requireOneOf({!condition.measure.empty(), !condition.finding.empty(), !condition.lua.empty()},
               "measure, finding and lua", decoder);
  const bool hasRange = condition.min || condition.max;
  if (condition.lua.empty() && !hasRange) decoder.fail(R"(Expected a "min", a "max" or both.)");
  if (!condition.lua.empty() && hasRange)
    decoder.fail("Lua gives true or false here, so it takes no min or max.");
  if (condition.min && condition.max && *condition.min > *condition.max)
    decoder.fail("Its min is more than its max, so it can never hold.");
  if (condition.measure.empty() || hasName(measures, condition.measure)) return;
  const PathScope place(decoder, "measure");
  decoder.fail(
      concat("There is no measure ", quote(condition.measure), ".",
             didYouMean(condition.measure, std::vector<std::string_view>(measures.begin(), measures.end()))));
}

/// An unknown key is an error here, so that a check with a misspelt limit cannot pass.
template <class Item, class CheckItem>
std::vector<Item> readNamedItems(std::string_view key, const Value& written, Problems& problems,
                                 CheckItem checkItem) {
  sim::Decoder decoder;
  decoder.refuseUnknownKeys = true;
  const PathScope place(decoder, key);
  std::vector<Item> items;
  if (decoder.read(written, items) && items.size() > kMaxMeasures)
    decoder.fail(concat("These pass the limit of ", kMaxMeasures, " ", key, "."));

  std::vector<std::string_view> names;
  for (std::size_t i = 0, count = decoder.ok() ? items.size() : 0; i < count; ++i) {
    const bool isKeyed = written.find(items[i].name) != nullptr;
    const PathScope item = isKeyed ? PathScope(decoder, items[i].name) : PathScope(decoder, i);
    if (hasName(names, items[i].name))
      decoder.fail(concat("The name ", quote(items[i].name), " is given twice."));
    names.emplace_back(items[i].name);
    checkItem(items[i], decoder);
  }
  append(problems, problemsOf(decoder));
  return items;
}

}  // namespace

sim::Type describe(sim::Tag<Span> /*tag*/) {
  return sim::record<Span>(
      "EventSpan",
      {{&Span::from, "from", "Matches the event that opens a span.", {.required = true}},
       {&Span::to, "to", "Matches the event of the same source that closes it.", {.required = true}}});
}

sim::Type describe(sim::Tag<Measure> /*tag*/) {
  using M = Measure;
  return sim::record<M>("Measure",
                        {{&M::name, "name", "What reports call it.", {.names = "Name", .required = true}},
                         {&M::count, "count", "Counts the events that match this filter."},
                         {&M::first, "first", "The step of the first event that matches, or null."},
                         {&M::longest, "longest", "The steps of the longest span."},
                         {&M::total, "total", "The steps of all spans together."},
                         {&M::lua, "lua", "Test code that is run at the end, and returns a number."}});
}

sim::Type describe(sim::Tag<Condition> /*tag*/) {
  using C = Condition;
  return sim::record<C>(
      "CheckCondition",
      {{&C::measure, "measure", "The measure that must be within min and max.", {.names = "Name"}},
       {&C::finding,
        "finding",
        "The finding whose count of entities must be within them.",
        {.names = "Name"}},
       {&C::lua, "lua", "Test code that is asked after every step, and returns true or false."},
       {&C::min, "min", "The least that will do."},
       {&C::max, "max", "The most that will do."}});
}

sim::Type describe(sim::Tag<Check> /*tag*/) {
  return sim::record<Check>(
      "Check",
      {{&Check::name, "name", "What it promises, in a few words.", {.names = "Name", .required = true}},
       {&Check::always, "always", "What must hold in every run."},
       {&Check::sometimes, "sometimes", "What must hold in at least one run of a sweep."}});
}

std::vector<std::string> measureNames(const std::vector<Measure>& measures) {
  std::vector<std::string> names;
  names.reserve(measures.size() + kBuiltInMeasures.size());
  for (const Measure& measure : measures) names.push_back(measure.name);
  for (const std::string_view name : kBuiltInMeasures) {
    if (!hasName(names, name)) names.emplace_back(name);
  }
  return names;
}

std::vector<Measure> readMeasures(const Value& written, Problems& problems) {
  return readNamedItems<Measure>("measures", written, problems, checkMeasure);
}

std::vector<Check> readChecks(const Value& written, const std::vector<Measure>& measures,
                              Problems& problems) {
  return readNamedItems<Check>("checks", written, problems, [&](const Check& check, sim::Decoder& decoder) {
    requireOneOf({check.always.has_value(), check.sometimes.has_value()}, "always and sometimes", decoder);
    if (!check.always && !check.sometimes) return;
    const PathScope place(decoder, check.always ? "always" : "sometimes");
    checkCondition(check.condition(), measureNames(measures), decoder);
  });
}

Value measuresToValue(const std::vector<Measure>& measures) {
  Value::Object byName;
  for (const Measure& measure : measures) {
    Value written = sim::encode(measure, sim::Defaults::Omit);
    std::erase_if(*written.as<Value::Object>(), [](const Value::Member& one) { return one.key == "name"; });
    byName.push_back({measure.name, std::move(written)});
  }
  return byName;
}

}  // namespace aggroscope::scenario
