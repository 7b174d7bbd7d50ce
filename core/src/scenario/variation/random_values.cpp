#include "random_values.hpp"

#include <algorithm>
#include <cmath>

#include "../decoding.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/detail/scoped_value.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"

namespace aggroscope::scenario {
namespace {

using sim::Kind;

/// The one member of `{"between": ...}` or `{"oneOf": ...}`, or null if the value is something else.
const Value::Member* choiceIn(const Value& value) {
  const auto* members = value.as<Value::Object>();
  if (members == nullptr || members->size() != 1 || members->front().value.as<Value::Object>() != nullptr)
    return nullptr;
  return value.find("between") != nullptr || value.find("oneOf") != nullptr ? members->data() : nullptr;
}

bool holdsChoice(const Value& value) {
  if (const auto* list = value.as<Value::List>()) return std::any_of(list->begin(), list->end(), holdsChoice);
  const auto* members = value.as<Value::Object>();
  return members != nullptr && (choiceIn(value) != nullptr ||
                                std::any_of(members->begin(), members->end(),
                                            [](const Value::Member& one) { return holdsChoice(one.value); }));
}

/// Whether a list is written as an object from id to row, as the decoder allows.
bool isKeyedById(const sim::Type& row, const Value& value) {
  const auto* members = value.as<Value::Object>();
  return members != nullptr && !row.fields.empty() && row.fields.front().rules.required &&
         !row.fields.front().rules.names.empty() &&
         std::all_of(members->begin(), members->end(),
                     [](const Value::Member& one) { return one.value.as<Value::Object>() != nullptr; });
}

/// The field that the second argument of `SetSetting` goes into, which decides whether it is whole.
const sim::Field* settingNamedBy(const Value& name) {
  const auto* text = name.as<std::string>();
  if (text == nullptr) return nullptr;
  const sim::Field* field = sim::typeOf<aggro::Settings>().findField(*text);
  return field != nullptr ? field : sim::typeOf<sim::SimulationSettings>().findField(*text);
}

/// Walks a document beside its types. It keeps two paths: the decoder's, as written, for messages; and its
/// own, as the clean form has it, so that a value is drawn alike however the file is spelt.
class Drawing {
 public:
  explicit Drawing(std::int64_t seed) : seed_(static_cast<std::uint64_t>(seed)) {}

  void walkScenario(Value& document) {
    for (auto& [key, member] : *document.as<Value::Object>()) {
      const sim::Field* field = scenarioType().findField(key);
      if (field == nullptr || field->name == "seed" || field->name == "format" || field->name == "steps")
        continue;
      const Step step(*this, key, field->name);
      if (field->name == "calls") {
        forEachItem(member, [&](Value& call) { walkCall(call); });
      } else if (field->name != "measures" && field->name != "checks") {
        walk(member, *field->type, field->rules);
      }
    }
  }

  sim::Decoder decoder;
  std::vector<RandomValue> found;

 private:
  /// One more key or index on both paths, for as long as it is in scope.
  class Step {
   public:
    template <class Written>
    Step(Drawing& drawing, const Written& written, Value clean)
        : path_(drawing.path_), place_(drawing.decoder, written) {
      path_.push_back(std::move(clean));
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { path_.pop_back(); }

   private:
    Value::List& path_;
    sim::Decoder::PathScope place_;
  };

  /// Anything but a list counts as a list of one, as it does for the decoder.
  template <class Visit>
  void forEachItem(Value& value, Visit visit) {
    auto* list = value.as<Value::List>();
    for (std::size_t i = 0; i < (list != nullptr ? list->size() : 1); ++i) {
      const Step step(*this, i, i);
      visit(list != nullptr ? (*list)[i] : value);
    }
  }

  /// Notes the value as it is written, and then lets `drawInside` change it.
  template <class Draw>
  void keepWhole(const Value& value, Draw drawInside) {
    if (!insideKept_) found.push_back({path_, value});
    const ScopedValue inside(insideKept_, true);
    drawInside();
  }

