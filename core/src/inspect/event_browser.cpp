#include "aggroscope/inspect/event_browser.hpp"

#include <algorithm>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/escaping.hpp"
#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

struct LuaPlace {
  std::string file;
  std::int32_t line = 0;
};

sim::Type describe(sim::Tag<LuaPlace> /*tag*/) {
  return sim::record<LuaPlace>("LuaPlace", {{&LuaPlace::file, "file"}, {&LuaPlace::line, "line"}});
}

struct EventRow {
  sim::EventId id = sim::kNoEvent;
  std::int32_t step = 0;
  std::string_view type;
  std::string sentence;
  std::optional<Named> source;
  std::optional<Named> target;
  std::optional<sim::EventId> cause;
  std::optional<LuaPlace> place;
  Value fields;
  bool isError = false;
  bool fails = false;
};

sim::Type describe(sim::Tag<EventRow> /*tag*/) {
  using R = EventRow;
  return sim::record<R>(
      "EventRow",
      {{&R::id, "id", "Its place among all the events of the run."},
       {&R::step, "step"},
       {&R::type, "type"},
       {&R::sentence, "sentence"},
       {&R::source, "source"},
       {&R::target, "target"},
       {&R::cause, "cause", "The id of the event that led to this one."},
       {&R::place, "place", "The Lua line that a warning is about."},
       sim::orAbsent(&R::isError, "isError", "It is a warning about a failure in Lua, and not mere advice."),
       sim::orAbsent(&R::fails, "fails", "It is a warning that fails the run."),
       sim::holding(&R::fields, "fields", "JsonObject", "The event as `GetEvents` gives it.")});
}

struct EventPage {
  sim::Page<EventRow> page;
  std::int32_t past = 0;
  sim::EventId dropped = 0;
  std::int32_t droppedThrough = 0;
  sim::EventId withheld = 0;
};

sim::Type describe(sim::Tag<EventPage> /*tag*/) {
  return sim::record<EventPage>(
      "EventPage",
      {{&EventPage::page, ""},
       {&EventPage::past, "past", "How many of the matching events have happened by the current step."},
       {&EventPage::dropped, "dropped",
        "How many of the run's first events have left the log, matching or not."},
       {&EventPage::droppedThrough, "droppedThrough", "The last step that may have lost events in that way."},
       {&EventPage::withheld, "withheld",
        "How many events after the current step are left out, to show the present."}});
}

EventRow eventRow(const scenario::Simulation& run, const sim::WorldState& state, sim::EventId id,
                  Value fields) {
  const sim::Event& event = state.log[id];
  EventRow row{.id = id,
               .step = event.step,
               .type = sim::enumName(event.type),
               .sentence = scenario::narrate(run.world(), state, id),
               .source = namedIfAny(state.entities.roster(), event.source),
               .target = namedIfAny(state.entities.roster(), event.target),
               .fields = std::move(fields)};
  if (event.cause != sim::kNoEvent) row.cause = event.cause;
  if (event.type == sim::EventType::Warning) {
    const sim::Warning& warning = state.warnings->warnings[event.detail];
    row.isError = isLuaFailure(warning);
    row.fails = analysis::judge(warning, run.scenario()).fails;
    if (!warning.file.empty()) row.place = LuaPlace{warning.file, std::max(warning.line, 1)};
  }
  return row;
}

void appendCell(std::string& line, const Value* value) {
  if (value == nullptr || value->isNull()) return;
  const auto* text = value->as<std::string>();
  line += text != nullptr ? csvText(*text) : scenario::toJson(*value);
}

}  // namespace

