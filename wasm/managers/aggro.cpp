// `AggroManager`, and the `Recorder` that can be put on it.
#include <emscripten/emscripten.h>

#include <algorithm>
#include <utility>

#include "aggro_host.hpp"
#include "aggroscope/aggro/recorder.hpp"
#include "aggroscope/aggro/save_bytes.hpp"
#include "aggroscope/base/detail/limits.hpp"

namespace aggroscope::managers {
namespace {

std::vector<aggro::Reason> reasonsOf(const val& rows) {
  if (isNothing(rows)) return aggro::starterReasons();
  auto reasons = readAs<std::vector<aggro::Reason>>(rows, "reasons");
  for (const aggro::Reason& row : reasons) noteProblem(isNone(row.id) ? "a reason has no Id." : "");
  if (reasons.size() > limits::kTableRows)
    noteProblem(concat("the limit is ", limits::kTableRows, " reasons."));
  if (hasProblem()) reasons.clear();
  return reasons;
}

class AggroBinding final : public AggroHost {
 public:
  AggroBinding(const val& host, const val& options)
      : AggroHost(host),
        subject(*this, changed(aggro::Settings(), options["settings"]), reasonsOf(options["reasons"])) {
    rows_ = &subject.reasons().rows();
    for (const aggro::Reason& row : *rows_) ids_.push_back(toJs(row.id));
  }

  static std::span<const Method> table();

  /// Gives -1 if the call has to go the general way, which says what is wrong with it.
  int addQuickly(EntityId source, EntityId target, std::int32_t value, std::size_t reason) {
    if (!allowsChange()) return -1;
    const auto entered = enter();
    // As a batch, it asks JavaScript for both positions at once.
    const aggro::Addition addition{source, target, value, (*rows_)[reason].id};
    return static_cast<int>(subject.AddAggroBatch({&addition, 1}));
  }

  aggro::Manager subject;

 private:
  [[nodiscard]] std::span<const Method> methods() const override { return table(); }
  void setOverrides(const val& bodies);
  void startRecorder(const val& sink, const val& given, const std::string& moreHeader);

  std::optional<aggro::Recorder> recorder_;
};

constexpr const char* kAggroOverrides[] = {
    "AddAggro",           "DecreaseAggroByReason", "DecreaseAggroByTargetReason",
    "HasActiveAggro",     "HasActiveChaseAggro",   "NotifyChaseAbortedByUser",
    "NotifyChaseArrived", "NotifyChaseFinished",   "OnEntityRemoved",
    "RemoveAggro",        "RemoveAggroForTarget"};

void AggroBinding::setOverrides(const val& bodies) {
  aggro::Overrides& points = subject.overrides();
  setOverride(points.AddAggro, bodies, "AddAggro");
  setOverride(points.DecreaseAggroByReason, bodies, "DecreaseAggroByReason");
  setOverride(points.DecreaseAggroByTargetReason, bodies, "DecreaseAggroByTargetReason");
  setOverride(points.HasActiveAggro, bodies, "HasActiveAggro");
  setOverride(points.HasActiveChaseAggro, bodies, "HasActiveChaseAggro");
  setOverride(points.NotifyChaseAbortedByUser, bodies, "NotifyChaseAbortedByUser");
  setOverride(points.NotifyChaseArrived, bodies, "NotifyChaseArrived");
  setOverride(points.NotifyChaseFinished, bodies, "NotifyChaseFinished");
  setOverride(points.OnEntityRemoved, bodies, "OnEntityRemoved");
  setOverride(points.RemoveAggro, bodies, "RemoveAggro");
  setOverride(points.RemoveAggroForTarget, bodies, "RemoveAggroForTarget");
}

void AggroBinding::startRecorder(const val& sink, const val& given, const std::string& moreHeader) {
  if (recorder_) return noteProblem("this manager has a recorder already.");
  const val from = optionsOf(
      given, {"source", "rate", "nameOf", "facingOf", "entitiesPerFrame", "statedSettings", "plan"});
  aggro::RecorderOptions options{.moreHeader = moreHeader};
  options.source = readAs<std::optional<std::string>>(from["source"], "source").value_or("");
  options.rate = readAs<std::optional<double>>(from["rate"], "rate").value_or(options.rate);
  if (options.rate <= 0 || options.rate > 1e6) refuse("rate", "above 0 and at most 1e6", from["rate"]);
  if (const auto count = readAs<std::optional<std::int32_t>>(from["entitiesPerFrame"], "entitiesPerFrame")) {
    options.entitiesPerFrame = static_cast<std::size_t>(std::max(*count, 0));
  }
  if (!isNothing(from["statedSettings"]))
    options.statedSettings = changed(aggro::Settings(), from["statedSettings"]);
  if (const Callback nameOf(from, "nameOf"); nameOf) {
    options.nameOf = [nameOf](EntityId id) {
      return nameOf.ask(std::optional<std::string>(), id).value_or("");
    };
  }
  if (const Callback facingOf(from, "facingOf"); facingOf) {
    options.facingOf = [facingOf](EntityId id) { return facingOf({id}); };
  }
  if (hasProblem()) return;
  const Callback write(sink, "write");
  recorder_.emplace(
      subject, [write](std::string_view lines) { write({toJs(lines)}); }, std::move(options));
}

val activeAggros(AggroBinding& self) {
  val sources = val::global("Map").new_();
  for (const auto& [id, source] : self.subject.ActiveAggros())
    sources.call<void>("set", toJs(id), toJs(source));
  return sources;
}

val save(AggroBinding& self) {
  const std::vector<std::uint8_t> bytes = saveBytes(self.subject);
  return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes.size(), bytes.data()));
}