  void walk(Value& value, const sim::Type& type, const sim::Rules& rules) {
    if (type.kind == Kind::Any || !holdsChoice(value)) return;
    if (type.kind == Kind::Optional) return walk(value, *type.element, rules);
    if (type.kind == Kind::List) return walkList(value, *type.element, rules);
    if (type.kind == Kind::Record) return walkRecord(value, type);
    if (choiceIn(value) != nullptr) return keepWhole(value, [&] { value = draw(value, type, rules); });
    if (type.kind == Kind::Point) walkPoint(value);
  }

  void walkRecord(Value& value, const sim::Type& type) {
    if (choiceIn(value) != nullptr)
      return decoder.fail("A random value can stand for a number, a name or a flag, but not for an object.");
    if (value.as<Value::Object>() == nullptr) return;
    for (auto& [key, member] : *value.as<Value::Object>()) {
      const sim::Field* field = type.findField(key);
      if (field == nullptr) continue;
      const Step step(*this, key, field->name);
      walk(member, *field->type, field->rules);
    }
  }

  void walkList(Value& value, const sim::Type& element, const sim::Rules& rules) {
    const auto walkItems = [&] { forEachItem(value, [&](Value& item) { walk(item, element, rules); }); };
    // A list of names loses those that are None, so only the whole list has a sure place in the clean form.
    if (element.kind != Kind::Record) return keepWhole(value, walkItems);
    if (!isKeyedById(element, value)) return walkItems();
    std::size_t index = 0;
    for (auto& [id, row] : *value.as<Value::Object>()) {
      const Step step(*this, id, index++);
      walkRecord(row, element);
    }
  }

  void walkPoint(Value& point) {
    if (point.find("X") != nullptr && point.find("Y") != nullptr)
      point = Value::List{*point.find("X"), *point.find("Y")};
    if (point.as<Value::List>() == nullptr) return;
    keepWhole(point,
              [&] { forEachItem(point, [&](Value& part) { walk(part, sim::typeOf<double>(), {}); }); });
  }

  void walkCall(Value& call) {
    const Value* step = call.find("step");
    if (step != nullptr && !step->isNull()) {
      followsRandomStep_ = holdsChoice(*step);
    } else if (followsRandomStep_) {
      // The call is made with the one before it whatever is drawn, so its clean form must name no step.
      const Step place(*this, "step", "step");
      found.push_back({path_, {}});
    }
    if (!holdsChoice(call)) return;
    walkRecord(call, callType());

    const Value* name = call.find("call");
    const sim::Call* known = name != nullptr && name->as<std::string>() != nullptr
                                 ? sim::findCall(*name->as<std::string>())
                                 : nullptr;
    Value* arguments = call.find("args");
    if (known == nullptr || arguments == nullptr || !holdsChoice(*arguments)) return;
    if (arguments->as<Value::List>() == nullptr) *arguments = Value::List(1, *arguments);
    const Step place(*this, "args", "args");
    keepWhole(*arguments, [&] { walkArguments(*known, *arguments->as<Value::List>()); });
  }

  void walkArguments(const sim::Call& call, Value::List& arguments) {
    for (std::size_t i = 0; i < std::min(arguments.size(), call.parameters.size()); ++i) {
      const sim::Field* setting =
          call.name == "SetSetting" && i == 1 ? settingNamedBy(arguments[0]) : nullptr;
      const sim::Field& parameter = setting != nullptr ? *setting : call.parameters[i];
      const Step step(*this, i, i);
      walk(arguments[i], *parameter.type, parameter.rules);
    }
  }

  /// Gives null after a problem.
  Value draw(const Value& written, const sim::Type& type, const sim::Rules& rules) {
    const auto& [key, choices] = *choiceIn(written);
    const sim::Decoder::PathScope place(decoder, key);
    const bool isRange = written.find("between") != nullptr;
    const auto* list = choices.as<Value::List>();
    if (list == nullptr || (isRange ? list->size() != 2 : list->empty())) {
      decoder.expected(isRange ? "its two ends, such as [100, 500]" : "a list of at least one choice",
                       choices);
      return {};
    }

    // Every choice is checked, so that a mistake does not wait for the seed that draws it.
    Value::List clean;
    for (std::size_t i = 0; i < list->size(); ++i) {
      const sim::Decoder::PathScope item(decoder, i);
      const std::shared_ptr<void> object = type.create();
      if (!decoder.read(type, (*list)[i], object.get(), rules)) return {};
      if (isRange) clean.push_back(type.get(object.get()));
    }
    Random random{mix(seed_, hashIgnoringCase(toJson(path_)))};
    return isRange ? drawBetween(clean[0], clean[1], type.kind, random)
                   : (*list)[random.next() % list->size()];
  }