Value EventBrowser::page(const EventFilter& filter, Range range) {
  const std::deque<sim::EventId>& ids = matches(filter);
  const auto past = static_cast<std::int32_t>(
      std::lower_bound(ids.begin(), ids.end(), run_.world().log().endId()) - ids.begin());
  if (!range.offset) range = {std::max(past - range.limit, 0), range.limit};
  const auto rowAt = [&](std::size_t i) { return eventRow(run_, shown(), ids[i], fieldsOf(ids[i])); };
  const sim::EventLog& log = shown().log;
  return sim::toView(EventPage{.page = inspect::page(ids.size(), range, rowAt),
                               .past = past,
                               .dropped = log.firstId(),
                               .droppedThrough = log.firstId() > 0 ? log[log.firstId()].step : 0,
                               .withheld = run_.furthest().log.endId() - log.endId()});
}

Value EventBrowser::row(sim::EventId id) const {
  return shown().log.has(id) ? sim::toView(eventRow(run_, shown(), id, fieldsOf(id))) : Value();
}

Value EventBrowser::causes(sim::EventId id) const {
  return toValue(analysis::chainFrom(run_.world(), shown(), id));
}

std::string EventBrowser::toCsv(const EventFilter& filter) {
  // Without the byte-order mark, Excel reads UTF-8 as the machine's code page.
  std::string csv = "\xEF\xBB\xBFstep,type,source,target,reason,value,why,sentence\r\n";
  for (const sim::EventId id : matches(filter)) {
    const Value fields = fieldsOf(id);
    for (const char* key : {"step", "type", "source", "target", "reason", "value", "why"}) {
      appendCell(csv, fields.find(key));
      csv += ',';
    }
    const Value sentence = scenario::narrate(run_.world(), shown(), id);
    appendCell(csv, &sentence);
    csv += "\r\n";
  }
  return csv;
}

std::string EventBrowser::toJsonLines(const EventFilter& filter) {
  std::string lines;
  for (const sim::EventId id : matches(filter)) lines.append(scenario::toJson(fieldsOf(id))).append("\n");
  return lines;
}

/// The state whose log is shown: that of the furthest step played, unless its log has already dropped
/// events of the current step. So a seek brings back any part of the run.
const sim::WorldState& EventBrowser::shown() const {
  return run_.furthest().log.firstWholeStep() <= run_.currentStep() ? run_.furthest() : run_.world().state();
}

Value EventBrowser::fieldsOf(sim::EventId id) const {
  return sim::toPlain(sim::describeEvent(run_.world(), shown(), id), &shown().entities.roster());
}

bool EventBrowser::passes(const sim::WorldState& state, sim::EventId id) const {
  const sim::Event& event = state.log[id];
  const std::vector<sim::EventType>& types = filter_.types;
  const EntityId entity = filter_.entity;
  const auto isNamed = [&](EntityId party) {
    return containsIgnoringCase(state.entities.roster().nameOf(party), trim(filter_.partOfName));
  };
  const auto mentions = [&](std::string_view part) {
    return containsIgnoringCase(sim::enumName(event.type), part) ||
           containsIgnoringCase(scenario::narrate(run_.world(), state, id), part);
  };
  return (types.empty() || std::find(types.begin(), types.end(), event.type) != types.end()) &&
         (entity == EntityId::Invalid || event.source == entity || event.target == entity) &&
         (isNamed(event.source) || isNamed(event.target)) && mentions(trim(filter_.text));
}

const std::deque<sim::EventId>& EventBrowser::matches(const EventFilter& filter) {
  const sim::WorldState& state = shown();
  const sim::EventLog& log = state.log;
  if (filter != filter_ || run_.revision() != revision_ || log.firstId() < readFrom_ ||
      log.endId() < readTo_) {
    filter_ = filter;
    revision_ = run_.revision();
    readTo_ = 0;
    matches_.clear();
  }
  readFrom_ = log.firstId();
  while (!matches_.empty() && matches_.front() < readFrom_) matches_.pop_front();
  for (readTo_ = std::max(readTo_, readFrom_); readTo_ < log.endId(); ++readTo_) {
    if (passes(state, readTo_)) matches_.push_back(readTo_);
  }
  return matches_;
}

}  // namespace aggroscope::inspect
