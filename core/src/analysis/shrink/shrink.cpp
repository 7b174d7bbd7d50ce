// The ways of making a scenario smaller. They edit its JSON form, where every part is a list or an object.
#include <algorithm>
#include <cmath>
#include <map>

#include "aggroscope/scenario/names.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "search.hpp"

namespace aggroscope::analysis {
namespace {

/// A part of a scenario, named by a path of one or two keys.
struct Part {
  std::string_view key;
  std::string_view innerKey{};

  /// The part within a document, or null if the document leaves it out.
  template <class Document>
  Document* in(Document& document) const {
    Document* outer = document.find(key);
    return outer == nullptr || innerKey.empty() ? outer : outer->find(innerKey);
  }

  [[nodiscard]] std::ptrdiff_t sizeIn(const Value& document) const {
    const Value* part = in(document);
    if (part == nullptr) return 0;
    return part->as<Value::List>() != nullptr ? std::ssize(*part->as<Value::List>())
                                              : std::ssize(*part->as<Value::Object>());
  }
};

constexpr Part kCalls{"calls"};
constexpr Part kEntities{"entities"};

/// A part comes before the parts that it refers to, since those cannot be dropped while it remains.
std::vector<Part> otherParts() {
  std::vector<Part> parts{{"files"}, {"saves"}, {"settings"}, {"simulation"}, {"objects"}};
  for (const sim::Field& table : sim::typeOf<sim::Tables>().fields) parts.push_back({"tables", table.name});
  parts.insert(parts.end(), {{"sites"}, {"plan"}, {"plan", "walls"}, {"plan", "doors"}, kEntities});
  return parts;
}

void eraseKey(Value& object, std::string_view key) {
  std::erase_if(*object.as<Value::Object>(), [&](const Value::Member& member) { return member.key == key; });
}

/// Tries to drop runs of neighbouring items, first the whole part and then ever shorter runs, down to single
/// items.
void dropStretches(Search& search, const Part& part) {
  for (std::ptrdiff_t length = part.sizeIn(search.best()); length > 0;
       length = length > 1 ? (length + 1) / 2 : 0) {
    for (std::ptrdiff_t first = 0; first < part.sizeIn(search.best()) && !search.stopped();) {
      const std::ptrdiff_t end = std::min(first + length, part.sizeIn(search.best()));
      Value candidate = search.best();
      const auto drop = [&](auto* items) {
        if (items != nullptr) items->erase(items->begin() + first, items->begin() + end);
      };
      drop(part.in(candidate)->as<Value::List>());
      drop(part.in(candidate)->as<Value::Object>());
      if (!search.offer(std::move(candidate))) first = end;
    }
  }
}

/// Tries to drop, all at once, the rows that nothing names. A table of the game's has thousands.
void dropUnnamedRows(Search& search) {
  Value candidate = search.best();
  if (candidate.find("tables") == nullptr) return;
  std::map<std::pair<std::string_view, std::uint64_t>, int> mentions;
  scenario::forEachName(candidate, [&](std::string_view kind, std::string& name) {
    ++mentions[{kind, hashIgnoringCase(name)}];
  });
  for (Value::Member& table : *candidate.find("tables")->as<Value::Object>()) {
    std::erase_if(*table.value.as<Value::List>(), [&](const Value& row) {
      return mentions[{table.key, hashIgnoringCase(*row.find("Id")->as<std::string>())}] == 1;  // Its own Id.
    });
  }
  if (candidate != search.best()) search.offer(std::move(candidate));
}

/// Tries to drop entities' messages, timelines and components, which keep other entities, rows and sites from
/// being dropped.
void untieEntities(Search& search) {
  std::vector<std::string_view> keys{"messages", "timeline"};
  for (const sim::StateKind* kind : sim::builtInState()) {
    if (kind->specType != nullptr) keys.push_back(kind->specKey.name);
  }
  for (const std::string_view key : keys) {
    Value candidate = search.best();
    if (kEntities.in(candidate) == nullptr) return;
    for (Value& entity : *kEntities.in(candidate)->as<Value::List>()) eraseKey(entity, key);
    if (candidate != search.best()) search.offer(std::move(candidate));
  }
}

/// Tries smaller counts for each crowd. That can drop only a crowd's last members.
void halveCrowds(Search& search) {
  for (std::ptrdiff_t i = 0; i < kEntities.sizeIn(search.best()); ++i) {
    while ((*kEntities.in(search.best())->as<Value::List>())[static_cast<std::size_t>(i)].find("count") !=
           nullptr) {
      Value candidate = search.best();
      Value& count =
          *(*kEntities.in(candidate)->as<Value::List>())[static_cast<std::size_t>(i)].find("count");
      count = *count.as<std::int64_t>() / 2;
      if (count == 0 || !search.offer(std::move(candidate))) break;
    }
  }
}

/// Replaces each crowd with its members, at the positions that the seed gave them, so that each can be
/// dropped alone.
void breakUpCrowds(Search& search) {
  scenario::Scenario scenario = scenario::readScenario(search.best()).valueOrThrow();
  const std::vector<sim::EntitySpec> specs = scenario.setup.entities;
  if (std::none_of(specs.begin(), specs.end(),
                   [](const sim::EntitySpec& spec) { return spec.count.has_value(); }))
    return;
  const sim::World world(prepare(scenario).valueOrThrow().setup);

  for (const bool rounded : {true, false}) {
    std::vector<sim::EntitySpec>& members = scenario.setup.entities;
    members.clear();
    for (const sim::EntitySpec& spec : specs) {
      for (std::int32_t i = 0; i < spec.headcount(); ++i) {
        const Vec2 place = world.entities().bodies.position(static_cast<sim::EntityIndex>(members.size()));
        sim::EntitySpec& member = members.emplace_back(spec);
        member.name = spec.nameOf(i);
        member.position = rounded && spec.spread > 0 ? Vec2{std::round(place.x), std::round(place.y)} : place;
        member.count.reset();
        member.spread = 0;
      }
    }
    if (search.offer(toValue(scenario))) return;
  }
}

}  // namespace

Shrunk shrink(const scenario::Scenario& scenario, const ShrinkOptions& options) {
  Search search(scenario, options);
  for (Value before; search.best() != before && !search.stopped();) {
    before = search.best();
    dropStretches(search, kCalls);
    untieEntities(search);
    dropUnnamedRows(search);
    halveCrowds(search);
    breakUpCrowds(search);
    for (const Part& part : otherParts()) dropStretches(search, part);
  }
  return {search.best(), search.symptom().description, sizeOf(scenario), search.progress().size,
          search.progress().trials};
}

}  // namespace aggroscope::analysis
