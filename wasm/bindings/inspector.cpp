#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/scenario/guide.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "session.hpp"

namespace aggroscope::wasm {
namespace {

std::int32_t countOf(const Request& request, std::string_view key, std::int32_t fallback) {
  return request.get(key, fallback, {.min = 1});
}

inspect::Range rangeOf(const Request& request) {
  return {request.get("offset", std::optional<std::int32_t>(), {.min = 0}),
          request.get("limit", inspect::Range().limit, {.min = 0})};
}

/// A selection outlives a seek to before its entity was spawned, so a name that nobody has yet is no error.
EntityId selectionOf(const Session& session, const Request& request, std::string_view key) {
  const Value* given = request.arguments.find(key);
  const auto* name = given != nullptr ? given->as<std::string>() : nullptr;
  if (name == nullptr) return session.entity(request, key);
  const EntityId holder = session.run.world().roster().find(trim(*name));
  return holder != EntityId::Invalid ? holder : session.run.furthest().entities.roster().find(trim(*name));
}

inspect::EventFilter filterOf(const Session& session, const Request& request) {
  const EntityId selected = selectionOf(session, request, "entity");
  return {request.get("types", std::vector<sim::EventType>()),
          selected != EntityId::Invalid ? selected : session.entity(request, "entity"), request.text("text"),
          request.text("partOfName")};
}

Answer exportEvents(Session& session, const Request& request) {
  const std::string format = request.text("format");
  if (format == "csv") return session.events.toCsv(filterOf(session, request));
  if (format == "jsonl") return session.events.toJsonLines(filterOf(session, request));
  throw Error(concat(R"(Expected the format "csv" or "jsonl", but found )", quote(format), "."));
}

Answer exportSave(Session& session, const Request& request) {
  const Table<sim::SaveSlot>& slots = *session.run.world().state().slots;
  const std::string name = request.text("slot");
  const sim::SaveSlot* slot = slots.find(trim(name));
  if (slot == nullptr)
    throw Error(concat("Nothing is saved in slot ", quote(name), ".", slots.suggest(name)));
  return scenario::toReadableJson(scenario::toFileValue(*slot->save));
}

using S = Session&;
using R = const Request&;

const Requests<Session> kViews{
    {"frame", [](S s, R) -> Answer { return inspect::frame(s.run); }},
    {"status", [](S s, R) -> Answer { return inspect::status(s.run); }},
    {"hash", [](S s, R) -> Answer { return s.run.world().GetStateHash(); }},
    {"names", [](S s, R) -> Answer { return inspect::names(s.run.world()); }},
    {"sites", [](S s, R) -> Answer { return inspect::sites(s.run.world()); }},
    {"plan", [](S s, R) -> Answer { return inspect::plan(s.run.world()); }},
    {"doorStates", [](S s, R) -> Answer { return inspect::doorStates(s.run.world()); }},
    {"surroundings",
     [](S s, R r) -> Answer { return inspect::surroundings(s.run.world(), selectionOf(s, r, "entity")); }},
    {"data", [](S s, R) -> Answer { return inspect::data(s.run.world()); }},
    {"overrides", [](S s, R) -> Answer { return inspect::overrides(s.run.world()); }},
    {"entities",
     [](S s, R r) -> Answer { return inspect::entities(s.run.world(), r.text("text"), rangeOf(r)); }},
    {"details", [](S s, R r) -> Answer { return inspect::details(s.run, selectionOf(s, r, "entity")); }},
    {"plot", [](S s, R r) -> Answer { return s.plots.plot(selectionOf(s, r, "entity")); }},
    {"graph",
     [](S s, R r) -> Answer {
       return inspect::graph(s.run.world(), selectionOf(s, r, "around"), countOf(r, "limit", 60));
     }},
    {"pseudo",
     [](S s, R r) -> Answer { return inspect::pseudoState(s.run.world(), countOf(r, "limit", 100)); }},
    {"events", [](S s, R r) -> Answer { return s.events.page(filterOf(s, r), rangeOf(r)); }},
    {"event", [](S s, R r) -> Answer { return s.events.row(r.get("id", sim::kNoEvent)); }},
    {"marks",
     [](S s, R r) -> Answer {
       return inspect::marks(s.run, countOf(r, "resolution", 500), s.findings.of(s.run));
     }},
    {"findings", [](S s, R) -> Answer { return inspect::toValue(s.findings.of(s.run)); }},
    {"verdict", [](S s, R) -> Answer { return sim::toView(analysis::judge(s.run)); }},
    {"reliesOn", [](S s, R) -> Answer { return sim::encode(analysis::reliesOn(s.run)); }},
    {"causes", [](S s, R r) -> Answer { return s.events.causes(r.get("id", sim::kNoEvent)); }},
    {"results", [](S s, R r) -> Answer { return inspect::results(s.run, rangeOf(r)); }},
    {"captionSteps",
     [](S s, R r) -> Answer { return sim::encode(captionSteps(s.run, r.get("from", 0, {.min = 0}))); }},
    {"controlValues", [](S s, R) -> Answer { return Value(controlValues(s.run.scenario())); }},
    {"exportEvents", exportEvents},
    {"exportSave", exportSave},
};

}  // namespace

}  // namespace aggroscope::wasm