void load(AggroBinding& self, const Any& given) {
  const val& source = given.value;
  if (!isTypedArray(source)) return refuse("the save", "a Uint8Array", source);
  std::vector<std::uint8_t> bytes(source["length"].as<std::size_t>());
  val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<void>("set", source);
  noteProblem(loadBytes(self.subject, bytes));
}

std::span<const Binding::Method> AggroBinding::table() {
  using aggro::Manager;
  using Self = AggroBinding;
  using Table = MethodsOf<Self>;
  using enum Access;
  static constexpr Method kMethods[] = {
      Table::row<+[](Self& self) { self.subject.Update(self.now()); }>("Update", BetweenCalls),
      Table::row<&Manager::AddAggro>("AddAggro", Change),
      Table::row<&Manager::DecreaseAggroByReason>("DecreaseAggroByReason", Change),
      Table::row<&Manager::DecreaseAggroByTargetReason>("DecreaseAggroByTargetReason", Change),
      Table::row<&Manager::RemoveAggro>("RemoveAggro", Change),
      Table::row<&Manager::RemoveAggroForTarget>("RemoveAggroForTarget", Change),
      Table::row<&Manager::OnEntityRemoved>("OnEntityRemoved", Change),
      Table::row<&Manager::NotifyChaseArrived>("NotifyChaseArrived", Change),
      Table::row<&Manager::NotifyChaseFinished>("NotifyChaseFinished", Change),
      Table::row<&Manager::NotifyChaseAbortedByUser>("NotifyChaseAbortedByUser", Change),
      Table::row<&Manager::wake>("wake", Change),
      Table::row<&Manager::forgetWalkBack>("forgetWalkBack", Change),
      Table::row<&Manager::forgetPickupDecisions>("forgetPickupDecisions", Change),
      Table::row<&Manager::refreshAutonomy>("refreshAutonomy", Change),
      Table::row<+[](Self& self, EntityId target, const std::optional<std::string>& reason) {
        self.subject.ClearAggroTargetingMe(target, reason.value_or(""));
      }>("ClearAggroTargetingMe", Change),
      Table::row<+[](Self& self, const Any& changes) {
        const aggro::Settings settings = changed(self.subject.GetSetting(), changes.value);
        if (!hasProblem()) self.subject.setSettings(settings);
      }>("setSettings", Change),

      Table::row<&Manager::GetEntries>("GetEntries", Query),
      Table::row<&Manager::GetTopEntry>("GetTopEntry", Query),
      Table::row<&Manager::GetTopReason>("GetTopReason", Query),
      Table::row<&Manager::GetTopTarget>("GetTopTarget", Query),
      Table::row<&Manager::GetSetting>("GetSetting", Query),
      Table::row<&Manager::HasActiveAggro>("HasActiveAggro", Query),
      Table::row<&Manager::HasActiveChaseAggro>("HasActiveChaseAggro", Query),
      Table::row<&Manager::HasAggroByReason>("HasAggroByReason", Query),
      Table::row<&Manager::HasHostileAggroTarget>("HasHostileAggroTarget", Query),
      Table::row<&Manager::IsAggroTargetOf>("IsAggroTargetOf", Query),
      Table::row<&Manager::holdersOf>("holdersOf", Query),
      Table::row<&Manager::chaseObstacle>("chaseObstacle", Query),
      Table::row<activeAggros>("ActiveAggros", Query),
      Table::row<save>("save", Change),
      Table::row<load>("load", BetweenCalls),

      // A name with a dot is not a method of `AggroManager`.
      Table::row<+[](Self& self) { return self.ids_; }>("AggroManager.reasons", Query),
      Table::row<+[](Self& self, const Any& bodies) { self.setOverrides(bodies.value); }>(
          "AggroManager.overrides", Query),
      Table::row<+[](Self& self, const Any& sink, const Any& options, const std::string& more) {
        self.startRecorder(sink.value, options.value, more);
      }>("Recorder.start", BetweenCalls),
      Table::row<+[](Self& self) { self.recorder_.reset(); }>("Recorder.dispose", BetweenCalls),
      Table::row<+[](Self& self) { return self.recorder_->snapshot(); }>("Recorder.subscribe", BetweenCalls),
      Table::row<+[](Self& self, EntityId entity) { self.recorder_->track(entity); }>("Recorder.track",
                                                                                      Change),
      Table::row<+[](Self& self) { self.recorder_->sample(); }>("Recorder.sample", Change),
      Table::row<+[](Self& self, std::string_view text) { self.recorder_->note(text); }>("Recorder.note",
                                                                                         Change),
      Table::row<+[](Self& self) { self.recorder_->flush(); }>("Recorder.flush", Change),
  };
  return kMethods;
}

}  // namespace

const BoundClass kAggroManager{AggroBinding::table,
                               [](const val& arguments) -> std::unique_ptr<Binding> {
                                 return std::make_unique<AggroBinding>(
                                     hostOf(arguments[0]), optionsOf(arguments[1], {"settings", "reasons"}));
                               },
                               kAggroOverrides};

/// A crowd makes this call so often that Embind's own cost would show. JavaScript has checked the arguments.
extern "C" EMSCRIPTEN_KEEPALIVE int addAggro(Binding* binding, double source, double target,
                                             std::int32_t value, std::size_t reason) {
  const auto idOf = [](double number) { return EntityId{static_cast<std::int64_t>(number)}; };
  return static_cast<AggroBinding*>(binding)->addQuickly(idOf(source), idOf(target), value, reason);
}

}  // namespace aggroscope::managers
