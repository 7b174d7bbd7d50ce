#include "line_writer.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/aggro/fields.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::aggro {
namespace {

constexpr std::size_t kFlushBytes = 1U << 16U;
constexpr double kFlushRealSeconds = 0.2;

constexpr std::string_view jsonOf(bool flag) { return flag ? "true" : "false"; }
std::string jsonOf(std::int32_t number) { return concat(number); }
std::string jsonOf(double number) { return concat(number); }
std::string jsonOf(Disposition disposition) { return concat(static_cast<int>(disposition)); }
std::string jsonOf(const std::string& name) { return quoteJson(name); }
std::string jsonOf(const Reason& row);

template <class Item>
std::string jsonOf(const std::vector<Item>& items) {
  std::string list;
  for (const Item& item : items) list += concat(list.empty() ? "" : ",", jsonOf(item));
  return concat('[', list, ']');
}

std::string objectOf(const auto& record) {
  std::string object;
  forEachField(record, [&](const char* name, const auto& field) {
    object += concat(object.empty() ? "{\"" : ",\"", name, "\":", jsonOf(field));
  });
  return object += '}';
}

std::string jsonOf(const Settings& settings) { return objectOf(settings); }
std::string jsonOf(const Reason& row) { return objectOf(row); }

/// Every digit of the time is kept, because a decay is due on an exact tick.
std::string secondsOf(Ticks time) {
  std::string fraction = std::to_string(kTicksPerSecond + time % kTicksPerSecond).substr(1);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return concat(time / kTicksPerSecond, fraction.empty() ? "" : ".", fraction);
}

}  // namespace

LineWriter::LineWriter(const Manager& manager, Recorder::Sink sink, const RecorderOptions& options)
    : manager_(manager),
      sink_(std::move(sink)),
      writesFacing_(options.facingOf != nullptr),
      flushInterval_(static_cast<Ticks>(options.rate * kFlushRealSeconds * kTicksPerSecond)) {
  const std::string tables =
      options.tables.empty() ? concat(R"({"Aggro":)", jsonOf(manager.reasons().rows()), '}') : options.tables;
  // "updates" promises that every `Update` has its line, so a checker need not guess when they ran.
  out_.add(concat(R"({"recording":1,"source":)", jsonOf(options.source), R"(,"rate":)", options.rate,
                  R"(,"updates":true,"settings":)",
                  jsonOf(options.statedSettings.value_or(manager.GetSetting())), R"(,"tables":)", tables,
                  options.moreHeader.empty() ? "" : ",", options.moreHeader, "}\n"));
}

void LineWriter::setClock(Ticks now) {
  clockShift_ = std::max(clockShift_, time_ - now);
  if (std::exchange(time_, now + clockShift_) != time_) lineStart_ = concat(R"({"t":)", secondsOf(time_));
}

void LineWriter::takeClockOf(const LineWriter& other) {
  clockShift_ = other.clockShift_;
  setClock(other.time_ - clockShift_);
}

void LineWriter::entity(EntityId id, const EntityState* before, const EntityState& state,
                        std::string_view name) {
  const Condition was = before != nullptr ? before->condition : Condition();
  const Condition is = state.condition;
  const bool moved = before == nullptr || before->position != state.position;
  const bool turned = writesFacing_ && (before == nullptr || before->facing != state.facing);
  if (!moved && !turned && was == is) return;
  out_.add(lineStart_, R"(,"entity":)", id);
  if (!name.empty()) out_.add(R"(,"name":)", quoteJson(name));
  if (moved) out_.add(R"(,"position":)", state.position);
  if (turned) out_.add(R"(,"facing":)", state.facing);
  if (was.possessed != is.possessed) out_.add(R"(,"possessed":)", jsonOf(is.possessed));
  if (was.stunned != is.stunned) out_.add(R"(,"stunned":)", jsonOf(is.stunned));
  if (was.disabled != is.disabled) out_.add(R"(,"disabled":)", jsonOf(is.disabled));
  out_.add("}\n");
}

void LineWriter::gone(EntityId id) { out_.add(lineStart_, R"(,"entity":)", id, ",\"gone\":true}\n"); }