  Value drawBetween(const Value& low, const Value& high, Kind kind, Random& random) {
    if (kind != Kind::Number && kind != Kind::Integer && kind != Kind::TimeOfDay) {
      decoder.fail(kind == Kind::Point
                       ? R"(Give each coordinate its own range, as in [{"between": [0, 500]}, 0].)"
                       : R"(Only a number or a time can be between two others. Use "oneOf" here.)");
      return {};
    }
    const double from = low.number().value_or(0);
    const double to = high.number().value_or(0);
    if (from > to) {
      decoder.fail(concat("Expected the lower end first, but ", from, " is more than ", to, "."));
      return {};
    }
    if (kind == Kind::Number) {
      const double share = random.fraction();
      return std::clamp(from * (1 - share) + to * share, from, to);
    }
    const auto wholeBetween = [&](std::int64_t first, std::int64_t last) {
      return first + static_cast<std::int64_t>(random.next() % static_cast<std::uint64_t>(last - first + 1));
    };
    const auto first = static_cast<std::int64_t>(from);
    const auto last = static_cast<std::int64_t>(to);
    if (kind == Kind::Integer) return wholeBetween(first, last);
    // A time of day is written as HHMM.
    const std::int64_t minutes = wholeBetween(first / 100 * 60 + first % 100, last / 100 * 60 + last % 100);
    return minutes / 60 * 100 + minutes % 60;
  }

  std::uint64_t seed_;
  Value::List path_;
  bool insideKept_ = false;
  bool followsRandomStep_ = false;
};

/// The member or item of a clean form, which is made if the form leaves it out for having its default.
Value& partOf(Value& whole, const Value& keyOrIndex) {
  if (const auto* key = keyOrIndex.as<std::string>()) {
    if (Value* member = whole.find(*key)) return *member;
    if (whole.as<Value::Object>() == nullptr) whole = Value::Object();
    whole.as<Value::Object>()->push_back({*key, {}});
    return whole.as<Value::Object>()->back().value;
  }
  const auto index = static_cast<std::size_t>(*keyOrIndex.as<std::int64_t>());
  if (whole.as<Value::List>() == nullptr) whole = Value::List();
  Value::List& list = *whole.as<Value::List>();
  list.resize(std::max(list.size(), index + 1));
  return list[index];
}

/// The clean form has the calls in running order, but a random value's place is in the order of the file.
void putCallsInFileOrder(const std::vector<Call>& calls, Value::List& written) {
  std::vector<std::pair<std::size_t, Value>> numbered;
  for (std::size_t i = 0; i < calls.size(); ++i) numbered.emplace_back(calls[i].index, std::move(written[i]));
  stableSort(numbered, [](const auto& a, const auto& b) { return a.first < b.first; });
  for (std::size_t i = 0; i < calls.size(); ++i) written[i] = std::move(numbered[i].second);
}

}  // namespace

std::vector<RandomValue> drawRandomValues(Value& document, Problems& problems) {
  if (!holdsChoice(document)) return {};
  std::int64_t seed = sim::WorldSetup().seed;
  if (const Value* written = document.find("seed")) sim::Decoder().read(*written, seed);
  Drawing drawing(seed);
  drawing.walkScenario(document);
  append(problems, problemsOf(drawing.decoder));
  return std::move(drawing.found);
}

void restoreRandomValues(const Scenario& scenario, Value& document) {
  if (scenario.randomValues.empty()) return;
  if (Value* calls = document.find("calls")) putCallsInFileOrder(scenario.calls, *calls->as<Value::List>());
  for (const auto& [path, written] : scenario.randomValues) {
    Value* parent = &document;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) parent = &partOf(*parent, path[i]);
    partOf(*parent, path.back()) = written;
    if (written.isNull())
      std::erase_if(*parent->as<Value::Object>(),
                    [&key = path.back()](const Value::Member& one) { return key == one.key; });
  }
}

}  // namespace aggroscope::scenario