void LineWriter::givenUpOn(EntityId source, EntityId target) {
  out_.add(lineStart_, R"(,"entity":)", source, R"(,"givenUpOn":)", target, "}\n");
}

void LineWriter::call(const ManagerCall& call, std::optional<bool> result, bool overridden) {
  writeCall(out_, call, result, overridden);
}

void LineWriter::holdCall(const ManagerCall& call, std::optional<bool> result, bool overridden) {
  writeCall(heldCalls_, call, result, overridden);
}

void LineWriter::releaseCalls() {
  out_.add(heldCalls_.text());
  heldCalls_.clear();
}

void LineWriter::writeCall(LineBuffer& out, const ManagerCall& call, std::optional<bool> result,
                           bool overridden) const {
  out.add(lineStart_, R"(,"call":")", call.function, "\"");
  if (call.first) {
    const bool valueComesFirst = call.function == "AddAggro";
    out.add(R"(,"args":[)", *call.first);
    if (call.second) out.add(",", *call.second);
    if (call.value && valueComesFirst) out.add(",", *call.value);
    if (call.reason) out.add(",", quoteJson(*call.reason));
    if (call.value && !valueComesFirst) out.add(",", *call.value);
    out.add("]");
  }
  if (result) out.add(R"(,"result":)", jsonOf(*result));
  out.add(overridden ? std::string_view(",\"overridden\":true}\n") : "}\n");
}

void LineWriter::aggro(EntityId source, Provenance provenance) {
  out_.add(lineStart_, R"(,"aggro":)", source, R"(,"entries":[)");
  bool first = true;
  for (const Entry& entry : manager_.entriesOf(source)) {
    if (!std::exchange(first, false)) out_.add(",");
    writeEntry(entry);
  }
  out_.add("]");
  if (const std::optional<Vec3> point = manager_.walkBackOf(source))
    out_.add(R"(,"walkBack":)", RoundedPoint(*point));
  if (provenance == Provenance::Overridden) out_.add(R"(,"overridden":true)");
  if (provenance == Provenance::Given) out_.add(R"(,"given":true)");
  out_.add("}\n");
}

void LineWriter::writeEntry(const Entry& entry) {
  out_.add(R"({"TargetEntityId":)", entry.target, R"(,"Total":)", entry.total(), R"(,"Reasons":[)");
  bool first = true;
  for (const Bucket& bucket : entry.buckets) {
    if (!std::exchange(first, false)) out_.add(",");
    out_.add(R"({"Reason":)", quoted(bucket.reason), R"(,"Value":)", bucket.value);
    if (manager_.reason(bucket.reason).useOriginLeashDecay) {
      out_.add(R"(,"OriginLocation":)", RoundedPoint(bucket.origin));
    }
    out_.add("}");
  }
  out_.add(R"(],"LastDecayGameTimeTicks":)", entry.lastDecay + clockShift_, R"(,"bChasingActionRunning":)",
           jsonOf(entry.chaseRunning), R"(,"bArrivalFired":)", jsonOf(entry.arrivalFired),
           R"(,"bUserAborted":)", jsonOf(entry.userAborted), R"(,"bArrivalDeferred":)",
           jsonOf(entry.arrivalDeferred()));
  if (entry.arrivalDeferred()) out_.add(R"(,"DeferredReason":)", quoted(entry.deferredReason));
  out_.add("}");
}

const std::string& LineWriter::quoted(ReasonId reason) {
  const auto index = static_cast<std::size_t>(reason);
  while (quotedReasons_.size() <= index) {
    quotedReasons_.push_back(quoteJson(manager_.reason(static_cast<ReasonId>(quotedReasons_.size())).id));
  }
  return quotedReasons_[index];
}

void LineWriter::settings() { out_.add(lineStart_, R"(,"settings":)", jsonOf(manager_.GetSetting()), "}\n"); }

void LineWriter::note(std::string_view text) { out_.add(lineStart_, R"(,"note":)", quoteJson(text), "}\n"); }

void LineWriter::flush() {
  if (!out_.text().empty()) sink_(out_.text());
  out_.clear();
  flushedAt_ = time_;
}

void LineWriter::flushIfDue() {
  if (out_.text().size() >= kFlushBytes || time_ - flushedAt_ >= flushInterval_) flush();
}

}  // namespace aggroscope::aggro
